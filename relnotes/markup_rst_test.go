package relnotes_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// The name NEWS is used for any markup, so the content alone must tell.
func TestReadsRestructuredTextAndAsciiDoc(t *testing.T) {
	tests := []struct {
		text string
		want []string
	}{
		{
			"1.2.0\n~~~~~\n\n:release-date: 2024-03-05 8.55 P.M\n\n" +
				"- :issue:`1`, :pr:`2`: Oil :class:`~mill.Wheel`.\n" +
				"- Shut the lid :issue:`3`\n" +
				"- Sweep. (:commit:`a1b2c3d`, :user:`team-loft`)\n",
			[]string{
				"1.2.0 2024-03-05 line 6: Oil Wheel. issue 1 pull 2 []",
				"1.2.0 2024-03-05 line 7: Shut the lid issue 3 []",
				"1.2.0 2024-03-05 line 8: Sweep. commit a1b2c3d [team-loft]",
			},
		},
		{
			"= Mill\n:repo: https://github.com/example/mill\n\n== 1.2.0 (2024-03-05)\n\n" +
				"* Oil the *wheel* ({repo}/pull/2[#2])\n",
			[]string{"1.2.0 2024-03-05 line 6: Oil the wheel pull 2 []"},
		},
	}
	for _, c := range tests {
		changelog, err := relnotes.Parse(t.Context(), strings.NewReader(c.text), &relnotes.ParseOptions{File: "NEWS"})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, r := range changelog.Releases {
			for _, e := range r.Entries {
				line := fmt.Sprintf("%s %s line %d: %s", r.Version, r.Date, e.Source.Line, e.Text)
				for _, ref := range e.Refs {
					line += fmt.Sprintf(" %s %s", ref.Type, ref.ID)
				}
				got = append(got, fmt.Sprint(line, " ", e.Authors))
			}
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}
