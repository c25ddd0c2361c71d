package samechange

import (
	"slices"
	"strings"
)

// A state or a document may hold GitLab's notes in a plainer form than a
// changelog gives them. This file brings the two forms together.

func citesMergeRequest(n Note) bool {
	return slices.ContainsFunc(n.Refs, func(ref Ref) bool { return ref.MergeRequest })
}

// withMergeRequests returns notes, which mark no merge request, with the mark on
// each pull request that others cite as one. Other notes are returned as they are.
func withMergeRequests(notes, others []Note) []Note {
	if !slices.ContainsFunc(others, citesMergeRequest) || slices.ContainsFunc(notes, citesMergeRequest) {
		return notes
	}
	cited := map[string]bool{}
	for _, n := range others {
		for _, ref := range n.Refs {
			cited[ref.ID] = cited[ref.ID] || ref.MergeRequest
		}
	}
	notes = slices.Clone(notes)
	for i := range notes {
		refs := slices.Clone(notes[i].Refs)
		for j, ref := range refs {
			refs[j].MergeRequest = ref.Type == pull && cited[ref.ID]
		}
		notes[i].Refs = refs
	}
	return notes
}

// withoutGeneratedCredits returns the remembered notes without the credit that
// is a part of a text such as "Oil it by @ada (merge request)".
func withoutGeneratedCredits(remembered, current []Note) []Note {
	if !slices.ContainsFunc(current, citesMergeRequest) {
		return remembered
	}
	remembered = slices.Clone(remembered)
	for i := range remembered {
		text, edition, generated := strings.Cut(remembered[i].Text, " (merge request)")
		if generated {
			text, _, _ = strings.Cut(text, " by @")
			remembered[i].Text = text + edition
		}
	}
	return remembered
}
