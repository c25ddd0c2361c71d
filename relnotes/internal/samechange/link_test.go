package samechange

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/parallel"
)

func TestLinkGroups(t *testing.T) {
	const oak = " Update the Oak library to "
	for _, tc := range []struct {
		name, want string
		notes      []string
	}{
		{"nothing", "", nil},
		{"by ref, then by text", "aaa", []string{"1.1.1 " + jam + " | PR6", "1.2.0-rc.1 " + jam + " | PR5", "1.2.0 No more jams | PR5"}},
		{"by rare words", "aba", []string{"1.1.1 " + jam + " | PR6", "1.2.0 Oil the wheel", "1.2.0 " + jam + " deliveries | PR5"}},
		{"by advisory", "aa", []string{"1.1.0 CVE-2099-0001: A hole | advisory", "1.8.0 CVE-2099-0001 Leak | advisory"}},
		{"by the opening words", "aa", []string{"1.2.0 " + jam + " that arrives overni | cut", "1.2.0 " + long}},
		{"a ref cited twice", "ab", []string{"1.1.1 Oil | PR5 #5", "1.2.0 Wax | PR6"}},
		{"a note for two pull requests", "abb", []string{
			"1.2.0-beta.1" + oak + "3.1 | PR5", "1.2.0-rc.1" + oak + "3.2 | PR6", "1.2.0" + oak + "3.2 | PR5 PR6",
		}},
		{"two notes of one pull request", "aba", []string{
			"1.1.1 Add a motor | PR5", "1.1.1 Deprecate the crank | PR5", "1.2.0 Add a motor | PR5",
		}},
		{"a chore on one line, and the closest number", "abb", []string{
			"1.1.1 " + jam + " | PR50", "1.1.2 " + jam + " | PR90", "1.2.1 " + jam + " | PR89",
		}},
		{"landed again on a later line", "aab", []string{
			"1.1.1 " + jam + " | PR6", "1.2.0 " + jam + " | PR5", "1.3.0 " + jam + " | PR900",
		}},
		{"a final release without the credit", "aaa", []string{
			"1.2.0-beta.1 Guard the map | PR5", "1.2.0-rc.1 " + jam + " | PR5", "1.2.0 " + jam,
		}},
		{"an excerpt joins whatever its copy does", "aaa", []string{
			"1.1.1 Guard the map | PR5", "1.2.0 " + jam + " | PR5", "excerpt " + jam,
		}},
		{"three wordings of one pull request", "aaa", []string{
			"1.1.0 Guard the map | PR5", "1.2.0-rc.1 Guard the map, resolve a crash | PR5", "1.2.0 Resolve a crash | PR5",
		}},
		{"a shared ref outranks equal words", "abb", []string{
			"1.1.1 " + jam + " | PR6", "1.1.2 Guard the map | PR5", "1.2.1 " + jam + " | PR5",
		}},
		{"one id", "aa", []string{"1.1.1 Oil | id=c1", "1.8.0 Wax | id=c1"}},
		{"ids from two links", "aa", []string{"1.1.1 Oil | id=c1 PR5", "1.2.0 Oil | id=c2 PR5"}},
		{"ids from one link", "abac", []string{
			"1.1.1 Wax | id=c0", "1.1.1 Oil | id=c1 PR5", "1.2.0 Wax | id=c0", "1.2.0 Oil | id=c2 PR5",
		}},
		{"two ids across the same files", "abab", []string{
			"1.1.1 Wax | id=c0", "1.1.1 Oil | id=c1", "1.2.0 Wax | id=c0", "1.2.0 Oil | id=c1",
		}},
		{"a new note beside ids", "aa", []string{"1.1.1 Oil | id=c1 PR5", "1.1.2 Oil | PR5"}},
	} {
		t.Run(tc.name, func(t *testing.T) { equal(t, grouping(link(t, Options{}, tc.notes...)), tc.want) })
	}
}

