package relnotes

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

// Tables are split here and not by goldmark's extension, which would parse the
// inline markup of every checksum: a third of all bytes in some changelogs.

// splitTable cuts a paragraph where a table starts in it; either part may be empty.
func (r *reader) splitTable(b block.Block) (prose, table block.Block) {
	prose, table = b, b
	for table.Start = b.Start; table.Start+1 < b.End; table.Start++ {
		if rule := r.doc.Lines[table.Start+1]; strings.Trim(rule, "|-: ") == "" && strings.Contains(rule, "|") && strings.Contains(rule, "-") {
			prose.End = table.Start
			return prose, table
		}
	}
	return b, block.Block{}
}

func (r *reader) hasTable(b block.Block) bool {
	_, table := r.splitTable(b)
	return table.End > 0
}

func cells(row string, into []string) []string {
	row = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(row), "|"), "|")
	into = into[:0]
	for cell := range strings.SplitSeq(row, "|") {
		if last := len(into) - 1; last >= 0 && strings.HasSuffix(into[last], `\`) {
			into[last] = strings.TrimSuffix(into[last], `\`) + "|" + strings.TrimSpace(cell)
		} else {
			into = append(into, strings.TrimSpace(cell))
		}
	}
	return into
}

// introducesImages recognises the stock paragraph above a table of images.
func (r *reader) introducesImages(b block.Block) bool {
	return b.End-b.Start < 4 && strings.Contains(r.doc.Lines[b.Start], "images are available as manifest lists")
}

// readTable reads a table of downloads, images, dependencies or changes, and keeps any other as notes.
func (r *reader) readTable(b block.Block) {
	header := cells(strings.ToLower(r.doc.Lines[b.Start]), nil)
	read := r.rowReader(header, r.draft(b.Start), b.End-b.Start-2)
	if read == nil {
		r.addNotes(r.doc.Text(b.Start, b.End, 0), b.Start)
		return
	}
	var row []string
	for line := b.Start + 2; line < b.End; line++ {
		if row = cells(r.doc.Lines[line], row); len(row) == len(header) {
			read(row, line)
		} else {
			r.addNotes(r.doc.Lines[line], line)
		}
	}
}

func (r *reader) rowReader(header []string, d *draft, rows int) func(row []string, line int) {
	described := slices.IndexFunc(header, func(name string) bool { return name == "description" || name == "change" })
	switch {
	case len(header) > 1 && described < 0 && !slices.ContainsFunc(header[1:], func(name string) bool { return !isChecksumColumn(name) }):
		// Of several checksums the first is kept; the others are weaker ones of the same file.
		algorithm := strings.TrimSpace(strings.TrimSuffix(strings.TrimSuffix(header[1], "hash"), "checksum"))
		d.Downloads = slices.Grow(d.Downloads, rows)
		return func(row []string, _ int) {
			name, url := labelAndTarget(row[0])
			d.Downloads = append(d.Downloads, Download{name, url, algorithm, strings.Trim(row[1], "`")})
		}
	case len(header) == 2 && strings.HasPrefix(header[1], "architecture"):
		return func(row []string, _ int) {
			var image Image
			image.Name, _ = labelAndTarget(row[0])
			for cell := range strings.SplitSeq(row[1], ",") {
				if name, _ := labelAndTarget(strings.TrimSpace(cell)); name != "" {
					image.Architectures = append(image.Architectures, name)
				}
			}
			d.Images = append(d.Images, image)
		}
	case slices.Equal(header, []string{"dependency", "change", "from", "to"}):
		return func(row []string, line int) {
			if change := DependencyChange(row[1]); change.known() {
				d.Dependencies = append(d.Dependencies, Dependency{inline.Text(row[0]), change, inline.Text(row[2]), inline.Text(row[3])})
			} else {
				r.addNotes(r.doc.Lines[line], line)
			}
		}
	case described >= 0 && slices.ContainsFunc(header, isCreditColumn) && !r.section().Prose:
		return func(row []string, line int) { r.addEntry(noteOfRow(header, row, described), line) }
	}
	return nil
}

func isChecksumColumn(name string) bool {
	return strings.HasSuffix(name, "hash") || strings.HasSuffix(name, "sum") || strings.HasPrefix(name, "sha")
}

func isCreditColumn(name string) bool {
	return slices.Contains([]string{"commit", "pr", "pull request", "issue", "author"}, name)
}

// noteOfRow writes a row of changes as the bullet that it stands for.
func noteOfRow(header, row []string, described int) string {
	note := row[described]
	for i, name := range header {
		switch {
		case i == described || row[i] == "":
		case name == "type":
			note = row[i] + ": " + note
		default:
			note += " (" + row[i] + ")"
		}
	}
	return note
}

func labelAndTarget(cell string) (label, target string) {
	if label, rest, ok := strings.Cut(cell, "]("); ok && cell[0] == '[' && strings.HasSuffix(rest, ")") {
		return strings.Trim(label[1:], "`"), rest[:len(rest)-1]
	}
	return strings.Trim(cell, "`"), ""
}
