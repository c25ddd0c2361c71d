package credit

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const (
	mill   = "https://example.org/acme/mill"
	pull12 = mill + "/pull/12"
	link12 = "[#12](" + pull12 + ")"
	ada    = "[@ada](https://example.org/ada)"
)

// summary writes a note's credit as "pull:acme/mill#12+url @ada in-prose".
func summary(n Note) string {
	var parts []string
	for _, ref := range n.Refs {
		parts = append(parts, refSummary(ref))
	}
	for _, login := range n.Authors {
		parts = append(parts, "@"+login)
	}
	for _, name := range n.Groups {
		parts = append(parts, "<"+name+">")
	}
	if n.InProse {
		parts = append(parts, "in-prose")
	}
	if n.Truncated {
		parts = append(parts, "truncated")
	}
	return strings.Join(parts, " ")
}

func refSummary(ref Ref) string {
	s := ref.Repo + "#" + ref.ID
	if ref.Type != "" {
		s = ref.Type + ":" + s
	}
	if ref.URL != "" {
		s += "+url"
	}
	return s
}

// linked12 is the summary of link12.
const linked12 = "pull:acme/mill#12+url"

// whole stands for a note's text that is left as it was.
const whole = "(whole)"

type splitCase struct{ note, text, credit string }

func check(t *testing.T, split func(string) Note, cases []splitCase) {
	t.Helper()
	for _, c := range cases {
		if c.text == whole {
			c.text = c.note
		}
		got := split(c.note)
		if got.Markdown != c.text || summary(got) != c.credit {
			t.Errorf("%q\n got %q, %q\nwant %q, %q", c.note, got.Markdown, summary(got), c.text, c.credit)
		}
	}
}

func TestGroups(t *testing.T) {
	check(t, Split, []splitCase{
		{"", "", ""},
		{"Oil it [SIG Mill]", "Oil it", "<Mill>"},
		{"Oil it [sig Mill, Old\nBarn, and SIG  Orchard].", "Oil it", "<Mill> <Old Barn> <Orchard>"},
		{"Oil it [SIG Mill,]", "Oil it", "<Mill>"},
		{"Oil it [SIG Mill", whole, ""},
		{"Oil it [signal]", whole, ""},
		{"SIG Mill]", whole, ""},
	})
}

func TestSigned(t *testing.T) {
	check(t, Split, []splitCase{
		{"Oil it (" + link12 + ", " + ada + ") [SIG Mill]", "Oil it", linked12 + " @ada <Mill>"},
		{"Oil it (#12, @ada).", "Oil it", "pull:#12 @ada"},
		{"(#12, @ada)", "", "pull:#12 @ada"},
		{"Oil it (#12, @ada) today", "Oil it today", "pull:#12 @ada"},
		{"Oil it(#12, @ada),\nand dry it (#13, @bo)", "Oil it\nand dry it", "pull:#12 pull:#13 @ada @bo"},
		{"Oil it\n- (#12, @ada)\n\n- dry it", "Oil it\n\n- dry it", "pull:#12 @ada"},
		{"Oil it\n```\nmill (#12, @ada)", "Oil it\n```\nmill", "pull:#12 @ada"},
		{"Write `(#12, @ada)` so", whole, ""},
		{"Read [the book](#12, @ada)", whole, ""},
		{"Oil it (#12) for @ada today", whole, "#12 in-prose"},
		{"Oil it (#12, [ada](https://github.com/ada))", "Oil it", "#12 @ada"},
		{"Oil it (#11, @bo) (" + link12 + ", " + ada + ")", "Oil it", "pull:#11 " + linked12 + " @bo @ada"},
		{"Oil it (" + link12 + ", " + ada + ", [@bo](x))", "Oil it", linked12 + " @ada @bo"},
		{"Oil it ([#12](" + mill + "), " + ada + ")", "Oil it", "#12+url @ada"},
		{"Oil it(" + link12 + ", " + ada + ")", "Oil it", linked12 + " @ada"},
	})
}

func TestTypes(t *testing.T) {
	check(t, Split, []splitCase{
		{"Oil it (issues #3 and #4, by #12, @ada)", "Oil it", "issue:#3 issue:#4 pull:#12 @ada"},
		{"Oil it (fixes #3) #12", "Oil it", "issue:#3 #12"},
		{"Oil it, closes #3; #12", "Oil it", "issue:#3 #12"},
		{"Oil it (commit #12)", "Oil it", "#12"},
		{"Oil it (issue !12)", "Oil it", "pull:#12"},
		{"Oil it (issue [#12](x))", "Oil it", "#12"},
	})
}

