package query

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// Facet holds the values that a parameter can take in a changelog.
type Facet struct {
	// Parameter is its name. One of the type Bool has the single choice "true".
	Parameter string
	Choices   []Choice
}

// Choice is one value of a parameter.
type Choice struct {
	// Value is its commonest spelling, and Spellings are all that the notes have.
	Value     string
	Spellings []string
	// Count is the number of changes that it selects, together with the question's other parameters.
	Count int
	// Chosen is set if the question has it.
	Chosen bool
}

// dimension says how one field of a filter divides the notes.
type dimension struct {
	parameter string
	// take clears the field, and returns what it held.
	take   func(*relnotes.Filter) []string
	values func(*relnotes.Release, *relnotes.Entry) []string
	// fold makes the spellings of a value equal.
	fold func(string) string
}

func taking[S ~string](field *[]S) []string {
	var values []string
	for _, value := range *field {
		values = append(values, string(value))
	}
	*field = nil
	return values
}

func takingSwitch(field *bool) []string {
	defer func() { *field = false }()
	return trueIf(*field)
}

func trueIf(set bool) []string {
	if set {
		return []string{"true"}
	}
	return nil
}

type (
	filter  = relnotes.Filter
	release = relnotes.Release
	entry   = relnotes.Entry
)

var dimensions = []dimension{
	{"project", func(f *filter) []string { return taking(&f.Projects) },
		func(r *release, _ *entry) []string { return []string{r.Project} }, strings.ToLower},
	{"status", func(f *filter) []string { return taking(&f.Statuses) },
		func(_ *release, e *entry) []string { return []string{string(e.Status)} }, strings.ToLower},
	{"only-used", func(f *filter) []string { return takingSwitch(&f.Used) },
		func(_ *release, e *entry) []string { return trueIf(len(e.Uses) > 0) }, strings.ToLower},
	{"action-required", func(f *filter) []string { return takingSwitch(&f.ActionRequired) },
		func(_ *release, e *entry) []string { return trueIf(e.ActionRequired) }, strings.ToLower},
	{"security", func(f *filter) []string { return takingSwitch(&f.Security) },
		func(_ *release, e *entry) []string { return trueIf(e.Security()) }, strings.ToLower},
	{"impact", func(f *filter) []string { return taking(&f.Impacts) },
		func(_ *release, e *entry) []string { return []string{string(e.Impact)} }, strings.ToLower},
	{"kind", func(f *filter) []string { return taking(&f.Kinds) },
		func(_ *release, e *entry) []string { return []string{string(e.Kind)} }, strings.ToLower},
	{"release", func(f *filter) []string { return taking(&f.Releases) }, releaseValues, foldRelease},
	{"group", func(f *filter) []string { return taking(&f.Groups) },
		func(_ *release, e *entry) []string { return e.Groups }, wording.FoldName},
	{"scope", func(f *filter) []string { return taking(&f.Scopes) },
		func(_ *release, e *entry) []string { return SplitList(e.Scope) }, wording.FoldName},
}

// releaseValues are a release's own name, and its line as "1.27.x".
func releaseValues(r *release, _ *entry) []string {
	if line := r.Version.Line(); line != "" {
		return []string{r.Name(), line + ".x"}
	}
	return []string{r.Name()}
}

func foldRelease(name string) string { return strings.ToLower(version.TrimV(name)) }

// Facets returns the choices of each filter that has any, so that a page can offer them with their
// counts. They are in the order of their counts in the whole changelog, releases in that of their versions.
// A search is taken as a filter.
func (q Question) Facets(ctx context.Context, c *relnotes.Changelog) ([]Facet, error) {
	selection := q.Filter
	selection.Search = cmp.Or(selection.Search, q.Search)
	// What is counted is every note that the question could show.
	whole := Question{From: q.From, To: q.To, AllowGaps: q.AllowGaps, KeepDuplicates: true, Mark: q.Mark}
	whole.Filter.Search, selection.Search = selection.Search, ""
	if q.From != "" {
		whole.Filter.Projects, selection.Projects = selection.Projects, nil
	}
	all, err := whole.Answer(ctx, c)
	if err != nil {
		return nil, err
	}
	var facets []Facet
	for _, d := range dimensions {
		others := selection
		chosen := d.take(&others)
		// The search may have left no note of a chosen project or kind, which Apply takes for a mistake.
		selected, err := others.Apply(withNamesOf(all, others))
		if err != nil {
			return nil, err
		}
		if choices := d.choices(all, selected, chosen); len(choices) > 0 {
			facets = append(facets, Facet{Parameter: d.parameter, Choices: choices})
		}
	}
	return facets, ctx.Err()
}

