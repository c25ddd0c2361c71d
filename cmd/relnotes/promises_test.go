package main

import (
	"context"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/formats"
	"github.com/gorelnotes/go-relnotes/render/server"
)

const module = "github.com/gorelnotes/go-relnotes"

func snapshot(t *testing.T, name string) (path string, lines []string) {
	t.Helper()
	path = filepath.Join(root, "testdata", "promises", name)
	text, err := os.ReadFile(path)
	check(t, err)
	return path, strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
}

// keep fails if a line of a snapshot is gone, or if a new one is not recorded yet.
func keep(t *testing.T, name string, current []string) {
	t.Helper()
	path, promised := snapshot(t, name)
	for _, line := range promised {
		if !slices.Contains(current, line) {
			t.Errorf("this promise is broken: %s", line)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, current))))
	if *update {
		check(t, os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o600))
	} else if len(all) > len(promised) {
		t.Errorf("%s lacks %d new lines; if they can be kept for ever, run with -update", name, len(all)-len(promised))
	}
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
	cmd.Dir = root
	out, err := cmd.Output()
	check(t, err)
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestTheAPIKeepsItsPromises(t *testing.T) {
	exports := map[string]string{}
	for _, line := range goList(t, "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./relnotes/...", "./render/...") {
		path, file, _ := strings.Cut(line, " ")
		exports[path] = file
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	var api []string
	for path := range exports {
		if !strings.HasPrefix(path, module) || strings.Contains(path, "/internal/") {
			continue
		}
		pkg, err := packages.Import(path)
		check(t, err)
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				for _, feature := range features(object) {
					api = append(api, strings.ReplaceAll(path+": "+feature, module+"/", ""))
				}
			}
		}
	}
	for _, line := range api {
		if regexp.MustCompile(`\w\.(com|org|io)/|/internal/`).MatchString(line) {
			t.Errorf("a third party's or an internal type is in the API: %s", line)
		}
	}
	keep(t, "api.txt", api)
}

// features lists what a program may rely on of a name. Parameter names are not
// among it. An interface is one feature, since a new method breaks its implementers.
func features(object types.Object) []string {
	name := object.Name()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, object.Type(), object.Val())}
	case *types.TypeName:
		var all []string
		if structure, ok := object.Type().Underlying().(*types.Struct); ok {
			all = append(all, "type "+name+" struct")
			for i := range structure.NumFields() {
				if field := structure.Field(i); field.Exported() {
					all = append(all, strings.TrimSpace(fmt.Sprintf("field %s.%s %s %s", name, field.Name(), shape(field.Type()), structure.Tag(i))))
				}
			}
		} else {
			all = append(all, "type "+name+" "+shape(object.Type().Underlying()))
		}
		for prefix, receiver := range map[string]types.Type{"": object.Type(), "*": types.NewPointer(object.Type())} {
			for method := range types.NewMethodSet(receiver).Methods() {
				if method.Obj().Exported() {
					all = append(all, fmt.Sprintf("method (%s%s).%s %s", prefix, name, method.Obj().Name(), shape(method.Type())))
				}
			}
		}
		return all
	case *types.Var:
		return []string{"var " + name + " " + shape(object.Type())}
	}
	return []string{"func " + name + " " + shape(object.Type())}
}

func shape(t types.Type) string {
	signature, ok := t.(*types.Signature)
	if !ok {
		return t.String()
	}
	list := func(tuple *types.Tuple) (shapes []string) {
		for v := range tuple.Variables() {
			shapes = append(shapes, shape(v.Type()))
		}
		return shapes
	}
	params := list(signature.Params())
	if signature.Variadic() {
		params[len(params)-1] += "..."
	}
	return fmt.Sprintf("func(%s) (%s)", strings.Join(params, ", "), strings.Join(list(signature.Results()), ", "))
}

func TestTheCommandKeepsItsPromises(t *testing.T) {
	lines := []string{fmt.Sprint("exit codes ", exitFailure, exitUsage, exitTripped, exitInterrupted)}
	for _, cmd := range new(app).rootCommand().Commands() {
		if lines = append(lines, "command "+cmd.Use); cmd.Example == "" {
			t.Errorf("the help of %s has no example", cmd.Name())
		}
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			lines = append(lines, fmt.Sprintf("flag %s --%s -%s %s %q", cmd.Name(), f.Name, f.Shorthand, f.Value.Type(), f.DefValue))
		})
	}
	for _, f := range formats.Registry(nil) {
		for _, fact := range append([]string{f.MediaType}, f.Extensions...) {
			lines = append(lines, "format "+f.Name+" "+fact)
		}
	}
	for _, condition := range relnotes.Conditions() {
		lines = append(lines, "fail-on "+string(condition))
	}
	keep(t, "command.txt", append(lines, routeLines(t)...))
}

// routeLines asks the server for each route of serve's help, and for its parameters.
func routeLines(t *testing.T) (lines []string) {
	t.Helper()
	handler, err := server.New(t.Context(), func(context.Context) (*relnotes.Changelog, error) { return nil, nil }, &server.Options{Logger: slog.New(slog.DiscardHandler)})
	check(t, err)
	get := func(target string) *httptest.ResponseRecorder {
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, target, nil))
		return answer
	}
	for _, path := range regexp.MustCompile(`(?m)^  /\S*| /\w+\.\w+`).FindAllString(new(app).serveCommand().Long, -1) {
		answer := get(strings.TrimSpace(path))
		lines = append(lines, fmt.Sprint("route ", strings.TrimSpace(path), " ", answer.Code, " ", answer.Header().Get("Content-Type")))
	}
	_, known, _ := strings.Cut(strings.TrimSpace(get("/feed.rss?unknown").Body.String()), "the known ones are ")
	for name := range strings.SplitSeq(known, ", ") {
		lines = append(lines, "parameter "+name)
	}
	return lines
}

func TestImportsPointOneWay(t *testing.T) {
	const heavy = `excelize|gorilla/feeds|jsonschema|cobra|^net/http$|^os/exec$`
	for _, rule := range []struct{ packages, banned string }{
		{"./relnotes", heavy},
		{"./relnotes/...", "^" + module + "/(render|cmd)"},
		{"./relnotes/internal/...", "^" + module + "/relnotes$"},
		{"./render", heavy + "|^" + module + "/render/[^i]"},
		{"./render/...", "^" + module + "/cmd"},
	} {
		banned := regexp.MustCompile(rule.banned)
		for _, dependency := range goList(t, "-deps", rule.packages) {
			if banned.MatchString(dependency) {
				t.Errorf("%s depends on %s", rule.packages, dependency)
			}
		}
	}
}

func TestOnlySourceDials(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./relnotes/...") {
		imports := strings.Fields(line)
		dials := slices.Contains(imports, "net/http") || slices.Contains(imports, "os/exec")
		if dials && !strings.HasPrefix(imports[0], module+"/relnotes/source") {
			t.Errorf("%s imports net/http or os/exec", imports[0])
		}
	}
}
