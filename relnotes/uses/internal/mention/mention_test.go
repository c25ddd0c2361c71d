package mention

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

// read takes a note with apostrophes for backticks.
func read(note string) []Mention {
	r := Reader{
		Programs: names.Programs{"mill": "mill", "ciderpress": "press"},
		Commands: map[string][]string{"mill": {"grind"}},
	}
	return r.Read(strings.ReplaceAll(note, "'", "`"), "")
}

func TestShapes(t *testing.T) {
	for shape, all := range map[Shape]string{
		NoShape:    "x -x 12 v1.2 e.g and/or notes.md oak*",
		Word:       "oak Oak OAK",
		Flag:       "--oak-lid -oak",
		API:        "farm/v1 mill.example.org/v1beta1",
		APIVersion: "v1 v2alpha1",
		Qualified:  "example.org/oak registry.example.org",
		Dotted:     "lid.oak mill.Crank mill.Grind*",
		Capitals:   "OAK_LID",
		Snake:      "oak_lid",
		Kebab:      "oak-lid",
		Camel:      "oakLid",
		Pascal:     "OakLid",
	} {
		for name := range strings.FieldsSeq(all) {
			if got := shapeOf(name); got != shape {
				t.Errorf("%s: got shape %d, want %d", name, got, shape)
			}
		}
	}
}

func TestStances(t *testing.T) {
	labels := map[Stance]string{Carrier: "in:", Replacement: "use:", Added: "new:"}
	for note, want := range map[string]string{
		"Oil the well-worn wheel":                       "",
		"See https://example.org/oak_lid":               "",
		"'oak_lid' is faster":                           "oak_lid",
		"Fix a crash in 'oak_lid'":                      "oak_lid",
		"Add 'oak_lid' to 'lids'":                       "new:oak_lid in:lids",
		"Remove 'oak' from '--lids'; use 'pine'":        "gone:oak in:--lids use:pine",
		"Rename oak_lid to pine_lid":                    "gone:oak_lid use:pine_lid",
		"'oak_lid' and 'elm_lid' are deprecated":        "gone:oak_lid gone:elm_lid",
		"Remove 'oak_lid'. You should enable 'elm_lid'": "gone:oak_lid in:elm_lid",
		"Remove the Barley provider":                    "gone:Barley",
		"The 'mill grind oak' command is removed":       "gone:mill grind oak",
	} {
		var got []string
		for _, m := range read(note) {
			label := labels[m.Stance]
			if m.Retired {
				label += "gone:"
			}
			got = append(got, label+m.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", note, got, want)
		}
	}
}

func TestPartsOfAName(t *testing.T) {
	for _, test := range []struct {
		note, importPath, text, value string
		noun                          Noun
	}{
		{"The '--lid=oak' flag", "", "--lid", "oak", FlagNoun},
		{"The OakLid feature flag", "", "OakLid", "", Gate},
		{"These metrics go:\n- oak_total", "", "oak_total", "", Metric},
		{"'(*Mill).Grind()'", "", "Mill.Grind", "", NoNoun},
		{"'lids[*].wood'", "", "lids.wood", "", NoNoun},
		{"'example.org/mill.v2.Mill.Grind'", "example.org/mill.v2", "Mill.Grind", "", NoNoun},
		{`'"example.org/mill".Crank'`, "example.org/mill", "Crank", "", NoNoun},
	} {
		got := read(test.note)
		if len(got) != 1 {
			t.Fatalf("%s: got %+v", test.note, got)
		}
		m := got[0]
		if m.Package != test.importPath || m.Text != test.text || m.Value != test.value || m.Noun != test.noun {
			t.Errorf("%s: got %+v", test.note, m)
		}
	}
}

func TestWhoseANameIs(t *testing.T) {
	for note, want := range map[string]string{
		"Remove '--oak'":                        "[] []",
		"Remove '--oak' from the cider press":   "[press] []",
		"Remove '--oak' of mill grind":          "[mill] [grind]",
		"The mill is faster. Remove '--oak'":    "[mill] []",
		"Mill: give '--oak' to the cider press": "[mill press] []",
	} {
		m := read(note)[0]
		programs := slices.Compact(slices.Sorted(slices.Values(m.Programs)))
		if got := fmt.Sprint(programs, m.Commands); got != want {
			t.Errorf("%s: got %s, want %s", note, got, want)
		}
	}
}
