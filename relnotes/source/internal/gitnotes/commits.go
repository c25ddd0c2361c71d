package gitnotes

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/forge"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/message"
)

// isBareMerge reports whether a merge has no title of its own, as in "Merge
// branch 'lid'", so that only the commits that it brings tell what changed.
func isBareMerge(c git.Commit) bool {
	return c.Merge && message.Read(c.Message)[0].Untitled
}

// commitNote is a change that a commit makes, on its way to being an entry.
type commitNote struct {
	message.Change
	commit   string
	markdown string
}

// commitEntries makes the entries that stand in for one release's notes, in the
// commits' order. Every commit gives one, and a batch of pull requests one for
// each. parse.Version, if set, is the release, by which "removed in 2.0" is judged.
func commitEntries(ctx context.Context, commits []git.Commit, parse relnotes.ParseOptions) ([]relnotes.Entry, error) {
	var notes []commitNote
	for _, c := range commits {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, change := range message.Read(c.Message) {
			notes = append(notes, commitNote{Change: change, commit: c.ID, markdown: change.Markdown()})
		}
	}
	if len(notes) == 0 {
		return nil, nil
	}
	entries, err := parseCommitNotes(ctx, notes, parse)
	if err != nil {
		return nil, err
	}
	site := forge.At(parse.Repository, "")
	for i := range entries {
		e := &entries[i]
		e.Source = relnotes.Source{File: parse.File}
		e.Refs = notes[i].refs(e.Refs, site)
		e.Scope = strings.TrimSuffix(e.Scope, "!") // as in "lid!: made of oak"
		// A subject needs no full stop. Only a forge cuts one short, and it says so.
		e.Truncated = strings.HasSuffix(notes[i].Title, "…")
	}
	return entries, nil
}

// parseCommitNotes runs the parser's rules on each note. The parser is given a
// list of blanks, which a first rule fills in, so that no message can be taken
// for a heading, a release or a placeholder.
func parseCommitNotes(ctx context.Context, notes []commitNote, parse relnotes.ParseOptions) ([]relnotes.Entry, error) {
	var blanks strings.Builder
	for i, n := range notes {
		// A blank has its note's size, since the parser's limits go by the size of its input.
		fmt.Fprintf(&blanks, "- Note %d %s\n", i, strings.Repeat("x", len(n.markdown)))
	}
	dialects := []relnotes.Dialect{{Entry: func(e *relnotes.Entry) bool {
		notes[e.Source.Line-1].fill(e)
		return false
	}}}
	for _, d := range parse.Dialects {
		dialects = append(dialects, relnotes.Dialect{Entry: d.Entry})
	}
	file := parse.File
	parse.File = "" // its name could be taken for a version or a markup
	parse.Dialects = dialects
	c, err := relnotes.Parse(ctx, strings.NewReader(blanks.String()), &parse)
	if err != nil {
		return nil, &relnotes.InputError{Source: relnotes.Source{File: file}, Err: err}
	}
	if len(c.Releases) != 1 || len(c.Releases[0].Entries) != len(notes) {
		return nil, fmt.Errorf("%s: not all of %d commits could be read", file, len(notes))
	}
	return c.Releases[0].Entries, nil
}

// fill gives e the note, and what its commit states beyond doubt.
func (n *commitNote) fill(e *relnotes.Entry) {
	e.Markdown = n.markdown
	if n.Branch != "" {
		e.Labels = []string{n.Branch}
	}
	switch {
	case n.Breaking:
		e.ActionRequired = true
		e.Impact = relnotes.ImpactBreaks
	case n.Deprecates:
		e.Impact = relnotes.ImpactDeprecates
	}
}

// refs returns the note's refs with their addresses, among them those that its
// text cites. A change's id is made from the first, so a cherry-pick's original
// comes before the commit itself, and an issue, which many commits may cite, after it.
func (n *commitNote) refs(cited []relnotes.Ref, site forge.Site) []relnotes.Ref {
	var all []relnotes.Ref
	switch {
	case n.Pull == "":
	case n.Squashed && site.Kind == forge.GitLab:
		cited = append(cited, relnotes.Ref{Type: relnotes.RefIssue, ID: n.Pull})
	default:
		all = append(all, relnotes.Ref{Type: relnotes.RefPull, ID: n.Pull, MergeRequest: n.MergeRequest})
	}
	for _, hash := range append(slices.Clip(n.Picked), n.commit) {
		all = append(all, relnotes.Ref{Type: relnotes.RefCommit, ID: hash})
	}
	all = append(all, cited...)
	for _, number := range n.Closes {
		all = append(all, relnotes.Ref{Type: relnotes.RefIssue, ID: number})
	}
	var refs []relnotes.Ref
	seen := map[string]bool{}
	for _, ref := range all {
		if key := ref.Repo + ref.String(); ref.ID != "" && !seen[key] {
			seen[key] = true
			ref.URL = ref.Link(site.Root)
			refs = append(refs, ref)
		}
	}
	return refs
}
