package prose

import (
	"slices"
	"strings"
)

// signs make a warning of the paragraph that they start. The longer spelling of the emoji comes first.
var signs = []string{":warning:", ":rotating_light:", ":exclamation:", "⚠️", "⚠", "🚨", "❗"}

// Unflag takes a warning sign off both ends of a paragraph. It returns the kind
// of callout that the sign, or a label such as "**Important:**", makes of it, or "".
func Unflag(markdown string) (kind, rest string) {
	for _, sign := range signs {
		after, found := strings.CutPrefix(markdown, sign)
		if found {
			return "warning", strings.TrimSpace(strings.TrimSuffix(after, sign))
		}
	}
	label, _, found := strings.Cut(markdown, ":")
	label = strings.ToLower(strings.Trim(label, "*_"))
	if found && slices.Contains(loudKinds, label) {
		return label, markdown
	}
	return "", markdown
}

// Opens reports whether a line starts a ":::" callout.
func Opens(line string) bool {
	return strings.HasPrefix(strings.TrimSpace(line), ":::") && !Closes(line)
}

// Closes reports whether a line ends a ":::" callout.
func Closes(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, ":::") && strings.Trim(line, ":") == ""
}

// Balance removes the marks of callouts and folds that have lost their partner,
// or all that stood between them, because that became entries or sections.
func Balance(markdown string) string {
	if !strings.Contains(markdown, ":::") && !strings.Contains(markdown, "</details>") {
		return markdown
	}
	lines := strings.Split(markdown, "\n")
	stray := strayMarks(lines)
	var kept []string
	for i, line := range lines {
		if stray[i] {
			line = titleOf(line)
		}
		// A mark takes its blank line with it.
		afterGap := len(kept) > 0 && kept[len(kept)-1] == ""
		byMark := stray[i] || stray[i-1]
		if line == "" && afterGap && byMark {
			continue
		}
		kept = append(kept, line)
	}
	return strings.Trim(strings.Join(kept, "\n"), "\n")
}

// titleOf returns the words that follow the kind in ":::warning Mind the lid".
func titleOf(mark string) string {
	_, title, _ := strings.Cut(strings.TrimLeft(mark, ": \t"), " ")
	return strings.TrimSpace(title)
}

// strayMarks returns the indexes of the lines that Balance removes.
func strayMarks(lines []string) map[int]bool {
	stray := map[int]bool{}
	var callouts []int
	folds := 0
	lastText := 0
	inCode := false
	for i, line := range lines {
		line = strings.TrimSpace(line)
		switch {
		case line == "":
			continue
		case strings.HasPrefix(line, "```"), strings.HasPrefix(line, "~~~"):
			inCode = !inCode
		case inCode:
		case Opens(line):
			callouts = append(callouts, i)
		case Closes(line) && len(callouts) > 0:
			opener := callouts[len(callouts)-1]
			callouts = callouts[:len(callouts)-1]
			stray[opener] = opener == lastText
			stray[i] = opener == lastText
		case Closes(line), line == "</details>" && folds <= 0:
			stray[i] = true
		default:
			folds = max(0, folds+strings.Count(line, "<details")-strings.Count(line, "</details>"))
		}
		lastText = i
	}
	for _, opener := range callouts {
		stray[opener] = true
	}
	return stray
}
