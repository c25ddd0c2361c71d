package decode

import (
	"bytes"
	"regexp"
	"sync"
)

// IsJSON reports whether text starts like a JSON object or an array of objects.
// A Markdown file may start with a link or a template tag, which is neither.
func IsJSON(text []byte) bool {
	const space = " \t\r\n"
	text = bytes.TrimLeft(text, space)
	rest := bytes.TrimLeft(text, "["+space)
	// Empty arrays, such as the empty pages of an API, may come first or be all there is.
	if bytes.HasPrefix(text, []byte("[")) && bytes.HasPrefix(rest, []byte("]")) {
		rest = bytes.TrimLeft(rest, "[]"+space)
		return len(rest) == 0 || rest[0] == '{'
	}
	rest, ok := bytes.CutPrefix(rest, []byte("{"))
	rest = bytes.TrimLeft(rest, space)
	return ok && (len(rest) == 0 || rest[0] == '"' || rest[0] == '}')
}

// structuralTag matches what only a page of HTML has.
var structuralTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<(?:!doctype html|html|body|h[1-4]|ul|li)[ >]`)
})

// Foreign names the markup that text is written in, if that is one that cannot be read.
func Foreign(text []byte) string {
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return ""
	}
	// Markdown may hold HTML, but HTML has none of its headings.
	hasHeading := bytes.Contains(text, []byte("\n## ")) || bytes.Contains(text, []byte("\n# "))
	if !hasHeading && structuralTag().Match(text[:min(len(text), 64*sample)]) {
		return "HTML"
	}
	return ""
}
