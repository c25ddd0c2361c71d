package mdx

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup"
)

// update is an Update block that names no version.
type update struct {
	start, end int
	title      string
}

// updateTitle joins what a tag says of its release. The version comes first, whichever attribute holds it.
func updateTitle(t tag) (title string, versioned bool) {
	var parts []string
	for _, name := range []string{"version", "label", "title", "description", "date"} {
		value := t.attribute(name)
		_, isDate := heading.DateOnly(value)
		read, _ := heading.ReadRelease(heading.Clean(value))
		isRelease := read.Unreleased || (len(read.Versions) > 0 && !strings.Contains(read.Versions[0].Name, " "))
		switch {
		case isRelease && !isDate && !versioned:
			versioned = true
			parts = slices.Insert(parts, 0, value)
		case value != "":
			parts = append(parts, value)
		}
	}
	return strings.Trim(strings.Join(parts, " - "), "# "), versioned
}

// settleUpdates deals with the blocks that name no version. One with a release's heading inside gives
// that its date. In a file without versions, the dates stand in for them. Any other is reported.
func (c *converter) settleUpdates() {
	hasVersions := c.hasVersions || slices.ContainsFunc(c.Lines, isReleaseHeading)
	for _, u := range c.unversioned {
		match, dated := dates.Find(u.title)
		date := ""
		if dated {
			date = match.Resolve(match.Shows())
		}
		inside := c.Lines[u.start+1 : max(u.end, u.start+1)]
		at := slices.IndexFunc(inside, isReleaseHeading)
		switch {
		case at >= 0:
			inside[at] = strings.TrimSuffix(inside[at]+" - "+date, " - ")
			c.Lines[u.start] = ""
		case date != "" && !hasVersions:
			if c.Releases == nil {
				c.Releases = map[string]markup.Release{}
			}
			c.Releases[u.title] = markup.Release{Version: date, Date: date, Continues: true}
		default:
			c.Report(u.start, "this Update block names no version, so its notes are not a release of their own")
		}
	}
}

func isReleaseHeading(line string) bool {
	title := strings.TrimLeft(line, "#")
	if title == line {
		return false
	}
	read, _ := heading.ReadRelease(heading.Clean(title))
	return len(read.Versions) > 0 && !read.Loose
}
