package rst

import (
	"path"
	"regexp"
	"strings"
	"sync"
)

// ownSyntax matches what no Markdown has: a directive, a target, a date field, a role or a link.
var ownSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\.\. (?:_[^:]+:|[a-zA-Z:-]+::)|^:(?i:release-date|released|date): ` +
		"|(?:^|[ (]):[a-z:]+:`[^` ]|>`_")
})

// Detect reports whether a file is reStructuredText. Titles that are underlined
// with = or - prove nothing, since Markdown has them too, so a file with another
// name needs more lines that only reStructuredText has than lines that only others have.
func Detect(file string, lines []string) bool {
	extension := strings.ToLower(path.Ext(file))
	if extension == ".md" || extension == ".markdown" || extension == ".mdx" {
		return false
	}
	own, foreign, titles := 0, 0, 0
	for i, line := range lines {
		line = unindented(line)
		afterBlank := i < 2 || lines[i-2] == "" || isAdornment(unindented(lines[i-2]))
		underlines := i > 0 && afterBlank && isUnderline(line, unindented(lines[i-1]))
		if underlines {
			titles++
		}
		switch {
		case isHashHeading(lines[i]) || strings.Contains(line, "](") || isNewsOutline(line):
			foreign++
		case underlines && isOwnUnderline(line, unindented(lines[i-1])):
			own++
		case underlines && i > 1 && unindented(lines[i-2]) == line && len(line) <= len(lines[i-1])+2:
			own++ // an overline that fits its title, as a banner's does not
		case strings.HasPrefix(line, "```"):
			foreign++
		case hasOwnSyntax(line):
			own++
		}
	}
	if extension == ".rst" || extension == ".rest" {
		// Some projects move to Markdown and keep the name.
		return own+titles >= foreign
	}
	return own > foreign
}

func hasOwnSyntax(line string) bool {
	possible := strings.HasPrefix(line, ".. ") || strings.HasPrefix(line, ":") ||
		strings.Contains(line, ":`") || strings.Contains(line, "`_")
	return possible && ownSyntax().MatchString(line)
}

// isOwnUnderline rules out Markdown's underlines, and its fences and rules, which do not span the line above.
func isOwnUnderline(line, title string) bool {
	const shortest = 4
	return !strings.ContainsAny(line[:1], "=-`_") && len(line) >= max(len(title), shortest)
}

// isHashHeading recognises a Markdown heading.
func isHashHeading(line string) bool {
	return strings.HasPrefix(line, "#") && strings.HasPrefix(strings.TrimLeft(line, "#"), " ")
}

// isNewsOutline recognises the headings and bullets of a GNU NEWS file, which may underline a title too.
func isNewsOutline(line string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(line, prefix) }
	return starts("** ") || starts("o ") || starts("* Noteworthy ") || starts("* Changes in ")
}
