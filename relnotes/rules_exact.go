package relnotes

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/credit"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// The Markdown renderer's layout starts with a comment that says so. Its
// headings state everything, so that reading it back takes no guess that could
// change a kind or split a note:
//
//	# project
//	## version - date [YANKED]
//	### Action required
//	#### kind
//	### kind
const (
	exactMark         = "<!-- relnotes layout 1 -->"
	exactSectionLevel = 3
	// selectionMark follows on the next line if a filter was applied.
	selectionMark = "<!-- a selection -->"
)

func isExactLayout(text []byte) bool { return bytes.HasPrefix(text, []byte(exactMark)) }

func isSelection(text []byte) bool {
	return bytes.HasPrefix(text, []byte(exactMark+"\n"+selectionMark))
}

func exactRules() []Dialect {
	return []Dialect{
		{Release: exactReleases(), Section: exactSection},
		{Entry: exactCredit},
		{Entry: dropExactComment},
		{Entry: plainText},
		{Entry: exactScope},
		{Entry: readVulnerabilities},
	}
}

// exactReleases starts a release at each second-level heading, in the project of the title above it.
func exactReleases() func(Heading) ([]Release, bool) {
	var project, repository string
	return func(h Heading) ([]Release, bool) {
		if h.Level == 1 {
			project = strings.TrimSuffix(h.Text, "Changelog")
			project = strings.TrimSpace(strings.TrimSuffix(project, "changelog"))
			repository = firstLink(h.Markdown)
		}
		if h.Level != 2 {
			return nil, true
		}
		r := Release{Project: project, Repository: repository}
		r.readExactOrder(h.Markdown)
		name, _, _ := strings.Cut(h.Text, " <!--")
		name, r.FromCommits = strings.CutSuffix(name, " [FROM COMMITS]")
		name, yanked := strings.CutSuffix(name, " [YANKED]")
		name, r.Prerelease = strings.CutSuffix(name, " [PRERELEASE]")
		name, date, _ := strings.Cut(name, " - ")
		r.Yanked = yanked
		r.Unreleased = name == "Unreleased" || strings.HasSuffix(date, "Unreleased")
		if name != "Unreleased" && name != "Unversioned" {
			r.Version = Version(strings.Trim(name, "[]"))
		}
		return []Release{r}, true
	}
}

// readExactOrder reads the comments that end a release's heading, such as
// <!-- scheme debian --> and <!-- epoch 1 -->.
func (r *Release) readExactOrder(markdown string) {
	for _, comment := range strings.Split(markdown, "<!-- ")[1:] {
		comment, _, _ = strings.Cut(comment, " -->")
		name, value, _ := strings.Cut(comment, " ")
		switch name {
		case "scheme":
			r.Scheme = Scheme(value)
		case "epoch":
			r.Epoch, _ = strconv.Atoi(value) // what is no number is no epoch
		}
	}
}

func exactSection(h Heading, s *Section) bool {
	switch {
	case h.Text == "Action required":
		s.ActionRequired = true
	case strings.HasPrefix(h.Markdown, "`"):
		s.Kind = Kind(h.Text) // a kind that is not built in
	default:
		s.Kind = Kind(heading.ReadSection(h.Text).Kind)
	}
	return true
}

func exactCredit(e *Entry) bool {
	e.setCredit(credit.SplitExact(e.Markdown))
	return false
}

// dropExactComment removes the mark that keeps a note's last words from being read as its credit.
func dropExactComment(e *Entry) bool {
	e.Markdown = strings.TrimSpace(strings.TrimSuffix(e.Markdown, "<!-- -->"))
	return false
}

func exactScope(e *Entry) bool {
	e.Scope = wording.ReadPrefix(e.Text, e.Markdown).Scope
	return false
}

// readExactNotes keeps all that stands between a release's heading and its first section.
func (r *reader) readExactNotes(blocks []block.Block) {
	if len(r.current) == 0 {
		return
	}
	first := r.text(blocks[:1])
	if strings.HasPrefix(first, "_Changes since ") && r.readReleaseDetail(strings.Trim(first, "_."), blocks[0].Start) {
		blocks = blocks[1:]
	}
	if len(blocks) > 0 {
		r.addNotes(r.text(blocks), blocks[0].Start)
	}
}
