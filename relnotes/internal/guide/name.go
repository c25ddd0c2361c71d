package guide

import (
	"path"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
)

var (
	extensions = []string{".md", ".rst", ".adoc", ".txt"}

	// pointers send the reader to a file.
	pointers = lazy.Regexp(`(?i)\b(?:see|read|consult|refer|check|follow|described|listed|explained|guide)\b`)
	// departures leave nothing under the name.
	departures = lazy.Regexp(`(?i)\b(?:remov|delet|renam|mov)e[ds]?\b`)
)

// readNames adds the guides that markdown names without a link: "See `docs/7.0-Upgrade.md`".
func (l *List) readNames(release, markdown string, resolve func(target string) string) {
	for _, extension := range extensions {
		for end := 0; ; {
			step := strings.Index(markdown[end:], extension)
			if step < 0 {
				break
			}
			end += step + len(extension)
			name := namedGuide(markdown[:end], markdown[end:])
			if name == "" {
				continue
			}
			link, isGuide := judge("", name, resolve(name))
			// The address that a link gave is kept, since this one is only worked out.
			_, seen := l.byPage[pageKey(link.URL)]
			if isGuide && !seen {
				link.Release = release
				l.add(link)
			}
		}
	}
}

// namedGuide returns the name of a guide's file if that ends before, and stands outside any link.
func namedGuide(before, after string) string {
	const reach = 200 // in bytes, for the name and the words that lead to it
	before = before[max(0, len(before)-reach):]
	lead := strings.TrimRightFunc(before, isInName)
	name := before[len(lead):]
	// A link's own target knows better where the file is.
	inLink := strings.HasSuffix(lead, "](") || strings.HasSuffix(lead, ":") ||
		strings.HasPrefix(strings.TrimLeft(after, "`*"), "](")
	goesOn := after != "" && after[0] != '.' && isInName(rune(after[0]))
	if inLink || goesOn || !guideName().MatchString(path.Base(name)) {
		return ""
	}
	sentence := lead[max(strings.LastIndex(lead, ". "), strings.LastIndex(lead, "\n"))+1:]
	// UPGRADING.md lies beside the changelog, but the upgrade.md in which a typo was fixed may be anywhere.
	stem := strings.TrimSuffix(name, path.Ext(name))
	isCustomary := stem == strings.ToUpper(stem) && !departures().MatchString(sentence)
	if !isCustomary && !pointers().MatchString(sentence) {
		return ""
	}
	return name
}

func isInName(r rune) bool {
	isLetter := ('a' <= r && r <= 'z') || ('A' <= r && r <= 'Z')
	return isLetter || ('0' <= r && r <= '9') || strings.ContainsRune("./_-", r)
}
