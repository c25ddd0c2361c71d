package markdown

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// bullet writes a note with its credit, and a remark after that.
func (w writer) bullet(it report.Item, remark string) {
	note := noteMarkdown(it.Entry)
	lastLine := note[strings.LastIndexByte(note, '\n')+1:]
	tail := strings.TrimSpace(credit(it) + " " + remark)
	uncredited := len(it.Refs) == 0 && len(it.Authors) == 0 && remark == ""
	if uncredited && looksLikeCredit(lastLine) {
		// An empty comment keeps a parser from taking the note's last words for its credit.
		tail = strings.TrimSpace("<!-- --> " + tail)
	}
	switch {
	case tail == "":
	case mustStandAlone(lastLine):
		note += "\n\n" + tail
	default:
		note += " " + tail
	}
	if strings.Trim(note, "- ") == "" {
		w.Print("* ", note, "\n") // with one more dash it would be a rule
		return
	}
	prefix := "- "
	for line := range strings.SplitSeq(note, "\n") {
		if line == "" {
			prefix = "" // a blank line gets no trailing spaces
		}
		w.Print(prefix, line, "\n")
		prefix = "  "
	}
}

// mustStandAlone reports whether words added to a line would become part of a
// block other than a paragraph: code, a table, the end of a box, a heading or a rule.
func mustStandAlone(line string) bool {
	nestedBullet := strings.HasPrefix(strings.TrimLeft(line, " "), "* ")
	indentedCode := strings.HasPrefix(line, "    ") && !nestedBullet
	tableRow := strings.Contains(line, "|")
	boxEnd := strings.HasPrefix(strings.TrimLeft(line, " "), ":::") || strings.HasSuffix(line, "</details>")
	heading := strings.HasPrefix(line, "#")
	rule := strings.Trim(line, "-=*_ ") == ""
	return fenceOf(line) != "" || indentedCode || tableRow || boxEnd || heading || rule
}

// creditCharacters are those of which every ref and author has one: #12, !12, a hash or @name.
const creditCharacters = "#@!0123456789"

// looksLikeCredit reports whether a line ends as a credit does, in "(#12, @name)" or in "[SIG Node]".
func looksLikeCredit(line string) bool {
	line = strings.TrimSuffix(line, ".")
	if strings.HasSuffix(line, ")") {
		return strings.ContainsAny(line, creditCharacters) && !endsInHarmlessBrackets(line)
	}
	return strings.HasSuffix(line, "]") && strings.Contains(strings.ToLower(line), "[sig ")
}

// endsInHarmlessBrackets reports whether the ")" that ends a line closes the
// address of a link, or an aside that cites nothing, such as "(on Linux)".
func endsInHarmlessBrackets(line string) bool {
	open := strings.LastIndexByte(line, '(')
	inner := line[open+1 : len(line)-1]
	if open <= 0 || strings.Contains(inner, ")") {
		return false
	}
	isLink := line[open-1] == ']'
	return isLink || !strings.ContainsAny(inner, creditCharacters)
}

func noteMarkdown(e *relnotes.Entry) string {
	if e.Markdown == "" {
		return escape(e.Text)
	}
	return inert(strings.TrimSpace(e.Markdown))
}

// credit returns what follows a note, such as "(#12, @name) [SIG Node]".
func credit(it report.Item) string {
	parts := refs(it)
	for _, login := range it.Authors {
		parts = append(parts, link("@"+escapeTags(login), it.Release.AuthorLink(login)))
	}
	var credit string
	if len(parts) > 0 {
		credit = "(" + strings.Join(parts, ", ") + ")"
	}
	if len(it.Groups) > 0 {
		credit += " [SIG " + escapeTags(report.Join(it.Groups)) + "]"
	}
	return credit
}

// refs writes a ref without a link as it was, with the word that gave its type.
func refs(it report.Item) []string {
	var parts []string
	for _, ref := range it.Refs {
		name := it.RefName(ref)
		switch {
		case report.WebURL(ref.URL) != "":
			name = link(escapeBrackets(name), ref.URL)
		case ref.Type == relnotes.RefCommit:
			name = escape(ref.ID)
		case ref.MergeRequest:
			name = escapeBrackets(name)
		case ref.Type == relnotes.RefPull:
			name = "PR " + escapeBrackets(name)
		case ref.Type == relnotes.RefIssue:
			name = "issue " + escapeBrackets(name)
		default:
			name = escapeBrackets(name)
		}
		parts = append(parts, name)
	}
	return parts
}
