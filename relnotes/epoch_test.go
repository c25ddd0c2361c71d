package relnotes_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/markdown"
)

// headed parses a file with one note under each heading.
func headed(t *testing.T, file string, headings ...string) *relnotes.Changelog {
	t.Helper()
	var text strings.Builder
	for i, h := range headings {
		fmt.Fprintf(&text, "## %s\n\n- Oil wheel %d of %s.\n\n", h, i, file)
	}
	c, err := relnotes.Parse(t.Context(), strings.NewReader(text.String()), &relnotes.ParseOptions{File: file})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func uploads(versions ...relnotes.Version) *relnotes.Changelog {
	c := &relnotes.Changelog{}
	for _, v := range versions {
		note := relnotes.Entry{Text: "New upstream release.", Markdown: "New upstream release.", Kind: relnotes.KindOther}
		c.Releases = append(c.Releases, relnotes.Release{
			Version: v, Scheme: relnotes.SchemeDebian, Entries: []relnotes.Entry{note},
		})
	}
	return relnotes.Merge(c)
}

func restarted(t *testing.T) *relnotes.Changelog {
	return headed(t, "a.md", "1.1.0 - 2024-06-18", "1.0.0 - 2024-05-14", "2024.3.1 - 2024-03-19", "2023.11.0 - 2023-11-20")
}

func orderOf(c *relnotes.Changelog) string {
	var all []string
	for _, r := range c.Releases {
		all = append(all, r.Name()+strings.Repeat("'", r.Epoch))
	}
	return strings.Join(all, " ")
}

func TestUpgradeFollowsSchemeAndEpoch(t *testing.T) {
	debian := uploads("1.2-1", "1:0.9-1", "1.2-10", "1.6~rc1-1", "1.2-2", "1.6-1")
	builds := headed(t, "a.md", "1.2.0+7", "1.2.0+6", "1.1.0+5", "1.1.0+4")
	for _, tt := range []struct {
		c              *relnotes.Changelog
		from, to, path string
	}{
		{restarted(t), "2023.11.0", "latest", "[2024.3.1 1.0.0 1.1.0]"},
		{restarted(t), "2024.3.1", "1", "[1.0.0 1.1.0]"},
		{debian, "1.2-2", "latest", "[1.2-10 1.6~rc1-1 1.6-1 1:0.9-1]"},
		{debian, "1.2", "1.6", "[1.2-2 1.2-10 1.6~rc1-1 1.6-1]"},
		{debian, "1.6-1", "0.9-1", "[1:0.9-1]"},
		{builds, "1.1.0", "1.2.0", "[1.1.0+5 1.2.0+6 1.2.0+7]"},
		{headed(t, "a.md", "2.0.0.RELEASE", "1.9.0.Final"), "1.9.0", "2.0.0.GA", "[2.0.0.RELEASE]"},
		{headed(t, "a.md", "1!1.1", "1!1.0", "2023.4"), "2023.4", "1.1", "[1!1.0 1!1.1]"},
		{headed(t, "a.md", "2.0", "2.0 Beta 2", "2.0 Beta 1"), "2.0b1", "2.0b2", "[2.0-beta.2]"},
	} {
		report, err := relnotes.Upgrade(t.Context(), tt.c, tt.from, tt.to, nil)
		if err != nil {
			t.Errorf("%s to %s: %v", tt.from, tt.to, err)
			continue
		}
		arriving := 0
		for _, e := range report.Entries() {
			if e.Status == relnotes.StatusNew {
				arriving++
			}
		}
		path := report.Upgrade.Path
		if fmt.Sprint(path) != tt.path || arriving != len(path) || len(report.Diagnostics) > 0 {
			t.Errorf("%s to %s: %d notes on %v with %v, want %s", tt.from, tt.to, arriving, path, report.Diagnostics, tt.path)
		}
	}
}

func TestFiltersFollowSchemeAndEpoch(t *testing.T) {
	debian := uploads("1.2-1", "1:0.9-1", "1.2-10", "1.2-2", "1:1.0~rc1-1")
	for _, tt := range []struct {
		c      *relnotes.Changelog
		filter relnotes.Filter
		want   string
	}{
		{restarted(t), relnotes.Filter{Latest: true}, "1.1.0'"},
		{restarted(t), relnotes.Filter{Since: "2024.1", Until: "1.0.5"}, "1.0.0' 2024.3.1"},
		{debian, relnotes.Filter{Latest: true}, "1:0.9-1"},
		{debian, relnotes.Filter{Since: "1.2-2", Until: "0.9"}, "1:0.9-1 1.2-10"},
		{headed(t, "a.md", "2.0.0.Final", "1.9.0.Final"), relnotes.Filter{Since: "1.9.0"}, "2.0.0.Final"},
		{headed(t, "a.md", "1.2.0+5", "1.1.0+4"), relnotes.Filter{Releases: []string{"1.1.0"}}, "1.1.0+4"},
		{headed(t, "a.md", "1.2.0.post1.dev1", "1.2.0"), relnotes.Filter{Latest: true}, "1.2.0"},
	} {
		got, err := tt.filter.Apply(tt.c)
		if err != nil || orderOf(got) != tt.want {
			t.Errorf("%+v selects %s (%v), want %s", tt.filter, orderOf(got), err, tt.want)
		}
	}
}

func TestMergeFindsEpochs(t *testing.T) {
	years := headed(t, "old.md", "2024.3.1 - 2024-03-19", "2023.11.0 - 2023-11-20")
	numbers := headed(t, "new.md", "1.1.0 - 2024-06-18", "1.0.0 - 2024-05-14")
	latest, _ := relnotes.Filter{Latest: true}.Apply(restarted(t))
	for want, logs := range map[string][]*relnotes.Changelog{
		"1.1.0' 1.0.0' 2024.3.1 2023.11.0":               {years, numbers},
		"2.0.0' 1.1.0' 1.0.0' 2024.3.1 2023.11.0 2022.1": {restarted(t), headed(t, "b.md", "2.0.0"), headed(t, "c.md", "2022.1")},
		"1.1.0' 2024.3.1 2023.11.0":                      {latest, years},
		"1.0.0.Final":                                    {headed(t, "a.md", "1.0.0.Final"), headed(t, "b.md", "1.0.0")},
	} {
		if got := orderOf(relnotes.Merge(logs...)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestDatesFileFindsEpochs(t *testing.T) {
	dates, err := relnotes.ReadDates(t.Context(), strings.NewReader("2024.3,2024-03-19\n1.0.0,2024-05-14"), nil)
	if err != nil {
		t.Fatal(err)
	}
	c := relnotes.Merge(headed(t, "a.md", "2024.3"), headed(t, "b.md", "1.0.0.Final"))
	if got, want := orderOf(dates.Apply(c)), "1.0.0.Final' 2024.3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSchemeAndEpochAreKept(t *testing.T) {
	for _, c := range []*relnotes.Changelog{restarted(t), uploads("1.2-1", "1.2~1", "1:0.9-1")} {
		var text bytes.Buffer
		if err := (markdown.Renderer{}).Render(t.Context(), &text, c); err != nil {
			t.Fatal(err)
		}
		again, err := relnotes.Parse(t.Context(), &text, nil)
		if err != nil || orderOf(again) != orderOf(c) {
			t.Fatalf("Markdown gives %s (%v), want %s", orderOf(again), err, orderOf(c))
		}
		for i, r := range again.Releases {
			if r.Scheme != c.Releases[i].Scheme || r.Final() != c.Releases[i].Final() || r.Date != c.Releases[i].Date {
				t.Errorf("Markdown gives %+v, want %+v", r, c.Releases[i])
			}
		}

		var state relnotes.State
		linked, err := state.Link(t.Context(), c, time.Time{}, nil)
		if err != nil || orderOf(linked) != orderOf(c) {
			t.Errorf("the state gives %s (%v), want %s", orderOf(linked), err, orderOf(c))
		}
		stored, _ := json.Marshal(&state)
		if !bytes.Contains(stored, []byte(`"epoch":1`)) && !bytes.Contains(stored, []byte(`"scheme":"debian"`)) {
			t.Errorf("the state keeps no order: %s", stored)
		}
	}
}

func ExampleRelease_Compare() {
	calendar := relnotes.Release{Version: "2024.3.1"}
	restarted := relnotes.Release{Version: "1.0.0", Epoch: 1}
	fmt.Println(restarted.Version.Compare(calendar.Version), restarted.Compare(&calendar))
	// Output: -1 1
}
