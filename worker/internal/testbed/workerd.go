package testbed

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"
)

// Workerd says how to run a Worker on the workerd that "npm ci" installed. It is run without
// wrangler, whose proxy would hide both a kill and the latency.
type Workerd struct {
	Root    string // The checkout.
	Script  string // The entry point, with notes.wasm beside it.
	Storage string // A folder for the Durable Objects.
	Vars    map[string]string
}

var config = template.Must(template.New("").Parse(`using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  sockets = [(name = "http", http = (), service = "main")],
  services = [
    (name = "internet", network = (allow = ["local"])),
    (name = "storage", disk = (path = {{printf "%q" .Storage}}, writable = true)),
    (name = "main", worker = (
      compatibilityDate = "{{.Date}}",
      modules = [
        (name = "main.js", esModule = embed "{{.Script}}"),
        (name = "notes.wasm", wasm = embed "notes.wasm"),
      ],
      bindings = [
        {{range $name, $value := .Vars}}(name = "{{$name}}", text = {{printf "%q" $value}}),{{end}}
        (name = "NOTEBOOKS", durableObjectNamespace = "Notebook"),
      ],
      durableObjectNamespaces = [(className = "Notebook", uniqueKey = "notebooks", enableSql = true)],
      durableObjectStorage = (localDisk = "storage"),
    )),
  ],
);
`))

// Start runs the Worker with the compatibility date of wrangler.jsonc. It can reach loopback only.
func (w Workerd) Start() (*Server, error) {
	settings, err := os.ReadFile(filepath.Join(w.Root, "wrangler.jsonc"))
	if err != nil {
		return nil, err
	}
	date := regexp.MustCompile(`"compatibility_date": "(.+)"`).FindSubmatch(settings)
	if date == nil {
		return nil, fmt.Errorf("wrangler.jsonc in %s has no compatibility_date", w.Root)
	}
	binary, err := w.binary()
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(filepath.Dir(w.Script), "*.capnp")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	err = config.Execute(file, map[string]any{
		"Date": string(date[1]), "Script": filepath.Base(w.Script), "Storage": w.Storage, "Vars": w.Vars,
	})
	if err != nil {
		return nil, err
	}
	return Start(exec.Command(binary, "serve", file.Name(), "--socket-fd", "http=3"))
}

// binary asks the npm package for the program itself: node_modules/.bin may hold a wrapper.
func (w Workerd) binary() (string, error) {
	command := exec.Command("node", "--print", `require("workerd").default`)
	command.Dir = w.Root
	path, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("find workerd (run npm ci first): %w", err)
	}
	return strings.TrimSpace(string(path)), nil
}
