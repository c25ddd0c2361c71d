package xlsx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// rowKeys returns what tells a row from others, given its texts by header. Rows match if they share a key.
type rowKeys func(text func(header string) string) []string

// keyOf makes a key of the cells under some headers. A row in which they are all empty has none.
func keyOf(headers ...string) rowKeys {
	return func(text func(string) string) []string {
		var texts []string
		for _, header := range headers {
			texts = append(texts, report.OneLine(text(header)))
		}
		key := strings.Join(texts, "\n")
		if strings.TrimSpace(key) == "" {
			return nil
		}
		return []string{key}
	}
}

// viewKeys knows a row of a view by all its cells, and then by its ID.
// In a stack, where a project's ids move with its name, last comes what the row is about.
func (s *sheet) viewKeys(p projects) []rowKeys {
	var headers []string
	for _, c := range s.columns {
		if !c.spare && !c.tellsOfUses() {
			headers = append(headers, c.header)
		}
	}
	keys := []rowKeys{keyOf(headers...), keyOf(report.IDHeader)}
	if s.name == agendaSheet {
		keys = append(keys, func(text func(string) string) []string { return []string{agendaKey(text)} })
	}
	if p.apart {
		keys = append(keys, keyOf(gistHeaders...))
	}
	if p.apart && s.columnOf("Dependency") >= 0 {
		keys = append(keys, keyOf("Dependency", "From", "To")) // its Release is the range, which a new target changes
	}
	return keys
}

// adopt gives a register or a view the columns and the worked rows that the team has on it. The surest keys come first.
func (s *sheet) adopt(carry *Annotations, p projects, keys []rowKeys) {
	s.match(carry.sheet(s.name).rows, p, keys)
	fresh, row := slices.Clone(s.columns), s.row
	old := carry.layout(s.name)
	f := formOf(fresh, old)
	// A row that is kept for the team's sake must not pass for a part of the report.
	if s.columnOf(unlistedHeader) < 0 && (len(s.unlisted) > 0 || slices.Contains(old.order, unlistedHeader)) {
		f.columns = append(f.columns, column{header: unlistedHeader, width: 10})
	}
	s.columns = f.arrange(old)
	sources := make([]int, len(s.columns))
	for i, c := range s.columns {
		sources[i] = slices.IndexFunc(fresh, func(own column) bool { return !c.team && own.header == plainHeader(c.header) })
		if c.header == unlistedHeader {
			s.columns[i].hidden = len(s.unlisted) == 0
		}
	}
	var generated []cell
	s.row = func(i int, cells []cell) []cell {
		generated = row(i, generated[:0])
		for _, source := range sources {
			if source < 0 {
				cells = append(cells, cell{})
			} else {
				cells = append(cells, generated[source])
			}
		}
		return cells
	}
}

// match gives each old row to the first free row that shares a key with it. The others are unlisted.
func (s *sheet) match(rows []*oldRow, p projects, keys []rowKeys) {
	if s.columnOf(report.ProjectHeader) < 0 {
		p = projects{} // its rows belong to none
	}
	s.worked = map[int]*oldRow{}
	s.unlisted = slices.Clone(rows)
	for _, keysOf := range keys {
		if len(s.unlisted) == 0 {
			return
		}
		free := s.rowsByKey(p, keysOf)
		s.unlisted = slices.DeleteFunc(s.unlisted, func(old *oldRow) bool {
			project := p.of(old.sheet, old.oldLine)
			for _, own := range keysOf(old.textsIn(project)) {
				key := scopedKey{project, own}
				for len(free[key]) > 0 && !old.hasOwnWords() {
					i := free[key][0]
					free[key] = free[key][1:]
					if s.worked[i] == nil {
						s.worked[i] = old
						return true
					}
				}
			}
			return false
		})
	}
	s.unlisted = slices.DeleteFunc(s.unlisted, func(old *oldRow) bool { return old.plain })
}

// scopedKey is a key within a project, or within all if that is "".
type scopedKey struct{ project, key string }

func (s *sheet) rowsByKey(p projects, keysOf rowKeys) map[scopedKey][]int {
	rows := map[scopedKey][]int{}
	var cells []cell
	for i := range s.rows {
		cells = s.row(i, cells[:0])
		text := s.textsOf(cells)
		for _, own := range keysOf(text) {
			for _, project := range slices.Compact([]string{"", p.scope(text(report.ProjectHeader))}) {
				key := scopedKey{project, own}
				rows[key] = append(rows[key], i)
			}
		}
	}
	return rows
}

// textsIn looks up the row's texts by header, as if it named a project, unless that is "".
func (r *oldRow) textsIn(project string) func(header string) string {
	return func(header string) string {
		if header == report.ProjectHeader {
			return cmp.Or(project, r.project)
		}
		return r.text(header)
	}
}

// hasOwnWords reports whether a person, who added the row, filled in more than
// its id under the generated headers. A generated row would write over that.
func (r *oldRow) hasOwnWords() bool {
	for header, c := range r.byHeader {
		if c.typed && header != report.IDHeader {
			return true
		}
	}
	return false
}