func TestRepeats(t *testing.T) {
	check(t, Split, []splitCase{
		{"Oil it (#12, " + link12 + ", #12, @ada, @ada)", "Oil it", linked12 + " @ada"},
		{"Oil it (acme/mill#12, acme/barn#12)", "Oil it", "acme/mill#12 acme/barn#12"},
	})
	var crowd strings.Builder
	for i := range mostCredits + 1 {
		fmt.Fprintf(&crowd, "#%d @u%d ", i, i)
	}
	n := Split("Oil it (" + crowd.String() + ")")
	if len(n.Refs) != mostCredits+1 || len(n.Authors) != mostCredits {
		t.Errorf("a crowd gives %d refs and %d authors", len(n.Refs), len(n.Authors))
	}
}

func TestLeading(t *testing.T) {
	check(t, Split, []splitCase{
		{link12 + " Thanks " + ada + "! - Oil it", "Oil it", linked12 + " @ada"},
		{"a1b2c3d: Oil it", "Oil it", "commit:#a1b2c3d"},
		{"#12, #13 and #14: Oil it", "Oil it", "#12 #13 #14"},
		{"[#12] Oil it", "Oil it", "#12"},
		{"#12 [lid] Oil it", "[lid] Oil it", "#12"},
		{"Issue #12: Oil it", "Oil it", "issue:#12"},
		{"#12 Thanks @ada!", "", "#12 @ada"},
		{"#12", whole, ""},
		{"[lid] Oil it", whole, ""},
		{"Bug: it rattles", whole, ""},
		{"@ada #12: Oil it", whole, ""},
		{"#12 broke the lid", whole, ""},
		{"Issue #12 affects the lid", whole, ""},
		{"#12 and its kin are gone", whole, ""},
		{"#12 (the lid) is gone", whole, ""},
	})
}

func TestTail(t *testing.T) {
	check(t, Split, []splitCase{
		// Brackets.
		{"Oil it (#12)", "Oil it", "#12"},
		{`Oil it \[` + link12 + `\]`, "Oil it", linked12},
		{"Oil it ([#12])", "Oil it", "#12"},
		{"Oil it (@ada)", "Oil it", "@ada"},
		{"Oil it(#12)", "Oil it", "#12"},
		{"磨坊（@ada）。", "磨坊", "@ada"},
		{"Call grind(@flour)", whole, ""},
		{"Moved to [#12]", whole, ""},
		{"Oil it (thanks)", whole, ""},
		{"Oil it (as planned, #12)", whole, ""},
		{"Oil it (#12", whole, ""},
		{"Oil it (((#12)))", "Oil it (((#12)))", "#12 in-prose"},
		{"(#12)", whole, "#12 in-prose"},
		// Refs.
		{"Oil it #12", "Oil it", "#12"},
		{"Oil it #12 .", "Oil it", "#12"},
		{"Oil it — #12", "Oil it", "#12"},
		{"Oil it: <" + pull12 + ">", "Oil it", linked12},
		{"Oil it - a1b2c3d", "Oil it", "commit:#a1b2c3d"},
		{"Oil it GH-12", "Oil it", "#12"},
		{"Mill: pin it a1b2c3d", whole, ""},
		{"Broken since #12", whole, ""},
		{"Oil it, see: #12", whole, ""},
		{"Reverts #11 #12", whole, ""},
		{"Reverts #11, #12", whole, ""},
		{"Reverts #11 " + link12, "Reverts #11", linked12},
		{"Pin it at a1b2c3d #12", "Pin it at a1b2c3d", "#12"},
		{"Print `#12`", whole, ""},
		// Authors.
		{"Oil it, @ada", "Oil it", "@ada"},
		{"Oil it " + ada, "Oil it", "@ada"},
		{"Oil it @ada #12", "Oil it", "#12 @ada"},
		{"Oil it @ada in #12", "Oil it", "#12 @ada"},
		{"Greet @ada", whole, ""},
		{"Hand it to " + ada, whole, ""},
		{"Greet Bo & " + ada, whole, ""},
		// Joiners.
		{"Oil it by @ada", "Oil it", "@ada"},
		{"A leak found by @ada", whole, ""},
		{"Mend what was found by @ada in #12", "Mend what was found", "#12 @ada"},
		{"Oil it in " + pull12, "Oil it", linked12},
		{"Mend what changed in " + pull12, whole, ""},
		{"Mend the regression in " + pull12, whole, ""},
		{"Mend the leak in " + mill + "/issues/3", whole, ""},
		{"Mend the leak in #12", whole, ""},
		{"Oil it thanks @ada", "Oil it", "@ada"},
		{"Oil it. Fixes #3.", "Oil it.", "issue:#3"},
		{"Oil it PR #12", "Oil it", "pull:#12"},
		{"Oil it, #12 and", whole, ""},
		{"Oil it, #12 by", whole, ""},
	})
}

