// Package debian rewrites a Debian changelog, or a NEWS.Debian, as Markdown.
//
// The file is a run of stanzas, as deb-changelog(5) describes them:
//
//	package (version) distribution; urgency=low
//
//	  [ Author ]
//	  * A change. (Closes: #123)
//
//	 -- Maintainer <address>  Tue, 05 Mar 2024 10:00:00 +0000
//
// A header becomes a release's heading, with the trailer's date. Authors,
// trailers and comments become empty. Text outside a stanza is reported and
// left out, since it would be credited to the release above it.
package debian

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/plaintext"
)

var patterns = sync.OnceValue(func() (re struct{ header, comment, bugs, number, closingLP *regexp.Regexp }) {
	re.header = regexp.MustCompile(`^(\w[\w.+-]*)\s+\(v?(\d[\w.+:~-]*)\)\s+([\w./+ -]+?)\s*(;.*)?$`)
	re.comment = regexp.MustCompile(`(?i)^(?:#|/\*.*\*/$|\$\w+:.*\$$|vim:|(?:;;\s*)?local variables:)`)
	re.bugs = regexp.MustCompile(`(?i)\b(?:closes:\s*(?:bug)?#?\s?\d+|lp:\s*#\d+)(?:,\s*(?:bug)?#\s?\d+|,\s*\d{5,})*\b`)
	re.number = regexp.MustCompile(`(?i)(?:bug)?(?:#\s?)?(\d+)`)
	re.closingLP = regexp.MustCompile(`\bLP:((?:,? ?\[#\d+\]\([^()]*\))+[).]*)$`)
	return re
})

// Detect reports whether a stanza's header stands among the first lines, before any Markdown heading.
func Detect(_ string, lines []string) bool {
	const opening = 10
	for _, line := range lines[:min(len(lines), opening)] {
		if strings.HasPrefix(line, "##") || strings.HasPrefix(line, "```") {
			return false
		}
		if strings.Contains(line, ";") && strings.Contains(strings.ToLower(line), "urgency=") {
			return patterns().header.MatchString(strings.TrimSpace(line))
		}
	}
	return false
}

// Convert rewrites the stanzas.
func Convert(lines []string) markup.Document {
	doc := markup.Document{Lines: lines, Releases: map[string]markup.Release{}}
	for i := 0; i < len(lines); {
		if header(lines[i]) != nil {
			i = convertStanza(&doc, i)
		} else {
			i = dropOutside(&doc, i)
		}
	}
	return doc
}

// header returns the parts of a stanza's first line, or nil.
func header(line string) []string {
	indent, text := plaintext.Split(line)
	if !strings.Contains(text, " (") || (indent > 0 && !strings.Contains(text, "urgency=")) {
		return nil
	}
	return patterns().header.FindStringSubmatch(text)
}

// isTrailer tells the maintainer's signature from a change's line that starts with an option or a dash.
func isTrailer(line string) bool {
	indent, text := plaintext.Split(line)
	if text != "--" && !strings.HasPrefix(text, "-- ") {
		return false
	}
	return indent <= 1 || (strings.Contains(text, "@") && strings.Contains(text, "> "))
}

// convertStanza rewrites the stanza that starts at a line, and returns where it ends.
func convertStanza(doc *markup.Document, start int) (end int) {
	lines := doc.Lines
	parts := header(lines[start])
	name, version, distribution := parts[1], parts[2], parts[3]
	if doc.Project == "" {
		doc.Project = name // the newest name, if the package was renamed
	}
	release := markup.Release{
		Version:    version,
		Scheme:     "debian",
		Prerelease: isPrerelease(version),
		Unreleased: strings.EqualFold(distribution, "UNRELEASED"),
	}
	end = start + 1
	for end < len(lines) && header(lines[end]) == nil && !isTrailer(lines[end]) {
		end++
	}
	convertChanges(doc, start+1, end)
	if end < len(lines) && isTrailer(lines[end]) {
		// The trailer of an unreleased stanza only tells when it was last edited.
		if !release.Unreleased {
			release.Date = trailerDate(doc, end)
		}
		lines[end] = ""
		end++
	}
	lines[start] = "## " + version
	if _, repeated := doc.Releases[version]; !repeated {
		doc.Releases[version] = release
	}
	return end
}

