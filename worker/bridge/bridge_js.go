package bridge

import (
	"bytes"
	"fmt"
	"net/http"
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

// serve takes a query function, a gate, the head of a request and its body. It returns the status,
// the headers and the body. A head or a set of headers is one string of lines, because each value
// that crosses the boundary costs more than splitting it does.
func serve(_ js.Value, args []js.Value) any {
	query, gate, head := args[0], args[1], strings.Split(args[2].String(), "\n")
	body := make([]byte, args[3].Length())
	js.CopyBytesToGo(body, args[3])

	request, err := http.NewRequest(head[0], head[1], bytes.NewReader(body))
	if err != nil {
		return []any{http.StatusBadRequest, "Content-Type:application/json", `{"message":"the URL is malformed"}`}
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
	return []any{response.status, strings.Join(headers, "\n"), response.String()}
}

func gateOf(gate js.Value) worker.Gate {
	if gate.Type() == js.TypeString && gate.String() == "loopback" {
		return worker.Loopback{}
	}
	return worker.Access{
		Issuer:   gate.Get("issuer").String(),
		Audience: gate.Get("audience").String(),
		Owner:    gate.Get("owner").String(),
	}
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

// Transact has nothing to begin: the shell runs each call into Go inside transactionSync, and
// rolls it back on a failure.
func (s storage) Transact(work func(worker.Tx) error) error { return work(s) }

func (s storage) Row(statement string, args ...any) ([]string, error) {
	result := s.query.Invoke(append([]any{statement}, args...)...)
	switch result.Type() {
	case js.TypeNull:
		return nil, nil
	case js.TypeString:
		return nil, fmt.Errorf("durable object storage: %s", result.String())
	}
	row := make([]string, result.Length())
	for i := range row {
		row[i] = result.Index(i).String()
	}
	return row, nil
}