func TestLines(t *testing.T) {
	long := strings.Repeat("Oil it\n", 16)
	check(t, Split, []splitCase{
		{"Oil it #12\n\nIt rattled.", "Oil it\n\nIt rattled.", "#12"},
		{"Oil it #12\n- the lid", "Oil it\n- the lid", "#12"},
		{"Oil it #12\n```\nmill\n```", "Oil it\n```\nmill\n```", "#12"},
		{"Oil it (#12)\nIt rattled.", "Oil it\n\nIt rattled.", "#12"},
		{"Oil bearing #12\nevery day", whole, ""},
		{"Oil it (#11)\nand dry it (#12)", "Oil it (#11)\nand dry it", "#12"},
		{"Oil it\nby @ada,\n@bo", "Oil it", "@ada @bo"},
		{long + "and bearing #12", whole, ""},
		{"Oil it\n\nIt rattled (#12)", "Oil it\n\nIt rattled", "#12"},
		{"Oil it (#11)\n\nIt rattled (#12)", "Oil it\n\nIt rattled (#12)", "#11"},
		{"Oil it\n* the lid\n* (#12)", "Oil it\n* the lid", "#12"},
		{"Oil it\n\n    mill (#12)", whole, ""},
		{"Oil it\n\n~~~ (#12)", whole, ""},
	})
}

func TestSentences(t *testing.T) {
	check(t, Split, []splitCase{
		{"Oil it. PR #12 by @ada. It rattled.", "Oil it. It rattled.", "pull:#12 @ada"},
		{"Oil it. PR #12. PR #13. It rattled.", "Oil it. It rattled.", "pull:#12 pull:#13"},
		{"Oil it. PR #12 by @ada. It rattled (#13) by @bo", "Oil it. It rattled", "pull:#12 #13 @ada @bo"},
		{"Oil it. PR #11 broke it. PR #12. Done.", "Oil it. PR #11 broke it. Done.", "pull:#12"},
		{"Oil it. PR by @ada. It rattled.", whole, ""},
		{"PR #12 by @ada. It rattled.", whole, ""},
	})
}

func TestProse(t *testing.T) {
	check(t, Split, []splitCase{
		{"[Oil the wheel](" + pull12 + ") daily", whole, linked12 + " in-prose"},
		{"Undo " + link12 + " for now", whole, ""},
		{"Oil it\nas [planned](" + pull12 + ") then", whole, ""},
		{"[Oil it](" + mill + "/merge_requests/12) daily", whole, "pull:acme/mill#12+url in-prose"},
		{"Mend the lid issue #12.", whole, "#12 in-prose"},
		{"This fixes #12", whole, "#12 in-prose"},
		{"Mend the lid issue #12\nfor good", whole, ""},
		{"Mend the lid (#12). It rattled (@ada) a lot.", whole, "#12 in-prose"},
		{"Mend the lid (issue #3 (#12)) well", whole, "issue:#3 issue:#12 in-prose"},
		{"Mend the lid [#12] well", whole, ""},
		{"Revert the lid (#12). It rattled.", whole, ""},
		{"Mend the lid.\n\nIt (#12) rattled.", whole, ""},
	})
}

func TestTruncated(t *testing.T) {
	long := strings.Repeat("Oil the wheel. ", 5)
	check(t, Split, []splitCase{
		{"Oil it ([#12](https://exam", "Oil it", "#12 truncated"},
		{"Oil it ([#1", "Oil it", "truncated"},
		{"Oil it (" + link12 + ", [@ada](https://exam", "Oil it", linked12 + " truncated"},
		{"Oil it (" + link12 + ", " + ada, "Oil it", linked12 + " @ada"},
		{"Oil it (" + link12 + ") well", whole, linked12 + " in-prose"},
		{"Oil it (" + link12 + " was not the cause", whole, ""},
		{long + "Then dr...", whole, "truncated"},
		{long + "Then dr…", whole, "truncated"},
		{long + "Then dr... (#12)", long + "Then dr...", "#12"},
		{long + "Lids, etc...", whole, ""},
		{long + "And more...", whole, ""},
		{long + "Wait ...", whole, ""},
		{"Then dr...", whole, ""},
	})
}

func TestSplitExact(t *testing.T) {
	check(t, SplitExact, []splitCase{
		{"Oil it (#11) (#12, @ada) [SIG Mill]", "Oil it (#11)", "#12 @ada <Mill>"},
		{"Oil it by @ada in #12", whole, ""},
		{"Oil it (gently)", whole, ""},
		{"Oil it (#12] x)", whole, ""},
		{"Oil it #12)", whole, ""},
		{"Oil [it](#12)", whole, ""},
		{"Oil it (#12]", whole, ""},
	})
}

func TestCredited(t *testing.T) {
	notes := []string{"Oil it (#12)", "Oil it (@ada)", "Oil it (#12) well"}
	credited := slices.DeleteFunc(notes, func(note string) bool { return !Split(note).Credited() })
	if !slices.Equal(credited, []string{"Oil it (#12)"}) {
		t.Errorf("credited: %q", credited)
	}
}
