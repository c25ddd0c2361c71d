package plan

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/source"
)

// metaHosts answers for every host, with the go-import tag whose prefix the address has.
type metaHosts []string

func (tags metaHosts) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	for _, tag := range tags {
		if strings.HasPrefix(r.URL.Host+r.URL.Path+"/", strings.Fields(tag)[0]+"/") {
			_, _ = fmt.Fprintf(w, `<meta name="go-import" content="%s">`, tag) // a recorder does not fail
		}
	}
	return w.Result(), nil
}

func (tags metaHosts) options(t *testing.T) source.Options {
	return source.Options{Client: &http.Client{Transport: tags}, CacheDir: t.TempDir()}
}

func TestFindHome(t *testing.T) {
	opts := metaHosts{
		"example.com/mill git https://git.example.com/mill",
		"example.com/oak/v3 git https://git.example.com/oak",
		"example.com/press git https://git.example.com/all go/press",
		"gitlab.com/example/tools/mill git https://gitlab.com/example/tools/mill.git",
	}.options(t)
	for path, want := range map[string]string{
		"github.com/example/mill":               "git:https://github.com/example/mill",
		"github.com/example/mill/v12":           "git:https://github.com/example/mill",
		"github.com/example/v2":                 "git:https://github.com/example/v2",
		"github.com/example/mill/sieve/fine/v2": "git:https://github.com/example/mill#sieve/fine",
		"github.com/example/mill/v2/sieve":      "git:https://github.com/example/mill#v2/sieve",
		"codeberg.org/example/mill/sieve":       "git:https://codeberg.org/example/mill#sieve",
		"bitbucket.org/example/mill":            "git:https://bitbucket.org/example/mill",
		"gitlab.com/example/mill/v2":            "git:https://gitlab.com/example/mill",
		"gitlab.com/example/tools/mill/sieve":   "git:https://gitlab.com/example/tools/mill.git#sieve",
		"gitlab.com/example/tools/oak/v2":       "git:https://gitlab.com/example/tools/oak",
		"gitlab.com/example/tools/oak.git/leaf": "git:https://gitlab.com/example/tools/oak.git#leaf",
		"git.example.com/oak.git/v2":            "git:https://git.example.com/oak.git",
		"gopkg.in/mill.v2":                      "git:https://github.com/go-mill/mill",
		"gopkg.in/example/mill.go.v1-unstable":  "git:https://github.com/example/mill.go",
		"golang.org/x/tools/gopls":              "git:https://github.com/golang/tools#gopls",
		"sigs.k8s.io/kustomize/api":             "git:https://github.com/kubernetes-sigs/kustomize#api",
		"google.golang.org/grpc/examples":       "git:https://github.com/grpc/grpc-go#examples",
		"go.yaml.in/yaml/v3":                    "git:https://github.com/yaml/go-yaml",
		"example.com/mill/v2":                   "git:https://git.example.com/mill",
		"example.com/mill/sieve/v2":             "git:https://git.example.com/mill#sieve",
		"example.com/oak/v3":                    "git:https://git.example.com/oak",
		"example.com/press":                     "git:https://git.example.com/all#go/press",
		"example.com/press/screw":               "git:https://git.example.com/all#go/press/screw",

		"example.com/unknown":            "no go-import tag",
		"go.uber.org/zapper":             "no go-import tag",
		"github.com/example":             "no go-import tag",
		"orchard/mill":                   "missing dot",
		"github.com/example/mill#docs":   "invalid char",
		"github.com/example/mill/../oak": "invalid path element",
	} {
		found, err := findHome(t.Context(), path, &opts)
		if (err == nil && found.input() != want) || (err != nil && !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %q, %v; want %q", path, found.input(), err, want)
		}
	}
}
