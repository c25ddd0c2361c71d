// Package wordpress rewrites the readme.txt or changelog.txt of a WordPress plugin or theme as Markdown.
//
// Such a file is Markdown with other headings:
//
//	=== Name ===
//	== Changelog ==
//	= 1.2.0 =
//
// Only the Changelog section gives releases. The Upgrade Notice section adds
// its text to the versions that it names, and every other section becomes
// empty, since the questions of a FAQ mention versions too. A file without
// sections is a changelog as a whole.
package wordpress

import (
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/plaintext"
)

// The levels of heading, as counts of equals signs.
const (
	releaseLevel = 1
	sectionLevel = 2
	nameLevel    = 3
)

// part is a kind of section.
type part int

const (
	changelog part = iota
	notice
	other
)

// Detect reports whether lines have a plugin's name or a Changelog section, or releases between equals signs.
func Detect(file string, lines []string) bool {
	if ext := strings.ToLower(path.Ext(file)); ext == ".adoc" || ext == ".asciidoc" {
		return false
	}
	for i, line := range lines {
		if strings.HasPrefix(line, "## ") || strings.HasPrefix(line, "```") {
			return false
		}
		level, title := readHeading(line)
		switch {
		case level == nameLevel && i == 0 && slices.ContainsFunc(lines, isHeaderField):
			return true
		case level == sectionLevel && partNamed(title) == changelog:
			return true
		case level == releaseLevel && heading.Clear(title):
			return true
		}
	}
	return false
}

func isHeaderField(line string) bool {
	name, _, _ := strings.Cut(strings.ToLower(line), ":")
	return name == "stable tag" || name == "contributors" || name == "tested up to"
}

// readHeading returns the number of signs around a heading, which is 0 for any other line, and its text.
func readHeading(line string) (level int, title string) {
	line = strings.TrimLeft(line, " \t")
	rest := strings.TrimLeft(line, "=")
	title = strings.TrimSpace(strings.TrimRight(rest, "="))
	if title == "" || rest == line || !strings.HasSuffix(rest, "=") {
		return 0, ""
	}
	return len(line) - len(rest), title
}

func partNamed(title string) part {
	name := strings.ToLower(strings.ReplaceAll(title, " ", ""))
	for _, word := range []string{"changelog", "releasenotes", "versionhistory", "releasehistory"} {
		if strings.Contains(name, word) {
			return changelog
		}
	}
	if strings.HasPrefix(name, "upgradenotice") {
		return notice
	}
	return other
}

// converter is the state of one Convert call.
type converter struct {
	markup.Document
	part part
	// noticed holds the versions that have an upgrade notice.
	noticed map[string]bool
	// body is where the notes of the open release start, or 0.
	body int
}

// Convert rewrites the releases and their notices, and empties the rest.
func Convert(lines []string) markup.Document {
	c := converter{noticed: map[string]bool{}}
	c.Document = markup.Document{Lines: lines, Releases: map[string]markup.Release{}}
	if slices.ContainsFunc(lines, startsChangelog) {
		c.part = other
	}
	for i := range lines {
		lines[i] = c.convert(i)
	}
	c.closeRelease(len(lines))
	for title, release := range c.Releases {
		release.Continues = c.noticed[lineOf(release.Version)]
		c.Releases[title] = release
	}
	if len(c.Releases) == 0 {
		c.Releases = nil // the reader may still find releases that are only dates
	}
	return c.Document
}

func startsChangelog(line string) bool {
	level, title := anyHeading(line)
	return level == sectionLevel && partNamed(title) == changelog
}

// anyHeading also reads Markdown's headings, which a readme may have instead, and a version that stands alone.
func anyHeading(line string) (level int, title string) {
	if title, ok := strings.CutPrefix(line, "## "); ok {
		return sectionLevel, strings.Trim(title, "# ")
	}
	if strings.HasPrefix(line, "###") {
		return releaseLevel, strings.Trim(line, "# ")
	}
	marker, _ := plaintext.CutMarker(line)
	bare := strings.ReplaceAll(line, "**", "")
	if marker == "" && !strings.HasPrefix(line, " ") && !strings.HasPrefix(line, "=") && heading.Bare(bare) {
		return releaseLevel, bare
	}
	return readHeading(line)
}

// lineOf makes 1.2 and 1.2.0 the same.
func lineOf(version string) string { return strings.TrimSuffix(version, ".0") }

// convert returns line i as Markdown.
func (c *converter) convert(i int) string {
	level, title := anyHeading(c.Lines[i])
	release, isRelease := readRelease(title)
	switch {
	case level == nameLevel && c.Project == "" && len(c.Releases) == 0 && !isRelease:
		if partNamed(title) == other {
			c.Project = title
		}
		return ""
	case level == sectionLevel && !isRelease:
		c.closeRelease(i)
		c.part = partNamed(title)
		return ""
	case c.part == other:
		return ""
	case isRelease:
		c.closeRelease(i)
		return c.openRelease(i, title, release)
	case c.part == notice && c.body == 0:
		return "" // it would be credited to the release above
	case level > 0:
		return "### " + title
	}
	return c.Lines[i]
}

func readRelease(title string) (markup.Release, bool) {
	read, ok := heading.ReadRelease(heading.Clean(title))
	if !ok || len(read.Versions) == 0 {
		return markup.Release{Unreleased: true}, ok
	}
	// "Works with Mill 6.4" only mentions a version.
	mentions := strings.Contains(read.Versions[0].Name, " ") && !read.Dated
	return markup.Release{Version: read.Versions[0].Version, Unreleased: read.Unreleased, Yanked: read.Yanked}, !mentions
}

func (c *converter) openRelease(i int, title string, release markup.Release) string {
	title = strings.Trim(title, "# ")
	c.Releases[title] = release
	c.body = i + 1
	if c.part == notice {
		c.noticed[lineOf(release.Version)] = true
	}
	return "## " + title
}

// closeRelease makes a change of each line in a release that has no bullets.
func (c *converter) closeRelease(end int) {
	start := c.body
	c.body = 0
	if start == 0 || c.part != changelog || slices.ContainsFunc(c.Lines[start:end], isItem) {
		return
	}
	for i, line := range c.Lines[start:end] {
		_, isDate := heading.DateOnly(heading.Clean(line))
		switch {
		case strings.HasPrefix(line, "#"):
			return // a note such as "Earlier versions" follows
		case line == "", isDate, heading.IsLabel(line, true), strings.HasPrefix(line, "["):
		case 'a' <= line[0] && line[0] <= 'z' && i > 0 && c.Lines[start+i-1] != "":
			// It goes on with the sentence above.
		default:
			c.Lines[start+i] = "- " + strings.TrimLeft(line, " \t")
		}
	}
}

func isItem(line string) bool {
	marker, _ := plaintext.CutMarker(strings.TrimLeft(line, " \t"))
	return marker != "" || strings.HasPrefix(line, "1. ")
}
