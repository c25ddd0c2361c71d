// Package heading reads what a changelog's headings mean: which start a
// release, and what the others say about the notes under them.
package heading

import (
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/yuin/goldmark/util"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/dates"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Named is a version in a heading, with the name that stands before it.
type Named struct {
	Name, Version string
	// Package is set where the name is surely a package's, as in pkg@1.2.3.
	Package bool
	Parsed  version.V
}

// Candidate is a heading that may start a release.
type Candidate struct {
	Versions           []Named
	Unreleased, Yanked bool
	Date               dates.Match
	Dated              bool
	// Previous is the first version of "Changes between 1.0 and 1.1".
	Previous string
	// Loose is set where a name or free text might make it a topic instead.
	Loose bool
}

// Clean removes from a heading's plain text the tags, emoji and brackets that only decorate it.
func Clean(text string) string {
	if isPlain(text) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); {
		if skip := decoration(text[i:]); skip > 0 {
			out.WriteByte(' ')
			i += skip
		} else {
			out.WriteByte(text[i])
			i++
		}
	}
	return strings.Join(strings.FieldsFunc(out.String(), func(r rune) bool {
		return r == ' ' || r == '\t' || r >= 0x2000 && (unicode.IsSymbol(r) && r != '→' || r == 0xFE0F || r == 0x200D)
	}), " ")
}

func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c >= 0x80 || c < ' ' || c == '<' || c == '{' || c == ':' || c == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' ') {
			return false
		}
	}
	return true
}

// decoration returns the length of the HTML tag, :emoji: or {#anchor} that starts s.
func decoration(s string) int {
	window := s[:min(len(s), 200)]
	switch s[0] {
	case '<':
		return strings.IndexByte(window, '>') + 1
	case '{':
		if strings.HasPrefix(strings.TrimLeft(window, "{ "), "#") {
			return strings.IndexByte(window, '}') + 1
		}
	case ':':
		if end := strings.IndexByte(window[1:], ':'); end > 0 && strings.Trim(window[1:1+end], "abcdefghijklmnopqrstuvwxyz_") == "" {
			return end + 2
		}
	}
	return 0
}

var (
	// plain words may stand around a version and leave it a release.
	plain = set("version versions ver v release releases released notes note tag on of changelog changes change log " +
		"what's what’s whats new in for beta alpha stable lts latest final current pre-release prerelease date hotfix patch")
	// topical words before a version make the heading a topic that only mentions it.
	topical = set("since downloads download to from with before after upgrade upgrading migrating migration " +
		"known issues introduction included support deprecated removed between affected fixed update updated bump compatibility requires")
	pending = set("unreleased tbd tbc tba upcoming wip pending")
	yanked  = set("yanked withdrawn retracted")
	// unreleasedTitles are whole headings; the value says whether one could also be a topic.
	unreleasedTitles = map[string]bool{
		"latest changes": false, "vnext": false, "next release": false, "next version": false, "not yet released": false,
		"not released": false, "in development": false, "upcoming": false, "upcoming release": false, "upcoming changes": false,
		"next": true, "master": true, "main": true, "head": true, "trunk": true, "develop": true, "dev": true,
		"development": true, "pending": true, "development version": true,
	}
)

// ReadRelease reads the cleaned text of a heading.
func ReadRelease(text string) (Candidate, bool) {
	const longest = 600
	if len(text) > longest {
		return Candidate{}, false
	}
	start, end, named := findVersion(text)
	if start < 0 {
		return readUnreleased(text)
	}
	var c Candidate
	before, after := text[:start], text[end:]
	if from, to, second := findVersion(after); from >= 0 && isRange(before, after[:from]) {
		c.Previous, before, after, named = named.Version, "", after[to:], second
	}
	if c.Date, c.Dated = dates.Find(after); c.Dated {
		after = after[:c.Date.Start] + after[c.Date.End:]
	} else if c.Date, c.Dated = dates.Find(before); c.Dated {
		before = before[:c.Date.Start] + before[c.Date.End:]
	}
	if !c.readName(before, &named) {
		return Candidate{}, false
	}
	after = joinStage(&named, after)
	c.Versions = append(c.Versions, named)
	c.readRest(c.readMoreVersions(after))
	return c, true
}

// isRange recognises the words around the first version of "Changes from 1.0 to 1.1".
func isRange(before, between string) bool {
	lead, joint := words(before), words(between)
	return len(joint) > 0 && slices.Contains(lead, "changes") &&
		(slices.Contains(lead, "between") && joint[0] == "and" || slices.Contains(lead, "from") && joint[0] == "to")
}

