package plan

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// goModOf writes a file whose lines are joined by "; ", and in which @ stands for an owner on a forge.
func goModOf(name, lines string) GoMod {
	text := strings.NewReplacer("; ", "\n", "@", "github.com/example/").Replace(lines)
	return GoMod{Name: name, Text: []byte("module example.com/orchard\n" + text + "\n")}
}

// spellPlan gives a line for each row, and then for each requirement.
func spellPlan(p *Plan) []string {
	var lines []string
	add := func(line string, indirect bool) {
		if indirect {
			line += " indirect"
		}
		lines = append(lines, strings.NewReplacer("git:https://", "", "github.com/example/", "@").Replace(line))
	}
	for _, r := range p.Rows {
		line := fmt.Sprintf("%s %s %s %s", r.Name, r.From, r.To, r.Inputs)
		if r.Commits != nil {
			line += fmt.Sprint(" ", r.Commits)
		}
		if r.Err != nil {
			line += " failed"
		}
		add(line, r.Indirect)
	}
	for _, r := range p.Requirements {
		add(fmt.Sprintf("%s %s [%s] [%s]", r.Name, r.Change, r.From, r.To), r.Indirect)
	}
	return lines
}

func TestFromGoMods(t *testing.T) {
	const mill = "require @mill v1.0.0"
	tests := []struct {
		name, before, after string
		direct              bool
		want                []string
	}{
		{name: "the same", before: "go 1.26; " + mill, after: mill + " // indirect; go 1.26"},
		{
			name:   "each kind, the direct first",
			before: "require (; @a v1.0.0 // indirect; @b v1.9.0; @c v1.1.0; @d v1.0.0; )",
			after:  "require (; @e v0.1.0 // indirect; @a v1.1.0 // indirect; @b v1.10.0; @c v1.1.0-rc.1; )",
			want: []string{
				"@b 1.9.0 1.10.0 [@b]", "@a 1.0.0 1.1.0 [@a] indirect",
				"@c downgraded [v1.1.0] [v1.1.0-rc.1]", "@d removed [v1.0.0] []", "@e added [] [v0.1.0] indirect",
			},
		},
		{
			name: "only the direct", direct: true,
			before: "require (; @a v1.0.0 // indirect; @b v1.0.0 // indirect; @c v1.0.0 // indirect; )",
			after:  "require (; @a v1.1.0 // indirect; @b v1.1.0; ); replace @a => @fork v1.2.0",
			want:   []string{"@b 1.0.0 1.1.0 [@b]", "2 indirect modules omitted [] []"},
		},
		{
			name: "raised lines", before: "go 1.9; toolchain go1.26rc1", after: "go 1.26.0; toolchain go1.26.1",
			want: []string{"go raised [1.9] [1.26.0]", "toolchain raised [go1.26rc1] [go1.26.1]"},
		},
		{
			name: "lowered lines", before: "go 1.26; toolchain go1.26.1", after: "go 1.25",
			want: []string{"go downgraded [1.26] [1.25]", "toolchain removed [go1.26.1] []"},
		},
		{
			name: "other lines", before: "toolchain default", after: "go 1.26; toolchain go1.26.1",
			want: []string{"go added [] [1.26]", "toolchain replaced [default] [go1.26.1]"},
		},
		{
			name: "required twice", before: mill,
			after: "require (; @mill v1.2.0; @mill v1.1.0 // indirect; )", want: []string{"@mill 1.0.0 1.2.0 [@mill]"},
		},
		{
			name: "a major version", before: "require @mill v4.1.0+incompatible", after: "require @mill/v5 v5.0.0",
			want: []string{"@mill/v5 4.1.0 5.0.0 [@mill]"},
		},
		{
			name: "a major version back", before: "require @mill/v2 v2.0.0", after: mill,
			want: []string{"@mill downgraded [@mill/v2 v2.0.0] [v1.0.0]"},
		},
		{
			name: "from gopkg.in to the forge", before: "require gopkg.in/Example/mill.v1 v1.0.0",
			after: "require @mill/v2 v2.0.0", want: []string{"@mill/v2 1.0.0 2.0.0 [@mill]"},
		},
		{
			name: "a subfolder is another module", before: mill, after: "require @mill/sieve v1.1.0",
			want: []string{"@mill/sieve added [] [v1.1.0]", "@mill removed [v1.0.0] []"},
		},
		{
			name: "a second major version", before: mill, after: mill + "; require @mill/v2 v2.0.0",
			want: []string{"@mill/v2 added [] [v2.0.0]"},
		},
		{
			name:   "others keep the old major version",
			before: mill,
			after:  mill + " // indirect; require @mill/v2 v2.0.0",
			want:   []string{"@mill/v2 1.0.0 2.0.0 [@mill]"},
		},
		{
			name: "others bring a new major version", before: mill,
			after: mill + " // indirect; require @mill/v2 v2.0.0 // indirect",
			want:  []string{"@mill/v2 added [] [v2.0.0] indirect"},
		},
		{
			name: "others had the new major version", before: mill + "; require @mill/v2 v2.0.0 // indirect",
			after: "require @mill/v2 v2.1.0", want: []string{"@mill/v2 1.0.0 2.1.0 [@mill]"},
		},
		{
			name:   "several major versions",
			before: mill + " // indirect; require @mill/v3 v3.0.0; require @mill/v2 v2.0.0",
			after:  "require @mill/v4 v4.0.0",
			want: []string{
				"@mill/v4 2.0.0 4.0.0 [@mill]", "@mill/v3 removed [v3.0.0] []", "@mill removed [v1.0.0] [] indirect",
			},
		},
		{
			name:   "a pseudo-version",
			before: mill,
			after:  "require @mill v2.0.1-0.20240301120000-abc123+incompatible",
			want: []string{
				"@mill 1.0.0 2.0.1-0.20240301120000-abc123 [@mill] map[2.0.1-0.20240301120000-abc123:abc123]",
			},
		},
		{
			name:   "a fork moves",
			before: mill + "; replace @mill => @fork v1.0.1",
			after:  mill + "; replace @mill => @fork v1.0.2",
			want:   []string{"@mill 1.0.1 1.0.2 [@fork]"},
		},
		{
			name: "to a fork", before: mill, after: mill + "; replace @mill => @fork v1.0.2",
			want: []string{"@mill 1.0.0 1.0.2 [@fork]", "@mill replaced [v1.0.0] [v1.0.0 => @fork v1.0.2]"},
		},
		{
			name:   "to another fork",
			before: mill + "; replace @mill => @a v1.2.0",
			after:  mill + "; replace @mill => @b v1.1.0",
			want:   []string{"@mill replaced [v1.0.0 => @a v1.2.0] [v1.0.0 => @b v1.1.0]"},
		},
		{
			name: "held back", before: mill + "; replace @mill => @mill v0.9.0",
			after: "require @mill v1.1.0; replace @mill => @mill v0.9.0",
			want:  []string{"@mill replaced [v1.0.0 => @mill v0.9.0] [v1.1.0 => @mill v0.9.0]"},
		},
		{
			name:   "the replacement of one version",
			before: mill + "; replace @mill v1.0.0 => @mill v1.0.1; replace @mill => ./m",
			after:  "require @mill v1.1.0; replace @mill v1.0.0 => @mill v1.0.1",
			want:   []string{"@mill 1.0.1 1.1.0 [@mill]", "@mill replaced [v1.0.0 => @mill v1.0.1] [v1.1.0]"},
		},
		{
			name: "to a folder", before: mill, after: "require @mill v1.1.0; replace @mill => ../mill",
			want: []string{"@mill replaced [v1.0.0] [v1.1.0 => ../mill]"},
		},
		{
			name: "from a folder", before: mill + "; replace @mill => ../mill", after: "require @mill v1.1.0",
			want: []string{"@mill replaced [v1.0.0 => ../mill] [v1.1.0]"},
		},
		{
			name:   "the same folder",
			before: mill + "; replace @mill => ../mill",
			after:  mill + "; replace @mill => ../mill",
		},
		{
			name:   "replaced and not required",
			before: "replace @oak => ./oak",
			after:  "replace @oak => ./oak; replace @a => ./a",
			want:   []string{"@a replaced [] [=> ./a] indirect"},
		},
		{
			name:   "no repository",
			before: "require example.com/lost v1.0.0",
			after:  "require example.com/lost v1.1.0",
			want:   []string{"example.com/lost 1.0.0 1.1.0 [] failed"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			opts := &GoModOptions{Source: metaHosts{}.options(t), Direct: test.direct}
			p, err := FromGoMods(t.Context(), goModOf("old", test.before), goModOf("new", test.after), opts)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(test.want, spellPlan(p)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestFromGoModsNamesTheLines(t *testing.T) {
	before := goModOf("old", "require @mill v1.0.0; require @oak v1.0.0")
	after := goModOf("new", "require @mill v1.0.0; go 1.26; replace @mill => @mill v1.1.0")
	p, err := FromGoMods(t.Context(), before, after, nil)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(p.Rows[0].Source, p.Requirements[0].Source, p.Requirements[2].Source)
	if want := "new:4 new:3 old:3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFromGoModsRefusesBadFiles(t *testing.T) {
	good := goModOf("good", "")
	for want, bad := range map[string]GoMod{
		"bad: not a go.mod file":                  {Name: "bad"},
		"bad:2: unknown directive: requir":        goModOf("bad", "requir @mill v1.0.0"),
		"bad:3: require github.com/example/mill:": goModOf("bad", "go 1.26; require @mill main"),
	} {
		for _, files := range [][2]GoMod{{good, bad}, {bad, good}} {
			if _, err := FromGoMods(t.Context(), files[0], files[1], nil); !strings.HasPrefix(fmt.Sprint(err), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	}
}

func TestFromGoModsEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := FromGoMods(ctx, goModOf("old", ""), goModOf("new", ""), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
