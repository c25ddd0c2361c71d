package gitnotes

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/lineage"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/message"
)

// mostInFirstRelease bounds the commits of the first release. No upgrade brings it, and it may have years of them.
const mostInFirstRelease = 200

// fillFromCommits gives each release that lacks notes the entries of its commits.
func (p *project) fillFromCommits(
	ctx context.Context, c *relnotes.Changelog,
	graph *lineage.Graph, releases []*relnotes.Release, marks []lineage.Mark,
) error {
	ranges := map[int]map[string]bool{}
	all := map[string]bool{}
	held := slices.IndexFunc(releases, func(r *relnotes.Release) bool { return keyOf(r.Version) == keyOf(p.Held) })
	for i, r := range releases {
		if !p.needsCommits(r, i, marks) {
			continue
		}
		r.FromCommits = true
		if held >= 0 && graph.Includes(held, i) && marks[i].Version.Line() != marks[held].Version.Line() {
			continue
		}
		ranges[i] = graph.New(i)
		if i == 0 && len(ranges[i]) > mostInFirstRelease {
			r.Notes = fmt.Sprintf("This is the first tag. The %d commits before it are not listed.", len(ranges[i]))
			ranges[i] = nil
		}
		maps.Copy(all, ranges[i])
	}
	if len(ranges) == 0 {
		return nil
	}
	log, err := p.readLog(ctx, graph, slices.Collect(maps.Keys(all)))
	if err != nil {
		return err
	}
	for i, fresh := range ranges {
		opts := p.Parse
		opts.File, opts.Project, opts.Version = p.sourceOf(releases[i].Tag, p.folder), p.name, releases[i].Version
		if releases[i].Entries, err = commitEntries(ctx, log.changes(marks[i].Commit, fresh), opts); err != nil {
			return err
		}
	}
	text := fmt.Sprintf("commit subjects stand in for the notes of %d of %d tagged releases",
		len(ranges), len(releases))
	d := relnotes.Diagnostic{Code: relnotes.CodeFromCommits, Message: text}
	d.Source.File = p.sourceOf("", p.folder)
	c.Diagnostics = append(c.Diagnostics, d)
	return nil
}

// needsCommits leaves a heading with nothing under it alone if it is the first
// release, or if pre-releases with notes led to it.
func (p *project) needsCommits(r *relnotes.Release, mark int, marks []lineage.Mark) bool {
	got := p.described[keyOf(r.Version)].quality
	if got != stub {
		return got == absent
	}
	if mark == 0 {
		return false
	}
	return !slices.ContainsFunc(marks[:mark], func(m lineage.Mark) bool {
		return m.Described && m.Version.Prerelease() && m.Version.Final().Key() == marks[mark].Version.Key()
	})
}

// commitLog holds the commits of the releases that lack notes.
type commitLog struct {
	graph   *lineage.Graph
	commits map[string]git.Commit
	// counts reports whether a commit that is no merge concerns the project.
	counts func(id string) bool
}

func (p *project) readLog(ctx context.Context, graph *lineage.Graph, ids []string) (*commitLog, error) {
	commits, err := p.repo.Commits(ctx, ids)
	log := &commitLog{graph: graph, commits: commits, counts: func(string) bool { return true }}
	if err != nil || p.folder == "" {
		return log, err
	}
	touching, err := p.repo.Touching(ctx, ids, p.folder)
	log.counts = func(id string) bool { return touching[id] }
	return log, err
}

// changes returns the commits that tell what a release brought, newest first: its first parents,
// with the commits of a branch in place of a merge that does not sum them up. It uses up fresh.
func (l *commitLog) changes(tip string, fresh map[string]bool) []git.Commit {
	var chain []string
	for id := tip; fresh[id]; {
		chain = append(chain, id)
		delete(fresh, id)
		id = firstOf(l.graph.Parents(id))
	}
	// The oldest merge comes first, since it brought the commits that later ones share with it.
	var oldestFirst []git.Commit
	for _, id := range slices.Backward(chain) {
		c := l.commits[id]
		parents := l.graph.Parents(id)
		if len(parents) < 2 {
			if l.counts(id) {
				oldestFirst = append(oldestFirst, c)
			}
			continue
		}
		var brought []git.Commit
		for _, side := range parents[1:] {
			brought = append(brought, l.changes(side, fresh)...)
		}
		slices.Reverse(brought)
		oldestFirst = append(oldestFirst, tellMerge(c, brought)...)
	}
	slices.Reverse(oldestFirst)
	return oldestFirst
}

// tellMerge returns a merge or else the commits that it brought. Of the other
// side it keeps those that alone tell of a break or a vulnerability.
func tellMerge(merge git.Commit, brought []git.Commit) []git.Commit {
	if len(brought) == 0 {
		return nil
	}
	if !isBareMerge(merge) && !holdsPullRequests(brought) {
		isSummedUp := func(c git.Commit) bool { return !message.WarnsBeyond(c.Message, merge.Message) }
		return append(slices.DeleteFunc(brought, isSummedUp), merge)
	}
	var told []string
	for _, c := range brought {
		told = append(told, c.Message)
	}
	if message.WarnsBeyond(merge.Message, told...) {
		return append(brought, merge)
	}
	return brought
}

func firstOf(ids []string) string {
	if len(ids) == 0 {
		return ""
	}
	return ids[0]
}

var squashed = lazy.Regexp(`\([#!]\d+\)$`)

// holdsPullRequests reports whether a branch gathered several changes, as develop does, which one title would hide.
func holdsPullRequests(commits []git.Commit) bool {
	count := 0
	for _, c := range commits {
		subject, _, _ := strings.Cut(c.Message, "\n")
		if c.Merge || squashed().MatchString(subject) {
			count++
		}
	}
	return count > 1
}
