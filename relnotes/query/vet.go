package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// Vet reports a group, a scope or a release of the question that c does not have. Such
// a question has an empty answer, which looks like good news. The error matches relnotes.ErrInvalid.
func (q Question) Vet(c *relnotes.Changelog) error {
	for _, d := range dimensions {
		asked := q.Filter
		values := d.take(&asked)
		if len(values) == 0 || (d.parameter != "group" && d.parameter != "scope") {
			continue
		}
		known := d.choices(c, &relnotes.Changelog{}, nil)
		for _, value := range values {
			if !slices.ContainsFunc(known, func(k Choice) bool { return d.fold(k.Value) == d.fold(value) }) {
				hint := suggest(value, known)
				return fmt.Errorf("%w: unknown %s %q; %s", relnotes.ErrInvalid, d.parameter, value, hint)
			}
		}
	}
	for _, name := range q.Filter.Releases {
		selected, err := relnotes.Filter{Releases: []string{name}}.Apply(c)
		if err == nil && len(selected.Releases) == 0 && !strings.EqualFold(name, "unreleased") {
			return fmt.Errorf("%w: unknown release %q", relnotes.ErrInvalid, name)
		}
	}
	return nil
}

// suggest names the known values, first those that start as the mistyped one does.
func suggest(value string, known []Choice) string {
	const most = 12
	if len(known) == 0 {
		return "the notes have none"
	}
	shared := func(c Choice) int {
		a, b := wording.FoldName(value), wording.FoldName(c.Value)
		length := 0
		for length < min(len(a), len(b)) && a[length] == b[length] {
			length++
		}
		return length
	}
	slices.SortStableFunc(known, func(a, b Choice) int { return shared(b) - shared(a) })
	var names []string
	for _, c := range known[:min(len(known), most)] {
		names = append(names, c.Value)
	}
	if len(known) > most {
		names = append(names, fmt.Sprintf("and %d more", len(known)-most))
	}
	return "the notes have " + strings.Join(names, ", ")
}
