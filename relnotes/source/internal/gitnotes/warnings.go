package gitnotes

import (
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// isFolder reports whether a set is a folder of notes, and not one file.
func (s *set) isFolder() bool { return s.files[0].Path != s.name }

// addWarnings adds to the releases that are described already what a second account warns of. Some
// projects list their pull requests in a changelog, and tell of breaks and vulnerabilities only in the manual.
func (p *project) addWarnings(c *relnotes.Changelog, s *set) {
	for _, r := range c.Releases {
		d, isKnown := p.described[keyOf(r.Version)]
		if !isKnown || d.quality != full || r.Project != p.name {
			continue
		}
		fresh := slices.DeleteFunc(p.withSources(r, s).Entries, func(e relnotes.Entry) bool {
			isTold := slices.ContainsFunc(d.Entries, func(told relnotes.Entry) bool { return told.Text == e.Text })
			return isTold || !warns(&e)
		})
		d.Entries = slices.Concat(d.Entries, fresh)
		p.described[keyOf(r.Version)] = d
	}
}

func warns(e *relnotes.Entry) bool {
	retires := e.Kind == relnotes.KindRemoval || e.Kind == relnotes.KindDeprecation
	return retires || e.Impact != "" || e.ActionRequired || e.Security()
}
