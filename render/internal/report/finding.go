package report

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// Finding is a change that a search found, with all its occurrences.
type Finding struct {
	// Item is the occurrence that tells of the change best.
	Item
	Occurrences []Item
	// Facts say where the change first shipped.
	Facts []Fact
}

// Findings groups the entries of a search result by change.
func Findings(c *relnotes.Changelog) []Finding {
	byID := map[[2]string][]Item{}
	for _, it := range slices.Backward(Items(c)) {
		key := [2]string{it.Release.Project, it.ID}
		byID[key] = append(byID[key], it)
	}
	var findings []Finding
	for _, m := range c.Search.Matches {
		items := byID[[2]string{m.Project, m.ID}]
		if len(items) == 0 {
			continue
		}
		f := Finding{Item: headOf(items), Occurrences: items}
		if m.In != nil {
			f.Facts = append(f.Facts, presenceFact(m.In))
		}
		if len(m.FirstFixed) > 0 {
			f.Facts = append(f.Facts, Fact{Label: "First fixed in", Value: Join(m.FirstFixed)})
		}
		if m.InheritedFrom != "" {
			f.Facts = append(f.Facts, Fact{Label: "Later lines", Value: "have it from " + string(m.InheritedFrom)})
		}
		if i := slices.IndexFunc(items, func(it Item) bool { return it.RevertedIn != "" }); i >= 0 {
			f.Facts = append(f.Facts, Fact{Label: "Reverted in", Value: string(items[i].RevertedIn), Urgent: true})
		}
		f.Facts = append(f.Facts, Fact{Label: "Other lines", Value: "not mentioned"})
		findings = append(findings, f)
	}
	return findings
}

// presenceFact answers "does my version have this?", and never says more than the notes do.
func presenceFact(in *relnotes.Presence) Fact {
	f := Fact{Label: "In " + string(in.Version), Urgent: in.Since == "" && in.Likely == ""}
	switch {
	case in.Since != "":
		f.Value = "Yes, since " + string(in.Since) + "."
	case in.RevertedIn != "":
		f.Value = "No. It was reverted in " + string(in.RevertedIn) + "."
	case in.Likely != "":
		f.Value = "Probably. No note says so, but " + string(in.Likely) + " had it before this line began."
	case in.Next != "" && in.Next.Line() == in.Version.Line():
		return Fact{Label: f.Label, Value: "Not yet. It comes in " + string(in.Next) + ".", Urgent: true}
	case in.Next != "":
		// The line may never have had the fault, or have had it mended without a word.
		value := "No note of this line says so. It comes in " + string(in.Next) + "."
		return Fact{Label: f.Label, Value: value, Urgent: true}
	default:
		f.Value = "No note says so, of this release or a later one. It may concern only other lines."
	}
	if in.Next != "" {
		f.Value += " The next release to note it is " + string(in.Next) + "."
	}
	return f
}

// headOf returns the occurrence whose words a collapsed change would have: a
// final release's, since a pre-release's longer copy is often garbled.
func headOf(items []Item) Item {
	var releases []relnotes.Release
	for i, it := range items {
		if i == 0 || it.Release != items[i-1].Release {
			releases = append(releases, *it.Release)
			releases[len(releases)-1].Entries = nil
		}
		last := &releases[len(releases)-1]
		last.Entries = append(last.Entries, *it.Entry)
	}
	for _, e := range relnotes.Collapse(&relnotes.Changelog{Releases: releases}, nil).Entries() {
		worded := Where(items, func(it Item) bool { return it.Text == e.Text })
		final := slices.IndexFunc(worded, func(it Item) bool { return it.Release.Final() })
		return worded[max(0, final)]
	}
	return items[0]
}
