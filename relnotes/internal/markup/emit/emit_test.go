package emit

import (
	"strings"
	"testing"
)

func TestPieces(t *testing.T) {
	tests := []struct{ got, want string }{
		{Heading(2, "Mill"), "## Mill"},
		{Heading(9, "Mill"), "###### Mill"},
		{Code("a\n b"), "`a b`"},
		{Code("`a`"), "`` `a` ``"},
		{Code(" "), ""},
		{Fence([]string{"a"}), "```"},
		{Fence([]string{"```"}), "````"},
		{Link("a\nb", "c\n(d)"), "[a b](c%28d%29)"},
		{Alert("TIP"), "[!TIP]"},
		{strings.Join(Table([][]string{{"a|b"}, {"c"}}), "\n"), "| a\\|b |\n| --- |\n| c |"},
	}
	for _, c := range tests {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestBudget(t *testing.T) {
	b := Budget(4)
	if !b.Spend("mill") || b.Spend("s") {
		t.Error("a budget of four bytes must pay for four and no more")
	}
}
