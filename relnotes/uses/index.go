package uses

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/mention"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

// index holds the names of the notes by the keys that files are searched for, so that
// the work grows with the notes plus the files.
type index struct {
	projects map[string]*project
	programs names.Programs
	// wanted is what a scan.Scanner takes.
	wanted map[string][]string
	// holders are the folded keys that stand above a name in any note.
	holders names.Set
	byKey   map[string][]clue
	notes   []*note
}

// note is a wording of a change, which several entries may share.
type note struct {
	project  *project
	entries  []*relnotes.Entry
	mentions []mention.Mention
	// grave is set if it breaks or deprecates something.
	grave bool
	// onPaper is set if it changes only documentation or tests.
	onPaper bool
	marks   marks
}

// clue is one name of a note.
type clue struct {
	*mention.Mention
	note *note
}

func newIndex(c *relnotes.Changelog, profiles []Profile) *index {
	x := &index{
		projects: map[string]*project{}, programs: names.Programs{},
		wanted: map[string][]string{}, holders: names.Set{}, byKey: map[string][]clue{},
	}
	type wording struct{ project, scope, text string }
	known := map[wording]*note{}
	add := func(projectName string, e *relnotes.Entry) {
		e.Uses = nil
		w := wording{projectName, e.Scope, cmp.Or(e.Markdown, e.Text)}
		if known[w] == nil {
			p := x.projects[projectName]
			known[w] = &note{project: p, mentions: p.reader.Read(w.text, w.scope)}
			x.add(known[w])
		}
		known[w].entries = append(known[w].entries, e)
		known[w].grave = known[w].grave || isGrave(e)
		known[w].onPaper = !known[w].grave && isOnPaper(e)
	}
	for i := range c.Releases {
		x.addProject(c.Releases[i].Project, c.Releases[i].Repository, profiles)
	}
	for r, e := range c.Entries() {
		add(r.Project, e)
	}
	for _, report := range c.Reports() {
		u := report.Upgrade
		x.addProject(u.Project, "", profiles)
		for i := range u.Due {
			add(u.Project, &u.Due[i].Entry)
		}
	}
	return x
}

func isGrave(e *relnotes.Entry) bool {
	return e.Impact != "" || e.ActionRequired || e.Kind == relnotes.KindRemoval || e.Kind == relnotes.KindDeprecation
}

// paperwork matches a note whose first sentence is about what is written, and not about what runs.
var paperwork = lazy.Regexp(
	`(?i)^[^.\n]*\b(?:documentation|docs?|comments?|typos?|examples?|description|help text|usage)\b`)

func isOnPaper(e *relnotes.Entry) bool {
	return e.Kind == relnotes.KindDocumentation || e.Kind == relnotes.KindTest || paperwork().MatchString(e.Text)
}

func (x *index) addProject(name, repository string, profiles []Profile) {
	if x.projects[name] != nil {
		return
	}
	p := newProject(name, repository, profiles, x.programs)
	x.projects[name] = p
	for _, removal := range p.Removals {
		x.want(names.Fold(removal.API), "")
	}
}

func (x *index) want(key, value string) {
	values := x.wanted[key]
	if value = strings.ToLower(value); value != "" && !slices.Contains(values, value) {
		values = append(values, value)
	}
	x.wanted[key] = values
}

// tells reports whether a folded key above a name can change a verdict. The
// others, such as the user's own names for things, make no context of their own.
func (x *index) tells(key string) bool {
	return x.holders[key] || podKeys[key] || key == "name" || key == "type" || mention.EndsInNoun(key)
}

func (x *index) add(n *note) {
	x.notes = append(x.notes, n)
	for i := range n.mentions {
		m := &n.mentions[i]
		if m.Stance == mention.Replacement || m.Stance == mention.Added {
			continue
		}
		if parts := strings.Split(m.Bare(), "."); len(parts) > 1 {
			x.holders[names.Fold(parts[len(parts)-2])] = true
		}
		for _, key := range keysOf(m) {
			x.want(key, m.Value)
			x.byKey[key] = append(x.byKey[key], clue{m, n})
		}
	}
}

// keysOf returns the folded name, and the forms of it that a file may have.
func keysOf(m *mention.Mention) []string {
	name := m.Bare()
	keys := []string{names.Fold(name)}
	switch {
	case m.Shape == mention.Dotted || m.Shape == mention.Flag:
		keys = append(keys, names.Fold(name[strings.LastIndexByte(name, '.')+1:]))
	case m.Shape == mention.Pascal && strings.HasSuffix(name, "s"):
		keys = append(keys, names.Fold(singular(name)))
	case m.Shape == mention.Qualified && m.Noun == mention.Package:
		keys = append(keys, names.Fold(path.Base(name)))
	}
	return slices.Compact(keys)
}

func singular(name string) string {
	if stem, ends := strings.CutSuffix(name, "ies"); ends {
		return stem + "y"
	}
	return strings.TrimSuffix(name, "s")
}

// mark gives each entry the places of its names.
func (x *index) mark(found sightings) {
	for s, at := range found {
		for _, c := range x.byKey[s.Key] {
			if verdict := min(c.judge(&s), c.byNote()); verdict != none {
				c.note.marks.add(c.shownAs(&s), verdict, at)
			}
		}
	}
	for _, n := range x.notes {
		uses := n.marks.uses()
		for _, e := range n.entries {
			e.Uses = uses
		}
	}
}

// shownAs returns the name for a mark. It is the note's own, and never the file's.
func (c clue) shownAs(s *scan.Sighting) string {
	if s.Role == scan.API && s.Kind != "" && c.Shape == mention.API {
		if known := slices.Index(c.note.project.Kinds, s.Kind); known >= 0 && c.namesKind(s.Kind) {
			return c.Text + " " + c.note.project.Kinds[known]
		}
	}
	return c.Text
}
