package markdown

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// bullet writes a note with its credit, and a remark after that.
func (w writer) bullet(it report.Item, remark string) {
	note := noteMarkdown(it.Entry)
	last := note[strings.LastIndexByte(note, '\n')+1:]
	tail := strings.TrimSpace(credit(it) + " " + remark)
	if len(it.Refs)+len(it.Authors) == 0 && remark == "" && looksLikeCredit(last) {
		tail = strings.TrimSpace("<!-- --> " + tail)
	}
	switch {
	case tail == "":
	case fenceOf(last) != "" || strings.HasPrefix(last, "    ") && !strings.HasPrefix(strings.TrimLeft(last, " "), "* ") ||
		strings.HasPrefix(last, "|") || strings.HasPrefix(last, "#") || strings.Trim(last, "-=*_ ") == "":
		note += "\n\n" + tail // it would join the block before it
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
			prefix = ""
		}
		w.Print(prefix, line, "\n")
		prefix = "  "
	}
}

func looksLikeCredit(line string) bool {
	line = strings.TrimSuffix(line, ".")
	return strings.HasSuffix(line, ")") && strings.ContainsAny(line, "#@!0123456789") && !endsInPlainLink(line) ||
		strings.HasSuffix(line, "]") && strings.Contains(strings.ToLower(line), "[sig ")
}

func endsInPlainLink(line string) bool {
	open := strings.LastIndexByte(line, '(')
	inner := line[open+1 : len(line)-1]
	return open > 0 && !strings.Contains(inner, ")") && (line[open-1] == ']' || !strings.ContainsAny(inner, "#@!0123456789"))
}

func noteMarkdown(e *relnotes.Entry) string {
	if e.Markdown == "" {
		return escape(e.Text)
	}
	return inert(strings.TrimSpace(e.Markdown))
}

func credit(it report.Item) string {
	parts := refs(it)
	for _, login := range it.Authors {
		name := "@" + strings.ReplaceAll(report.OneLine(login), "<", `\<`)
		if strings.HasPrefix(it.Release.Repository, "https://github.com/") && !strings.ContainsAny(login, "[]() ") {
			name = link(name, "https://github.com/"+login)
		}
		parts = append(parts, name)
	}
	var credit string
	if len(parts) > 0 {
		credit = "(" + strings.Join(parts, ", ") + ")"
	}
	if len(it.Groups) > 0 {
		credit += " [SIG " + strings.ReplaceAll(report.OneLine(report.Join(it.Groups)), "<", `\<`) + "]"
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
