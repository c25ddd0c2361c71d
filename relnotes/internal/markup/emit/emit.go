// Package emit writes the pieces of Markdown that several front ends need.
package emit

import "strings"

// Heading returns a heading. Markdown has six levels, so deeper ones share the last.
func Heading(level int, title string) string {
	const deepest = 6
	return strings.Repeat("#", min(level, deepest)) + " " + title
}

// Code returns text as a code span on one line.
func Code(text string) string {
	text = OneLine(text)
	if text == "" {
		return ""
	}
	ticks := strings.Repeat("`", longestTicks(text)+1)
	if len(ticks) > 1 {
		text = " " + text + " " // a backtick at either end would join the marker
	}
	return ticks + text + ticks
}

// Fence returns a marker that no line of the code closes.
func Fence(code []string) string {
	length := len("```")
	for _, line := range code {
		length = max(length, longestTicks(line)+1)
	}
	return strings.Repeat("`", length)
}

func longestTicks(s string) int {
	longest, run := 0, 0
	for i := range len(s) {
		if s[i] == '`' {
			run++
		} else {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

var inAddress = strings.NewReplacer(" ", "", "\n", "", "(", "%28", ")", "%29")

// Link returns a link. An address that was wrapped over several lines is joined.
func Link(label, address string) string {
	return "[" + OneLine(label) + "](" + inAddress.Replace(address) + ")"
}

// OneLine joins the wrapped lines of text.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Alert returns the line that opens a quote as an alert of a kind such as "WARNING".
func Alert(kind string) string { return "[!" + kind + "]" }

// Table returns one line for each row, and the rule under the first.
func Table(rows [][]string) []string {
	var lines []string
	for i, row := range rows {
		cells := make([]string, len(row))
		for column, cell := range row {
			cells[column] = strings.ReplaceAll(OneLine(cell), "|", `\|`)
		}
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
		if i == 0 {
			lines = append(lines, "|"+strings.Repeat(" --- |", len(row)))
		}
	}
	return lines
}

// Budget is the number of bytes that a file's names may still expand to.
// Without one, a long value with many uses would give a result of quadratic size.
type Budget int

// BudgetFor returns more than any honest file of this size needs.
func BudgetFor(lines []string) Budget {
	const least, perByte = 64 << 10, 8
	size := 0
	for _, line := range lines {
		size += len(line)
	}
	return Budget(least + perByte*size)
}

// Overspent tells of the place at which a file's budget ran out.
const Overspent = "names stand for far more text than the file holds, so from here on they were not replaced"

// Spend takes the length of value from the budget, and reports whether that much was left.
func (b *Budget) Spend(value string) bool {
	*b -= Budget(len(value))
	return *b >= 0
}