// withNamesOf adds a release that has the projects and kinds of a filter, but no change to count.
func withNamesOf(c *relnotes.Changelog, f filter) *relnotes.Changelog {
	out := *c
	out.Releases = slices.Clip(out.Releases)
	var entries []entry
	for _, kind := range f.Kinds {
		entries = append(entries, entry{Kind: kind})
	}
	for _, project := range append(slices.Clip(f.Projects), "") {
		out.Releases = append(out.Releases, release{Project: project, Entries: entries})
	}
	return &out
}

// tally counts the changes that have each value, and how often each spelling is used.
type tally struct {
	changes   map[[2]string]bool
	spellings map[string]int
}

func (d dimension) tally(c *relnotes.Changelog) map[string]*tally {
	tallies := map[string]*tally{}
	keys := map[string]string{}
	for r, e := range c.Entries() {
		for _, value := range d.values(r, e) {
			if value == "" || e.ID == "" {
				continue
			}
			if keys[value] == "" {
				keys[value] = d.fold(value)
			}
			if tallies[keys[value]] == nil {
				tallies[keys[value]] = &tally{changes: map[[2]string]bool{}, spellings: map[string]int{}}
			}
			t := tallies[keys[value]]
			t.changes[[2]string{r.Project, e.ID}] = true
			t.spellings[value]++
		}
	}
	return tallies
}

func (d dimension) choices(all, selected *relnotes.Changelog, chosen []string) []Choice {
	offered, counted := d.tally(all), d.tally(selected)
	isChosen := map[string]bool{}
	for _, value := range chosen {
		key := d.keyAmong(offered, value)
		isChosen[key] = true
		if offered[key] == nil {
			offered[key] = &tally{spellings: map[string]int{value: 0}}
		}
	}
	keys := slices.SortedFunc(maps.Keys(offered), func(a, b string) int {
		if d.parameter == "release" {
			return cmp.Or(releaseOrder(b).Compare(releaseOrder(a)), cmp.Compare(b, a))
		}
		return cmp.Or(len(offered[b].changes)-len(offered[a].changes), cmp.Compare(a, b))
	})
	var choices []Choice
	for _, key := range keys {
		uses := offered[key].spellings
		spellings := slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
			return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b))
		})
		choice := Choice{Value: spellings[0], Spellings: spellings, Chosen: isChosen[key]}
		if counted[key] != nil {
			choice.Count = len(counted[key].changes)
		}
		choices = append(choices, choice)
	}
	return choices
}

// releaseOrder puts a line before its releases, and what is unreleased before all.
func releaseOrder(key string) relnotes.Version {
	const beyond = "999999"
	if line, isLine := strings.CutSuffix(key, ".x"); isLine {
		return relnotes.Version(line + "." + beyond)
	}
	if key == "unreleased" {
		return beyond + beyond
	}
	return relnotes.Version(key)
}

// keyAmong finds the choice that a typed value means: mill for farm/mill, and 1.27 for the line 1.27.x.
func (d dimension) keyAmong(offered map[string]*tally, value string) string {
	key := d.fold(value)
	if offered[key] != nil {
		return key
	}
	for _, known := range slices.Sorted(maps.Keys(offered)) {
		isProject := d.parameter == "project" && strings.HasSuffix(known, "/"+key)
		isLine := d.parameter == "release" && known == key+".x"
		if isProject || isLine {
			return known
		}
	}
	return key
}
