package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// entryTests returns a test for each field of f that selects among entries.
func (f Filter) entryTests() []func(*Entry) bool {
	var tests []func(*Entry) bool
	add := func(wanted bool, test func(*Entry) bool) {
		if wanted {
			tests = append(tests, test)
		}
	}
	add(f.ActionRequired, func(e *Entry) bool { return e.ActionRequired })
	add(f.Security, (*Entry).Security)
	add(f.Used, func(e *Entry) bool { return len(e.Uses) > 0 })
	add(len(f.Kinds) > 0, func(e *Entry) bool { return slices.ContainsFunc(f.Kinds, e.Kind.is) })
	add(len(f.Impacts) > 0, func(e *Entry) bool { return slices.ContainsFunc(f.Impacts, e.Impact.is) })
	add(len(f.Statuses) > 0, func(e *Entry) bool { return slices.ContainsFunc(f.Statuses, e.Status.is) })
	groups, scopes, authors := nameSet(f.Groups), nameSet(f.Scopes), nameSet(f.Authors)
	add(len(f.Groups) > 0, func(e *Entry) bool { return slices.ContainsFunc(e.Groups, groups) })
	add(len(f.Authors) > 0, func(e *Entry) bool { return slices.ContainsFunc(e.Authors, authors) })
	add(len(f.Scopes) > 0, func(e *Entry) bool {
		return scopes(e.Scope) || slices.ContainsFunc(strings.Split(e.Scope, ","), scopes)
	})
	add(len(f.Match) > 0, func(e *Entry) bool {
		text := strings.ToLower(e.Text)
		return slices.ContainsFunc(f.Match, func(phrase string) bool { return hasWords(text, phrase) })
	})
	return tests
}

func allOf(tests []func(*Entry) bool) noteTest {
	return func(_ *Release, e *Entry) bool {
		for _, passes := range tests {
			if !passes(e) {
				return false
			}
		}
		return true
	}
}

// nameSet returns a test for being one of the names, however it is spelt.
func nameSet(names []string) func(string) bool {
	set := map[string]bool{}
	for _, name := range names {
		set[wording.FoldName(strings.TrimPrefix(name, "@"))] = true
	}
	return func(name string) bool { return set[wording.FoldName(strings.TrimPrefix(name, "@"))] }
}

// hasWords reports whether lower-case text has every word of a phrase.
func hasWords(text, phrase string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(phrase)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}
