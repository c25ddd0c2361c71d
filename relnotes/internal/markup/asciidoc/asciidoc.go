// Package asciidoc rewrites AsciiDoc as Markdown.
//
// AsciiDoc tells a line's meaning by how it starts, and nests lists by their
// markers and not by indent, so one pass with a little state will do:
//
//	== Title       a heading            :name: value   an attribute, used as {name}
//	* a, ** b      nested items         +              joins the next block to the item
//	----           opens or closes code [NOTE], NOTE:  an alert
//	// text        a comment            [[id]]         an anchor
//
// The state is the open lists, which give each line its margin in Markdown,
// and the open delimited blocks. Conditions such as ifdef are not evaluated:
// the text of every branch is read.
package asciidoc

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/emit"
)

// syntax holds the patterns of lines.
type syntax struct{ title, attribute, item, term, macro, own *regexp.Regexp }

var patterns = sync.OnceValue(func() syntax {
	return syntax{
		title:     regexp.MustCompile(`^(={1,6}|#{1,6})[ \t]+(\S.*)$`),
		attribute: regexp.MustCompile(`^:(!?\w[\w-]*!?):(?:[ \t]+(.*))?$`),
		item:      regexp.MustCompile(`^(\*{1,5}|\.{1,5}|-|•|\d{1,3}\.)[ \t]+(.*)$`),
		term:      regexp.MustCompile(`^(\S.*?)(:{2,4}|;;)(?:[ \t]+(.*))?$`),
		macro:     regexp.MustCompile(`^([a-z]+)::(\S*)\[(.*)\]$`),
		own:       regexp.MustCompile(`(?:link:|https?://|\}/)[^\s\[\]()]+\[[^\]]|^\[(?:source|NOTE|WARNING)[,\]]`),
	}
})

// Detect reports whether a file is AsciiDoc. Under another name it needs titles
// such as "== 1.2.0", and more signs of AsciiDoc than of Markdown. A title that
// is closed, "== 1.2.0 ==", is no sign, since wikis and WordPress write those.
func Detect(file string, lines []string) bool {
	switch strings.ToLower(path.Ext(file)) {
	case ".adoc", ".asciidoc":
		return true
	case ".md", ".markdown", ".mdx":
		return false
	}
	titles, own, foreign := 0, 0, 0
	for _, line := range lines {
		switch {
		case strings.HasPrefix(line, "=") && !strings.HasSuffix(line, "=") && patterns().title.MatchString(line):
			titles++
		case strings.HasPrefix(line, "## ") || strings.HasPrefix(line, "### ") || strings.Contains(line, "]("):
			foreign++
		case titles > 0 && patterns().own.MatchString(line):
			own++
		}
	}
	return titles > 0 && titles+own > foreign
}

// converter holds one file while it is rewritten.
type converter struct {
	text       []string
	doc        markup.Document
	attributes map[string]string
	budget     emit.Budget
	// lists are the open lists, the outermost first.
	lists []list
	// open are the delimited blocks that hold other blocks, the outermost first.
	open []container
	// style is what the brackets above the next block hold, such as "source,go".
	style string
	// styleLine is where those brackets stand.
	styleLine int
	// inParagraph is set while a line would continue the text above it.
	inParagraph bool
	// attached is set after a "+", while the next block belongs to the open item.
	attached bool
	// awaitsDescription is set after a term that stands alone; blank lines do not part it from what follows.
	awaitsDescription bool
	// quote is "> " in a paragraph that is an alert.
	quote string
}

// Convert rewrites the lines of a file.
func Convert(lines []string) markup.Document {
	c := converter{text: lines, attributes: builtInAttributes(), budget: emit.BudgetFor(lines)}
	c.doc.Lines = make([]string, len(lines))
	for i := 0; i < len(lines); {
		hadBudget := c.budget >= 0
		next := c.line(i)
		if hadBudget && c.budget < 0 {
			c.doc.Report(i, emit.Overspent)
		}
		i = next
	}
	return c.doc
}

// builtInAttributes stand for characters that would otherwise be markup.
func builtInAttributes() map[string]string {
	return map[string]string{
		"empty": "", "blank": "", "zwsp": "", "sp": " ", "nbsp": " ", "plus": "&#43;", "asterisk": `\*`,
		"startsb": `\[`, "endsb": `\]`, "vbar": "|", "caret": "^", "tilde": "~", "lt": "<", "gt": ">", "amp": "&",
		"apos": "'", "quot": `"`, "backslash": `\\`, "backtick": "&#96;", "two-colons": "::", "cpp": "C++",
	}
}
