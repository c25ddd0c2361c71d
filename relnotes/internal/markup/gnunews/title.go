package gnunews

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/plaintext"
)

// title is a line that may start a release.
type title struct {
	markup.Release
	line, indent int
	// stars counts the signs before it, as an outline has them.
	stars int
	// lead holds the words before the version, in lower case, and rest what else the line says.
	lead, rest string
	// phrased is set for a lead such as "changes in", and announced also for "version" and "release".
	phrased, announced bool
	dated, underlined  bool
	// wordy is set if the line goes on as a sentence would, so that only an underline makes it a title.
	wordy bool
}

var patterns = sync.OnceValue(func() (re struct{ version, phrase, second, pending *regexp.Regexp }) {
	const version = `(\d+(?:\.\d+)*(?:[-.~+_]?[A-Za-z]+\d*(?:\.\d+)?|-\d{1,3}\b)*|\?+(?:\.\?+)+)`
	re.version = regexp.MustCompile(`(?:^|[ \t]|[A-Za-z]-)[vV]?` + version)
	re.second = regexp.MustCompile(`^(?:\.\*)?(?: \([^()]*\))? (?i:and|to|->) (?:[A-Za-z+]+[ -]){0,2}[vV]?` + version)
	re.phrase = regexp.MustCompile(`^(?:[a-z-]+ ){0,3}(?:change[sd]|news|new|notes|improvements)` +
		`(?: made)? (?:in|with|for|of|to|between|from)(?: |$)`)
	re.pending = regexp.MustCompile(`^\?+ \S+ [\d?]+,?|(?i)[?x]{4}-[?x]{2}-[?x]{2}|xx-xx-xxxx|\d{4}-[?x]{2}-[?x]{2}` +
		`|\bxx+(?: xx+)+(?: \d{4})?\b|\bxx [a-z]{3,9} \d{4}|\b[a-z]{3,9} xx,? \d{4}|\bnot yet released`)
	return re
})

// readTitle reads a line by itself; whether the file writes its releases so is judged later.
func readTitle(line string) (t title, ok bool) {
	const longest = 120
	indent, text := plaintext.Split(line)
	if len(text) > longest || !strings.ContainsAny(text, "0123456789?") {
		return t, false
	}
	t.indent = indent
	if afterStars := strings.TrimLeft(text, "*"); strings.HasPrefix(afterStars, " ") {
		t.stars = len(text) - len(afterStars)
		text = strings.TrimRight(afterStars, "*")
	}
	text = strings.Join(strings.Fields(text), " ")
	text, date := t.cutDate(text)
	before, after, found := t.cutVersion(text)
	if !found || !t.readLead(before) {
		return t, false
	}
	t.wordy = !t.mayEndWith(after)
	t.rest = strings.TrimSpace(date + " " + after)
	t.readStage(after)
	return t, true
}

// cutDate takes a date that opens the line, or the question marks that stand for one.
func (t *title) cutDate(text string) (rest, date string) {
	if at := patterns().pending.FindStringIndex(text); at != nil {
		t.Unreleased, t.dated = true, true
		return strings.TrimSpace(text[:at[0]] + text[at[1]:]), ""
	}
	match, found := dates.Find(text)
	t.dated = found
	if !found || match.Start > 0 {
		return text, ""
	}
	return strings.TrimLeft(text[match.End:], " ,:-"), text[:match.End]
}

