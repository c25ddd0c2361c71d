package rst

// This file reads the two Sphinx extensions that make a changelog of their own markup:
// "changelog", with its directives, and "releases", with its roles.

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// changelog rewrites the directive that holds one release. It has no date until it is out.
func (c *converter) changelog(d directive) {
	version := d.options["version"]
	if version == "" {
		c.doc.Report(d.line, "this changelog directive names no version; its notes may come from elsewhere")
		c.blocks(d.body, d.end, "")
		return
	}
	released := d.options["released"]
	if released == "" {
		released = "unreleased"
	}
	c.heading(d.line, c.level+1, version+" ("+released+")")
	if folder := d.options["include_notes_from"]; folder != "" {
		c.doc.Report(d.line, "the notes of "+version+" are in the folder "+folder+", which was not read")
	}
	c.blocks(d.body, d.end, "")
}

// change rewrites the directive that holds one note. One of its tags is the kind, and the others name components.
func (c *converter) change(d directive, margin string) {
	var kind string
	var scopes, refs []string
	for _, tag := range splitList(d.options["tags"]) {
		label := tag
		if tag == "usecase" {
			label = "feature"
		}
		named, _ := wording.BracketTag("[" + label + "] text")
		if kind == "" && named != "" {
			kind = label
		} else {
			scopes = append(scopes, tag)
		}
	}
	for _, number := range splitList(d.options["tickets"]) {
		refs = append(refs, "issue #"+number)
	}
	for _, number := range splitList(d.options["pullreq"]) {
		refs = append(refs, "PR #"+strings.TrimPrefix(number, "github:"))
	}
	lead := tagged(kind)
	if len(scopes) > 0 {
		lead += strings.Join(scopes, ", ") + ": "
	}
	c.note(d.body, d.end, margin, lead, refs)
}

func tagged(kind string) string {
	if kind == "" {
		return ""
	}
	return "[" + kind + "] "
}

// note rewrites blocks as an item with lead before its text, and refs after its first paragraph.
func (c *converter) note(start, end int, margin, lead string, refs []string) {
	first := c.itemBody(start, end, margin, "- ")
	if first == end {
		return
	}
	lines := c.doc.Lines
	last := first
	for last+1 < end && lines[last+1] != "" && c.continuesParagraph(last+1, end) {
		last++
	}
	if len(refs) > 0 {
		lines[last] += " (" + strings.Join(refs, ", ") + ")"
	}
	textStart := len(margin) + len("- ")
	lines[first] = lines[first][:textStart] + lead + lines[first][textStart:]
}

func isReleaseItem(line string) bool {
	return strings.HasPrefix(line, "- :release:`") || strings.HasPrefix(line, "* :release:`")
}

// releasesItem rewrites ":release:`1.2.0 <2024-03-05>`" as a heading, and ":bug:`12` text" as a note under it.
func (c *converter) releasesItem(i, end int) {
	role, content, size := cutRole(unindented(c.text[i]))
	rest := unindented(c.text[i])[size:]
	if role == "release" {
		version, date := cutTarget(content)
		c.release = version
		if date != "" {
			version += " (" + date + ")"
		}
		c.heading(i, c.level+1, version)
		c.keepOnly(i, "")
		c.blocks(i+1, end, "")
		// Words after the role list the issues that the release takes.
		c.doc.Lines[i] += c.inline(rest)
		return
	}
	if c.release == "" && c.isSpare(i-1) {
		c.release = "Unreleased"
		c.heading(i-1, c.level+1, c.release)
	}
	if role != "bug" && role != "feature" && role != "support" {
		c.itemBody(i, end, "", "- ")
		return
	}
	words := splitList(content)
	c.checkRelease(i, role, words)
	var refs []string
	// A note without an issue has "-" or 0.
	if len(words) > 0 && isNumber(words[0]) && words[0] != "0" {
		refs = []string{"issue #" + words[0]}
	}
	if role == "support" {
		role = ""
	}
	c.keepOnly(i, strings.TrimPrefix(rest, ":"))
	c.note(i, end, "", tagged(role), refs)
}

// checkRelease reports a note that stands under a patch release and is not in it.
// The list is in order of time, and the extension holds a feature back for the next minor release.
func (c *converter) checkRelease(line int, role string, words []string) {
	waits := slices.Contains(words, "major") || (role != "bug" && !slices.Contains(words, "backported"))
	isPatch := strings.Count(c.release, ".") > 1 && !strings.HasSuffix(c.release, ".0")
	if waits && isPatch {
		c.doc.Report(line, "this note was read under "+c.release+", but belongs to the next feature release")
	}
}
