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

// write sets the headers itself, because Cloudflare's _headers file does not apply to a Worker.
func (r reply) write(w http.ResponseWriter) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	header.Set("Content-Type", "application/json")
	header.Set("X-Content-Type-Options", "nosniff")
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