// cutVersion finds the version, which is the later one of a range, and returns the text on both sides.
func (t *title) cutVersion(text string) (before, after string, found bool) {
	at := patterns().version.FindStringSubmatchIndex(text)
	if at == nil {
		return "", "", false
	}
	before, after = strings.TrimRight(text[:at[2]], "vV"), text[at[3]:]
	t.Version = text[at[2]:at[3]]
	lead := strings.ToLower(before)
	second := patterns().second.FindStringSubmatch(after)
	switch {
	case second != nil && strings.Contains(lead, "change"):
		t.Previous, t.Version = t.Version, second[1]
		if strings.HasPrefix(after, ".*") || strings.HasSuffix(t.Previous, ".x") {
			t.Previous = "" // a line of releases
		}
		after = after[len(second[0]):]
	case strings.Contains(lead, " from "), strings.Contains(lead, " between "):
		return "", "", false // it names only the release before
	}
	// "Version 2.3.x" is a line of releases, and "2024-03-05" only a date.
	isDate := t.dated && strings.HasPrefix(after, "-") && !strings.Contains(t.Version, ".")
	return before, after, !isDate && !strings.HasSuffix(t.Version, ".x")
}

var announcements = []string{"version", "release", "release version", "release of version"}

// topicWords before a version show that the line only mentions it.
var topicWords = strings.Fields("since see than before after until requires require use support update updated " +
	"upgrade upgrading bump fix fixed fixes add added remove removed as by on is are was copyright")

// readLead reads the words before the version, and reports whether a release's title can have them.
func (t *title) readLead(before string) bool {
	const mostNameWords, mostWords = 4, 8
	t.lead = strings.ToLower(strings.Trim(before, " -"))
	words := strings.Fields(t.lead)
	t.phrased = patterns().phrase.MatchString(strings.ReplaceAll(t.lead, "'", ""))
	t.announced = t.phrased || slices.Contains(announcements, t.lead)
	isTopic := slices.ContainsFunc(words, func(w string) bool { return slices.Contains(topicWords, w) })
	if isTopic || len(words) > mostWords {
		return false
	}
	if t.announced {
		return true
	}
	marker, _ := plaintext.CutMarker(before)
	isName := marker == "" && len(words) <= mostNameWords && !strings.ContainsAny(t.lead, `,:;()[]"'#`)
	return isName && strings.Contains(t.Version, ".")
}

// mayEndWith rules out a sentence that starts like a title, as in "Version 1.2 had a bug".
func (t *title) mayEndWith(after string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(after), " ")
	switch strings.ToLower(strings.TrimRight(first, ".:,?")) {
	case "release", "released", "final", "alpha", "beta", "rc":
		return true
	case "":
		// Words that follow a full stop or a comma go on with a sentence.
		return len(after) <= 1 || after[0] == ':' || t.dated || t.announced
	}
	if after[0] != ' ' {
		return after[0] == '(' || after[0] == ':'
	}
	if match, found := dates.Find(after); found && match.Start <= len(" on ") {
		return true
	}
	c := first[0] | ' ' // in lower case, if it is a letter
	startsWord := ('a' <= c && c <= 'z') || ('0' <= c && c <= '9')
	return !startsWord || (t.announced && t.dated && first[0] != c)
}

// readStage reads what the words after the version say of it: "beta 2", "[beta]", "(unreleased)".
func (t *title) readStage(after string) {
	if strings.HasPrefix(t.Version, "?") {
		t.Version, t.Unreleased = "", true
		return
	}
	// GNU's "[beta]" rates a release, and is no part of its version.
	unrated := strings.NewReplacer("[beta]", "", "[alpha]", "").Replace(after)
	read, ok := heading.ReadRelease(heading.Clean("v" + t.Version + unrated))
	if ok && len(read.Versions) > 0 && strings.HasPrefix(read.Versions[0].Version, t.Version) {
		t.Version = read.Versions[0].Version
	}
	t.Unreleased = t.Unreleased || read.Unreleased
	t.Yanked = read.Yanked
	t.Prerelease = unrated != after
}

// heading returns the text of the release's heading, which keeps the date for the reader to find.
func (t *title) heading() string {
	rest := strings.Map(func(c rune) rune {
		if strings.ContainsRune("[]#*<>`", c) {
			return -1
		}
		return c
	}, t.rest)
	if t.Version == "" {
		return "Unreleased"
	}
	return strings.TrimSpace(t.Version + " " + rest)
}
