package block

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
)

// The patterns name their tags, since "<T>" and "<grain-name>" are text.
var (
	anchors     = lazy.Regexp(`(?i)^(?:<(?:a|span|div) (?:name|id)=[^<>\s]*\s*(?:/>|>\s*</(?:a|span|div)>)\s*)+`)
	layoutLine  = lazy.Regexp(`(?i)^(?:</?(?:div|section|center|p|br|hr)\b[^<>]*>\s*|<a (?:name|id)=[^<>]*>)+$`)
	headingTag  = lazy.Regexp(`(?i)^(?:<(?:a|div|center)\b[^<>]*>\s*)*<h([1-6])(?:\s[^<>]*)?>`)
	linkElement = lazy.Regexp(`(?i)<a\s[^<>]*?href=["']([^"'<>\s]+)["'][^<>]*>(.*?)</a>`)
	codeTag     = lazy.Regexp(`(?i)</?(?:code|tt)>`)
	inlineTag   = lazy.Regexp(`(?i)</?(?:a|b|i|em|strong|span|small|sub|sup|time|img)(?:\s[^<>]*)?>`)
	blockTag    = lazy.Regexp(`(?i)</?(?:h[1-6]|p|br|hr|div|center|ul|ol|li)(?:[\s/][^<>]*)?>`)
	listTag     = lazy.Regexp(`(?i)<(/?)(ul|ol|li)(?:\s[^<>]*)?>`)
)

// mostElementLines bounds the search for the end of a heading or a summary.
const mostElementLines = 8

// htmlMender rewrites the HTML that gives a file its structure as Markdown. It
// leaves alone what is indented under a bullet, which is part of that note.
type htmlMender struct {
	lines []string
	folds foldFinder
	// lists counts the open <ul> and <ol> elements.
	lists int
	// inTable is set inside a <table>, whose cells may hold anything.
	inTable bool
}

// concerns rules out most lines at a glance. line is not blank.
func (h *htmlMender) concerns(line string) bool {
	inElement := h.lists > 0 || len(h.folds.open) > 0
	return inElement || line[len(line)-1] == '>' || line[indentOf(line)] == '<'
}

// mend rewrites the line i, and reports whether that line ends an open Markdown list.
// inNote says that the line is indented under a bullet, and afterList that a list is open.
func (h *htmlMender) mend(i int, inNote, afterList bool) (endsList bool) {
	body := strings.TrimLeft(h.lines[i], " ")
	if h.folds.read(h.lines, i, inNote) {
		h.lists = 0
		return true
	}
	if body[0] == '<' {
		h.inTable = hasPrefixFold(body, "<table") || h.inTable
	}
	if h.inTable {
		h.inTable = !strings.Contains(strings.ToLower(body), "</table>")
		return false
	}
	wasList := h.mendList(i, inNote)
	if wasList || body[0] != '<' {
		return false
	}
	afterAnchors := body[len(anchors().FindString(body)):]
	switch {
	case afterAnchors == "":
		h.lines[i] = ""
	case inNote:
	case afterList && layoutLine().MatchString(body):
		h.lines[i] = "" // Markdown would take it for the end of the last note
	case afterAnchors[0] == '#', strings.HasPrefix(afterAnchors, "**"):
		h.lines[i] = afterAnchors
		return true
	default:
		return h.mendHeading(i, afterAnchors)
	}
	return false
}

// mendHeading turns "<h2>1.2.0</h2>", which may span a few lines, into "## 1.2.0".
func (h *htmlMender) mendHeading(i int, body string) bool {
	tag := headingTag().FindStringSubmatch(body)
	if tag == nil {
		return false
	}
	element, last, closed := joinUpTo(h.lines, i, "</h"+tag[1]+">")
	// Where a list or a comment's end shares the line, a heading would swallow it.
	if !closed || listTag().MatchString(element) || strings.Contains(element, "-->") {
		return false
	}
	title := fromHTML(element)
	if title == "" {
		return false
	}
	clear(h.lines[i : last+1])
	h.lines[i] = strings.Repeat("#", int(tag[1][0]-'0')) + " " + title
	return true
}

// mendList turns a line of an HTML list into one of a Markdown list, and reports whether it was one.
func (h *htmlMender) mendList(i int, inNote bool) bool {
	const deepest = 8 // more indent would only let a small file grow large
	body := strings.TrimLeft(h.lines[i], " ")
	opens := !inNote && (hasPrefixFold(body, "<ul") || hasPrefixFold(body, "<ol"))
	if h.lists > 0 && (body[0] == '#' || headingTag().MatchString(body)) {
		h.lists = 0 // the list was never closed
	}
	if h.lists == 0 && !opens {
		return false
	}
	marker := strings.Repeat("  ", min(h.lists, deepest))
	startsItem := false
	for _, tag := range listTag().FindAllStringSubmatch(body, -1) {
		closes, isItem := tag[1] != "", strings.EqualFold(tag[2], "li")
		switch {
		case !isItem && closes:
			h.lists = max(h.lists-1, 0)
		case !isItem:
			h.lists++
		case !closes && !startsItem:
			startsItem = true
			marker = strings.Repeat("  ", min(max(h.lists-1, 0), deepest)) + "- "
		}
	}
	h.lines[i] = strings.TrimRight(marker+fromHTML(body), " ")
	return true
}

// joinUpTo joins the lines from start to the one that holds the closing tag, and returns that one's index.
func joinUpTo(lines []string, start int, closing string) (joined string, last int, closed bool) {
	for i := start; i < min(start+mostElementLines, len(lines)); i++ {
		if strings.Contains(strings.ToLower(lines[i]), closing) {
			return strings.Join(lines[start:i+1], " "), i, true
		}
	}
	return "", start, false
}

// fromHTML returns one line of HTML as Markdown, of which only links and code keep their markup.
func fromHTML(html string) string {
	const longestLinked = 4 << 10 // the search for each link's end could take quadratic time
	if len(html) <= longestLinked {
		html = linkElement().ReplaceAllString(html, "[$2]($1)")
	}
	html = codeTag().ReplaceAllString(html, "`")
	html = inlineTag().ReplaceAllString(html, "")
	html = blockTag().ReplaceAllString(html, " ")
	return strings.Join(strings.Fields(html), " ")
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}
