package block

import "testing"

func TestADocumentOutlivesTheReleaseOfAnother(t *testing.T) {
	const source, want = "# Mill\n- a\n  - b\n- c", "h1:Mill list(item(text1 list(item1)) item1)"
	mustParse(t, "# Press\n\na\n\n> b\n\n- c\n- d").Release()
	kept := mustParse(t, source)
	for range 3 {
		mustParse(t, "a\n\n## Lid\n\n    b").Release()
	}
	if got := outline(kept.Blocks); got != want || kept.Lines[0] != "# Mill" {
		t.Errorf("got %s and %q, want %s", got, kept.Lines, want)
	}
}

func TestListsOfBlocksDoNotMeet(t *testing.T) {
	var s scratch
	s.splitLines("a\nb\nc\nd")
	var lists [][]Block
	// Every other list outgrows its room, and together they outgrow the lines.
	for start := range 4 {
		first, second := s.newBlocks(1), s.newBlocks(1)
		second = append(second, Block{Start: 2*start + 1})
		first = append(first, Block{Start: 2 * start}, Block{Start: 2 * start})
		lists = append(lists, first, second)
	}
	for i, list := range lists {
		for _, b := range list {
			if b.Start != i {
				t.Errorf("list %d was overwritten: %v", i, list)
			}
		}
	}
}

func TestADocumentDoesNotHoldGoldmarksTree(t *testing.T) {
	doc := mustParse(t, "- a\n  - b")
	if paragraph := &doc.memory.pages[0][0]; paragraph.Parent() != nil {
		t.Error("a paragraph still leads to the tree")
	}
}
