package relnotes_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const corpus = "../../shared/corpus"

func parse(t testing.TB, markdown string) *relnotes.Changelog {
	t.Helper()
	return parseAs(t, "", markdown)
}

func parseAs(t testing.TB, file, markdown string) *relnotes.Changelog {
	t.Helper()
	return must(relnotes.Parse(t.Context(), strings.NewReader(markdown), &relnotes.ParseOptions{File: file}))(t)
}

// must lets a call that returns a value and an error stand in an expression.
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func orchard(t testing.TB) *relnotes.Changelog {
	t.Helper()
	return must(relnotes.ParseFS(t.Context(), os.DirFS("../testdata"), nil, "orchard"))(t)
}

func fromCorpus(t testing.TB, names ...string) *relnotes.Changelog {
	t.Helper()
	if _, err := os.Stat(corpus); err != nil {
		t.Skip("the corpus is not beside the checkout")
	}
	return must(relnotes.ParseFS(t.Context(), os.DirFS(corpus), nil, names...))(t)
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	name = "../testdata/golden/" + name
	if *update {
		if err := os.WriteFile(name, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	equal(t, got, string(must(os.ReadFile(name))(t)))
}

// describe writes an entry on one line, with only what it has.
func describe(e *relnotes.Entry) string {
	parts := []string{string(e.Kind)}
	add := func(has bool, format string, values ...string) {
		if has {
			parts = append(parts, fmt.Sprintf(format, strings.Join(values, ",")))
		}
	}
	var refs []string
	for _, ref := range e.Refs {
		refs = append(refs, string(ref.Type)+ref.String())
	}
	add(e.KindInferred, "inferred%s")
	add(e.ActionRequired, "urgent%s")
	add(e.Truncated, "truncated%s")
	add(e.Scope != "", "(%s)", e.Scope)
	add(true, "%q", e.Text)
	add(refs != nil, "%s", refs...)
	add(e.Authors != nil, "@%s", e.Authors...)
	add(e.Groups != nil, "[%s]", e.Groups...)
	add(e.CVEs != nil, "%s", e.CVEs...)
	return strings.Join(parts, " ")
}

// outline writes a changelog with a line for each release and each entry.
func outline(c *relnotes.Changelog) string {
	var b strings.Builder
	for _, r := range c.Releases {
		fields := []string{r.Project, r.Name(), string(r.Date)}
		if r.Previous != "" {
			fields = append(fields, "since", string(r.Previous))
		}
		for i, set := range []bool{r.Prerelease, r.Unreleased && r.Version != "", r.Yanked} {
			if set {
				fields = append(fields, []string{"prerelease", "unreleased", "yanked"}[i])
			}
		}
		b.WriteString(strings.Join(strings.Fields(strings.Join(fields, " ")), " ") + "\n")
		for i := range r.Entries {
			b.WriteString("  " + describe(&r.Entries[i]) + "\n")
		}
		for _, d := range r.Dependencies {
			fmt.Fprintf(&b, "  dependency %v\n", d)
		}
	}
	return b.String()
}

func codes(c *relnotes.Changelog) (all []string) {
	for _, d := range c.Diagnostics {
		all = append(all, fmt.Sprint(d.Code, ":", d.Source.Line))
	}
	return all
}
