package gitnotes

import (
	"context"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/lineage"
)

// trace gives the tagged releases their ancestry, and commits to those that lack notes.
func (p *project) trace(ctx context.Context, c *relnotes.Changelog, commits [][]string) error {
	byName := map[string]tagged{}
	for _, t := range p.tags {
		byName[t.Name+" "+t.key()] = t
	}
	var releases []*relnotes.Release
	var marks []lineage.Mark
	for i := range slices.Backward(c.Releases) {
		r := &c.Releases[i]
		if t, isTagged := byName[r.Tag+" "+keyOf(r.Version)]; isTagged {
			mark := lineage.Mark{Version: ordered(r), Commit: t.Commit, Date: string(r.Date)}
			mark.Described = t.pinned || p.quality(&t) > stub
			marks = append(marks, mark)
			releases = append(releases, r)
		}
	}
	graph := lineage.New(marks, commits)
	if err := p.settle(ctx, graph, releases); err != nil {
		return err
	}
	for i, r := range releases {
		for _, base := range graph.BuiltOn(i) {
			r.BuiltOn = append(r.BuiltOn, releases[base].Version)
		}
	}
	return p.fillFromCommits(ctx, c, graph, releases, marks)
}

// chore matches the subject of a commit that only makes a release.
var chore = lazy.Regexp(`(?i)^(?:\w+(?:\([^)]*\))?: )?(?:` +
	`(?:prepare|preparing|cut|tag|generate files|bump|set)\b.*\b(?:release|version)\b|` +
	`(?:release|version)(?:\b\D*\d+\.\d|$)|` +
	`(?:update|add|prepare|generate)\b.*\b(?:change ?log|release notes)\b|v?\d+\.\d+\S*$)`)

func (p *project) settle(ctx context.Context, graph *lineage.Graph, releases []*relnotes.Release) error {
	var ids []string
	for i := range releases {
		ids = append(ids, graph.Tip(i)...)
	}
	tips, err := p.repo.Commits(ctx, ids)
	graph.Settle(func(id string) bool {
		subject, _, _ := strings.Cut(tips[id].Message, "\n")
		return chore().MatchString(subject)
	})
	return err
}
