package scan

import (
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

func TestFormats(t *testing.T) {
	for format, files := range map[Format]string{
		Unknown:    "README notes.md a.png package-lock.json a.min.js",
		Unnamed:    "bin/start _helpers.tpl",
		YAML:       "a.yml A.YAML a.yaml.j2",
		Braces:     "a.json a.tf",
		Lines:      "a.toml a.service .env.local",
		Shell:      "a.sh Makefile",
		Dockerfile: "Dockerfile.arm",
		Source:     "a.py",
	} {
		for file := range strings.FieldsSeq(files) {
			if got := FormatOf(file); got != format {
				t.Errorf("%s: got format %d, want %d", file, got, format)
			}
		}
	}
	for text, format := range map[string]Format{
		"": Unknown, "# a\nb: 1": YAML, `{"a":1}`: Braces, "[a]": Lines, "A=1": Lines,
		"#!/bin/sh": Shell, "#!/usr/bin/env python": Source,
	} {
		if got := Sniff(text); got != format {
			t.Errorf("%q: got format %d, want %d", text, got, format)
		}
	}
}

// seen is a sighting with its line.
type seen struct {
	Sighting
	line int
}

// find returns the sightings of one name, in a text whose lines end in "|". Each leaves out the name.
func find(name, file, text string) []seen {
	var all []seen
	s := Scanner{
		Wanted:   map[string][]string{names.Fold(name): {"pine"}},
		Programs: names.Programs{"mill": "mill"},
		Tells:    func(key string) bool { return key == "press" },
		Found: func(s Sighting, line int) {
			s.Key, s.Text = "", ""
			all = append(all, seen{s, line})
		},
	}
	s.Scan(file, strings.NewReplacer("|", "\n", "¦", "|").Replace(text)+"\n", FormatOf(file), 1)
	return all
}

func TestSightings(t *testing.T) {
	const mill = "example.org/mill"
	const goFile = `package p|import "` + mill + `"|`
	for _, test := range []struct {
		name, file, text string
		line             int
		want             Sighting
	}{
		{"oak_lid", "a.yaml", "a:|  press:|    oakLid: Pine", 3, Sighting{Role: Key, Path: "* press ", Values: "pine "}},
		{"oak_lid", "a.json", `{"press":|{"oak_lid": 1}}`, 2, Sighting{Role: Key, Path: "press "}},
		{"oak_lid", "a.ini", "[mill]|oak_lid=1", 2, Sighting{Role: Key, Path: "* ", Owner: "mill", UnderOwner: true}},
		{"oak_lid", "mill/a.yaml", "oak_lid: 1", 1, Sighting{Role: Key, Owner: "mill"}},
		{"oak_lid", "a.yaml", "a.toml: ¦|  oak_lid = 1", 2, Sighting{Role: Key}},
		{"oak_lid", "a.yaml", "oak_lid: 1|apiVersion: v1|kind: Box", 1, Sighting{Role: Key, API: "v1", Kind: "Box"}},
		{"oak-lid", "a.sh", `mill grind \|  --oak-lid`, 2, Sighting{Role: Flag, Owner: "mill", Commands: "grind"}},
		{"oak-lid", "a.sh", "sieve --oak-lid", 1, Sighting{Role: Flag, Foreign: true}},
		{"oak-lid", "a.yaml", "- args: [--oak-lid]|  image: mill", 1, Sighting{Role: Flag, Path: "* ", Owner: "mill"}},
		{"OakLid", "a.yaml", "press: ElmLid=true,OakLid=false", 1, Sighting{Role: Value, Path: "press "}},
		{"oak_seconds", "a.promql", "up +|mill_oak_seconds_bucket", 2, Sighting{Role: Metric}},
		{"example.org", "Dockerfile", "FROM example.org/oak:1", 1, Sighting{Role: Image}},
		{"farm/v1", "a.tpl", `{{/*|*/}}|{ {{ a|}}|{{ print "farm/v1" }}`, 5, Sighting{Role: API, Doubtful: true}},
		{"Crank", "a.go", goFile + "var _ = mill.Crank", 3, Sighting{Role: GoName, Origin: mill}},
		{"Crank*", "a.go", goFile + "var _ = mill.CrankUp", 3, Sighting{Role: GoName, Origin: mill}},
		{"Turn", "a.go", goFile + "var _ = mill.NewCog().Turn", 3, Sighting{Role: GoMember, Origin: mill, Type: "Cog"}},
		{"oak_lid", "a.py", "# oak_lid|x.oak_lid", 2, Sighting{Role: Word}},
	} {
		got := find(test.name, test.file, test.text)
		if want := []seen{{test.want, test.line}}; !slices.Equal(got, want) {
			t.Errorf("%s: %s\ngot  %+v\nwant %+v", test.file, test.text, got, want)
		}
	}
}

func TestWhatDoesNotCount(t *testing.T) {
	for file, text := range map[string]string{
		"a.yaml":   "# oak_lid: 1|description:|  oak_lid: 2|{{/* oak_lid: 3 */}}|kind: Box|status:|  oak_lid: 4",
		"a.tf":     "// oak_lid = 1|/* oak_lid = 2 */",
		"a.ini":    "; oak_lid = 1|oak_lid_size = 2",
		"a.sh":     "# mill --oak-lid|echo try --oak-lid",
		"a.promql": `up{job="oak_lid"}`,
		"a.go":     `package p|import "example.org/mill"|var _ = "mill.OakLid" // mill.OakLid`,
	} {
		if got := find("oak_lid", file, text); len(got) > 0 {
			t.Errorf("%s: got %+v", file, got)
		}
	}
}
