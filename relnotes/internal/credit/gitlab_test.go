package credit

import "testing"

func TestGitLabsGeneratedCredits(t *testing.T) {
	for _, c := range []struct{ markdown, text, credit string }{
		{"[Oil it](acme/mill@a1b2c3d)", "Oil it", "commit:#a1b2c3d"},
		{"[Oil it](acme/mill@a1b2c3d) by @ada", "Oil it", "commit:#a1b2c3d @ada"},
		{"[Oil it](acme/mill@a1b2c3d) (@ada) **Mill**", "Oil it **Mill**", "commit:#a1b2c3d @ada"},
		{"[The lid](acme/mill@a1b2c3d) is oiled", "[The lid](acme/mill@a1b2c3d) is oiled", ""},
		{"Oil it. !12 (Ada Miller)", "Oil it. (Ada Miller)", "pull:#12"},
		{"Oil it. !now (twice)", "Oil it. !now (twice)", ""},
	} {
		n := Split(c.markdown)
		if n.Markdown != c.text || summary(n) != c.credit {
			t.Errorf("%q gives %q and %q, want %q and %q", c.markdown, n.Markdown, summary(n), c.text, c.credit)
		}
	}
}
