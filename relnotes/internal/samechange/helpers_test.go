package samechange

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// written reads a note such as "Oil the wheel | PR5 #6 @ada /Fixed (lid) id=c1 cut".
func written(line string) Note {
	text, marks, _ := strings.Cut(line, " | ")
	n := Note{Text: text, Markdown: text}
	for mark := range strings.FieldsSeq(marks) {
		switch {
		case strings.HasPrefix(mark, "PR"):
			n.Refs = append(n.Refs, Ref{Type: pull, ID: mark[2:]})
		case strings.HasPrefix(mark, "id="):
			n.ID = mark[3:]
		case mark[0] == '#':
			n.Refs = append(n.Refs, Ref{ID: mark[1:]})
		case mark[0] == '@':
			n.Authors = append(n.Authors, mark[1:])
		case mark[0] == '/':
			n.Section = mark[1:]
		case mark[0] == '(':
			n.Scope = strings.Trim(mark, "()")
		}
		n.Advisory = n.Advisory || mark == "advisory"
		n.CutOff = n.CutOff || mark == "cut"
		n.KnownIssue = n.KnownIssue || mark == "known"
		n.Gone = n.Gone || mark == "gone"
	}
	return n
}

func writtenAll(lines ...string) []Note {
	var notes []Note
	for _, line := range lines {
		notes = append(notes, written(line))
	}
	return notes
}

// project reads notes such as "1.1.1 Oil the wheel | PR5", oldest first. Its
// lines 1.1 to 1.8 were maintained side by side. A version may be followed by
// @DATE, or be "excerpt" or "unreleased".
func project(lines ...string) []Note {
	var facts []history.Facts
	indexOf := func(name string) int {
		v, date, _ := strings.Cut(name, "@")
		parsed, valid := version.Parse(v)
		f := history.Facts{Unreleased: v == "unreleased", File: parsed.Line().String()}
		if valid {
			f.Version = v
		}
		at := slices.IndexFunc(facts, func(other history.Facts) bool {
			return other.Version == f.Version && other.Unreleased == f.Unreleased
		})
		if at < 0 {
			at, facts = len(facts), append(facts, f)
		}
		facts[at].Date = date
		return at
	}
	for i := range 24 {
		indexOf(fmt.Sprintf("1.%d.%d", 1+i/3, i%3))
	}
	notes, under := make([]Note, len(lines)), make([]int, len(lines))
	for i, line := range lines {
		name, rest, _ := strings.Cut(line, " ")
		notes[i], under[i] = written(rest), indexOf(name)
	}
	points, _ := history.Locate(facts)
	releases := make([]Release, len(points))
	for i, at := range under {
		releases[at] = Release{Point: *points[at], Key: points[at].Version, Repository: "https://example.org/example/mill"}
		notes[i].Release, notes[i].File = &releases[at], points[at].File
	}
	return notes
}

func prepared(n Note, index int) note { return newNote(&n, index) }

func link(t *testing.T, opts Options, lines ...string) []Change {
	t.Helper()
	notes := project(lines...)
	changes, err := Link(t.Context(), "mill", len(notes), func(i int) Note { return notes[i] }, opts)
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

// grouping writes a letter for each note: "aba" says that the first and the third are one change.
func grouping(changes []Change) string {
	var letters []byte
	for i, c := range changes {
		for _, n := range c.Notes {
			letters = append(letters, make([]byte, max(0, int(n)+1-len(letters)))...)
			letters[n] = byte('a' + i)
		}
	}
	return string(letters)
}