func TestLinkOptions(t *testing.T) {
	withIDs := []string{"1.1.1 Oil | id=c1 PR5", "1.2.0 Oil | PR5", "1.3.1 Oil | id=c2 PR5"}
	equal(t, grouping(link(t, Options{KeepIDsApart: true}, withIDs...)), "aab")

	notes := []string{"1.1.1 Oil | PR5", "1.1.1 Wax | PR6", "1.2.0 Oil | PR5"}
	only := func(a, b int) Options {
		return Options{Keys: func(int) []string { return []string{"all"} }, Same: func(x, y int, _ Reason) Reason {
			return reasonIf(x == a && y == b, "mine")
		}}
	}
	equal(t, grouping(link(t, only(0, 0), notes...)), "abc")
	equal(t, grouping(link(t, only(1, 2), notes...)), "abb")

	// A forced join stands, although a third note of its release would clash with it.
	forced := Options{Keys: only(0, 0).Keys, Same: func(x, y int, _ Reason) Reason { return reasonIf(y == 2 && x < 2, "mine") }}
	equal(t, grouping(link(t, forced, "1.1.1 Oil", "1.1.1 Wax", "1.2.0 Tar")), "aaa")

	// A refusal is not undone through a third note.
	refuseEnds := Options{Same: func(x, y int, builtin Reason) Reason { return reasonIf(y-x == 1, builtin) }}
	equal(t, grouping(link(t, refuseEnds, "1.1.1 Oil | PR5", "1.2.1 Oil | PR5", "1.3.1 Oil | PR5")), "aab")

	var joins []string
	record := func(a, b int, reason Reason) { joins = append(joins, fmt.Sprint(a, b, " ", reason)) }
	link(t, Options{OnJoin: record}, "1.1.1 "+jam+" | PR6", "1.2.1 "+jam+" | PR5", "1.3.0 "+jam+" | PR5")
	equal(t, joins, []string{"1 2 same-ref", "0 1 backport"})
}

func TestManyCopiesTakeLinearWork(t *testing.T) {
	const copies = 2000
	asked := 0
	count := func(_, _ int, builtin Reason) Reason {
		asked++
		return builtin
	}
	changes := link(t, Options{Same: count}, slices.Repeat([]string{"1.2.0 " + jam + " | PR5"}, parallel.PartSize)...)
	equal(t, []int{len(changes), asked}, []int{1, parallel.PartSize - 1})
	equal(t, len(link(t, Options{}, slices.Repeat([]string{"1.2.0 " + jam}, copies)...)), 1)
}

func TestANoteStopsAtAFewExactMatches(t *testing.T) {
	var notes []string
	for i := range 8 {
		notes = append(notes, fmt.Sprintf("1.%d.1 %s | PR5", i+1, jam))
	}
	var asked []int
	record := func(older, newer int, builtin Reason) Reason {
		if newer == 7 && len(asked) < 5 {
			asked = append(asked, older)
		}
		return builtin
	}
	l := &linker{opts: Options{Same: record}}
	for i, n := range project(notes...) {
		l.notes = append(l.notes, prepared(n, i))
	}
	l.appendEdges(nil, 7, []int32{0, 1, 2, 3, 4, 5, 6, 7})
	equal(t, asked, []int{6, 5, 4, 3})
}

func TestGroupsListTheirMembers(t *testing.T) {
	g := newGroups(4)
	g.join(0, 1)
	g.join(3, 1)
	equal(t, slices.Sorted(slices.Values(g.members(nil, 3, 9))), []int32{0, 1, 3})
	equal(t, len(g.members(nil, 3, 2)), 2)
	equal(t, g.root(3), g.root(0))
	equal(t, g.root(3), 0) // the larger group keeps its root, so that paths stay short
}

func TestWordsAloneDoNotJoinALargeGroup(t *testing.T) {
	copies := slices.Repeat([]string{"1.2.0 " + jam + " | PR5"}, largestChecked)
	got := grouping(link(t, Options{}, append([]string{"1.1.1 " + jam + " | PR6"}, copies...)...))
	equal(t, got, "a"+strings.Repeat("b", largestChecked))
}

func TestIDs(t *testing.T) {
	id := func(notes ...string) string {
		changes := link(t, Options{}, notes...)
		return changes[len(changes)-1].ID
	}
	original := id("1.2.0 " + jam + " | PR5")
	equal(t, original, "c57d05c137bad65c") // stored feeds and workbooks know changes by such ids
	equal(t, id("1.2.0 Reworded | PR5"), original)
	equal(t, id("1.1.1 "+jam+" | PR6", "1.2.0 "+jam+" | PR5"), original)
	equal(t, id("1.2.0-rc.1 "+jam, "1.2.0 "+jam+" | PR5"), original)
	equal(t, id("1.1.1 Oil | PR5 id=c9", "1.2.0 Oil | PR5 id=c3", "1.3.0 Oil | PR5"), "c3")
	equal(t, id("1.1.1 CVE-2099-0001: A hole | advisory PR5"), id("1.2.1 CVE-2099-0001: Leak | advisory"))

	distinct := []string{
		original, id("1.2.0 Oil"), id("1.3.0 Oil"), id("1.2.0 Oil", "1.2.0 Oil"), id("1.2.0 Oil", "1.2.0 Oil", "1.2.0 Oil"),
		id("1.2.0 Wax | PR5", "1.2.0 "+jam+" | PR5"), id("1.2.0 Wax | PR7 id="+original, "1.2.0 "+jam+" | PR5"),
	}
	equal(t, len(slices.Compact(slices.Sorted(slices.Values(distinct)))), len(distinct))
}

func TestLinkStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	oil := func(int) Note { return project("1.2.0 Oil")[0] }
	if _, err := Link(ctx, "mill", 1, oil, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
