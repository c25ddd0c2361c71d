package git

import (
	"context"
	"strings"
)

// Ancestry returns the commits that the tips reach, each before its parents.
// An item is a commit's id and then those of its parents.
func (r *Repository) Ancestry(ctx context.Context, tips []string) ([][]string, error) {
	if len(tips) == 0 {
		return nil, nil
	}
	out, err := r.run(ctx, tips, "rev-list", "--topo-order", "--parents", "--stdin")
	if err != nil {
		return nil, err
	}
	var commits [][]string
	for line := range strings.Lines(string(out)) {
		commits = append(commits, strings.Fields(line))
	}
	return commits, nil
}

// Touching returns those of the commits that change something within a folder. A merge is never among them.
func (r *Repository) Touching(ctx context.Context, commits []string, folder string) (map[string]bool, error) {
	if len(commits) == 0 {
		return nil, nil
	}
	out, err := r.run(ctx, commits, "diff-tree", "--stdin", "--root", "--no-renames", "--no-patch", "-r",
		"--", ":(top,literal)"+folder)
	if err != nil {
		return nil, err
	}
	touching := map[string]bool{}
	for _, id := range strings.Fields(string(out)) {
		touching[id] = true
	}
	return touching, nil
}
