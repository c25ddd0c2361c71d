// Package repeats parts the body of a forge's release, which may be the whole
// changelog so far, into the release's own notes and those of other versions.
//
// A heading starts another version's part if it names that version and no more,
// apart from the project's name, a date or a title. The version must be older,
// or one that the forge lists. These stay in the release's own part:
//
//   - a heading that only mentions a version: "Upgrading from 1.1", "1.1 → 1.2";
//   - another project's version: "oak 1.1", or "1.1" below "Dependencies";
//   - a final release's own pre-releases, whose changes it ships.
//
// A part ends at the next version's heading, or at a heading of its own level
// or above, unless its sections stand at that level too.
package repeats

import (
	"context"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/decode"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

// Owner is the release that a body belongs to.
type Owner struct {
	// Name is the project's or the package's, as a heading may give it.
	Name, Version string
	// Listed reports whether the forge has a release of that version.
	Listed func(version string) bool
	// MaxDepth limits how deep lists and quotes may nest.
	MaxDepth int
}

// Part is the notes under another version's heading.
type Part struct {
	Version string
	// Date is YYYY-MM-DD, if the heading has one.
	Date string
	// Text is Markdown, without the heading.
	Text string
}

// Split returns the owner's own notes and the other parts. A body that cannot
// be parsed is all the owner's, and whoever reads it meets the error again.
func Split(ctx context.Context, body string, owner Owner) (own string, others []Part) {
	text, err := decode.Text([]byte(body))
	if err != nil {
		return body, nil
	}
	options := block.Options{MaxDepth: owner.MaxDepth, IsRelease: heading.Clear, IsLabel: heading.IsLabel}
	doc, err := block.Parse(ctx, text, options)
	if err != nil {
		return body, nil
	}
	defer doc.Release()
	s := splitter{owner: owner, lines: strings.Split(string(text), "\n")}
	titles := inline.NewLinks(doc.Links, len(text))
	for _, b := range doc.Blocks {
		if b.Kind == block.Heading {
			s.readHeading(b, heading.Clean(inline.Text(titles.Resolve(b.Title))))
		} else {
			s.readContent(b)
		}
	}
	if len(s.others) == 0 {
		return body, nil
	}
	s.cut(len(s.lines))
	links := findDefinitions(s.lines)
	for i := range s.others {
		s.others[i].Text = links.addTo(s.others[i].Text)
	}
	return links.addTo(strings.Join(s.own, "\n")), s.others
}

// splitter walks the blocks of a body.
type splitter struct {
	owner Owner
	lines []string
	// next is the first line that no part has yet.
	next   int
	own    []string
	others []Part
	// open is the last of the others while it lasts, and else nil.
	open *openPart
	// topic is the level of an open heading below which versions are only mentioned, or 0.
	topic int
}

type openPart struct {
	// A heading of endLevel or above ends the part.
	endLevel int
	hasNotes bool
}

// cut gives the lines before end to the open part, or to the owner, and closes the part.
func (s *splitter) cut(end int) {
	end = min(max(end, s.next), len(s.lines))
	if s.open == nil {
		s.own = append(s.own, s.lines[s.next:end]...)
	} else {
		s.others[len(s.others)-1].Text = strings.Join(s.lines[s.next:end], "\n")
	}
	s.next = end
	s.open = nil
}

func (s *splitter) readHeading(b block.Block, text string) {
	if b.Level <= s.topic {
		s.topic = 0
	}
	c, says := s.owner.judge(text)
	switch {
	case s.topic > 0:
	case says == saysOther:
		s.cut(b.Start)
		s.next = min(max(b.End, s.next), len(s.lines))
		s.open = &openPart{endLevel: b.Level}
		part := Part{Version: c.Versions[0].Version}
		if c.Dated {
			part.Date = c.Date.Resolve(dates.Settle([]dates.Match{c.Date}))
		}
		s.others = append(s.others, part)
	case s.open == nil:
		if says == saysTopic {
			s.topic = b.Level
		}
	case says == saysOwn && b.Level <= s.open.endLevel+1:
		s.cut(b.Start)
	case !s.open.hasNotes:
		// The first section shows the level of them all: "### 1.0.1" may be followed by "### Fixed".
		s.open.endLevel = min(s.open.endLevel, b.Level-1)
		s.open.hasNotes = true
	case b.Level <= s.open.endLevel && b.Level < block.LabelLevel:
		s.cut(b.Start)
		s.readHeading(b, text)
	}
}

func (s *splitter) readContent(b block.Block) {
	if s.open == nil || b.Start >= len(s.lines) {
		return
	}
	line := strings.TrimSpace(s.lines[b.Start])
	// GitHub ends a body with a link that compares the owner with the release before it.
	if strings.HasPrefix(line, "**Full Changelog**") && strings.HasSuffix(line, s.owner.Version) {
		s.cut(b.Start)
		return
	}
	_, isDate := heading.DateOnly(heading.Clean(inline.Text(line)))
	s.open.hasNotes = s.open.hasNotes || !isDate
}
