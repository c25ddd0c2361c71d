package plan_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/document"
	"github.com/gorelnotes/go-relnotes/relnotes/plan"
)

const millNotes = `## 3.0.0-rc.1
- Try steam
## 2.0.0
### Removed
- Remove the hand crank (#20)
### Security
- Lock the hopper (CVE-2024-1234)
## 1.1.0
### Fixed
- Mend the sail (#9)
## 1.0.0
### Deprecated
- The sack hoist is deprecated and will be removed in 2.0.0
`

func reportOn(t *testing.T, rows string, opts *plan.Options) *relnotes.Changelog {
	t.Helper()
	inFolderWith(t, map[string]string{
		"mill.md":          millNotes,
		"oak/CHANGELOG.md": "## 0.5.0\n- Fix a leak\n## 0.4.0\n- Grow",
		"aged.json": `{"schema_version":1,"releases":[{"project":"a","version":"2.0.0"},
			{"project":"a","version":"1.0.0"}, {"project":"b","version":"7.0.0"}]}`,
	})
	c, err := readTable(t, "name,from,to,input\n"+rows, "stack.csv").Report(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// wantRows compares each row, as "project from to entries error", with the start of a line.
func wantRows(t *testing.T, c *relnotes.Changelog, want ...string) {
	t.Helper()
	var got []string
	for _, row := range c.Reports() {
		u := row.Upgrade
		got = append(got, fmt.Sprintln(u.Project, u.From, u.To, relnotes.Summarize(row).New, u.Error))
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got\n%swant\n%s", strings.Join(got, ""), strings.Join(want, "\n"))
	}
}

func TestRowsStayApartAndFailAlone(t *testing.T) {
	c := reportOn(t, `mill,1.0,,mill.md
Mill,1.1,2,mill.md
,0.4,,oak/CHANGELOG.md
same,1.1.0,1.1.0,mill.md
newest,2.0.0,,mill.md
ahead,3.0.0-rc.1,,mill.md
a,1.0.0,,aged.json
c,1.0.0,,aged.json
unknown,1.0,9.9.9,mill.md
back,2.0,1.0,mill.md
gone,1.0,,gone.md
blank,,,mill.md
piped,1.0,,-`, nil)
	wantRows(t, c, "mill 1.0.0 2.0.0 3 \n", "Mill (2) 1.1.0 2.0.0 2 \n", "oak 0.4.0 0.5.0 1 \n",
		"same 1.1.0 1.1.0 0 \n", "newest 2.0.0 2.0.0 0 \n", "ahead 3.0.0-rc.1 3.0.0-rc.1 0 \n", "a 1.0.0 2.0.0 0 \n",
		"c 1.0.0 latest 0 stack.csv:9: the input has several projects; name the row after one of a, b",
		"unknown 1.0 9.9.9 0 stack.csv:10: unknown version", "back 2.0 1.0 0 stack.csv:11: 2.0.0 comes after",
		"gone 1.0 latest 0 stack.csv:12: ", `blank  latest 0 stack.csv:13: the row has no "from"`,
		"piped 1.0 latest 0 stack.csv:14: the row has no input")
	ids := map[string]bool{}
	for _, e := range c.Entries() {
		ids[e.ID] = true
	}
	if len(ids) != 6 {
		t.Errorf("six changes have %d ids", len(ids))
	}
}

const threeRows = "oak,0.4,,oak\nmill,1.0,,mill.md\ngone,1,,gone.md"

func TestTheStepsKeepAPlan(t *testing.T) {
	c := reportOn(t, threeRows, nil)
	var stored bytes.Buffer
	errWrite := document.Write(t.Context(), &stored, c, nil)
	read, errRead := document.Read(t.Context(), &stored, nil)
	linked, errLink := relnotes.Link(t.Context(), c, nil)
	if err := errors.Join(errWrite, errRead, errLink); err != nil {
		t.Fatal(err)
	}
	for name, got := range map[string]*relnotes.Changelog{
		"JSON": read, "Merge": relnotes.Merge(c, c), "Link": linked, "Collapse": relnotes.Collapse(c, nil),
	} {
		if diff := cmp.Diff(c, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
	if s := relnotes.Summarize(c); s.Due != 1 || s.Closed != 1 || relnotes.ConditionBreaks.Count(c) != 2 {
		t.Errorf("the rows add up to %+v", s)
	}

	fixes, err := relnotes.Filter{Projects: []string{"mill"}, Kinds: []relnotes.Kind{relnotes.KindFix}}.Apply(c)
	if err != nil {
		t.Fatal(err)
	}
	wantRows(t, fixes, "mill 1.0.0 2.0.0 1", "gone 1 latest 0 stack.csv:4")
	if len(fixes.Upgrades[0].Due) != 0 || len(c.Upgrades[1].Due) != 1 {
		t.Error("the filter must narrow what is due, and only in its result")
	}
}

func TestAFailureOutlivesItsPlan(t *testing.T) {
	c := reportOn(t, threeRows, nil)
	found, err := relnotes.Find(t.Context(), c, "leak", nil)
	if err != nil {
		t.Fatal(err)
	}
	other := &relnotes.Changelog{Releases: []relnotes.Release{{Project: "press", Version: "1.0.0"}}}
	for _, got := range []*relnotes.Changelog{found, relnotes.Merge(other, c)} {
		told := func(d relnotes.Diagnostic) bool { return d.Code == relnotes.CodeNotCovered }
		if got.IsPlan() || !got.Filtered || !slices.ContainsFunc(got.Diagnostics, told) {
			t.Errorf("got %+v", got)
		}
	}
	if _, err := relnotes.Upgrade(t.Context(), c, "1.0", "2.0", nil); !strings.Contains(fmt.Sprint(err), "of a plan") {
		t.Errorf("an upgrade of a plan gave %v", err)
	}
}

func TestFiltersOfAPlan(t *testing.T) {
	filtered := func(f relnotes.Filter) *plan.Options {
		return &plan.Options{Upgrade: relnotes.UpgradeOptions{Filter: f}}
	}
	c := reportOn(t, threeRows+"\nmill,1.1,,mill.md",
		filtered(relnotes.Filter{Projects: []string{"MILL"}, Security: true}))
	wantRows(t, c, "mill 1.0.0 2.0.0 1", "mill (2) 1.1.0 2.0.0 1")

	own := filtered(relnotes.Filter{Kinds: []relnotes.Kind{"drip"}})
	own.Source.Dialects = []relnotes.Dialect{{Entry: func(e *relnotes.Entry) bool {
		if strings.Contains(e.Markdown, "leak") {
			e.Kind = "drip"
		}
		return false
	}}}
	wantRows(t, reportOn(t, threeRows, own), "oak 0.4.0 0.5.0 1 \n", "mill 1.0.0 2.0.0 0 \n", "gone")

	p := readTable(t, "name,from,to,input\n"+threeRows, "stack.csv")
	for _, f := range []relnotes.Filter{
		{Kinds: []relnotes.Kind{"drip"}}, {Projects: []string{"elm"}}, {Since: "soon"},
	} {
		if _, err := p.Report(t.Context(), filtered(f)); !errors.Is(err, relnotes.ErrInvalid) {
			t.Errorf("%+v gave %v", f, err)
		}
	}
}

func TestAStateKeepsRowsWithTheSameNotesApart(t *testing.T) {
	var state relnotes.State
	opts := &plan.Options{Link: func(ctx context.Context, c *relnotes.Changelog) (*relnotes.Changelog, error) {
		return state.Link(ctx, c, time.Unix(1e9, 0), nil)
	}}
	const rows = "east,1.0,,mill.md\nwest,1.0,,mill.md"
	first := reportOn(t, rows, opts)
	east, west := first.Reports()[0].Releases[0].Entries[0], first.Reports()[1].Releases[0].Entries[0]
	if east.ID == west.ID || east.FirstSeen.IsZero() {
		t.Errorf("got %+v and %+v", east, west)
	}
	if diff := cmp.Diff(first, reportOn(t, rows, opts)); diff != "" {
		t.Error(diff)
	}
}

func TestANumberInDoubtFailsItsRow(t *testing.T) {
	inFolderWith(t, map[string]string{"a.md": "## 2.0.0\n- D\n## 1.10.0\n- C\n## 1.2.0\n- B\n## 1.1.0\n- A"})
	var p plan.Plan
	for _, ends := range [][2]string{{"1.1", "2"}, {"1.2", "1.1"}, {"1.2", "1"}, {"1.2", "2"}} {
		p.Rows = append(p.Rows, plan.Row{
			From: ends[0], To: ends[1], FromIsNumber: true, ToIsNumber: true, Inputs: []string{"a.md"},
		})
	}
	c, err := p.Report(t.Context(), &plan.Options{Upgrade: relnotes.UpgradeOptions{AllowGaps: true}})
	if err != nil {
		t.Fatal(err)
	}
	wantRows(t, c, `a 1.1 2 0 "from" is the number 1.1, which may have been typed as 1.10`,
		`a (2) 1.2 1.1 0 "to" is the number 1.1`, `a (3) 1.2 1 0 "to" is the number 1,`, "a (4) 1.2.0 2.0.0 2 \n")
}

func TestRowsAreReadSideBySide(t *testing.T) {
	// No request is answered until two have come, so one row at a time would fail.
	var arrived sync.WaitGroup
	arrived.Add(2)
	both := make(chan struct{})
	go func() { arrived.Wait(); close(both) }()
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		arrived.Done()
		select {
		case <-both:
			_, _ = io.WriteString(w, millNotes)
		case <-r.Context().Done():
		}
	}))
	defer web.Close()
	c := reportOn(t, fmt.Sprintf("west,1.1,,%s/a.md\neast,1.0,,%[1]s/b.md", web.URL), &plan.Options{Parallel: 2})
	wantRows(t, c, "west 1.1.0 2.0.0 2", "east 1.0.0 2.0.0 3")
}

func TestAnEndedContextGivesNoReport(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := readTable(t, "from,input\n1,a.md", "").Report(ctx, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
