package plan_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/plan"
)

// inFolderWith makes the test's working folder a new one with these files.
func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o750), os.WriteFile(name, []byte(text), 0o600))
		if err != nil {
			t.Fatal(err)
		}
	}
}

func readTable(t *testing.T, text, file string) *plan.Plan {
	t.Helper()
	p, err := plan.Read(strings.NewReader(text), file)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const plain = "name,from,to,input\nmühle,1.0,2.0,a.md\n"
	const mill = "mühle 1.0 2.0 [a.md]"
	const head = "name,from,to,input\n"
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	wide, _ := utf16.NewEncoder().String(strings.ReplaceAll(plain, ",", "\t"))
	inFolderWith(t, map[string]string{"a.md": "", "b.md": "", "old, new.md": ""})
	for name, test := range map[string]struct{ table, want string }{
		"BOM and CRLF": {"\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"), "2 " + mill},
		"UTF-16":       {wide, "2 " + mill},
		"Windows-1252": {strings.ReplaceAll(plain, "ü", "\xfc"), "2 " + mill},
		"pipes":        {"name | from | to | input\n-----+----\nmühle | 1.0 | 2.0 | a.md", "3 " + mill},
		"sep line":     {"sep=:\n" + strings.ReplaceAll(plain, ",", ":"), "3 " + mill},
		"titles":       {"Spring, summer, fall;;\n\"Draft\n" + strings.ReplaceAll(plain, ",", ";"), "4 " + mill},
		"comments":     {"```\n" + head + "# oak,1,2,\"b.md\n,,,\n\nmühle,1.0,2.0,a.md\n```", "6 " + mill},
		"numbered":     {"#,name,from,to,input\n#1,mühle,1.0,2.0,a.md", "2 " + mill},
		"synonyms": {
			"Notes,Changelog URL,Latest,Target (Q3),Current version,PROJECT\nsoon,a.md,9,2.0,1.0,mühle", "2 " + mill,
		},
		"kept as text":  {head + `mühle, '1.0, "=""2.0""" ,a.md`, "2 " + mill},
		"decimal comma": {"name;from;to;input\nmühle;1,0;2,0;a.md", "2 " + mill},
		"no target":     {"from,input\n1.0,a.md", "2  1.0  [a.md]"},
		"two headers":   {plain + "input,from\nb.md,3", "2 " + mill + "|4  3  [b.md]"},
		"like a header": {"name,from,input,status\napp,1.0,notes,current", "2 app 1.0  [notes]"},
		"Markdown": {
			"# Stack\n\n| Name | From | To | Input |\n|:--|--|--|--|\n" +
				"| **mühle** | `1.0` | 2.0 | [notes](a.md) |\n|--|--|\n" +
				"| oak | 3 | | a.md<br>b.md |\n\nProse, too.\n\n| Who | When |\n|--|--|\n| us | now |",
			"5 " + mill + "|7 oak 3  [a.md b.md]",
		},
		"several inputs": {
			head + "a,1,,\"a.md\nb.md\"\nb,1,,a.md b.md\n" +
				"c,1,,a.md; gone.md\nd,1,,a.md\n,,,b.md\ne,1,,a.md,b.md\n" +
				"f,1,,?.md\ng,1,,\"old, new.md\"",
			"2 a 1  [a.md b.md]|4 b 1  [a.md b.md]|5 c 1  [a.md gone.md]|6 d 1  [a.md b.md]|8 e 1  [a.md b.md]|" +
				"9 f 1  [a.md b.md]|10 g 1  [old, new.md]",
		},
		"input columns": {"from,input 1,Input 2\n1,a.md,b.md", "2  1  [a.md b.md]"},
		"open quote": {
			head + "oak,\"3,4,b.md\nmühle,1.0,2.0,a.md", "2 oak 3,4,b.md  [] a quote in the row is not closed|3 " + mill,
		},
	} {
		var got []string
		for _, row := range readTable(t, test.table, "stack.csv").Rows {
			text := fmt.Sprintln(row.Source.Line, row.Name, row.From, row.To, row.Inputs, row.Err)
			got = append(got, strings.TrimSuffix(strings.TrimSpace(text), " <nil>"))
		}
		if got := strings.Join(got, "|"); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestInputsStartAtTheTable(t *testing.T) {
	for input, want := range map[string]string{
		`..\a.md`:                     "a.md",
		"mill=a.md":                   "mill=team/a.md",
		"git:mill#docs/news":          "git:team/mill#docs/news",
		"git:git@example.com:mill":    "git:git@example.com:mill",
		"git://example.com/mill":      "git://example.com/mill",
		"github:example/mill":         "github:example/mill",
		"github.com/example/mill":     "https://github.com/example/mill",
		"https://example.com/?a=b;cd": "https://example.com/?a=b;cd",
	} {
		got := readTable(t, "from,input\n1,"+input, "team/stack.csv").Rows[0].Inputs
		if filepath.ToSlash(strings.Join(got, " ")) != want {
			t.Errorf("%s gave %q, want %s", input, got, want)
		}
	}
}

func TestTablesThatAreRefused(t *testing.T) {
	for table, want := range map[string]string{
		"":                            "stack.csv: no row names",
		"mill,1.0,2.0,a.md":           "stack.csv: no row names",
		"\x01\x02\x03\x04":            "save the table as CSV",
		"from,to (a),to (b),input":    `stack.csv:1: the columns "to (a)" and "to (b)"`,
		"from,approved version,input": `if "approved version" is that`,
		strings.Repeat("a", 5<<20):    "too large",
	} {
		if _, err := plan.Read(strings.NewReader(table), "stack.csv"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q gave %v, want %s", table, err, want)
		}
	}
}

func TestAWrittenTableReadsBackTheSame(t *testing.T) {
	const pseudo = "v0.0.0-20240102030405-abcdef123456"
	want := &plan.Plan{
		Rows: []plan.Row{
			{Name: "@orchard/mill", From: "1.10", Inputs: []string{"git:https://example.com/mill#docs", "a b.md"}},
			{
				Name: "#press", From: pseudo, To: "v1.0.0", Inputs: []string{"https://example.com/press.git"},
				Indirect: true, Commits: map[relnotes.Version]string{pseudo: "abcdef123456"},
			},
			{Name: "=sieve", From: "1", To: "2", Err: errors.New(`no "repository", sorry`)},
		},
		Requirements: []relnotes.Requirement{{Name: "go", Change: "raised", From: "1.24", To: "1.26"}},
	}
	var table strings.Builder
	if err := want.WriteTable(&table); err != nil {
		t.Fatal(err)
	}
	sameText := cmp.Comparer(func(a, b error) bool { return fmt.Sprint(a) == fmt.Sprint(b) })
	got := readTable(t, table.String(), "stack.csv")
	if diff := cmp.Diff(want, got, sameText, cmpopts.IgnoreTypes(relnotes.Source{})); diff != "" {
		t.Errorf("%s\n%s", &table, diff)
	}
	if strings.Contains(table.String(), "\n=") {
		t.Errorf("a cell is a formula:\n%s", &table)
	}
}
