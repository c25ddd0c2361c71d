package report

import (
	"strings"
	"testing"
)

func TestTheSentenceShownHasTheName(t *testing.T) {
	long := "Removed " + strings.Repeat("--other, ", 60) + "--lid and more."
	for _, tc := range []struct{ note, name, want string }{
		{"It is faster. Drop --lid. Use a cap.", "--lid", "Drop --lid."},
		{"Add --lid-size. Drop --lid.", "--lid", "Drop --lid."},
		{"Drop flags, e.g. --lid.", "--lid", "Drop flags, e.g. --lid."},
		{"These are removed:\n- --cap\n- --lid", "--lid", "These are removed: --lid"},
		{"Keep v1 Jar. Drop Crate in v1.", "v1 Crate", "Drop Crate in v1."},
		{"Old APIs are gone.", "v1 Crate", "The key."},
		{long, "--lid", "Removed " + strings.Repeat("--other, ", 17) + "--other… --lid and more."},
	} {
		if got := sentencesWith(tc.note, "The key.", []Mark{{Name: tc.name}}); got != tc.want {
			t.Errorf("%q in %q: got %q, want %q", tc.name, tc.note, got, tc.want)
		}
	}
}
