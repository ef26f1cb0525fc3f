package bridge

import (
	"bytes"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"syscall/js"

	"github.com/pipebook/pipebook/worker"
)

// Run offers migrate and serve to the shell, and never returns. Both are synchronous, so one Go
// instance can serve every Durable Object of an isolate, each lending its storage for one call.
func Run() {
	js.Global().Set("pipebookNotes", map[string]any{
		"migrate": js.FuncOf(migrate),
		"serve":   js.FuncOf(serve),
	})
	select {}
}

// migrate takes a query function. It returns the text of an error, or null.
func migrate(_ js.Value, args []js.Value) any {
	if err := worker.Migrate(storage{args[0]}); err != nil {
		return err.Error()
	}
	return nil
}

// separator joins several texts into one, because each value that crosses the boundary costs more than
// splitting it does. Neither a header nor stored JSON can hold it.
const separator = "\x00"

// serve takes a query function, a gate joined with the lines of a request's head, and its body if it has one.
// It returns the status, the lines of the headers and the body, joined.
func serve(_ js.Value, args []js.Value) any {
	query, fields := args[0], strings.Split(args[1].String(), separator)
	gate, head := fields[:len(fields)-1], strings.Split(fields[len(fields)-1], "\n")
	var body []byte
	if len(args) > 2 {
		body = make([]byte, args[2].Length())
		js.CopyBytesToGo(body, args[2])
	}

	request, err := http.NewRequest(head[0], head[1], bytes.NewReader(body))
	if err != nil {
		return answer(http.StatusBadRequest, "Content-Type:application/json", `{"message":"the URL is malformed"}`)
	}
	for _, line := range head[2:] {
		name, value, _ := strings.Cut(line, ":")
		request.Header.Add(name, value)
	}

	response := recorder{header: http.Header{}}
	worker.Handler{Gate: gateOf(gate), Database: storage{query}}.ServeHTTP(&response, request)
	var headers []string
	for name, values := range response.header {
		headers = append(headers, name+":"+strings.Join(values, ", "))
	}
	return answer(response.status, strings.Join(headers, "\n"), response.String())
}

func answer(status int, headers, body string) string {
	return strconv.Itoa(status) + separator + headers + separator + body
}

// gateOf admits nobody if the fields are not those of a gate.
func gateOf(fields []string) worker.Gate {
	switch {
	case len(fields) == 1 && fields[0] == "loopback":
		return worker.Loopback{}
	case len(fields) == 3:
		return worker.Access{Issuer: fields[0], Audience: fields[1], Owner: fields[2]}
	}
	return worker.Access{}
}

type recorder struct {
	strings.Builder
	header http.Header
	status int
}

func (r *recorder) Header() http.Header    { return r.header }
func (r *recorder) WriteHeader(status int) { r.status = status }

// storage is a Durable Object's SQLite database.
type storage struct{ query js.Value }

// Transact has nothing to begin: the shell runs each write inside transactionSync, and
// rolls it back on a failure.
func (s storage) Transact(work func(worker.Tx) error) error { return work(s) }

func (s storage) Row(statement string, args ...any) ([]string, error) {
	result := s.query.Invoke(append([]any{statement}, args...)...)
	switch result.Type() {
	case js.TypeNull:
		return nil, nil
	case js.TypeString:
		return strings.Split(result.String(), separator), nil
	}
	return nil, fmt.Errorf("durable object storage: %s", result.Get("error").String())
}