func readUnreleased(text string) (Candidate, bool) {
	all := words(text)
	if loose, ok := unreleasedTitles[strings.Join(all, " ")]; ok {
		return Candidate{Unreleased: true, Loose: loose}, true
	}
	const mostWords = 5
	for i, w := range all {
		if w == "unreleased" && i < 3 && len(all) <= mostWords {
			return Candidate{Unreleased: true}, true
		}
	}
	return Candidate{}, false
}

// findVersion returns the first version in text. A single number counts only
// after "v" or "version", and a dotted date only if no version follows it.
func findVersion(text string) (start, end int, found Named) {
	start = -1
	for i := 0; i < len(text); i++ {
		if !util.IsNumeric(text[i]) {
			continue
		}
		from := i
		if i > 0 && text[i-1]|0x20 == 'v' {
			from--
		}
		to := i
		for to < len(text) && (util.IsAlphaNumeric(text[to]) || strings.IndexByte(".-+_~", text[to]) >= 0) {
			to++
		}
		written := strings.TrimRight(text[i:to], ".-+_~")
		if m, ok := dates.Find(written); ok && m.Start > 1 && m.End == len(written) && written[m.Start-1] == '-' {
			written = written[:m.Start-1]
		}
		v, ok := version.Parse(written)
		announced := from < i || hasSuffixFold(text[:from], "version ") || hasSuffixFold(text[:from], "release ") ||
			to == len(text) && (isCompactDate(text) || strings.Count(text, " ") == 1 && i > 1 && text[i-1] == ' ' && len(written) > 1 && strings.Trim(written, "0123456789") == "")
		switch {
		case !ok, from > 0 && (util.IsAlphaNumeric(text[from-1]) || text[from-1] == '.' && !hasSuffixFold(text[:from], "v.") && !hasSuffixFold(text[:from], "version.")):
		case len(v.Suffix) > 0 && v.Suffix[0] == "x", !announced && !strings.Contains(written, "."):
		default:
			m, isDate := dates.Find(written)
			isDate = isDate && !announced && m.End-m.Start == len(written)
			if start < 0 || !isDate {
				start, end, found = from, i+len(written), Named{Version: written, Parsed: v}
			}
			if !isDate {
				return start, end, found
			}
		}
		i = to
	}
	return start, end, found
}

func isCompactDate(text string) bool {
	_, err := time.Parse("20060102", text)
	return err == nil
}

// readName reads what stands before the version, and reports whether a release can have it.
func (c *Candidate) readName(before string, named *Named) bool {
	const mostNameWords = 4
	var name []string
	for _, w := range strings.Fields(before) {
		w = strings.Trim(w, "[]()`:,-–—/|.\"")
		switch lower := strings.ToLower(w); {
		case topical[lower]:
			return false
		case pending[lower]:
			c.Unreleased = true
		case yanked[lower]:
			c.Yanked = true
		case w != "" && !plain[lower]:
			name = append(name, w)
		}
	}
	named.Name = strings.Join(name, " ")
	if len(name) == 1 && (strings.HasSuffix(before, "@") || named.Name[0] == '@' || strings.HasSuffix(before, named.Name+"/")) {
		named.Name = strings.TrimSuffix(named.Name, "@")
		named.Package = named.Name != ""
	}
	c.Loose = c.Loose || len(name) > 0 && !named.Package
	return len(name) <= mostNameWords
}

// joinStage reads "2.0 RC 1" as one version.
func joinStage(named *Named, after string) string {
	rest, spaced := strings.CutPrefix(after, " ")
	for _, stage := range []string{"alpha", "beta", "rc", "preview"} {
		if !spaced || len(named.Parsed.Suffix) > 0 || len(rest) < len(stage) || !strings.EqualFold(rest[:len(stage)], stage) {
			continue
		}
		digits := strings.TrimLeft(rest[len(stage):], " .")
		remainder := strings.TrimLeft(digits, "0123456789")
		if n := len(digits) - len(remainder); n > 0 && n < 3 {
			named.Version += "-" + stage + "." + digits[:n]
			named.Parsed, _ = version.Parse(named.Version)
			return remainder
		}
	}
	return after
}

