package relnotes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/credit"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// noteTest says whether an entry, in its release, is wanted.
type noteTest func(*Release, *Entry) bool

// readQuery returns the ways to take a query; the first that finds anything counts.
func readQuery(query string) []noteTest {
	if id := wording.VulnerabilityID(query); id != "" {
		return []noteTest{func(_ *Release, e *Entry) bool { return slices.Contains(e.VulnerabilityIDs(), id) }}
	}
	sought := soughtRef(query)
	if sought.number() > 0 {
		// A number that no note credits may be an issue that one mentions.
		return []noteTest{sought.isCredited, sought.isMentioned}
	}
	// A name is often pasted as code, and a note's plain text has no backticks.
	words := cmp.Or(strings.TrimSpace(strings.ReplaceAll(query, "`", "")), query)
	hasAllWords := func(_ *Release, e *Entry) bool { return hasWords(strings.ToLower(e.Text), words) }
	hasID := func(_ *Release, e *Entry) bool { return e.ID == query }
	isAuthor := func(login string) bool { return strings.EqualFold("@"+login, query) }
	hasAuthor := func(_ *Release, e *Entry) bool { return slices.ContainsFunc(e.Authors, isAuthor) }
	return []noteTest{hasID, sought.isCredited, hasAuthor, hasAllWords}
}

// soughtRef reads a query as a credit would be read, so that it may be written in any way that a note can.
func soughtRef(query string) Ref {
	note := credit.Split("x (" + query + ")")
	if len(note.Refs) != 1 || note.Markdown != "x" {
		return Ref{ID: strings.TrimPrefix(query, "#")}
	}
	ref := refOf(note.Refs[0])
	// "#12" is never a merge request, whereas "12" may be.
	ref.Type = cmp.Or(ref.Type, RefIssue)
	return ref
}

// isCredited reports whether an entry's credit names r, or that of a note which was collapsed into it.
func (r Ref) isCredited(in *Release, e *Entry) bool {
	isInCredit := func(o Occurrence) bool { return r.isAmong(o.Refs, in) }
	return r.isAmong(e.Refs, in) || slices.ContainsFunc(e.Occurrences, isInCredit)
}

func (r Ref) isAmong(refs []Ref, in *Release) bool {
	return slices.ContainsFunc(refs, func(ref Ref) bool {
		if ref.Type == RefCommit {
			// Either hash may be the shorter one, but a few digits are no hash.
			longEnough := len(r.ID) >= len(ref.String())
			return longEnough && (strings.HasPrefix(ref.ID, r.ID) || strings.HasPrefix(r.ID, ref.ID))
		}
		otherSign := (r.MergeRequest && !ref.isMergeRequest()) || (r.Type == RefIssue && ref.isMergeRequest())
		if otherSign {
			return false
		}
		if ref.Repo == "" {
			ref.Repo = in.Repository
		}
		return strings.EqualFold(ref.ID, r.ID) && r.compared().IsOwn(ref.Repo)
	})
}

// isMentioned reports whether an entry's own words name r.
func (r Ref) isMentioned(in *Release, e *Entry) bool {
	if !r.compared().IsOwn(in.Repository) {
		return false
	}
	asMergeRequest := hasNumber(e.Markdown, "!"+r.ID) || hasNumber(e.Markdown, "/merge_requests/"+r.ID)
	if r.MergeRequest {
		return asMergeRequest
	}
	return (asMergeRequest && r.Type == "") || hasNumber(e.Markdown, "#"+r.ID) || hasNumber(e.Markdown, "/issues/"+r.ID)
}

// hasNumber reports whether text has a phrase that ends in a number, and no longer number there.
func hasNumber(text, phrase string) bool {
	for _, after := range strings.Split(text, phrase)[1:] {
		if strings.TrimLeft(after, "0123456789") == after {
			return true
		}
	}
	return false
}
