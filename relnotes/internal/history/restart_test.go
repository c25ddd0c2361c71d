package history

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// listed reads releases that are written as version@month, oldest first.
func listed(list string) []Release {
	var releases []Release
	for field := range strings.FieldsSeq(list) {
		written, month, dated := strings.Cut(field, "@")
		var r Release
		r.Version, _ = version.Read(written, version.Setting{})
		if dated {
			r.Date = "20" + month + "-01"
		}
		releases = append(releases, r)
	}
	return releases
}

func TestRestarts(t *testing.T) {
	const none = "[]"
	for _, tt := range []struct{ name, list, inFile, byDate string }{
		{"from a calendar", "2023.1@23-01 2024.3@24-03 1.0@24-05 1.1@24-06", "[0 0 1 1]", "[0 0 1 1]"},
		{"the first release after it", "2024.3@24-03 3.0@24-05", "[0 1]", "[0 1]"},
		{"from short years", "23.1@23-01 24.3@24-03 2.0@24-05", "[0 0 1]", "[0 0 1]"},
		{"without dates", "202301 202403 202404 1.0 1.1", "[0 0 0 1 1]", none},
		{"some without dates", "2023.1@23-01 2024.3@24-03 1.0@24-05 1.1", "[0 0 1 1]", "[0 0 1 1]"},
		{"a late patch", "2024.3@24-03 1.0@24-05 2024.3.1@24-06 1.1@24-07", "[0 1 0 1]", "[0 1 0 1]"},
		{"there and back", "0.9@22-01 2023.1@23-01 2023.2@23-02 1.0@24-05 1.1@24-06", "[0 0 0 1 1]", "[0 0 0 1 1]"},
		{"from the start", "6.0@22-01 7.0@22-02 1.0@24-05 1.0.1@24-06", "[0 0 1 1]", "[0 0 1 1]"},
		{"to a calendar", "1.0@22-01 1.1@22-02 2024.3@24-03", none, none},
		{"a lone low number", "6.0@22-01 7.0@22-02 1.0@24-05", none, none},
		{"no first version", "6.0@22-01 7.0@22-02 5.4@24-05 5.5@24-06", none, none},
		{"a slip", "6.0@22-01 7.0@22-02 0.1@22-03 0.1.1@22-04 7.2@22-05", none, none},
		{"a slip in a year", "2024.1@24-01 2024.2@24-02 204.3@24-03", none, none},
		{"a stray year", "1.0@22-01 2022.2@22-02 2.0@22-03 2.1@22-04", none, none},
		{"parallel lines", "1.0@22-01 2023.1@23-01 2023.2@23-02 1.1@23-03 1.2@23-04", none, none},
		{"a patch to an unlisted line", "2023.1@23-01 2023.2@23-02 1.9.7@23-03", none, none},
		{"an older short year", "24.0@24-01 24.1@24-02 22.4@24-03 22.5@24-04", none, none},
		{"old tags published late", "2023.1@23-01 2023.2@23-02 1.0@24-01 1.1@24-01", none, none},
		{"dates against the order", "2023.1@23-01 2023.2@23-02 2023.3@23-03 1.0@21-01", none, none},
		{"a stated epoch", "2023.1@23-01 2023.2@23-02 1!1.0@24-01", none, none},
	} {
		releases := listed(tt.list)
		if got := fmt.Sprint(RestartsByDate(releases)); got != tt.byDate {
			t.Errorf("%s: by date %s, want %s", tt.name, got, tt.byDate)
		}
		if got := fmt.Sprint(RestartsInFile(releases)); got != tt.inFile {
			t.Errorf("%s: oldest first %s, want %s", tt.name, got, tt.inFile)
		}
		slices.Reverse(releases)
		counts := RestartsInFile(releases)
		slices.Reverse(counts)
		if got := fmt.Sprint(counts); got != tt.inFile {
			t.Errorf("%s: newest first %s, want %s", tt.name, got, tt.inFile)
		}
	}
}

func TestNoLinkIsNoLinkToVersionZero(t *testing.T) {
	h := New(listed("0.0.0 0.0.1 0.1.0"))
	if h.Nodes[2].Parent != h.Nodes[1] {
		t.Errorf("0.1.0 is built on %s, want 0.0.1", h.Nodes[2].Parent.Version.Key())
	}
}
