package query_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"reflect"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
)

const mill = `## 1.2.0
- Add a sieve (#3)
- Fix the lid (#2)
## 1.1.0
- Fix the lid (#2)
## 1.0.0
- Add a wheel (#1)
`

func ExampleQuestion_Answer() {
	ctx := context.Background()
	c, err := relnotes.Parse(ctx, strings.NewReader(mill), nil)
	if err != nil {
		log.Fatal(err)
	}
	report, err := query.Question{From: "1.1.0", To: "latest"}.Answer(ctx, c)
	if err != nil {
		log.Fatal(err)
	}
	for _, entry := range report.Entries() {
		fmt.Println(entry.Status, entry.Text)
	}
	// Output:
	// new Add a sieve
	// already-have Fix the lid
}

func TestAnswer(t *testing.T) {
	parsed, err := relnotes.Parse(t.Context(), strings.NewReader(mill), nil)
	if err != nil {
		t.Fatal(err)
	}
	collapsed, err := relnotes.Dedup(t.Context(), parsed, nil)
	if err != nil {
		t.Fatal(err)
	}
	never := func(_, _ relnotes.Note, _ relnotes.Reason) relnotes.Reason { return "" }
	apart, err := relnotes.Link(t.Context(), parsed, &relnotes.DedupOptions{Same: never})
	if err != nil {
		t.Fatal(err)
	}
	fixes := relnotes.Filter{Kinds: []relnotes.Kind{relnotes.KindFix}}
	for _, tc := range []struct {
		name string
		c    *relnotes.Changelog
		q    query.Question
		want string
	}{
		{"each change once", parsed, query.Question{}, "1.2.0#3 1.1.0#2 1.0.0#1"},
		{"duplicates", parsed, query.Question{Filter: fixes, KeepDuplicates: true}, "1.2.0#2 1.1.0#2"},
		{"filtered before collapsing", parsed, query.Question{Filter: relnotes.Filter{Latest: true}}, "1.2.0#3 1.2.0#2"},
		{"collapsed already", collapsed, query.Question{Filter: relnotes.Filter{Latest: true}}, "1.2.0#3 1.2.0#2"},
		{"the caller's rules", apart, query.Question{Filter: fixes}, "1.2.0#2 1.1.0#2"},
		{"upgrade", parsed, query.Question{From: "1.0.0", To: "1.2.0", Filter: fixes}, "1.1.0#2"},
		{"upgrade with duplicates", parsed, query.Question{From: "1.0.0", To: "1.2.0", Filter: fixes, KeepDuplicates: true}, "1.2.0#2 1.1.0#2"},
		{"search", parsed, query.Question{Search: "lid"}, "1.2.0#2 1.1.0#2"},
		{"filtered search", parsed, query.Question{Search: "lid", Filter: relnotes.Filter{Latest: true}}, "1.2.0#2"},
		{"no changelog", nil, query.Question{}, ""},
	} {
		answer, err := tc.q.Answer(t.Context(), tc.c)
		var notes []string
		for release, entry := range answer.Entries() {
			notes = append(notes, release.Name()+"#"+entry.Refs[0].ID)
		}
		got := strings.Join(notes, " ")
		if err != nil || got != tc.want {
			t.Errorf("%s: got %q (%v), want %q", tc.name, got, err, tc.want)
		}
	}
	for _, q := range []query.Question{{From: "1.0.0"}, {To: "1.2.0"}, {From: "1.0.0", To: "1.2.0", Search: "lid"}} {
		if _, err := q.Answer(t.Context(), parsed); !errors.Is(err, relnotes.ErrInvalid) {
			t.Errorf("%+v gave %v", q, err)
		}
	}
}

func TestParameters(t *testing.T) {
	filter := func(f relnotes.Filter) query.Question { return query.Question{Filter: f} }
	cases := map[string]struct {
		value string
		want  query.Question
	}{
		"kind":            {" fix, security,", filter(relnotes.Filter{Kinds: []relnotes.Kind{"fix", "security"}})},
		"impact":          {"breaks", filter(relnotes.Filter{Impacts: []relnotes.Impact{"breaks"}})},
		"group":           {"a", filter(relnotes.Filter{Groups: []string{"a"}})},
		"scope":           {"a", filter(relnotes.Filter{Scopes: []string{"a"}})},
		"author":          {"a", filter(relnotes.Filter{Authors: []string{"a"}})},
		"match":           {`the "lid, `, filter(relnotes.Filter{Match: []string{`the "lid`}})},
		"project":         {"a", filter(relnotes.Filter{Projects: []string{"a"}})},
		"release":         {"1.0", filter(relnotes.Filter{Releases: []string{"1.0"}})},
		"since":           {"1.0", filter(relnotes.Filter{Since: "1.0"})},
		"until":           {"1.0", filter(relnotes.Filter{Until: "1.0"})},
		"action-required": {"true", filter(relnotes.Filter{ActionRequired: true})},
		"security":        {"1", filter(relnotes.Filter{Security: true})},
		"latest":          {"true", filter(relnotes.Filter{Latest: true})},
		"search":          {"a, b", filter(relnotes.Filter{Search: "a, b"})},
		"status":          {"lost", filter(relnotes.Filter{Statuses: []relnotes.Status{"lost"}})},
		"only-used":       {"true", filter(relnotes.Filter{Used: true})},
		"in":              {"1.0", query.Question{In: "1.0"}},
		"from":            {"1.0", query.Question{From: "1.0"}},
		"to":              {"1.0", query.Question{To: "1.0"}},
		"allow-gaps":      {"true", query.Question{AllowGaps: true}},
		"keep-duplicates": {"true", query.Question{KeepDuplicates: true}},
	}
	var q query.Question
	for _, p := range q.Parameters() {
		q = query.Question{}
		if p.Type == query.List && !errors.Is(p.Set(" ,"), query.ErrEmpty) {
			t.Errorf("%s took an empty list", p.Name)
		}
		tc, known := cases[p.Name]
		err := p.Set(tc.value)
		if !known || err != nil || !reflect.DeepEqual(q, tc.want) {
			t.Errorf("%s=%s gave %+v (%v)", p.Name, tc.value, q, err)
		}
		if p.Filter == reflect.ValueOf(q.Filter).IsZero() {
			t.Errorf("%s has Filter %t", p.Name, p.Filter)
		}
	}
}
