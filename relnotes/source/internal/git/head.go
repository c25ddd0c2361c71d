package git

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// remoteHead is where a cached copy keeps the commit of its remote's default branch.
const remoteHead = "refs/relnotes/HEAD"

// usualBranches are the likely names of a default branch that nothing points out.
var usualBranches = []string{"main", "master", "trunk"}

// branches are the branches of a clone, and those that it knows of its remote.
type branches struct {
	// commits are by the full name of their ref.
	commits map[string]string
	// tracking is the start of the names of the remote's refs.
	tracking string
	// current is checked out, and stated is the remote's default. Each is a short name, or "".
	current, stated string
}

// defaultHead returns the newest commit of the default branch, whatever is checked out.
func (r *Repository) defaultHead(ctx context.Context, c config) (string, error) {
	b, err := r.readBranches(ctx, cmp.Or(c.remote, "origin"))
	if err != nil {
		return "", err
	}
	if commit := b.commits[remoteHead]; commit != "" {
		return commit, nil
	}
	names := []string{b.stated}
	// Nobody works in a bare clone, so its HEAD is the default branch.
	if c.bare || slices.Contains(usualBranches, b.current) {
		names = append(names, b.current)
	}
	for _, name := range slices.Concat(names, usualBranches, []string{b.current}) {
		local, published := b.commits["refs/heads/"+name], b.commits[b.tracking+name]
		if local != "" || published != "" {
			return r.newer(ctx, local, published)
		}
	}
	if detached, err := r.resolve(ctx, "HEAD"); detached != "" || err != nil {
		return detached, err
	}
	out, err := r.run(ctx, nil, "for-each-ref", "--count=1", "--sort=-committerdate", "--format=%(objectname)",
		"refs/heads", "refs/remotes")
	return strings.TrimSpace(string(out)), err
}

func (r *Repository) readBranches(ctx context.Context, remote string) (branches, error) {
	b := branches{commits: map[string]string{}, tracking: "refs/remotes/" + remote + "/"}
	out, err := r.run(ctx, nil, "for-each-ref", "--format=%(refname) %(objectname) %(symref) %(HEAD)",
		"refs/heads", b.tracking, remoteHead)
	for line := range strings.Lines(string(out)) {
		name, rest, _ := strings.Cut(line, " ")
		commit, rest, _ := strings.Cut(rest, " ")
		target, mark, _ := strings.Cut(rest, " ")
		b.commits[name] = commit
		if name == b.tracking+"HEAD" {
			b.stated = strings.TrimPrefix(target, b.tracking)
		}
		if strings.HasPrefix(mark, "*") {
			b.current = strings.TrimPrefix(name, "refs/heads/")
		}
	}
	return b, err
}

// newer returns the local commit if it is ahead of the published one. Where they have parted, the published one counts.
func (r *Repository) newer(ctx context.Context, local, published string) (string, error) {
	if local == "" || published == "" || local == published {
		return cmp.Or(local, published), nil
	}
	_, err := r.run(ctx, nil, "merge-base", "--is-ancestor", published, local)
	if saysNo(err) {
		return published, nil
	}
	return local, err
}
