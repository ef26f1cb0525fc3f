package worker

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
)

// A reply is a status and a body of JSON.
type reply struct {
	status int
	json   string
}

// replyHeader is set here because Cloudflare's _headers file does not apply to a Worker.
var replyHeader = []struct {
	name   string
	values []string
}{
	{"Cache-Control", []string{"no-store"}},
	{"Content-Security-Policy", []string{"default-src 'none'; frame-ancestors 'none'"}},
	{"Content-Type", []string{"application/json"}},
	{"X-Content-Type-Options", []string{"nosniff"}},
}

func (r reply) write(w http.ResponseWriter) {
	for _, field := range replyHeader {
		w.Header()[field.name] = field.values
	}
	w.WriteHeader(r.status)
	// A client that has gone will send the request again.
	_, _ = io.WriteString(w, r.json)
}

// A refusal is an error that the client caused, and may read.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

func errorReply(err error) reply {
	cause, ok := errors.AsType[*refusal](err)
	if !ok {
		log.Printf("notes: %v", err)
		cause = &refusal{http.StatusInternalServerError, "the notes database failed, and nothing was changed: try again"}
	}
	message, _ := encode(cause.message) // A string always encodes.
	return reply{cause.status, `{"message":` + message + `}`}
}
