package bridge

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"syscall/js"

	"github.com/pipebook/pipebook/worker"
)

// Run offers migrate and serve to the shell, and never returns. Both are synchronous, so one Go
// instance can serve every Durable Object of an isolate, each lending its storage for one call.
func Run() {
	js.Global().Set("pipebookNotes", map[string]any{
		"migrate": js.FuncOf(func(js.Value, []js.Value) any { migrate(); return nil }),
		"serve":   js.FuncOf(func(js.Value, []js.Value) any { serve(); return nil }),
	})
	select {}
}

// migrate answers with the text of an error, or with nothing.
func migrate() {
	if err := worker.Migrate(storage{}); err != nil {
		answer(err.Error())
	} else {
		answer("")
	}
}

// separator joins several texts into one, because each value that crosses the boundary costs more than
// splitting it does. Neither a header nor stored JSON can hold it.
const separator = "\x00"

// serve receives a gate joined with the lines of a request's head, and then its body.
// It answers with the status, the lines of the headers and the body, joined.
func serve() {
	fields, body := strings.Split(string(receive()), separator), receive()
	gate, head := fields[:len(fields)-1], strings.Split(fields[len(fields)-1], "\n")
	request, err := http.NewRequest(head[0], head[1], bytes.NewReader(body))
	if err != nil {
		respond(http.StatusBadRequest, "Content-Type:application/json", `{"message":"the URL is malformed"}`)
		return
	}
	for _, line := range head[2:] {
		name, value, _ := strings.Cut(line, ":")
		request.Header.Add(name, value)
	}

	response := recorder{header: http.Header{}}
	worker.Handler{Gate: gateOf(gate), Database: storage{}}.ServeHTTP(&response, request)
	var headers []string
	for name, values := range response.header {
		headers = append(headers, name+":"+strings.Join(values, ", "))
	}
	respond(response.status, strings.Join(headers, "\n"), response.String())
}

func respond(status int, headers, body string) {
	answer(strconv.Itoa(status) + separator + headers + separator + body)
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

// storage is the SQLite database of the Durable Object that is calling.
type storage struct{}

// Transact has nothing to begin: the shell runs each write inside transactionSync, and
// rolls it back on a failure.
func (s storage) Transact(work func(worker.Tx) error) error { return work(s) }

func (storage) Values(enough int, statement string, args ...any) ([]string, error) {
	typed := make([]string, len(args))
	for i, arg := range args {
		if number, ok := arg.(int64); ok {
			typed[i] = "i" + strconv.FormatInt(number, 10)
		} else {
			typed[i] = "s" + arg.(string)
		}
	}
	query(int32(enough), statement, strings.Join(typed, separator))
	switch kind, rest, _ := strings.Cut(string(receive()), separator); kind {
	case "none":
		return nil, nil
	case "values":
		return slices.Collect(strings.SplitSeq(rest, separator)), nil
	default:
		return nil, fmt.Errorf("durable object storage: %s", rest)
	}
}
