package relnotes

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// DedupOptions replaces or extends the rule for "the same change". Its
// functions must be safe for concurrent use and must not modify a note.
type DedupOptions struct {
	// Same decides whether two notes of one project are one change, and returns
	// why, or "". It gets the built-in rules' answer, which it may pass on. It
	// is asked only about candidates: notes that share a ref, much of their
	// wording, or one of the Keys. Two notes that it joins against the built-in
	// rules are always joined. Two that it refuses are not joined directly, but
	// may be through a third.
	Same func(a, b Note, builtin Reason) Reason
	// Keys returns further index keys for a note, such as a ticket's number.
	// Notes that share one become candidates.
	Keys func(Note) []string
}

// Note is an entry in its release.
type Note struct {
	Release *Release
	Entry   *Entry
}

// Reason says why two notes are one change. The set is open.
type Reason string

// The reasons of the built-in rules.
const (
	// ReasonID joins notes that already had the same id.
	ReasonID Reason = "same-id"
	// ReasonRef joins notes that cite the same pull request, issue or commit.
	ReasonRef Reason = "same-ref"
	// ReasonAdvisory joins advisories for the same vulnerability.
	ReasonAdvisory Reason = "same-advisory"
	// ReasonRepeat joins a note with its repeat in the same release, its final release or an excerpt.
	ReasonRepeat Reason = "repeated-text"
	// ReasonCutOff joins a cut-off note with a whole copy.
	ReasonCutOff Reason = "cut-off-copy"
	// ReasonBackport joins notes with the same words on lines that were maintained side by side.
	ReasonBackport Reason = "backport"
	// ReasonRewordedBackport is ReasonBackport for notes that differ in a few harmless words.
	ReasonRewordedBackport Reason = "reworded-backport"
)

// Dedup links c and collapses it, so that each change appears once.
func Dedup(ctx context.Context, c *Changelog, opts *DedupOptions) (*Changelog, error) {
	linked, err := Link(ctx, c, opts)
	if err != nil {
		return nil, err
	}
	return Collapse(linked, nil), nil
}

// Link gives all occurrences of one change one ID, and spreads action required
// and CVEs to all of them. Changes never link across projects. Entries that
// share an ID stay one change, which keeps that ID unless it is joined with
// another. A collapsed entry returns to the releases that it lists.
//
// The same input gives the same ids, whatever its order or file names.
func Link(ctx context.Context, c *Changelog, opts *DedupOptions) (*Changelog, error) {
	return link(ctx, c, opts, func(*linker) {})
}

// link calls prepare on the linker of each project before it runs.
func link(ctx context.Context, c *Changelog, opts *DedupOptions, prepare func(*linker)) (*Changelog, error) {
	out := c.with(slices.Clone(c.releases()))
	sortReleases(out.Releases)
	var copying errgroup.Group
	for part := range slices.Chunk(out.Releases, len(out.Releases)/runtime.GOMAXPROCS(0)+1) {
		copying.Go(func() error {
			for i := range part {
				part[i].Entries = slices.Clone(part[i].Entries)
			}
			return ctx.Err()
		})
	}
	if err := copying.Wait(); err != nil {
		return nil, err
	}
	for releases := range projectRuns(out.Releases) {
		if out.Upgrade == nil {
			expand(releases)
		}
		l := &linker{ctx: ctx}
		if opts != nil {
			l.opts = *opts
		}
		prepare(l)
		if err := l.run(releases); err != nil {
			return nil, err
		}
	}
	return out, ctx.Err()
}

// linked returns c itself if every entry has an id and none is collapsed.
func linked(ctx context.Context, c *Changelog) (*Changelog, error) {
	for _, e := range c.Entries() {
		if e.ID == "" || len(e.Occurrences) > 0 {
			return Link(ctx, c, nil)
		}
	}
	out := c.with(slices.Clone(c.releases()))
	sortReleases(out.Releases)
	return out, ctx.Err()
}

// linker links the notes of one project.
type linker struct {
	ctx  context.Context
	opts DedupOptions
	// pinned keeps changes with different ids apart, as a state needs.
	pinned bool
	// onJoin, if set, is told of each join.
	onJoin func(a, b *note, reason Reason)

	// notes run from the oldest release to the newest.
	notes               []note
	groups, linkedFiles groups
}

// edge is a pair of notes that a rule would join.
type edge struct {
	a, b int32
	verdict
	// gap is the distance between the notes' pull request numbers.
	gap int32
}

func (l *linker) run(releases []Release) error {
	if err := l.describe(releases); err != nil {
		return err
	}
	edges, err := l.findEdges()
	if err != nil {
		return err
	}
	// The surest joins go first, since each may rule out a later one.
	slices.SortFunc(edges, func(x, y edge) int {
		switch {
		case x.tier != y.tier:
			return int(x.tier) - int(y.tier)
		case x.similarity != y.similarity:
			return cmp.Compare(y.similarity, x.similarity)
		}
		return int(cmp.Or(x.gap-y.gap, x.a-y.a, x.b-y.b))
	})
	l.groups = newGroups(len(l.notes))
	l.joinByID()
	for i, e := range edges {
		if i%4096 == 0 && l.ctx.Err() != nil {
			return l.ctx.Err()
		}
		if a, b := l.groups.root(e.a), l.groups.root(e.b); a != b && l.mayJoin(a, b, e) {
			l.join(e.a, e.b, e.reason)
		}
	}
	return l.assignIDs()
}

func (l *linker) join(a, b int32, reason Reason) {
	if l.onJoin != nil {
		l.onJoin(&l.notes[a], &l.notes[b], reason)
	}
	l.groups.join(a, b)
}

// joinByID also learns which files were linked together before: those that share an id.
func (l *linker) joinByID() {
	first, files := map[string]int32{}, map[string]int32{}
	if !slices.ContainsFunc(l.notes, func(n note) bool { return n.named }) {
		return
	}
	for i := range l.notes {
		n := &l.notes[i]
		if n.Entry.ID == "" {
			continue
		}
		if files[n.Entry.Source.File] == 0 {
			files[n.Entry.Source.File] = int32(len(files) + 1)
		}
		n.file = files[n.Entry.Source.File]
	}
	l.linkedFiles = newGroups(len(files) + 1)
	for i := range l.notes {
		id := l.notes[i].Entry.ID
		if other, seen := first[id]; seen {
			l.join(other, int32(i), ReasonID)
			if a, b := l.linkedFiles.root(l.notes[other].file), l.linkedFiles.root(l.notes[i].file); a != b {
				l.linkedFiles.join(a, b)
			}
		} else if id != "" {
			first[id] = int32(i)
			l.groups.named[i] = true
		}
	}
}

// judgedBefore reports whether an earlier Link saw both notes and kept them apart.
// Collapsing has since changed their texts, so a second look would judge worse.
func (l *linker) judgedBefore(a, b *note) bool {
	return l.opts.Same == nil && a.file != 0 && l.linkedFiles.root(a.file) == l.linkedFiles.root(b.file)
}

// inParallel calls work on consecutive parts of 0 to n, on all cores.
func inParallel(ctx context.Context, n int, work func(part, start, end int)) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for part := range parts(n) {
		group.Go(func() error {
			if ctx.Err() == nil {
				work(part, part*partSize, min(n, (part+1)*partSize))
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

const partSize = 1024

func parts(n int) int { return (n + partSize - 1) / partSize }
