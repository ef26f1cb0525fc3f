package bridge

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/pipebook/pipebook/worker"
)

// Migrate answers with the text of an error, or with nothing.
func Migrate() {
	if err := worker.Migrate(storage{}); err != nil {
		answer(err.Error())
	}
}

// separator joins several texts into one, because each value that crosses the boundary costs more than
// splitting it does. Neither a header nor stored JSON can hold it.
const separator = "\x00"

// Serve receives a gate, the lines of a request's head, and its body.
// It answers with the status, the lines of the headers, and the body.
func Serve() {
	gate := gateOf(strings.Split(receive(), separator))
	request := receiveRequest()
	response := recorder{header: http.Header{}}
	worker.Handler{Gate: gate, Database: storage{}}.ServeHTTP(&response, request)
	headers := make([]string, 0, len(response.header))
	for name, values := range response.header {
		headers = append(headers, name+":"+strings.Join(values, ", "))
	}
	answer(strconv.Itoa(response.status))
	answer(strings.Join(headers, "\n"))
	answer(response.body)
}

// receiveRequest reads the head that shell/forward.ts writes, where the URL is already in parts.
func receiveRequest() *http.Request {
	head, body := receive(), receive()
	line := func() (text string) {
		text, head, _ = strings.Cut(head, "\n")
		return text
	}
	method, scheme, host, path, query := line(), line(), line(), line(), line()
	header := http.Header{}
	for head != "" {
		name, value, _ := strings.Cut(line(), ":")
		header[name] = []string{value}
	}
	// A path with a bad escape stays as it came, for the handler to refuse.
	if unescaped, err := url.PathUnescape(path); err == nil {
		path = unescaped
	}
	return &http.Request{
		Method: method, Host: host, Header: header, Body: io.NopCloser(strings.NewReader(body)),
		URL: &url.URL{Scheme: scheme, Host: host, Path: path, RawQuery: query},
	}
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
	body   string
	header http.Header
	status int
}

func (r *recorder) Header() http.Header    { return r.header }
func (r *recorder) WriteHeader(status int) { r.status = status }

func (r *recorder) Write(data []byte) (int, error) { return r.WriteString(string(data)) }

// WriteString copies nothing if it is the only write.
func (r *recorder) WriteString(text string) (int, error) {
	r.body += text
	return len(text), nil
}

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
	switch kind, rest, _ := strings.Cut(receive(), separator); kind {
	case "none":
		return nil, nil
	case "values":
		return strings.Split(rest, separator), nil
	default:
		return nil, fmt.Errorf("durable object storage: %s", rest)
	}
}
