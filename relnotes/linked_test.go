package relnotes_test

import (
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestEnsureLinkedKeepsTheCallersGrouping(t *testing.T) {
	const oil, sand = "- Oil the wheel (#5, @a)\n", "- Sand the axle (#7, @a)\n"
	c := lines(t, "1.1.1", oil+sand, "1.2.0", oil+sand)
	onlyOil := &relnotes.DedupOptions{Same: func(a, _ relnotes.Note, builtin relnotes.Reason) relnotes.Reason {
		if a.Entry.Text != "Oil the wheel" {
			return ""
		}
		return builtin
	}}
	linked := must(relnotes.Link(t.Context(), c, onlyOil))(t)
	collapsed := relnotes.Collapse(linked, nil)
	equal(t, []bool{c.Linked(), linked.Linked(), collapsed.Linked()}, []bool{false, true, false})
	for input, changes := range map[*relnotes.Changelog]int{c: 2, linked: 3, collapsed: 3} {
		got := must(relnotes.EnsureLinked(t.Context(), input))(t)
		distinct := map[string]bool{}
		for _, id := range ids(got) {
			distinct[id] = true
		}
		equal(t, []int{len(ids(got)), len(distinct)}, []int{4, changes})
	}
	equal(t, len(ids(collapsed)), 3) // the input is unchanged
}
