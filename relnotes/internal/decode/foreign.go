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

// telltales match what only each markup has: HTML's structural tags, the first line of
// a Debian changelog, and reStructuredText's directives, underlines, roles and links.
var telltales = sync.OnceValue(func() (re struct{ html, debian, rst *regexp.Regexp }) {
	re.html = regexp.MustCompile(`(?i)<(?:!doctype html|html|body|h[1-4]|ul|li)[ >]`)
	re.debian = regexp.MustCompile(`\A\s*[a-z0-9][a-z0-9.+-]* \([^()\s]+\) [^;\n]+; *urgency=`)
	re.rst = regexp.MustCompile("(?m)^\\.\\. (?:_[^:\n]+:|[a-z-]+::)|^(?:~{4,}|\\^{4,}|\\+{4,})$|:[a-z]+:`|>`_")
	return re
})

// Foreign names the markup that text is written in, if that is not Markdown.
func Foreign(text []byte) string {
	// Markdown may quote any of these, but none of them has its headings.
	hasHeading := bytes.HasPrefix(text, []byte("#")) ||
		bytes.Contains(text, []byte("\n## ")) ||
		bytes.Contains(text, []byte("\n# "))
	if hasHeading {
		return ""
	}
	text = text[:min(len(text), 64*sample)]
	re := telltales()
	switch {
	case re.debian.Match(text):
		return "a Debian changelog"
	case bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) && re.html.Match(text):
		return "HTML"
	case re.rst.Match(text):
		return "reStructuredText"
	}
	return ""
}
