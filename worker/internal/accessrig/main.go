// Command accessrig shows a local site to browser tests as Cloudflare would: the real Worker, on
// workerd, behind a mock of Access that has a sign-in page.
//
// Run it in the checkout, with the URL of the site as its argument, or none for the API alone. It
// prints its own URL, and stops when its standard input closes. The cookie "reader" is the session.
package main

import (
	"context"
	"fmt"
	"html/template"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"sync"

	"github.com/pipebook/pipebook/worker/bundle"
	"github.com/pipebook/pipebook/worker/internal/testbed"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(sites []string) error {
	dir, err := os.MkdirTemp("", "accessrig")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := bundle.Build(context.Background(), ".", dir); err != nil {
		return err
	}
	access := testbed.NewAccess()
	defer access.Close()
	worker, err := testbed.Workerd{Root: ".", Script: filepath.Join(dir, "index.js"), Storage: dir, Vars: access.Vars()}.Start()
	if err != nil {
		return err
	}
	defer worker.Kill()

	mux := http.NewServeMux()
	mux.Handle("/api/", protect(access, proxy(worker.URL)))
	mux.HandleFunc("GET /cdn-cgi/access/login", showSignIn)
	mux.HandleFunc("POST /cdn-cgi/access/login", signIn)
	mux.HandleFunc("/cdn-cgi/access/logout", signOut)
	// A browser asks for this on the mock's pages, which name no icon, and logs a 404 as an error.
	mux.HandleFunc("/favicon.ico", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	if len(sites) > 0 {
		mux.Handle("/", proxy(sites[0]))
	}
	front := httptest.NewServer(mux)
	defer front.Close()
	defer front.CloseClientConnections()

	fmt.Println(front.URL)
	_, err = io.Copy(io.Discard, os.Stdin)
	return err
}

func proxy(address string) http.Handler {
	target, err := url.Parse(address)
	if err != nil {
		log.Fatal(err)
	}
	handler := httputil.NewSingleHostReverseProxy(target)
	handler.ErrorLog = log.New(io.Discard, "", 0) // Pages that close cut their requests short.
	return handler
}

func protect(access *testbed.Access, next http.Handler) http.Handler {
	var tokens sync.Map
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		session, err := r.Cookie("reader")
		if err != nil {
			http.Redirect(w, r, "/cdn-cgi/access/login?return="+url.QueryEscape(r.RequestURI), http.StatusFound)
			return
		}
		token, ok := tokens.Load(session.Value)
		if !ok {
			token = access.Token(session.Value)
			tokens.Store(session.Value, token)
		}
		r.Header.Set(testbed.TokenHeader, token.(string))
		next.ServeHTTP(w, r)
	})
}

var signInPage = template.Must(template.New("").Parse(`<!doctype html><title>Access</title>
<form method="post"><input type="hidden" name="return" value="{{.}}">
<label>Email <input name="email"></label><button>Sign in</button></form>`))

func showSignIn(w http.ResponseWriter, r *http.Request) {
	_ = signInPage.Execute(w, r.FormValue("return"))
}

func signIn(w http.ResponseWriter, r *http.Request) {
	http.SetCookie(w, &http.Cookie{Name: "reader", Value: r.FormValue("email"), Path: "/"})
	http.Redirect(w, r, r.FormValue("return"), http.StatusSeeOther)
}

func signOut(w http.ResponseWriter, _ *http.Request) {
	http.SetCookie(w, &http.Cookie{Name: "reader", Path: "/", MaxAge: -1})
	fmt.Fprintln(w, "Signed out")
}
