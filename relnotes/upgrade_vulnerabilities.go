package relnotes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/exposure"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/upgrade"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// assessVulnerabilities gives a report, which must not be filtered yet, its vulnerabilities and its recommended target.
func assessVulnerabilities(report, project *Changelog, route *upgrade.Route) {
	lost := changesWhere(report, func(_ *Release, e *Entry) bool { return e.Status == StatusLost })
	releases := make([]exposure.Release, len(project.Releases))
	var mentions []exposure.Mention
	var notes []*Entry
	for i := range project.Releases {
		r := &project.Releases[i]
		releases[i] = exposure.Release{Point: route.Point(i), LastPull: r.LastPull}
		for j := range r.Entries {
			e := &r.Entries[j]
			if len(e.CVEs)+len(e.SecurityIDs) > 0 && releases[i].Node != nil {
				mentions = append(mentions, e.mention(i, lost.has(r, e)))
				notes = append(notes, e)
			}
		}
	}
	known := exposure.New(releases, mentions)
	info := report.Upgrade
	said := titles{}
	for _, f := range known.Assess(route.From.Index, route.To.Index) {
		info.Vulnerabilities = append(info.Vulnerabilities, describeVulnerability(f, notes, said))
	}
	slices.SortFunc(info.Vulnerabilities, worstFirst)

	floor := route.To.Index
	if len(lost) > 0 {
		floor = slices.IndexFunc(project.Releases, func(r Release) bool { return r.Version == info.LosslessTarget })
	}
	if len(lost) > 0 && info.LosslessTarget == "" {
		return // no known release loses nothing
	}
	if target := Version(known.Recommend(route.To.Index, floor)); target != info.To {
		info.RecommendedTarget = target
	}
}

func (e *Entry) mention(release int, lost bool) exposure.Mention {
	m := exposure.Mention{Release: release, CVEs: e.CVEs, Others: e.SecurityIDs, Lost: lost}
	m.KnownIssue = e.Kind == KindKnownIssue
	if e.Advisory == nil {
		return m
	}
	m.Affected, m.Fixed = e.Advisory.Affected, e.Advisory.fixedVersions()
	// An advisory is about the CVE of its title. It names others only to compare with them.
	if title := e.titleID(); len(m.CVEs) > 1 && slices.Contains(m.CVEs, title) {
		firstLine, _, _ := strings.Cut(e.Text, "\n")
		m.CVEs = wording.CVEs(firstLine)
	}
	return m
}

// titleID returns the vulnerability's id that an entry starts with, or "".
func (e *Entry) titleID() string {
	first, _, _ := strings.Cut(e.Text, " ")
	return wording.VulnerabilityID(strings.Trim(first, "[]():,"))
}

func describeVulnerability(f exposure.Finding, notes []*Entry, said titles) Vulnerability {
	v := Vulnerability{ID: f.IDs[0], State: VulnerabilityState(f.State), FixedIn: Version(f.FixedIn)}
	if len(f.IDs) > 1 {
		v.Aliases = f.IDs[1:]
	}
	v.URL = "https://osv.dev/vulnerability/" + v.ID
	if strings.HasPrefix(v.ID, "CVE-") {
		v.URL = "https://www.cve.org/CVERecord?id=" + v.ID
	}
	// An advisory tells of it best, and then the note that is about the fewest others.
	best := notes[slices.MinFunc(f.Mentions, func(a, b int) int {
		x, y := notes[a], notes[b]
		return cmp.Or(compareBool(x.Advisory == nil, y.Advisory == nil), len(x.CVEs)-len(y.CVEs))
	})]
	v.Source, v.Title = best.Source, said.about(best, f.IDs)
	if best.Advisory != nil {
		v.Severity = best.Advisory.Severity
	}
	return v
}

// titles remembers what notes say of their vulnerabilities, so that a note with thousands of ids is read once.
type titles map[*Entry]noteTitles

// noteTitles has the title of each line that names an id, and the index of the first such line for each id.
type noteTitles struct {
	lines  []string
	lineOf map[string]int
}

// about returns what an entry says of the vulnerability with these ids.
func (t titles) about(e *Entry, ids []string) string {
	note, known := t[e]
	if !known {
		note = readTitles(e)
		t[e] = note
	}
	var lines []int
	for _, id := range ids {
		if line, named := note.lineOf[id]; named {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return note.lines[0]
	}
	return note.lines[slices.Min(lines)]
}

// readTitles reads an entry's first line, and the others if it may be a list of vulnerabilities.
func readTitles(e *Entry) noteTitles {
	first, _, _ := strings.Cut(e.Text, "\n")
	note := noteTitles{lines: []string{titleOf(first)}, lineOf: map[string]int{}}
	if len(e.CVEs) <= 1 {
		return note
	}
	for line := range strings.Lines(e.Text) {
		ids := slices.Concat(wording.CVEs(line), wording.SecurityIDs(line))
		for _, id := range ids {
			if _, named := note.lineOf[id]; !named {
				note.lineOf[id] = len(note.lines)
			}
		}
		if len(ids) > 0 {
			note.lines = append(note.lines, titleOf(strings.Trim(line, " -\n")))
		}
	}
	return note
}

// titleOf returns the key sentence of a line, without the ids that it may start with.
func titleOf(line string) string {
	about := Entry{Text: line}
	for about.titleID() != "" {
		_, rest, _ := strings.Cut(about.Text, " ")
		about.Text = strings.TrimLeft(rest, " -–—:")
	}
	return shortened(about.KeySentence())
}

// worstFirst orders vulnerabilities by state, then by severity, then the newest first.
func worstFirst(a, b Vulnerability) int {
	states := []VulnerabilityState{
		VulnerabilityReopened, VulnerabilityOpen, VulnerabilityUnconfirmed, VulnerabilityClosed,
	}
	severities := []string{"Low", "Moderate", "Medium", "High", "Critical"}
	return cmp.Or(
		slices.Index(states, a.State)-slices.Index(states, b.State),
		slices.Index(severities, b.Severity)-slices.Index(severities, a.Severity),
		version.CompareNatural(b.ID, a.ID),
	)
}