// isPrerelease looks for a tilde in the upstream version. One in the revision,
// as in 1.2-1~bpo12+1, marks a backport of a final release, and so does 1.2~deb12u1.
func isPrerelease(version string) bool {
	if dash := strings.LastIndexByte(version, '-'); dash >= 0 {
		version = version[:dash]
	}
	_, after, found := strings.Cut(version, "~")
	for _, rebuild := range []string{"bpo", "deb", "dfsg", "ds", "ubuntu"} {
		if strings.HasPrefix(after, rebuild) {
			return false
		}
	}
	return found
}

func trailerDate(doc *markup.Document, at int) string {
	trailer := doc.Lines[at]
	written := strings.Join(strings.Fields(trailer[strings.LastIndexByte(trailer, '>')+1:]), " ")
	match, found := dates.Find(written)
	if !found || match.Resolve(match.Shows()) == "" {
		doc.Report(at, "this trailer has no date that can be read; write it as in Tue, 05 Mar 2024 10:00:00 +0000")
		return ""
	}
	return match.Resolve(match.Shows())
}

// convertChanges rewrites the lines between a header and its trailer.
func convertChanges(doc *markup.Document, start, end int) {
	changes := doc.Lines[start:end]
	for i, line := range changes {
		indent, text := plaintext.Split(line)
		afterBlank := i == 0 || changes[i-1] == ""
		beforeItem := i+1 < len(changes) && strings.HasPrefix(strings.TrimSpace(changes[i+1]), "* ")
		bracketed := strings.HasPrefix(text, "[") && strings.IndexByte(text, ']') == len(text)-1
		isAuthor := bracketed && (afterBlank || (beforeItem && indent <= 2))
		switch {
		case isAuthor, patterns().comment.MatchString(line):
			changes[i] = ""
		case indent == 0 && strings.Contains(text, "urgency="):
			doc.Report(start+i, "this header was not understood, so its changes are credited to the release above it")
		}
	}
	plaintext.Rewrite(changes)
	for i, line := range changes {
		if strings.Contains(line, ":") {
			line = patterns().bugs.ReplaceAllStringFunc(line, linkBugs)
			// "LP:" means "Closes:", which the reader knows as the start of a credit at a note's end.
			changes[i] = patterns().closingLP.ReplaceAllString(line, "Closes:$1")
		}
	}
}

// linkBugs links the numbers of "Closes: #1, #2" or "LP: #3" to their tracker,
// so that nobody takes them for those of the project's repository.
func linkBugs(list string) string {
	tracker := "https://bugs.debian.org/"
	if strings.EqualFold(list[:len("lp")], "lp") {
		tracker = "https://bugs.launchpad.net/bugs/"
	}
	return patterns().number.ReplaceAllString(list, "[#$1]("+tracker+"$1)")
}

// dropOutside empties the lines up to the next stanza, and returns where that starts.
func dropOutside(doc *markup.Document, start int) (end int) {
	quiet := false
	for end = start; end < len(doc.Lines) && header(doc.Lines[end]) == nil; end++ {
		line := strings.TrimSpace(doc.Lines[end])
		doc.Lines[end] = ""
		switch {
		case line == "" || quiet:
		case patterns().comment.MatchString(line):
			quiet = strings.HasSuffix(strings.ToLower(line), "variables:") // an editor's settings follow
		default:
			doc.Report(end, "this text stands outside any stanza of the Debian changelog, and was left out")
			quiet = true
		}
	}
	return end
}
