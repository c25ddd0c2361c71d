package query_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
)

func linkedOrchard(t *testing.T) *relnotes.Changelog {
	t.Helper()
	c, err := source.Load(t.Context(), nil, "../../testdata/orchard")
	if err == nil {
		c, err = relnotes.Link(t.Context(), c, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// asked reads "name=value" pairs.
func asked(t *testing.T, pairs ...string) query.Question {
	t.Helper()
	var q query.Question
	for _, p := range q.Parameters() {
		for _, pair := range pairs {
			if value, isOwn := strings.CutPrefix(pair, p.Name+"="); isOwn {
				if err := p.Set(value); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	return q
}

func TestAChoiceCountsWhatItWouldSelect(t *testing.T) {
	c := linkedOrchard(t)
	for _, selection := range []string{
		"", "kind=fix,feature", "group=harvest release=2.4", "search=512", "search=nothing kind=fix project=orchard",
		"from=2.3.2 to=2.5.0", "from=2.3.2 to=2.5.0 status=lost security=true",
	} {
		facets, err := asked(t, strings.Fields(selection)...).Facets(t.Context(), c)
		if err != nil || len(facets) == 0 {
			t.Fatalf("%s: %v, %v", selection, facets, err)
		}
		for _, f := range facets {
			var others []string
			for pair := range strings.FieldsSeq(selection) {
				if !strings.HasPrefix(pair, f.Parameter+"=") {
					others = append(others, pair)
				}
			}
			for _, choice := range f.Choices {
				answer, err := asked(t, append(others, f.Parameter+"="+choice.Value)...).Answer(t.Context(), c)
				count := 0
				for range answer.Entries() {
					count++
				}
				if err != nil || count != choice.Count {
					t.Errorf("%s: %s=%s counts %d and selects %d, %v", selection, f.Parameter, choice.Value, choice.Count, count, err)
				}
			}
		}
	}
}

func TestAGroupIsOneChoiceInAnySpelling(t *testing.T) {
	var entries []relnotes.Entry
	for i, group := range []string{"api-cellar", "API Cellar", "SIG API Cellar", "API Cellar"} {
		entries = append(entries, relnotes.Entry{ID: fmt.Sprint(i), Groups: []string{group}})
	}
	c := &relnotes.Changelog{Releases: []relnotes.Release{{Version: "1.0.0", Entries: entries}}}
	facets, err := asked(t, "group=api_cellar").Facets(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(facets[len(facets)-1])
	if want := "{group [{API Cellar [API Cellar SIG API Cellar api-cellar] 4 true}]}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestVet(t *testing.T) {
	c := linkedOrchard(t)
	for pair, want := range map[string]string{
		"group=sig-auth": "", "release=2.4": "", "release=unreleased": "", "kind=fix": "",
		"group=Harvets": `unknown group "Harvets"; the notes have Harvest`, "scope=lid": "unknown scope", "release=2.9": "unknown release",
	} {
		err := asked(t, pair).Vet(c)
		if (want == "") != (err == nil) || (err != nil && (!errors.Is(err, relnotes.ErrInvalid) || !strings.Contains(err.Error(), want))) {
			t.Errorf("%s: got %v, want %q", pair, err, want)
		}
	}
}
