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
	for header := b.Start; header+1 < b.End; header++ {
		if isTableRule(r.doc.Lines[header+1]) {
			prose, table = b, b
			prose.End, table.Start = header, header
			return prose, table
		}
	}
	return b, block.Block{}
}

// isTableRule recognises the "--- | ---" under a table's header.
func isTableRule(line string) bool {
	return strings.Trim(line, "|-: ") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}

func (r *reader) hasTable(b block.Block) bool {
	_, table := r.splitTable(b)
	return table.End > 0
}

// cells splits a row at the bars that are not escaped. It reuses the memory of into.
func cells(row string, into []string) []string {
	row = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(row), "|"), "|")
	into = into[:0]
	for cell := range strings.SplitSeq(row, "|") {
		last := len(into) - 1
		if last >= 0 && strings.HasSuffix(into[last], `\`) {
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
	firstRow := b.Start + 2 // after the header and its rule
	read := r.rowReader(header, r.draft(b.Start), b.End-firstRow)
	if read == nil {
		r.addNotes(r.doc.Text(b.Start, b.End, 0), b.Start)
		return
	}
	var row []string
	for line := firstRow; line < b.End; line++ {
		row = cells(r.doc.Lines[line], row)
		if len(row) == len(header) {
			read(row, line)
		} else {
			r.addNotes(r.doc.Lines[line], line)
		}
	}
}

// rowReader returns what files a row of a table with this header under d, or nil for an unknown table.
func (r *reader) rowReader(header []string, d *draft, rows int) func(row []string, line int) {
	description := slices.IndexFunc(header, isDescriptionColumn)
	switch {
	case description < 0 && listsDownloads(header):
		// Of several checksums the first is kept; the others are weaker ones of the same file.
		algorithm := strings.TrimSpace(strings.TrimSuffix(strings.TrimSuffix(header[1], "hash"), "checksum"))
		d.Downloads = slices.Grow(d.Downloads, rows)
		return func(row []string, _ int) { d.Downloads = append(d.Downloads, downloadOfRow(row, algorithm)) }
	case len(header) == 2 && strings.HasPrefix(header[1], "architecture"):
		return func(row []string, _ int) { d.Images = append(d.Images, imageOfRow(row)) }
	case slices.Equal(header, []string{"dependency", "change", "from", "to"}):
		return r.readDependencyRow
	case description >= 0 && slices.ContainsFunc(header, isCreditColumn) && !r.section().Prose:
		return func(row []string, line int) { r.addEntry(noteOfRow(header, row, description), line) }
	}
	return nil
}

// listsDownloads recognises a column of files that only checksums follow.
func listsDownloads(header []string) bool {
	isOther := func(name string) bool { return !isChecksumColumn(name) }
	return len(header) > 1 && !slices.ContainsFunc(header[1:], isOther)
}

func downloadOfRow(row []string, algorithm string) Download {
	name, url := labelAndTarget(row[0])
	return Download{Name: name, URL: url, Algorithm: algorithm, Checksum: strings.Trim(row[1], "`")}
}

func imageOfRow(row []string) Image {
	var image Image
	image.Name, _ = labelAndTarget(row[0])
	for cell := range strings.SplitSeq(row[1], ",") {
		architecture, _ := labelAndTarget(strings.TrimSpace(cell))
		if architecture != "" {
			image.Architectures = append(image.Architectures, architecture)
		}
	}
	return image
}

func (r *reader) readDependencyRow(row []string, line int) {
	change := DependencyChange(row[1])
	if !change.known() {
		r.addNotes(r.doc.Lines[line], line)
		return
	}
	d := r.draft(line)
	d.Dependencies = append(d.Dependencies, Dependency{
		Name:   inline.Text(row[0]),
		Change: change,
		From:   inline.Text(row[2]),
		To:     inline.Text(row[3]),
	})
}

func isDescriptionColumn(name string) bool { return name == "description" || name == "change" }

func isChecksumColumn(name string) bool {
	return strings.HasSuffix(name, "hash") || strings.HasSuffix(name, "sum") || strings.HasPrefix(name, "sha")
}

func isCreditColumn(name string) bool {
	return slices.Contains([]string{"commit", "pr", "pull request", "issue", "author"}, name)
}

// noteOfRow writes a row of changes as the bullet that it stands for.
func noteOfRow(header, row []string, description int) string {
	note := row[description]
	for i, name := range header {
		switch {
		case i == description || row[i] == "":
		case name == "type":
			note = row[i] + ": " + note
		default:
			note += " (" + row[i] + ")"
		}
	}
	return note
}

// labelAndTarget reads a cell that is a link or plain text.
func labelAndTarget(cell string) (label, target string) {
	label, rest, ok := strings.Cut(cell, "](")
	if ok && cell[0] == '[' && strings.HasSuffix(rest, ")") {
		return strings.Trim(label[1:], "`"), rest[:len(rest)-1]
	}
	return strings.Trim(cell, "`"), ""
}
