// Package gnunews rewrites a GNU NEWS file, and the plain-text styles akin to it, as Markdown.
//
// Such a file has no markup for headings, so a release starts at a line with
// the words and the place of one:
//
//	Noteworthy changes in release 9.1 (2022-04-15) [stable]
//	Overview of changes in Mill 1.2
//	Major changes between 1.0 and 1.1
//	CHANGES WITH 255:
//	Version 1.2 (5 March 2024)
//	14 Mar 2024, Mill 8.3.4
//
// An outline puts a star before it. Each line is first read by itself, and then
// judged by the habits of its file: the less its own words prove, the more it
// must be set apart, or be written as the other releases are. Package plaintext
// rewrites what stands between the releases.
package gnunews

import (
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/plaintext"
)

// Detect reports whether lines have a release, and a sign that they are not meant as Markdown.
func Detect(file string, lines []string) bool {
	name := strings.ToLower(path.Base(strings.ReplaceAll(file, `\`, "/")))
	if declaresOutline(lines) {
		return true
	}
	otherMarkups := []string{".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rst", ".adoc", ".asciidoc", ".html"}
	if slices.Contains(otherMarkups, path.Ext(name)) || hasMarkdownHeading(lines) {
		return false
	}
	titles := findTitles(lines)
	if len(titles) == 0 || (titles[0].underlined && slices.ContainsFunc(lines, hasSphinxMarkup)) {
		return false
	}
	// Markdown has no way to read these, while it does read "Version 1.2" above a list.
	foreignTitle := func(t title) bool { return t.phrased || (t.announced && t.stars > 0) }
	foreignNotes := hasForeignMarkers(lines) || listsTickets(lines)
	return strings.HasPrefix(name, "news") || slices.ContainsFunc(titles, foreignTitle) || foreignNotes
}

// declaresOutline finds the line that tells Emacs how to show the file.
func declaresOutline(lines []string) bool {
	const opening = 3
	return slices.ContainsFunc(lines[:min(len(lines), opening)], func(line string) bool {
		_, mode, _ := strings.Cut(line, "-*-")
		return strings.Contains(strings.ToLower(mode), "outline")
	})
}

// hasMarkdownHeading passes over a single sign after the first line, which also starts a comment.
func hasMarkdownHeading(lines []string) bool {
	for i, line := range lines {
		if strings.HasPrefix(line, "## ") || strings.HasPrefix(line, "### ") {
			return true
		}
		words, marked := strings.CutPrefix(line, "# ")
		if !marked {
			continue
		}
		t, isTitle := readTitle(words)
		if i == 0 || (isTitle && !t.wordy) {
			return true
		}
	}
	return false
}

// hasSphinxMarkup recognises a directive, a role or a link of reStructuredText, whose titles look like ours.
func hasSphinxMarkup(line string) bool {
	isDirective := strings.HasPrefix(line, ".. ") && strings.Contains(line, ":")
	before, _, hasRole := strings.Cut(line, ":`")
	return isDirective || (hasRole && strings.Contains(before, " :")) || strings.Contains(line, ">`_")
}

func hasForeignMarkers(lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool {
		marker, _ := plaintext.CutMarker(strings.TrimLeft(line, " \t"))
		return marker == "*)" || marker == "o" || marker == "."
	})
}

// listsTickets reports whether notes start with issue numbers by habit. Markdown would join them in one paragraph.
func listsTickets(lines []string) bool {
	const habit = 3
	count := 0
	for _, line := range lines {
		if plaintext.StartsWithTicket(strings.TrimLeft(line, " \t")) {
			count++
		}
	}
	return count >= habit
}

// Convert rewrites the releases.
func Convert(lines []string) markup.Document {
	doc := markup.Document{Lines: lines}
	// Detect may have seen only the opening of a file that goes on in Markdown.
	if !declaresOutline(lines) && hasMarkdownHeading(lines) {
		return doc
	}
	titles := findTitles(lines)
	if len(titles) == 0 {
		plaintext.RewriteIntroduction(lines)
		return doc
	}
	doc.Releases = map[string]markup.Release{}
	markLetterPatches(titles)
	reportStrays(&doc, titles)
	dropClosing(lines[titles[len(titles)-1].line:])
	plaintext.RewriteIntroduction(lines[:titles[0].line])
	for i, t := range titles {
		end := len(lines)
		if i+1 < len(titles) {
			end = titles[i+1].line
		}
		plaintext.Rewrite(lines[t.line+1 : end])
		// "Lisp changes in Mill 2.1" after "Changes in Mill 2.1" heads a part of one release.
		if i > 0 && t.Version == titles[i-1].Version && t.lead != titles[i-1].lead {
			lines[t.line] = "### " + plaintext.Escape(t.lead+" "+t.heading())
			continue
		}
		lines[t.line] = "## " + t.heading()
		doc.Releases[t.heading()] = t.Release
	}
	return doc
}

// reportStrays names the lines that start as the file's releases do, but whose version could not be read.
func reportStrays(doc *markup.Document, titles []title) {
	const mostLeads = 20 // keeps the work linear
	const mostWords = 9  // a longer line is the first of a paragraph
	var leads []string
	taken := map[int]bool{}
	for _, t := range titles {
		taken[t.line] = true
		lead := strings.TrimLeft(strings.Repeat("*", t.stars)+" "+t.lead+" ", " ")
		if t.announced && len(leads) < mostLeads && !slices.Contains(leads, lead) {
			leads = append(leads, lead)
		}
	}
	for i, line := range doc.Lines {
		if taken[i] || !startsBlock(doc.Lines, i) || !strings.ContainsAny(line, "0123456789") {
			continue
		}
		lower := strings.ToLower(line)
		startsAlike := slices.ContainsFunc(leads, func(lead string) bool { return strings.HasPrefix(lower, lead) })
		if startsAlike && strings.Count(line, " ") < mostWords {
			doc.Report(i, "this line starts as the file's releases do, but was not read as one")
		}
	}
}

// dropClosing empties the licence and the editor's settings that follow the oldest release.
func dropClosing(lines []string) {
	for i, line := range lines {
		text := strings.ToLower(strings.TrimLeft(line, " \t#;*"))
		for _, opening := range []string{"copyright (c)", "copyright ©", "copyright 19", "copyright 20",
			"copying information", "local variables:", "this file is part of"} {
			if strings.HasPrefix(text, opening) && startsBlock(lines, i) {
				clear(lines[i:])
				return
			}
		}
	}
}
