package document_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/document"
)

// withoutImpacts is linked, as an export is, so no step has to link it again.
const withoutImpacts = `{"schema_version":1,"releases":[
{"project":"mill","version":"1.1.0","entries":[{"id":"a1","kind":"removal","text":"Remove the --lid flag"}]},
{"project":"mill","version":"1.0.0","entries":[{"id":"b2","kind":"feature","text":"Add a wheel"}]}
]}
`

func readStored(t *testing.T, stored string) *relnotes.Changelog {
	t.Helper()
	c, err := document.Read(t.Context(), strings.NewReader(stored), nil)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func breaksTheLid(c *relnotes.Changelog) bool {
	for _, e := range c.Entries() {
		if strings.Contains(e.Text, "--lid") {
			return e.Impact == relnotes.ImpactBreaks && !e.ImpactPending
		}
	}
	return false
}

func TestEveryStepJudgesADocumentWithoutImpacts(t *testing.T) {
	type log = *relnotes.Changelog
	ctx := t.Context()
	onlyBreaks := relnotes.Filter{Impacts: []relnotes.Impact{relnotes.ImpactBreaks}}
	newer := &relnotes.Changelog{Releases: []relnotes.Release{{
		Project: "mill", Version: "1.2.0",
		Entries: []relnotes.Entry{{ID: "c3", Text: "Oak is going", Impact: relnotes.ImpactDeprecates}},
	}}}
	steps := map[string]func(log) (log, error){
		"Merge":        func(c log) (log, error) { return relnotes.Merge(newer, c), nil },
		"Link":         func(c log) (log, error) { return relnotes.Link(ctx, c, nil) },
		"EnsureLinked": func(c log) (log, error) { return relnotes.EnsureLinked(ctx, c) },
		"Find":         func(c log) (log, error) { return relnotes.Find(ctx, c, "flag", nil) },
		"Filter":       onlyBreaks.Apply,
		"Collapse":     func(c log) (log, error) { return relnotes.Collapse(c, nil), nil },
		"Upgrade": func(c log) (log, error) {
			return relnotes.Upgrade(ctx, c, "1.0.0", "1.1.0", &relnotes.UpgradeOptions{Filter: onlyBreaks})
		},
		"Upgrade among other inputs": func(c log) (log, error) {
			return relnotes.Upgrade(ctx, relnotes.Merge(c, newer), "1.0.0", "1.2.0", nil)
		},
	}
	for name, step := range steps {
		t.Run(name, func(t *testing.T) {
			stored := readStored(t, withoutImpacts)
			got, err := step(stored)
			if err != nil || !breaksTheLid(got) {
				t.Errorf("the removal is no break in %+v (%v)", got, err)
			}
			var again bytes.Buffer
			err = document.Write(ctx, &again, stored, nil)
			if err != nil || again.String() != withoutImpacts {
				t.Errorf("the input is written again as %s (%v)", &again, err)
			}
		})
	}
}

func TestADocumentWithoutImpactsCountsItsBreaks(t *testing.T) {
	if got := relnotes.ConditionBreaks.Count(readStored(t, withoutImpacts)); got != 1 {
		t.Errorf("got %d breaks, want 1", got)
	}
}

func TestADocumentThatStatesAnImpactIsTakenAtItsWord(t *testing.T) {
	stated := strings.Replace(withoutImpacts, `"kind":"feature"`, `"kind":"feature","impact":"deprecates"`, 1)
	if breaksTheLid(relnotes.Merge(readStored(t, stated))) {
		t.Error("the removal was judged")
	}
}
