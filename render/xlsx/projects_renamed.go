package xlsx

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// renamings returns the new names of a workbook's projects by the old ones. Of the
// workbook's changes, old has all, and listed those that stood on Changes.
func renamings(c *relnotes.Changelog, items []report.Item, old, listed gists) map[string]string {
	fresh := gists{}
	for _, it := range items {
		fresh.add(projectName(it.Release.Project), gistOfItem(it))
	}
	present := map[string]bool{}
	for _, row := range c.Reports() {
		present[projectName(row.Upgrade.Project)] = true
	}
	renamed := pairUp(old, fresh, func(was, is string) bool {
		// But for its number, a name that the plan still has stands for the same project, whatever its range.
		isGone := !present[was] && fresh[was] == nil
		return unnumbered(was) == unnumbered(is) || (isGone && listed[is] == nil)
	})
	formerly := map[string]string{}
	for was, is := range renamed {
		formerly[is] = was
	}
	// A project that has lost its name to another takes the name that this left free.
	for was := range old {
		if renamed[was] != "" || formerly[was] == "" || unnumbered(formerly[was]) != unnumbered(was) {
			continue
		}
		free := was
		for formerly[free] != "" {
			free = formerly[free]
		}
		renamed[was] = free
	}
	maps.DeleteFunc(renamed, func(was, is string) bool { return was == is })
	return renamed
}

// rowNumber tells apart the rows of a plan that share a name, as in "mill (2)". It changes when they move.
var rowNumber = regexp.MustCompile(` \(\d+\)$`)

func unnumbered(name string) string { return rowNumber.ReplaceAllString(name, "") }

// gistHeaders head the cells that say what a row is about, whatever its project is called.
var gistHeaders = []string{
	report.ReleaseHeader, report.ChangeHeader, dueForHeader, sentenceHeader, topicHeader, pointHeader,
	"Dependency", "File", "Image",
}

// gistOf hashes a row's cells under gistHeaders.
func gistOf(text func(header string) string) uint32 {
	const prime = 31
	var gist uint32
	for _, header := range gistHeaders {
		gist = gist*prime + fingerprint(text(header))
	}
	return gist
}

// gistOfItem is gistOf for the item's row on Changes.
func gistOfItem(it report.Item) uint32 {
	return gistOf(func(header string) string {
		switch header {
		case report.ReleaseHeader:
			return text(it.Release.Name()).text
		case report.ChangeHeader:
			return text(it.Text).text
		}
		return ""
	})
}

// gists has those of each project's changes.
type gists map[string]map[uint32]bool

func (g gists) add(project string, gist uint32) {
	if g[project] == nil {
		g[project] = map[uint32]bool{}
	}
	g[project][gist] = true
}

func (g gists) addLines(s *oldSheet) {
	for _, row := range s.lines {
		g.add(report.OneLine(row.project), row.gist)
	}
}

// pairUp takes a project for an old one that it may be, if most changes of
// the smaller are the other's too. Their ranges may differ, as after a new target.
func pairUp(old, fresh gists, mayBe func(was, is string) bool) map[string]string {
	type pair struct {
		was, is  string
		likeness float64
	}
	var pairs []pair
	for was, before := range old {
		for is, now := range fresh {
			if !mayBe(was, is) {
				continue
			}
			shared := 0
			for gist := range before {
				if now[gist] {
					shared++
				}
			}
			if 2*shared <= min(len(before), len(now)) {
				continue
			}
			likeness := float64(shared) / float64(len(before)+len(now)-shared)
			if was == is {
				likeness = math.Nextafter(likeness, math.Inf(1)) // the name decides between equals
			}
			pairs = append(pairs, pair{was, is, likeness})
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.likeness, a.likeness), cmp.Compare(a.was, b.was), cmp.Compare(a.is, b.is))
	})
	renamed, taken := map[string]string{}, map[string]bool{}
	for _, p := range pairs {
		if renamed[p.was] == "" && !taken[p.is] {
			renamed[p.was], taken[p.is] = p.is, true
		}
	}
	return renamed
}
