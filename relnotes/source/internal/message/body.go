package message

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// readBody reads the trailers, and keeps the passages that warn.
func (c *Change) readBody(body []string) {
	for _, line := range body {
		c.readTrailer(strings.TrimSpace(line))
	}
	for len(body) > 0 {
		size := c.readFooter(body)
		if size == 0 {
			size = c.readParagraph(body)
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
func (c *Change) readFooter(lines []string) int {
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
	// A pull request's template asks the question, and most answer no.
	if answer, _, _ := strings.Cut(text, "\n"); text != "" && re.nothing.MatchString(re.bullet.ReplaceAllString(answer, "")) {
		return 1
	}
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

func endsFooter(line string) bool {
	re := patterns()
	return re.footer.MatchString(line) || re.trailer.MatchString(line) || re.picked.MatchString(line)
}

// readParagraph keeps the next paragraph if it names a vulnerability that nothing
// kept so far names; of a long one, only those lines. It returns the number of its lines.
func (c *Change) readParagraph(lines []string) int {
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
		if c.namesMore(passage) {
			c.keep(strings.TrimSpace(passage))
		}
	}
	return end
}

func (c *Change) namesMore(text string) bool {
	named := vulnerabilities(text)
	if len(named) == 0 {
		return false
	}
	known := vulnerabilities(c.Title + "\n" + strings.Join(c.Details, "\n"))
	return slices.ContainsFunc(named, func(id string) bool { return !slices.Contains(known, id) })
}

func vulnerabilities(text string) []string {
	return append(wording.CVEs(text), wording.SecurityIDs(text)...)
}

func (c *Change) keep(passage string) {
	if !slices.Contains(c.Details, passage) {
		c.Details = append(c.Details, passage)
	}
}
