package relnotes

import (
	"cmp"
	"hash/fnv"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// placed is a release with its place in the project's history.
type placed struct {
	*Release
	parsed version.V
	line   string
	// node is nil for a release without a version.
	node *history.Node
}

// place builds the history of one project's releases.
func place(releases []Release) ([]placed, *history.History) {
	all := make([]placed, len(releases))
	var versioned []history.Release
	var indexes []int
	for i := range releases {
		r := &releases[i]
		p := r.Version.parse()
		if all[i] = (placed{Release: r, parsed: p.V}); p.valid {
			versioned = append(versioned, history.Release{Version: p.V, Previous: string(r.Previous), Date: string(r.Date), File: r.Source.File})
			indexes, all[i].line = append(indexes, i), p.Line().String()
		}
	}
	h := history.New(versioned)
	for at, i := range indexes {
		all[i].node = h.NodeOf[at]
	}
	return all, h
}

// note is what the linking rules know of an entry.
type note struct {
	Entry   *Entry
	release *placed
	key     textkey.Key
	refs    []refKey
	// pull is the note's first pull request number and lastPull its highest, or 0.
	pull, lastPull int
	// advisory identifies the vulnerability that the note is the advisory for.
	advisory uint64
	// file numbers the file of a note that came with an id, from 1.
	file                      int32
	named, cutOff, knownIssue bool
}

// refKey identifies a ref within a project. Its lowest bit marks a pull request,
// which stands for one change as an issue or a commit need not.
type refKey uint64

func (k refKey) isPull() bool         { return k&1 == 1 }
func (k refKey) is(other refKey) bool { return k|1 == other|1 }

func (n *note) public() Note { return Note{n.release.Release, n.Entry} }

func (l *linker) describe(releases []Release) error {
	all, _ := place(releases)
	count := 0
	for i := range releases {
		count += len(releases[i].Entries)
	}
	l.notes = make([]note, 0, count)
	for i := len(all) - 1; i >= 0; i-- {
		for j := range all[i].Entries {
			l.notes = append(l.notes, note{Entry: &all[i].Entries[j], release: &all[i]})
		}
	}
	err := inParallel(l.ctx, len(l.notes), func(_, start, end int) {
		var keys textkey.Maker
		for i := start; i < end; i++ {
			l.notes[i].describe(&keys)
		}
	})
	for i := range l.notes {
		n := &l.notes[i]
		n.release.LastPull = max(n.release.LastPull, n.lastPull)
	}
	return err
}

func (n *note) describe(keys *textkey.Maker) {
	const mostRefs = 32 // more than any one change has, and few enough to compare all pairs
	e := n.Entry
	n.key, n.named, n.cutOff, n.knownIssue = keys.New(e.Text), e.ID != "", e.Truncated, e.Kind == KindKnownIssue
	for _, ref := range e.Refs[:min(len(e.Refs), mostRefs)] {
		n.refs = append(n.refs, ref.key(n.release.Repository))
		if ref.Type != RefIssue && ref.isOwn(n.release.Repository) {
			n.pull, n.lastPull = cmp.Or(n.pull, ref.number()), max(n.lastPull, ref.number())
		}
	}
	if original := cherryPicked(e.Text); original > 0 {
		n.refs = append(n.refs, Ref{Type: RefPull, ID: strconv.Itoa(original)}.key(""))
	}
	if e.Advisory != nil {
		if title, _, _ := strings.Cut(e.Text, " "); strings.HasPrefix(title, "CVE-") || strings.HasPrefix(title, "GHSA-") {
			n.advisory = hashString(strings.TrimRight(title, ":,"))
		}
	}
}

// isOwn reports whether a ref is to the project's repository, under any owner,
// since repositories move.
func (r Ref) isOwn(repository string) bool {
	return r.Repo == "" || repository == "" || strings.HasSuffix(repository, r.Repo) || strings.EqualFold(path.Base(r.Repo), path.Base(repository))
}

func (r Ref) key(repository string) refKey {
	var key refKey
	if n := r.number(); n > 0 && r.isOwn(repository) {
		key = refKey(n) << 1
	} else if r.Type == RefCommit {
		key = refKey(hashString(r.String())) &^ 1
	} else {
		key = refKey(hashString(r.Repo+"#"+r.ID)) &^ 1
	}
	if r.Type == RefPull {
		key |= 1
	}
	return key
}

func hashString(s string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(s)) // a hash never fails
	return h.Sum64()
}

// cherryPicked returns the number in "Cherry-pick of #12" or "(backport #12)", or 0.
func cherryPicked(text string) int {
	before, after, found := strings.Cut(text, "#")
	if !found {
		return 0
	}
	const longestLead = len("cherry-picked from PR ")
	lead := strings.TrimRight(strings.ToLower(before[max(0, len(before)-longestLead):]), " :")
	for _, filler := range []string{" pr", " of", " from", "ed", "s"} {
		lead = strings.TrimSuffix(lead, filler)
	}
	picks := slices.ContainsFunc([]string{"backport", "cherrypick", "cherry-pick", "cherry pick"}, func(verb string) bool {
		return strings.HasSuffix(lead, verb)
	})
	if !picks || strings.Contains(strings.ToLower(before), "revert") {
		return 0
	}
	number, _ := strconv.Atoi(after[:len(after)-len(strings.TrimLeft(after, "0123456789"))]) // 0 if none follows
	return number
}
