package upgrade

import "github.com/gorelnotes/go-relnotes/relnotes/internal/history"

// tally counts changes, and those of them that later notes repeat.
type tally struct{ changes, repeated int }

func (t *tally) add(other tally) {
	t.changes += other.changes
	t.repeated += other.repeated
}

func (t tally) mostlyOmitted() bool { return 2*t.repeated < t.changes }

// repeatsIn counts the changes of some releases, and those that the later ones list again.
func (r *Route) repeatsIn(earlier, later points) tally {
	changes := map[string]bool{}
	for _, p := range earlier {
		for _, n := range r.releases[p.Index].Notes {
			changes[n.ID] = true
		}
	}
	total := len(changes)
	for _, p := range later {
		for _, n := range r.releases[p.Index].Notes {
			delete(changes, n.ID)
		}
	}
	return tally{changes: total, repeated: total - len(changes)}
}

// previews knows the pre-releases whose notes stand beside their final's, which does not repeat them.
type previews struct {
	// of lists each version's pre-releases, and final holds its final release.
	of    map[*history.Node]points
	final map[*history.Node]*history.Point
	// stand and habit hold the answers so far. Most versions are never asked about.
	stand map[*history.Node]bool
	habit *tally
}

func findPreviews(all points) previews {
	found := previews{
		of:    map[*history.Node]points{},
		final: map[*history.Node]*history.Point{},
		stand: map[*history.Node]bool{},
	}
	for _, p := range all {
		switch {
		case p.Node == nil || p.Unreleased || len(p.Node.Prereleases) == 0:
		case p.Parsed.Prerelease():
			found.of[p.Node] = append(found.of[p.Node], p)
		default:
			found.final[p.Node] = p
		}
	}
	return found
}

// has reports whether a release has the changes that p lists. Those of a
// pre-release count unless the final's notes were meant to list them again.
func (r *Route) has(release, p *history.Point) bool {
	return release.HasChangesOf(p) || (release.Includes(p) && r.previewsStand(p.Node))
}

func (r *Route) previewsStand(n *history.Node) bool {
	stand, known := r.previews.stand[n]
	if !known {
		stand = r.omitsPreviews(n)
		r.previews.stand[n] = stand
	}
	return stand
}

// omitsPreviews reports whether a version's final notes start from its last
// pre-release. It goes by the version itself if that shows enough, and else by the project.
func (r *Route) omitsPreviews(n *history.Node) bool {
	const (
		enoughForShare = 8 // so many are not reverted by the half
		enoughForNone  = 3 // so many are not all reverted
		leastForHabit  = 2 // a single change shows no habit
	)
	final := r.previews.final[n]
	if final != nil {
		own := r.repeatsIn(r.previews.of[n], points{final})
		if own.changes >= enoughForShare {
			return own.mostlyOmitted()
		}
		listsNothing := len(r.releases[final.Index].Notes) == 0
		if listsNothing || (own.changes >= enoughForNone && own.repeated == 0) {
			return true
		}
	}
	habit := r.previewHabit()
	return habit.changes >= leastForHabit && habit.mostlyOmitted()
}

// previewHabit counts the repeats of all the project's final releases.
func (r *Route) previewHabit() tally {
	if r.previews.habit == nil {
		r.previews.habit = &tally{}
		for n, final := range r.previews.final {
			r.previews.habit.add(r.repeatsIn(r.previews.of[n], points{final}))
		}
	}
	return *r.previews.habit
}
