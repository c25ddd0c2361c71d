package inline

import "strings"

// simpleBlocks answers for several simple paragraphs, each of which may end in a flat list
// of one-line items, as most longer notes are. A fuzz test holds it to parsedText.
// On top of simpleText it saves 4% of the CPU time of an upgrade over Kubernetes' changelogs.
func simpleBlocks(s string) (string, bool) {
	var out strings.Builder
	for part := range strings.SplitSeq(s, "\n\n") {
		paragraph, bullet, items := cutList(part)
		text, ok := simplePart(paragraph)
		if !ok {
			return "", false
		}
		if out.Len() == 0 {
			out.Grow(len(s))
		} else {
			out.WriteString("\n\n")
		}
		out.WriteString(text)
		if bullet != "" && !writeItems(&out, items, bullet) {
			return "", false
		}
	}
	return out.String(), true
}

// simplePart is simpleText for a part of a note. Only the ends of a whole note are trimmed.
func simplePart(s string) (string, bool) {
	text, ok := untrimmedText(s)
	return text, ok && text != "" && text == strings.TrimSpace(text)
}

// cutList cuts s around the first bullet that starts a later line. The bullet
// comes with its line feed, its indent and its space, or is empty if there is none.
func cutList(s string) (before, bullet, after string) {
	const codeIndent = 4
	at := 0
	for line := range strings.Lines(s) {
		body := strings.TrimLeft(line, " ")
		indent := len(line) - len(body)
		isItem := strings.HasPrefix(body, "- ") || strings.HasPrefix(body, "* ")
		if isItem && at > 0 && indent < codeIndent {
			end := at + indent + len("- ")
			return s[:at-1], s[at-1 : end], s[end:]
		}
		at += len(line)
	}
	return s, "", ""
}

// writeItems reports whether each of the items that bullet separates is one simple line.
func writeItems(out *strings.Builder, items, bullet string) bool {
	for item := range strings.SplitSeq(items, bullet) {
		text, ok := simplePart(item)
		if !ok || strings.Contains(item, "\n") {
			return false
		}
		out.WriteString("\n- ")
		out.WriteString(text)
	}
	return true
}
