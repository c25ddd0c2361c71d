package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// point writes a point as one line, which is safe to paste into a pull request.
func point(p report.Point) string {
	var spans []string
	if p.Item.Entry != nil {
		spans = codeSpans(p.Item.Markdown, p.Item.Text)
	}
	text := withCode(report.OneLine(p.Text), spans)
	label := ""
	if p.NeedsLabel() {
		label = quiet(report.OneLine(p.Label))
	}
	remarks := []string{escape(p.Remark)}
	switch {
	case p.Link.Name != "" && p.Link.URL == "":
		remarks = append(remarks, code(p.Link.Name)) // a bare #12 would lead to the reader's own repository
	case p.Link.Name != "":
		remarks = append(remarks, link(escapeBrackets(p.Link.Name), p.Link.URL))
	case label != "":
		label = link(label, p.Link.URL)
	default:
		text = link(cmp.Or(text, escape(p.Link.URL)), p.Link.URL)
	}
	if label != "" {
		text = strings.TrimSuffix(label+": "+text, ": ")
	}
	if remark := report.Join(remarks); remark != "" {
		text += " (" + remark + ")"
	}
	return blockStart().ReplaceAllString(text, `$1\$2`)
}

var (
	// blockStart matches what would make a heading, a quote, a list or a fence of a bullet's text.
	blockStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d*)([#>+~-]|[.)] )`) })
	codeSpan   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`[^`\n]+`") })
	// noisy matches an address, and what a forge takes for a person to notify or a ref of its own.
	noisy = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`https?://\S+|\B(@[\w/-]+|[#!]\d+)`) })
)

// codeSpans returns what a note sets as code, longest first. Its plain text does
// not show where, so a common word such as `default` counts only if it stands once.
func codeSpans(markdown, text string) []string {
	var spans []string
	for _, match := range codeSpan().FindAllString(markdown, mostSpans) {
		span := strings.TrimSpace(strings.Trim(match, "`"))
		common := !strings.ContainsFunc(span, func(r rune) bool { return !unicode.IsLower(r) })
		if span != "" && (!common || strings.Count(text, span) == 1) {
			spans = append(spans, span)
		}
	}
	slices.SortStableFunc(spans, func(a, b string) int { return len(b) - len(a) })
	return spans
}

// mostSpans bounds the work for a note that is a long table of names.
const mostSpans = 100

// withCode writes plain text as Markdown, with each of the spans as code where it stands as a whole word.
func withCode(text string, spans []string) string {
	var b strings.Builder
	copied := 0
	for at := 0; at < len(text); at++ {
		i := slices.IndexFunc(spans, func(span string) bool { return standsAt(text, at, span) })
		if i < 0 || (at == copied && at > 0) { // two spans that touch would read as one
			continue
		}
		b.WriteString(quiet(text[copied:at]) + code(spans[i]))
		copied = at + len(spans[i])
		at = copied - 1
	}
	return b.String() + quiet(text[copied:])
}

func standsAt(text string, at int, word string) bool {
	inWord := func(i int) bool {
		return i >= 0 && i < len(text) && (unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i])))
	}
	return strings.HasPrefix(text[at:], word) && !inWord(at-1) && !inWord(at+len(word))
}

// quietLine is quiet for text that may have line breaks.
func quietLine(text string) string { return quiet(report.OneLine(text)) }

// quiet escapes plain text, and sets @name and #12 as code, so that pasting it notifies nobody.
func quiet(text string) string {
	var b strings.Builder
	copied := 0
	for _, at := range noisy().FindAllStringIndex(text, -1) {
		match := text[at[0]:at[1]]
		if strings.HasPrefix(match, "http") || (at[0] == copied && copied > 0) {
			continue
		}
		b.WriteString(escaper.Replace(report.Clean(text[copied:at[0]])) + code(match))
		copied = at[1]
	}
	return b.String() + escaper.Replace(report.Clean(text[copied:]))
}
