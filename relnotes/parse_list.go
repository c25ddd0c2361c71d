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

// readItem reads a bullet. It is a note unless it is recognised as something else.
func (r *reader) readItem(item block.Block, tail string) {
	listsDependencies := r.section().Dependencies != ""
	if !r.exact && !listsDependencies && r.readGroup(item, tail) {
		return
	}
	markdown := r.doc.ItemText(item, item.End) + tail
	if r.exact {
		r.addEntry(markdown, item.Start)
		return
	}
	if wording.Placeholder(inline.StripComments(markdown)) {
		return
	}
	if r.readDependency(markdown, item.Start) || r.readImage(markdown, item.Start) {
		return
	}
	if listsDependencies || isFirstContribution(markdown) || isComponentLink(markdown) || r.isArchiveLink(markdown) {
		r.addNotes(r.doc.Text(item.Start, item.End, 0), item.Start)
		return
	}
	r.addEntry(markdown, item.Start)
}

// isFirstContribution recognises GitHub's welcome to a new author, which repeats a note's credit.
func isFirstContribution(markdown string) bool {
	startsWithAuthor := strings.HasPrefix(strings.TrimPrefix(markdown, "["), "@")
	return startsWithAuthor && strings.Contains(markdown, " made their first contribution")
}

// isComponentLink recognises "[Lid - v1.2.3](…)", which lists what a release ships and is no change.
func isComponentLink(markdown string) bool {
	label, _, size := inline.Link(markdown)
	_, shipped, found := strings.Cut(label, " - ")
	return size == len(markdown) && found && Version(shipped).parse().valid
}

// isArchiveLink recognises "[2023](2023.md)" under a heading that stands beside
// the releases, such as "History". It leads to older notes and is no change.
func (r *reader) isArchiveLink(markdown string) bool {
	if len(r.sections) == 0 || r.sections[0].level > r.releaseLevel {
		return false
	}
	label, _, size := inline.Link(markdown)
	isNumber := strings.Trim(label, "v0123456789.x") == ""
	return size == len(markdown) && isNumber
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
	markdown := r.resolveLinks(r.doc.ItemText(item, item.Children[0].End), item.Start)
	if credit.Split(markdown).Credited() {
		return false
	}
	h := Heading{
		Text:     strings.TrimSuffix(inline.Text(markdown), ":"),
		Markdown: markdown,
		Level:    max(r.section().level, block.LabelLevel) + 1, // below every open section
	}
	owner := r.packageOf(h.Text, item.Start)
	if owner != nil {
		current := r.current
		r.current = []*draft{owner}
		r.readItems(children, tail)
		r.current = current
		return true
	}
	if !r.areSeparateNotes(h, children) {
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

// areSeparateNotes reports whether children are notes of their own, and not the details of their parent.
func (r *reader) areSeparateNotes(parent Heading, children []block.Block) bool {
	const longestLabel = 3 // in words
	short := strings.Count(parent.Text, " ") < longestLabel
	isLabel := (short && r.namesSection(parent)) || heading.IsLabel(parent.Markdown, false)

	last := len(children) - 1
	switch {
	case last == 0:
		return isLabel || (short && r.credited(children[0]))
	case slices.ContainsFunc(children[:last], r.credited):
		return true
	case !isLabel:
		return false
	}
	// A credit on the last child alone usually ends the parent's note, unless the parent is a bold title.
	return strings.HasPrefix(parent.Markdown, "**") || !r.credited(children[last])
}

func (r *reader) namesSection(h Heading) bool {
	named := r.read.section(heading.Clean(h.Text))
	return named.Kind != "" || named.Urgent || named.Group != ""
}

// credited reports whether a bullet ends with a credit.
func (r *reader) credited(item block.Block) bool {
	return credit.Split(r.resolveLinks(r.doc.ItemText(item, item.End), item.Start)).Credited()
}

// packageOf returns the release that a bullet such as "pkg@1.2.3" names in a monorepo.
func (r *reader) packageOf(text string, line int) *draft {
	if len(r.current) == 0 || r.current[0].Project == "" || strings.Contains(text, " ") {
		return nil
	}
	read, ok := heading.ReadRelease(text)
	if ok && len(read.Versions) == 1 && read.Versions[0].Package {
		named := read.Versions[0]
		d := r.open(Release{Project: named.Name, Version: Version(named.Version)}, line)
		if d.date == nil {
			d.date, d.dateLine = r.current[0].date, r.current[0].dateLine
		}
		return d
	}
	// A bare name is one of the packages that the release's heading lists.
	for _, d := range r.current {
		if d.Project == text {
			return d
		}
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
	label, _, size := inline.Link(versions)
	if size == len(versions) {
		versions = label
	}
	from, to, changed := strings.Cut(strings.Replace(versions, "->", "→", 1), "→")
	dep := Dependency{
		Name:   strings.Trim(name, "`"),
		Change: change,
		From:   strings.Trim(from, "` "),
		To:     strings.Trim(to, "` "),
	}
	if strings.Contains(dep.From, " ") || strings.Contains(dep.To, " ") {
		return false
	}
	// A lone version is the new one, unless the dependency is gone.
	if !changed && change != DependencyRemoved {
		dep.From, dep.To = "", dep.From
	}
	d := r.draft(line)
	d.Dependencies = append(d.Dependencies, dep)
	return true
}

// readImage reads a bullet that is only the reference of a container image, such as example.org/mill:v1.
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
