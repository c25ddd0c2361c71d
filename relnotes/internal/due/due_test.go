package due

import (
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

var mill = Project{Names: []string{"orchard/mill"}, Sure: true}

func parsed(text string) version.V {
	v, _ := version.Parse(text)
	return v
}

func read(text string) []Deadline { return mill.Deadlines(text, parsed("1.21.0")) }

func versions(all []Deadline) string {
	var names []string
	for _, d := range all {
		names = append(names, d.Version)
	}
	return strings.Join(names, " ")
}

func TestDeadlines(t *testing.T) {
	for text, want := range map[string]string{
		"The lid will be removed in v1.25.":                                  "1.25",
		"Promote the lid, with removal in 1.23":                              "1.23",
		"Removal in 1.23.":                                                   "1.23",
		"The lid is deprecated in 1.22, targeted for removal in 1.25":        "1.25",
		"The lid is deprecated in v1.22+, unavailable in v1.25+":             "1.25",
		"Lids will no longer be served from sacks/v1beta1 in 1.25":           "1.25",
		"Lids will not be served by default starting in 1.25":                "1.25",
		"Lids won't work as of 1.25":                                         "1.25",
		"The lid will stop working in Mill 3.2":                              "3.2",
		"This will become an error in version 4.":                            "4",
		"The lid will be removed in mill 4":                                  "4",
		"The lid will be removed in m2l 4.x":                                 "4",
		"The lid will change its default in v2":                              "2",
		"The lid will be enabled by default in 1.22":                         "1.22",
		"Support ends with 2.0.":                                             "2.0",
		"We will drop support in 2.0":                                        "2.0",
		"The lid is kept until 2.0":                                          "2.0",
		"The lid will not be removed until 2.0":                              "2.0",
		"Until 2.0, the old lid will work.":                                  "2.0",
		"The lid will be removed in the next major release":                  "2.0",
		"The lid will be removed in the next Mill major":                     "2.0",
		"The lid will be removed in two releases":                            "1.23",
		"The lid will be removed in the next minor":                          "1.22",
		"We will remove it next release":                                     "1.22",
		"The lid will be removed in the next release, v1.30":                 "1.30",
		"The lid will be removed with the release of version 1.30":           "1.30",
		"The lid will be removed after 1.24":                                 "1.25",
		"The lid will be removed after 2.x":                                  "3.0",
		"The lid will be removed in millctl 1.25":                            "1.25",
		"The lid will be removed in millctl 2.0":                             "2.0",
		"In 1.25 the lid will be removed.":                                   "1.25",
		"It warns, but starting in 1.25 it will fail.":                       "1.25",
		"The lid is deprecated, to be removed in 1.25":                       "1.25",
		"It will warn in 1.22, and be disallowed in 1.24":                    "1.24",
		"It will not be served in 1.22 and be removed in 1.24":               "1.22 1.24",
		"It has no use and will be removed, e.g. in 1.24":                    "1.24",
		"The mill may reject it as early as 1.24":                            "1.24",
		"You must change the lid prior to 1.24":                              "1.24",
		"Oak will be the only wood supported in 2.0":                         "2.0",
		"This is the last release to support oak":                            "1.22",
		"This is the last major version with support for oak":                "2.0",
		"Mill 1.23.x will be the last release series with support for oak":   "1.24",
		"The removal of the lid is postponed from 1.23 to 1.27":              "1.27",
		"It will be removed in 1.22. The sack will be removed in 1.23":       "1.22 1.23",
		"The lid will be deprecated in 1.25":                                 "",
		"The lid will be fixed in 1.21.1":                                    "",
		"The lid will be available in 1.25":                                  "",
		"The lid will not be available until 1.25":                           "",
		"The lid will be removed in 1.21":                                    "",
		"The lid will be removed in Go 1.22":                                 "",
		"The lid will be removed in etcd 1.22":                               "",
		"The lid will be removed in Windpump 1.22":                           "",
		"The lid will be removed in millctl 1.26":                            "",
		"The lid will be removed in millctl 2.1":                             "",
		"The lid will be removed in the next version of Python":              "",
		"The lid will be removed in v2beta1":                                 "",
		"The lid will be removed in the v2 API":                              "",
		"The lid will be removed in 6 months":                                "",
		"The lid will be removed in 2031":                                    "",
		"The lid will be removed in a future release":                        "",
		"You will see that the lid was removed in 1.25":                      "",
		"The lid will not be removed in 1.25":                                "",
		"The lid is no longer planned to be removed in 1.25":                 "",
		"The lid was scheduled for removal in 1.25":                          "",
		"The planned removal in 1.25 is cancelled":                           "",
		"Document the lid removal in 2.0":                                    "",
		"The lid will change to 2.5":                                         "",
		"It will be removed before 1.25 sacks are full":                      "",
		"Fix a fault of the last release, with support from the whole mill.": "",
	} {
		if got := versions(read(text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSentence(t *testing.T) {
	for text, want := range map[string]string{
		"Oil it. Oak lids will be removed in 2.0. Use ash.":       "Oak lids will be removed in 2.0.",
		"Oil it. Oak is deprecated. It will be removed in 2.0.":   "Oak is deprecated. It will be removed in 2.0.",
		"Oak is deprecated. The flag will be removed in 2.0.":     "Oak is deprecated. The flag will be removed in 2.0.",
		"The oak/... lids will be removed in 2.0.":                "The oak/... lids will be removed in 2.0.",
		"Oil it. The flag --oak will be removed in 2.0.":          "The flag --oak will be removed in 2.0.",
		"These will be removed in 2.0:\n- oak\n- elm\n\nUse ash.": "These will be removed in 2.0: oak; elm",
	} {
		if got := read(text); len(got) != 1 || got[0].Sentence != want || got[0].Introduces {
			t.Errorf("%q: got %+v, want %q", text, got, want)
		}
	}
}

func TestProject(t *testing.T) {
	unsure := Project{Names: []string{"go-mill"}, Lines: []version.Line{parsed("1.21").Line(), parsed("2.0").Line()}}
	for text, want := range map[string]string{
		"It will be removed in the next release": "2.0",
		"It will be removed in two releases":     "1.23",
		"It will be removed in Windpump 1.22":    "1.22",
		"It will be removed in Go 1.22":          "",
	} {
		if got := versions(unsure.Deadlines(text, parsed("1.21.3"))); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if !mill.NamedIn("As in Mill 2.0") || mill.NamedIn("The mill has 2 lids") {
		t.Error("NamedIn wants the name right before a version")
	}
}

func TestRange(t *testing.T) {
	d := read("It will be removed in 1.25")[0]
	for _, c := range []struct {
		version        string
		after, reached bool
	}{{"1.24.9", true, false}, {"1.25.0-rc.1", true, true}, {"1.25.0", false, true}, {"1.26.0-rc.1", false, true}} {
		if d.After(parsed(c.version)) != c.after || d.ReachedBy(parsed(c.version)) != c.reached {
			t.Errorf("want %+v", c)
		}
	}
}

func TestMoved(t *testing.T) {
	const two = "--oak will be removed in 1.23. elmLid will be removed in 1.24."
	for _, c := range []struct{ earlier, later, want string }{
		{"It will be removed in 1.23", "Oak will stop working in 1.25", "1.25"},
		{"It will be removed in 1.23", "It will be removed in the next major", "1.23"},
		{two, "elmLid will be removed in 1.26.", "1.23 1.26"},
		{two, "elmLid will be ignored in 1.26.", "1.23 1.24"},
		{two, "The removal of --oak is postponed to 1.27.", "1.27 1.24"},
		{two, "The removal of --oak is postponed to 1.22.", "1.23 1.24"},
	} {
		if got := versions(Moved(read(c.earlier), read(c.later))); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestScreen(t *testing.T) {
	for _, c := range []struct {
		text, announced, to string
		want                bool
	}{
		{"Oil it. Gone in v1.25.", "1.3.0", "1.27.0", true},
		{"Gone after 1.24", "1.3.0", "1.27.0", true},
		{"Gone in 2.0", "1.3.0", "1.27.0", true},
		{"Gone in 1.23 or 0.30, as in sack.30 and 3.x.", "1.3.0", "1.27.0", false},
		{"Gone in four releases", "1.21.0", "1.27.0", true},
		{"Gone in four releases", "1.20.0", "1.27.0", false},
		{"Gone in the next minor", "1.24.3", "1.27.0", true},
		{"Gone in the next minor", "1.25.0", "1.27.0", false},
		{"Oil it", "1.24.0", "1.27.0", false},
		{"Gone in v2", "1.3.0", "2.0.0", true},
	} {
		if mill.Screen(parsed(c.announced), parsed("1.24.3"), parsed(c.to)).Passes(c.text) != c.want {
			t.Errorf("want %+v", c)
		}
	}
}

func TestDeadlinesAreBounded(t *testing.T) {
	got := read(strings.Repeat("Oak will be removed in 2.0. ", 2*MaxDeadlines))
	if len(got) != MaxDeadlines {
		t.Errorf("got %d deadlines, want %d", len(got), MaxDeadlines)
	}
}
