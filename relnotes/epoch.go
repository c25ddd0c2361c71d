package relnotes

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/history"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// numbered holds the releases of one project that have a version, side by side with what their history needs.
type numbered struct {
	releases []*Release
	facts    []history.Release
}

// numberedByProject keeps the order of the releases. Their versions are read without any epoch.
func numberedByProject(releases []Release) map[string]numbered {
	projects := map[string]numbered{}
	for i := range releases {
		r := &releases[i]
		setting := r.setting()
		setting.Restarts = 0
		v, valid := version.Read(string(r.Version), setting)
		if !valid {
			continue
		}
		n := projects[r.Project]
		n.releases = append(n.releases, r)
		n.facts = append(n.facts, history.Release{Version: v, Date: string(r.Date)})
		projects[r.Project] = n
	}
	return projects
}

// raise gives the releases the epochs that were found, if any, unless they state higher ones.
func (n numbered) raise(epochs []int) {
	for i, epoch := range epochs {
		n.releases[i].Epoch = max(n.releases[i].Epoch, epoch)
	}
}

// findEpochsInFile sets the epochs of releases that are still in the order of their file.
func findEpochsInFile(releases []Release) {
	for _, project := range numberedByProject(releases) {
		project.raise(history.RestartsInFile(project.facts))
	}
}

// findEpochsByDate sets the epochs of releases that have no order but their dates,
// and reports whether it found any.
func findEpochsByDate(releases []Release) (found bool) {
	for _, project := range numberedByProject(releases) {
		epochs := history.RestartsByDate(project.facts)
		project.raise(epochs)
		found = found || epochs != nil
	}
	return found
}

// joinEpochs sets the epochs of the releases that were merged from logs. An
// input that holds only the time after a restart cannot know of it, so its
// releases learn their epoch from an input that does, or else from the dates.
func joinEpochs(merged []Release, logs []*Changelog) {
	settled := settledReleases(logs)
	for _, project := range numberedByProject(merged) {
		var known []version.V
		for _, r := range project.releases {
			if len(settled) > 0 && settled[r.key()] {
				known = append(known, r.ordered().V)
			}
		}
		switch {
		case len(known) > 0:
			project.follow(version.LinesOf(known), settled)
		case !project.fromOneFile():
			project.raise(history.RestartsByDate(project.facts))
		}
	}
}

// settledReleases returns the releases of the inputs that know of a restart of their project.
func settledReleases(logs []*Changelog) map[releaseKey]bool {
	settled := map[releaseKey]bool{}
	for _, c := range logs {
		releases := c.releases()
		restarted := map[string]bool{}
		for i := range releases {
			if releases[i].Epoch > 0 {
				restarted[releases[i].Project] = true
			}
		}
		for i := range releases {
			if restarted[releases[i].Project] {
				settled[releases[i].key()] = true
			}
		}
	}
	return settled
}

// follow gives each release that is not settled the epoch of the nearest known version.
func (n numbered) follow(known version.Lines, settled map[releaseKey]bool) {
	began := map[int]Date{}
	for _, r := range n.releases {
		if settled[r.key()] && r.Date != "" && (began[r.Epoch] == "" || r.Date < began[r.Epoch]) {
			began[r.Epoch] = r.Date
		}
	}
	for i, r := range n.releases {
		if settled[r.key()] {
			continue
		}
		v := n.facts[i].Version
		nearest := known.Nearest(v)
		r.Epoch = nearest.Restarts
		// What is higher and yet older comes from before the restart, as does a year.
		older := r.Date != "" && r.Date < began[r.Epoch] && v.Number(0) > nearest.Number(0)
		if older || (v.Calendar() && !nearest.Calendar()) {
			r.Epoch = max(0, r.Epoch-1)
		}
	}
}

// fromOneFile reports whether one changelog gave all the releases. Its reader has
// judged them by their order too, which a slip in a date does not mislead.
func (n numbered) fromOneFile() bool {
	file := n.releases[0].Source.File
	return !slices.ContainsFunc(n.releases, func(r *Release) bool { return r.Imported || r.Source.File != file })
}
