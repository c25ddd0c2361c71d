package mdx

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup"
)

// fence is the marker of the open code fence, if any.
type fence string

// holds reports whether line is part of a fenced block, and follows the fences.
func (f *fence) holds(line string) bool {
	marker, info := block.Fence(strings.TrimLeft(line, " \t"))
	if *f == "" {
		*f = fence(marker)
		return marker != ""
	}
	if info == "" && strings.HasPrefix(marker, string(*f)) {
		*f = ""
	}
	return true
}

// dropCode empties the imports, the exports and the comments. It returns the
// names of the components that stand for other Markdown files.
func dropCode(doc *markup.Document) (included map[string]bool) {
	included = map[string]bool{"Snippet": true, "Include": true}
	lines := doc.Lines
	var open fence
	comment := -1 // the line on which the open comment starts
	lastClose := lastCommentEnd(lines)
	for i := 0; i < len(lines); i++ {
		switch {
		case comment < 0 && open.holds(lines[i]):
		case comment < 0 && isStatement(lines, i):
			if words := strings.Fields(lines[i]); strings.Contains(lines[i], ".md") {
				included[words[1]] = true
			}
			i = dropStatement(lines, i)
		case i <= lastClose:
			comment = dropComments(lines, i, comment)
		}
	}
	return included
}

// lastCommentEnd returns the last line that ends a comment; one that opens later would swallow the file.
func lastCommentEnd(lines []string) int {
	last := len(lines) - 1
	for last >= 0 && !strings.Contains(lines[last], "*/}") {
		last--
	}
	return last
}

// isStatement recognises an import or an export, which cannot stand inside a paragraph.
func isStatement(lines []string, i int) bool {
	// Detect asks about every line of any file, so most are spared the pattern.
	hasKeyword := strings.HasPrefix(lines[i], "import") || strings.HasPrefix(lines[i], "export")
	startsBlock := i == 0 || lines[i-1] == "" || lines[i-1] == "---"
	return hasKeyword && startsBlock && patterns().statement.MatchString(lines[i])
}

// dropStatement empties the statement that starts at a line, and returns its last line.
// A heading or an Update ends it too, so that a stray bracket cannot swallow releases.
func dropStatement(lines []string, start int) (last int) {
	var scanner codeScanner
	for last = start; ; last++ {
		scanner.find(lines[last], 0)
		if scanner.quote != '`' {
			scanner.quote = 0 // it was an apostrophe
		}
		lines[last] = ""
		if last+1 == len(lines) {
			return last
		}
		next := lines[last+1]
		complete := scanner.depth <= 0 && scanner.quote == 0 && !strings.HasPrefix(next, " ")
		if complete || strings.HasPrefix(next, "#") || strings.HasPrefix(next, "<Update") {
			return last
		}
	}
}

// dropComments takes the comments out of line i. It is given, and returns, where the open one starts, or -1.
func dropComments(lines []string, i, open int) int {
	var kept strings.Builder
	inSpan := false
	for rest := lines[i]; rest != ""; {
		if open >= 0 {
			_, after, closed := strings.Cut(rest, "*/}")
			if closed {
				open = -1
			}
			rest = after
			continue
		}
		before, after, opens := strings.Cut(rest, "{/*")
		kept.WriteString(before)
		inSpan = inSpan != (strings.Count(before, "`")%2 == 1)
		if opens && inSpan {
			kept.WriteString("{/*")
		} else if opens {
			open = i
		}
		rest = after
	}
	lines[i] = strings.TrimRight(kept.String(), " \t")
	return open
}
