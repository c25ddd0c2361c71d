package git

import (
	"context"
	"strings"
	"time"
)

// Tag is a tag that leads to a commit.
type Tag struct {
	Name, Commit string
	// Committed is when its commit was made, and Tagged when the tag was, both in their makers' zones.
	// Tagged is zero for a lightweight tag.
	Committed, Tagged time.Time
}

// Tags returns the tags in the order of their names.
func (r *Repository) Tags(ctx context.Context) ([]Tag, error) {
	out, err := r.run(ctx, nil, "for-each-ref", "--format=%(objectname) %(refname) %(taggerdate:raw)", "refs/tags")
	if err != nil {
		return nil, err
	}
	var tags []Tag
	var names []string
	for line := range strings.Lines(string(out)) {
		id, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		name, when, _ := strings.Cut(rest, " ")
		tags = append(tags, Tag{Name: strings.TrimPrefix(name, "refs/tags/"), Tagged: readTime(when)})
		names = append(names, id+"^{commit}") // a tag may point to another, or to a blob
	}
	commits, err := r.Commits(ctx, names)
	if err != nil {
		return nil, err
	}
	kept := tags[:0]
	for i, t := range tags {
		if c, isCommit := commits[names[i]]; isCommit {
			t.Commit, t.Committed = c.ID, c.Time
			kept = append(kept, t)
		}
	}
	return kept, nil
}
