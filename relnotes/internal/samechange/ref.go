package samechange

import (
	"hash/fnv"
	"path"
	"strconv"
	"strings"
)

// Ref is a pull request, issue or commit that a note cites.
type Ref struct {
	// Type is "pull", "issue" or "commit", or empty where the note does not tell.
	Type     string
	Repo, ID string
	// MergeRequest marks GitLab's !12, which is not #12.
	MergeRequest bool
}

const (
	pull   = "pull"
	issue  = "issue"
	commit = "commit"
)

// Number returns the number of a pull request or issue, or 0.
func (r Ref) Number() int {
	if r.Type == commit {
		return 0
	}
	n, _ := strconv.Atoi(r.ID) // 0 for a tracker's key
	return max(n, 0)
}

// IsOwn reports whether r is to the project's repository. The owner may
// differ, since repositories move.
func (r Ref) IsOwn(repository string) bool {
	if r.Repo == "" || repository == "" {
		return true
	}
	return strings.HasSuffix(repository, r.Repo) || strings.EqualFold(path.Base(r.Repo), path.Base(repository))
}

// OwnPull returns r's number if it may be a pull request of the project, or 0.
func (r Ref) OwnPull(repository string) int {
	if r.Type == issue || !r.IsOwn(repository) {
		return 0
	}
	return r.Number()
}

// Identity is equal for two ways of writing one ref.
func (r Ref) Identity(repository string) string {
	id := r.ID
	if r.MergeRequest {
		id = "!" + id
	}
	if r.IsOwn(repository) {
		return id
	}
	return r.Repo + "#" + id
}

// RefKey identifies a ref within a project, and is never 0. Its lowest bit marks
// a pull request, which stands for one change as an issue or a commit need not.
// Ids are made from these keys, so their values must not change.
type RefKey uint64

const (
	pullBit RefKey = 1
	// mergeRequestBit lies above every number, and sets !12 apart from #12.
	mergeRequestBit RefKey = 1 << 62
)

// Key returns r's key. The keys of the project's own numbers are in their order.
func (r Ref) Key(repository string) RefKey {
	const shortHash = 7 // notes write one commit at several lengths
	var key RefKey
	switch number := r.Number(); {
	case number > 0 && r.IsOwn(repository):
		key = RefKey(number) << 1
	case r.Type == commit:
		key = RefKey(hashString(r.ID[:min(len(r.ID), shortHash)])) &^ pullBit
	default:
		key = RefKey(hashString(r.Repo+"#"+r.ID)) &^ pullBit
	}
	if r.MergeRequest {
		key ^= mergeRequestBit
	}
	if r.Type == pull {
		key |= pullBit
	}
	return key
}

func (k RefKey) isPull() bool { return k&pullBit != 0 }

// untyped is equal for "#12" and "PR #12".
func (k RefKey) untyped() RefKey { return k | pullBit }

func (k RefKey) is(other RefKey) bool { return k.untyped() == other.untyped() }

// sharedRef returns a ref that both notes cite, a pull request if there is one, or 0.
func sharedRef(a, b *note) RefKey {
	var shared RefKey
	for _, x := range a.refs {
		for _, y := range b.refs {
			if x.is(y) && !shared.isPull() {
				shared = x | y // a pull request if either note says so
			}
		}
	}
	return shared
}

func hashString(s string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(s)) // a hash never fails
	return h.Sum64()
}
