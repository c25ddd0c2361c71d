package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/credit"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// readItems reads a list. tail is text that follows it and belongs to its last note.
func (r *reader) readItems(items []block.Block, tail string) {
	for i, item := range items {
		if i == len(items)-1 {
			r.readItem(item, tail)
		} else {
			r.readItem(item, "")
		}
	}
}

func (r *reader) readItem(item block.Block, tail string) {
	if !r.exact && r.section().Dependencies == "" && r.readGroup(item, tail) {
		return
	}
	markdown := r.doc.ItemText(item, item.End) + tail
	switch {
	case r.exact:
		r.addEntry(markdown, item.Start)
	case wording.Placeholder(inline.StripComments(markdown)):
	case r.readDependency(markdown, item.Start), r.readImage(markdown, item.Start):
	case r.section().Dependencies != "", isFirstContribution(markdown), isComponentLink(markdown):
		r.addNotes(r.doc.Text(item.Start, item.End, 0), item.Start)
	default:
		r.addEntry(markdown, item.Start)
	}
}

func isFirstContribution(markdown string) bool {
	return strings.HasPrefix(strings.TrimPrefix(markdown, "["), "@") && strings.Contains(markdown, " made their first contribution")
}

// isComponentLink recognises "[Lid - v1.2.3](…)", which lists what a release ships and is no change.
func isComponentLink(markdown string) bool {
	label, _, size := inline.Link(markdown)
	_, shipped, found := strings.Cut(label, " - ")
	return size == len(markdown) && found && Version(shipped).parse().valid
}

// readGroup reads a bullet that only groups the bullets under it as a section of its own.
func (r *reader) readGroup(item block.Block, tail string) bool {
	if len(item.Children) < 2 || item.Children[0].Kind != block.Paragraph {
		return false
	}
	var children []block.Block
	for _, b := range item.Children[1:] {
		if b.Kind != block.List {
			return false
		}
		children = append(children, b.Children...)
	}
	markdown := inline.ResolveLinks(r.doc.ItemText(item, item.Children[0].End), r.doc.Links)
	if credit.Split(markdown).Credited() {
		return false
	}
	h := Heading{strings.TrimSuffix(inline.Text(markdown), ":"), markdown, max(r.section().level, block.LabelLevel) + 1}
	if owner := r.packageOf(h.Text, item.Start); owner != nil {
		current := r.current
		r.current = []*draft{owner}
		r.readItems(children, tail)
		r.current = current
		return true
	}
	if !r.groups(h, children) {
		return false
	}
	const longestTitle = 12
	if strings.Count(h.Text, " ") > longestTitle && !strings.HasSuffix(markdown, ":") {
		r.addEntry(markdown, item.Start) // it says something itself
		r.readItems(children, tail)
		return true
	}
	r.pushSection(h, item.Start)
	r.readItems(children, tail)
	r.closeSections(h.Level)
	return true
}

// groups reports whether children are notes of their own. A credit on the last
// child alone usually ends the parent's note.
func (r *reader) groups(parent Heading, children []block.Block) bool {
	label := strings.Count(parent.Text, " ") < 3
	if s := heading.ReadSection(heading.Clean(parent.Text)); label && (s.Kind != "" || s.Urgent || s.Group != "") || heading.IsLabel(parent.Markdown, false) {
		if r.credited(children[len(children)-1]) && len(children) > 1 {
			return slices.ContainsFunc(children[:len(children)-1], r.credited) || strings.HasPrefix(parent.Markdown, "**")
		}
		return true
	}
	last := len(children) - 1
	return slices.ContainsFunc(children[:last], r.credited) || label && last == 0 && r.credited(children[0])
}

func (r *reader) credited(item block.Block) bool {
	return credit.Split(inline.ResolveLinks(r.doc.ItemText(item, item.End), r.doc.Links)).Credited()
}

// packageOf returns the release that a bullet such as "pkg@1.2.3" names in a monorepo.
func (r *reader) packageOf(text string, line int) *draft {
	if len(r.current) == 0 || r.current[0].Project == "" || strings.Contains(text, " ") {
		return nil
	}
	if c, ok := heading.ReadRelease(text); ok && len(c.Versions) == 1 && c.Versions[0].Package {
		d := r.open(Release{Project: c.Versions[0].Name, Version: Version(c.Versions[0].Version)}, line)
		if d.date == nil {
			d.date, d.dateLine = r.current[0].date, r.current[0].dateLine
		}
		return d
	}
	if at := slices.IndexFunc(r.current, func(d *draft) bool { return d.Project == text }); at >= 0 {
		return r.current[at]
	}
	return nil
}

// readDependency reads "name: v1 → v2" in a list of dependencies.
func (r *reader) readDependency(markdown string, line int) bool {
	change := r.section().Dependencies
	name, versions, ok := strings.Cut(markdown, ": ")
	if change == "" || !ok || strings.ContainsAny(name, " \n") || strings.Contains(versions, "\n") {
		return false
	}
	if label, _, size := inline.Link(versions); size == len(versions) {
		versions = label
	}
	from, to, changed := strings.Cut(strings.Replace(versions, "->", "→", 1), "→")
	dep := Dependency{strings.Trim(name, "`"), change, strings.Trim(from, "` "), strings.Trim(to, "` ")}
	if strings.Contains(dep.From, " ") || strings.Contains(dep.To, " ") {
		return false
	}
	if !changed && change != DependencyRemoved {
		dep.From, dep.To = "", dep.From
	}
	d := r.draft(line)
	d.Dependencies = append(d.Dependencies, dep)
	return true
}

// readImage reads a bullet that is only the reference of a container image.
func (r *reader) readImage(markdown string, line int) bool {
	if strings.Contains(markdown, " ") || strings.ContainsAny(markdown, "\n(") {
		return false
	}
	name := strings.Trim(markdown, "`")
	host, image, _ := strings.Cut(name, "/")
	if !strings.Contains(host, ".") || !strings.Contains(image, ":") || strings.Contains(name, "://") {
		return false
	}
	d := r.draft(line)
	d.Images = append(d.Images, Image{Name: name})
	return true
}
