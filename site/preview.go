package site

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/pipebook/pipebook/site/internal/prebuilt"
)

// eventsPath is the stream that tells open pages of each build. site/web/reload reads it.
const eventsPath = "/_pipebook/builds"

// unbuiltPage stands in for every page until there has been a good build.
const unbuiltPage = `<!doctype html><html lang="en"><head><meta charset="utf-8">` +
	`<meta name="viewport" content="width=device-width, initial-scale=1"><title>The build failed</title></head><body></body></html>`

// preview serves the last good build, and keeps open pages up to date.
type preview struct {
	// client is the files of site/web/reload, and tags loads them.
	client prebuilt.Files
	tags   string

	lock   sync.Mutex
	files  prebuilt.Files
	status buildStatus
	// changed is closed, and replaced, when the status changes.
	changed chan struct{}
}

type buildStatus struct {
	// Build identifies the last good build, and is "" until there is one.
	Build string `json:"build"`
	Error string `json:"error,omitempty"`
}

func (g *Generator) newPreview(ctx context.Context) (*preview, error) {
	web, err := g.store.Web(ctx)
	if err != nil {
		return nil, err
	}
	b := &builder{web: web, files: prebuilt.Files{}}
	client := b.bundle("reload")
	tags := fmt.Sprintf(`<link rel="stylesheet" href="%s"><script type="module" src="%s"></script>`,
		assetsPath+client.Style, assetsPath+client.Script)
	return &preview{client: b.files, tags: tags, files: b.files, changed: make(chan struct{})}, nil
}

func (p *preview) publish(files prebuilt.Files) {
	maps.Copy(files, p.client)
	p.update(func() {
		if p.status.Build == "" || !maps.EqualFunc(files, p.files, func(a, b []byte) bool { return string(a) == string(b) }) {
			// The time, unlike a count, also differs from that of a server that ran here before.
			p.files, p.status.Build = files, strconv.FormatInt(time.Now().UnixNano(), 36)
		}
		p.status.Error = ""
	})
}

func (p *preview) fail(err error) { p.update(func() { p.status.Error = err.Error() }) }

func (p *preview) update(change func()) {
	p.lock.Lock()
	defer p.lock.Unlock()
	change()
	close(p.changed)
	p.changed = make(chan struct{})
}

func (p *preview) current() (prebuilt.Files, buildStatus, <-chan struct{}) {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.files, p.status, p.changed
}

func (p *preview) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	files, status, _ := p.current()
	site := static{files, fmt.Sprintf(`<meta name="pipebook-build" content="%s">%s`, status.Build, p.tags)}
	switch {
	case r.URL.Path == eventsPath:
		p.streamBuilds(w, r)
	case status.Build == "" && !strings.HasPrefix(r.URL.Path, assetsPath):
		setHeaders(w, r.URL.Path)
		w.Header().Set("Content-Type", contentType(".html"))
		w.WriteHeader(http.StatusServiceUnavailable)
		fmt.Fprint(w, strings.Replace(unbuiltPage, "</head>", site.inject+"</head>", 1))
	default:
		site.ServeHTTP(w, r)
	}
}

func (p *preview) streamBuilds(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("Cache-Control", "no-store")
	for {
		_, status, changed := p.current()
		fmt.Fprint(w, "data: ")
		if json.NewEncoder(w).Encode(status) != nil {
			return
		}
		fmt.Fprint(w, "\n")
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
	}
}