// readMoreVersions reads "v1.2.0/v0.9.0" and "a@1.0.0, b@2.0.0", and returns what is left.
func (c *Candidate) readMoreVersions(after string) string {
	for {
		start, end, named := findVersion(after)
		if start < 0 {
			return after
		}
		between := strings.TrimSpace(after[:start])
		name := strings.TrimPrefix(strings.TrimLeft(between, ",/& "), "and ")
		if between == "" || name != "" && (!strings.HasSuffix(name, "@") || strings.Contains(name, " ")) {
			return after
		}
		named.Name = strings.TrimSuffix(name, "@")
		named.Package = named.Name != ""
		c.Versions = append(c.Versions, named)
		after = after[end:]
	}
}

// readRest reads what follows the version and its date. A title is fine if
// punctuation sets it apart.
func (c *Candidate) readRest(rest string) {
	trimmed := strings.TrimLeft(rest, "] ")
	titled := trimmed != "" && !util.IsAlphaNumeric(trimmed[0])
	for _, w := range words(rest) {
		switch {
		case yanked[w]:
			c.Yanked = true
		case pending[w]:
			c.Unreleased = c.Unreleased || !c.Dated
		case !titled && (!plain[w] || w == "notes" || w == "changes" || w == "new"):
			c.Loose = true
		}
	}
	lower := strings.ToLower(rest)
	for _, phrase := range []string{"not yet released", "not released", "in development", "in progress", "yyyy-mm-dd", "xxxx-xx-xx"} {
		c.Unreleased = c.Unreleased || strings.Contains(lower, phrase)
	}
}

// Clear reports whether text starts a release beyond doubt, with no other heading to compare it with.
func Clear(text string) bool {
	if !strings.ContainsAny(text, "0123456789") {
		return false
	}
	c, ok := ReadRelease(Clean(text))
	return ok && len(c.Versions) > 0 && (c.Dated || !c.Loose && len(c.Versions[0].Parsed.Numbers) > 1)
}

// Bare reports whether a line holds only a version, with at most a date and a name.
func Bare(line string) bool {
	const longest, mostWords = 80, 7
	if len(line) > longest || strings.Count(line, " ") > mostWords || !strings.ContainsAny(line, "0123456789") {
		return false
	}
	if strings.Contains(line, "://") || !strings.Contains(line, ".") && !strings.Contains(line, "20") {
		return false
	}
	c, ok := ReadRelease(Clean(line))
	if !ok || len(c.Versions) != 1 {
		return false
	}
	first := c.Versions[0]
	if c.Dated {
		return !strings.Contains(first.Name, " ") && !strings.HasSuffix(line, ".")
	}
	return !c.Loose && !first.Package && len(first.Parsed.Numbers) > 1 && strings.HasSuffix(strings.TrimRight(line, "]:"), first.Version)
}

// Since returns the version in "Changelog since v1.2.3".
func Since(text string) string {
	at := strings.Index(strings.ToLower(text), " since ")
	if at < 0 || at > len(text) || !strings.Contains(strings.ToLower(text[:at]), "change") {
		return ""
	}
	_, _, named := findVersion(text[at:])
	return named.Version
}

// DateOnly returns the date in a line that says nothing else, such as "Released 2020-06-16".
func DateOnly(text string) (dates.Match, bool) {
	const longest = 60
	if len(text) > longest {
		return dates.Match{}, false
	}
	m, ok := dates.Find(text)
	if !ok {
		return m, false
	}
	for _, w := range words(text[:m.Start] + " " + text[m.End:]) {
		if !plain[w] && w != "published" && w != "at" {
			return m, false
		}
	}
	return m, true
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' && r != '’'
	})
}

func set(list string) map[string]bool {
	m := map[string]bool{}
	for _, w := range strings.Fields(list) {
		m[w] = true
	}
	return m
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

// InFileName returns the version in a file's name, if it has at least that many numbers.
func InFileName(file string, numbers int) string {
	name := path.Base(strings.ReplaceAll(file, `\`, "/"))
	if ext := path.Ext(name); strings.Trim(ext, ".0123456789") != "" {
		name = strings.TrimSuffix(name, ext)
	}
	_, _, named := findVersion(name)
	for _, word := range named.Parsed.Suffix {
		if plain[word] && word != "alpha" && word != "beta" {
			return InFileName(name[:strings.LastIndex(strings.ToLower(name), word)]+".md", numbers)
		}
	}
	if len(named.Parsed.Numbers) < numbers {
		return ""
	}
	return named.Version
}
