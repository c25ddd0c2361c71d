package message

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// readBody reads the trailers, and keeps the passages that warn.
func (c *Change) readBody(body []string) {
	for _, line := range body {
		c.readTrailer(strings.TrimSpace(line))
	}
	// A pull request's template explains its footers in comments.
	body = strings.Split(inline.StripComments(strings.Join(body, "\n")), "\n")
	named := ids{}
	named.add(c.Title)
	// What a bot folds away are the notes of a dependency, whose breaks are not this project's.
	folded := 0
	for len(body) > 0 {
		size := 0
		if folded <= 0 {
			size = c.readFooter(body, named)
		}
		if size == 0 {
			size = c.readParagraph(body, named)
		}
		for _, line := range body[:size] {
			folded += strings.Count(line, "<details") - strings.Count(line, "</details>")
		}
		body = body[size:]
	}
}

func (c *Change) readTrailer(line string) {
	const shortHash = 12
	re := patterns()
	if picked := re.picked.FindStringSubmatch(line); picked != nil {
		c.Picked = append(c.Picked, strings.ToLower(picked[1]+picked[2]))
	}
	if closes := re.closes.FindStringSubmatch(line); closes != nil {
		isSeparator := func(r rune) bool { return r < '0' || r > '9' }
		c.Closes = append(c.Closes, strings.FieldsFunc(closes[1], isSeparator)...)
	}
	// A squashed pull request may revert one of its own commits, and is no revert for that.
	reverts := re.reverts.FindStringSubmatch(line)
	if reverts == nil || (c.Squashed && !strings.Contains(strings.ToLower(c.Title), "revert")) {
		return
	}
	if hash := reverts[1]; hash != "" {
		c.keep("This reverts commit " + hash[:min(len(hash), shortHash)] + ".")
	} else {
		c.keep("This reverts " + reverts[2] + ".")
	}
}

// readFooter reads a footer such as "BREAKING CHANGE: …", which runs to the next
// footer or trailer. It returns the number of its lines, or 0.
func (c *Change) readFooter(lines []string, named ids) int {
	re := patterns()
	label := re.footer.FindStringSubmatch(lines[0])
	if label == nil {
		return 0
	}
	first := lines[0][len(label[0]):]
	end := 1
	for end < len(lines) && !endsFooter(lines[end]) {
		end++
	}
	text := strings.Trim(first+"\n"+strings.Join(lines[1:end], "\n"), "\n")
	if saysNothing(text, strings.HasPrefix(lines[0], "#")) {
		return 0
	}
	named.add(text)
	if strings.HasPrefix(label[1], "DEPRECAT") {
		c.Deprecates = true
	} else {
		c.Breaking = true
	}
	separator := ": "
	if first == "" {
		separator = ":\n\n"
	}
	c.keep(strings.TrimSpace(label[1] + separator + text))
	return end
}

// saysNothing recognises the "None" with which most answer a template's question about breaks.
func saysNothing(text string, underHeading bool) bool {
	re := patterns()
	answer, _, _ := strings.Cut(text, "\n")
	answer = re.bullet.ReplaceAllString(answer, "")
	if answer == "" {
		return underHeading
	}
	return re.nothing.MatchString(answer) || wording.DeniesBreaking(answer)
}

func endsFooter(line string) bool {
	re := patterns()
	return matchesAny(line, re.footer, re.trailer, re.picked, re.nextPart)
}

// readParagraph keeps the next paragraph if it names a vulnerability that nothing
// kept so far names; of a long one, only those lines. It returns the number of its lines.
func (c *Change) readParagraph(lines []string, named ids) int {
	const mostLines = 8
	end := 1
	for end < len(lines) && lines[end] != "" && !endsFooter(lines[end]) {
		end++
	}
	passages := lines[:end]
	if end <= mostLines {
		passages = []string{strings.Join(passages, "\n")}
	}
	for _, passage := range passages {
		if named.add(passage) {
			c.keep(strings.TrimSpace(passage))
		}
	}
	return end
}

// ids is a set of vulnerabilities.
type ids map[string]bool

// add adds those that text names, and reports whether any is new.
func (set ids) add(text string) bool {
	before := len(set)
	for _, id := range slices.Concat(wording.CVEs(text), wording.SecurityIDs(text)) {
		set[id] = true
	}
	return len(set) > before
}

func (c *Change) keep(passage string) {
	if !slices.Contains(c.Details, passage) {
		c.Details = append(c.Details, passage)
	}
}
