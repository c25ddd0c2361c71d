package page

import (
	"cmp"
	"html/template"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

type section struct {
	Title, Marks, Help string
	Urgent             bool
	Notes              template.HTML
	// NotesAddress leads to prose that is too long for a page of many releases.
	NotesAddress string
	Dependencies []relnotes.Dependency
	Changes      []change
}

type change struct {
	report.Item
	Anchor, Address string
	Note            template.HTML
	Badges          []badge
	Links           []link
	Details         []string
	// Facts and Places are those of a finding.
	Facts  []report.Fact
	Places []place
	// Data is what the static page's script filters by.
	Data *changeData
}

type badge struct {
	Text  string
	Alarm bool
}

// place is a release that notes a change.
type place struct {
	link
	Refs []link
}

// sections renders each run of rows only as the template reaches it.
func (v view) sections(rows []row) iter.Seq[section] {
	return func(yield func(section) bool) {
		used := anchorsFor(rows)
		for rest := rows; len(rest) > 0; {
			length := slices.IndexFunc(rest, func(r row) bool { return r.heading != rest[0].heading })
			if length < 0 {
				length = len(rest)
			}
			if !yield(v.section(rest[:length], length == len(rows), used)) {
				return
			}
			rest = rest[length:]
		}
	}
}

func (v view) section(rows []row, isAlone bool, used anchors) section {
	const longProse = 4 << 10
	h := rows[0].heading
	s := section{
		Title: report.OneLine(h.title), Marks: h.marks, Help: h.help, Urgent: h.urgent, Dependencies: h.dependencies,
	}
	if r := h.release; r != nil && len(r.Notes) > longProse && v.releaseAddress != nil {
		s.NotesAddress = v.releaseAddress(r)
	}
	if r := h.release; r != nil && (s.NotesAddress == "" || (isAlone && v.isOneRelease)) {
		s.Notes, s.NotesAddress = template.HTML(r.HTML(r.Notes)), "" //nolint:gosec // it is made safe
	}
	for _, r := range rows {
		if r.Entry != nil {
			s.Changes = append(s.Changes, v.change(r, used.next(r)))
		}
	}
	return s
}

// anchors counts the uses of each id. A change may be listed in several releases, but an anchor must be unique.
type anchors map[string]*anchorUse

type anchorUse struct {
	count int
	// awaitsHome is set while the place is still to come that the change itself stands under.
	awaitsHome bool
}

func anchorsFor(rows []row) anchors {
	a := anchors{}
	for _, r := range rows {
		if r.Entry == nil {
			continue
		}
		if a[r.ID] == nil {
			a[r.ID] = &anchorUse{count: 1}
		}
		a[r.ID].awaitsHome = a[r.ID].awaitsHome || !r.repeat
	}
	return a
}

// next returns the id for a change's own place, and id-2, id-3 and so on for the others.
func (a anchors) next(r row) string {
	use := a[r.ID]
	if use.awaitsHome && !r.repeat {
		use.awaitsHome = false
		return r.ID
	}
	use.count++
	return r.ID + "-" + strconv.Itoa(use.count)
}

func (v view) change(r row, anchor string) change {
	it := r.Item
	c := change{
		Item:    it,
		Anchor:  anchor,
		Address: v.changeAddress(anchor, it.ID),
		Note:    template.HTML(report.NoteHTML(it)), //nolint:gosec // notes pass through Release.HTML
		Badges:  badgesOf(it),
		Links:   refLinks(it),
	}
	add := func(prefix, text string) {
		if text != "" {
			c.Details = append(c.Details, report.OneLine(prefix+text))
		}
	}
	if r.release == nil && r.finding == nil {
		add("", it.Release.Name())
	}
	add("", it.Evidence())
	add("@", strings.Join(it.Authors, ", @"))
	add("", report.Join(v.groupsOf(it)))
	if it.Truncated {
		add("", "cut off in the source")
	}
	if r.finding == nil {
		add("also in ", report.Join(it.AlsoIn()))
	} else {
		c.Facts, c.Places = r.finding.Facts, v.placesOf(r.finding)
		add("", it.Release.Project)
	}
	if v.static {
		c.Data = v.copies.dataOf(r)
	}
	return c
}

// badgesOf says "security" of what the filter of that name selects: that kind, and any note on a vulnerability.
func badgesOf(it report.Item) []badge {
	isSaid := it.Kind == relnotes.KindSecurity ||
		(it.Kind == relnotes.KindDeprecation && it.Impact == relnotes.ImpactDeprecates)
	all := []badge{
		{labelIf(it.ActionRequired, "action required"), true},
		{string(it.Impact), it.Impact == relnotes.ImpactBreaks},
		{labelIf(it.Security(), "security"), true},
		{labelIf(!isSaid, string(it.Kind)), false},
		{string(it.Status), it.Status == relnotes.StatusLost},
	}
	return slices.DeleteFunc(all, func(b badge) bool { return b.Text == "" })
}

func labelIf(applies bool, label string) string {
	if applies {
		return label
	}
	return ""
}

func refLinks(it report.Item) []link {
	var links []link
	for _, ref := range it.Refs {
		links = append(links, link{Name: report.OneLine(it.RefName(ref)), URL: it.RefLink(ref)})
	}
	return links
}

func (v view) groupsOf(it report.Item) []string {
	var groups []string
	for _, group := range it.Groups {
		if name := cmp.Or(v.spelling[group], group); !slices.Contains(groups, name) {
			groups = append(groups, name)
		}
	}
	return groups
}

func (v view) placesOf(f *report.Finding) []place {
	var places []place
	for _, it := range f.Occurrences {
		p := place{link: link{Name: it.Release.Name()}, Refs: refLinks(it)}
		if v.releaseAddress != nil {
			p.URL = v.releaseAddress(it.Release)
		}
		places = append(places, p)
	}
	return places
}
