package heading

import (
	"slices"
	"strings"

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
	// unstaged is the 0.4.0 of "0.4.0 Beta", whose word may only tell how mature the project is.
	unstaged string
}

// Candidate is a heading that may start a release.
type Candidate struct {
	// Versions is empty for a heading such as "Unreleased".
	Versions           []Named
	Unreleased, Yanked bool
	// Prerelease is set where the heading says so, although the version does not.
	Prerelease bool
	// Date is valid if Dated is set.
	Date  dates.Match
	Dated bool
	// Previous is the first version of "Changes between 1.0 and 1.1".
	Previous string
	// Loose is set where a name or free text might make it a topic instead.
	Loose bool
	// runsOn is set where words follow the version as in a phrase: "Mill 1.2.0 migration".
	runsOn bool
}

var (
	// plainWords may stand around a version and leave it a release.
	plainWords = set(`version versions ver v release releases released notes note tag on of changelog changes change log
		what's what’s whats new in for beta alpha stable lts latest final current pre-release prerelease date
		hotfix patch ga rtm general generally availability available`)
	// topicWords before a version make the heading a topic that only mentions it.
	topicWords = set(`since downloads download to from with before after upgrade upgrading migrating migration known
		issues introduction included support deprecated removed between affected fixed update updated bump
		compatibility requires`)
	// sectionWords after a version may head one part of a release, as in "1.2 changes".
	sectionWords = set("notes changes new")
	yankedWords  = set("yanked withdrawn retracted")
	// pendingWords and pendingPhrases stand where the date will be.
	pendingWords   = set("unreleased tbd tbc tba upcoming wip pending")
	pendingPhrases = []string{
		"not yet released", "not released", "in development", "in progress", "yyyy-mm-dd", "-xx-xx",
	}
	// unreleasedTitles are whole headings.
	unreleasedTitles = []string{
		"latest changes", "vnext", "next release", "next version", "not yet released", "not released",
		"in development", "upcoming", "upcoming release", "upcoming changes",
	}
	// looseUnreleasedTitles could also be topics.
	looseUnreleasedTitles = []string{
		"next", "master", "main", "head", "trunk", "develop", "dev", "development", "pending", "development version",
		"tbd", "tba",
	}
)

// ReadRelease reads the cleaned text of a heading.
func ReadRelease(text string) (Candidate, bool) {
	const longest = 600 // room for a list of packages; anything longer is prose
	if len(text) > longest {
		return Candidate{}, false
	}
	text = expandBraces(text)
	first, found := findVersion(text)
	if !found {
		return readUnreleased(text)
	}
	var c Candidate
	named := first.Named
	before, after := text[:first.start], text[first.end:]
	second, found := findVersion(after)
	if found && isRange(before, after[:second.start]) {
		c.Previous = first.Version
		named = second.Named
		before, after = "", after[second.end:]
	}
	after = c.takeDate(after)
	if !c.Dated {
		before = c.takeDate(before)
	}
	before = joinLeadingStage(&named, before)
	c.Prerelease = saysPrerelease(before) || saysPrerelease(after)
	isRelease := c.readName(before, &named)
	if !isRelease {
		return Candidate{}, false
	}
	after = joinStage(&named, after)
	c.Versions = append(c.Versions, named)
	after = c.takeMoreVersions(after)
	c.readRest(after)
	return c, true
}

// isRange recognises the words around the first version of "Changes from 1.0 to 1.1".
func isRange(before, between string) bool {
	lead, joint := words(before), words(between)
	if len(joint) == 0 || !slices.Contains(lead, "changes") {
		return false
	}
	switch joint[0] {
	case "and":
		return slices.Contains(lead, "between")
	case "to":
		return slices.Contains(lead, "from")
	}
	return false
}

// readUnreleased reads a heading that has no version.
func readUnreleased(text string) (Candidate, bool) {
	const mostWords, openingWords = 5, 3 // a sentence that mentions the word is no release
	all := words(text)
	title := strings.Join(all, " ")
	opening := all[:min(len(all), openingWords)]
	switch {
	case slices.Contains(unreleasedTitles, title), len(all) <= mostWords && slices.Contains(opening, "unreleased"):
		return Candidate{Unreleased: true}, true
	case slices.Contains(looseUnreleasedTitles, title):
		return Candidate{Unreleased: true, Loose: true}, true
	}
	return Candidate{}, false
}

// takeDate records the date in text, and returns the text without it.
func (c *Candidate) takeDate(text string) string {
	c.Date, c.Dated = dates.Find(text)
	if !c.Dated {
		return text
	}
	before, after := text[:c.Date.Start], text[c.Date.End:]
	if startsWithLetter(strings.TrimLeft(after, " ")) {
		return before + dateMark + after
	}
	return before + after
}

// dateMark stands for a date that words follow, since it sets them apart as punctuation does.
const dateMark = " | "

// readName reads what stands before the version, and reports whether a release can have it.
func (c *Candidate) readName(before string, named *Named) bool {
	const mostNameWords = 4
	var name []string
	for w := range strings.FieldsSeq(before) {
		w = strings.Trim(w, "[]()`:,-–—/|.\"")
		lower := strings.ToLower(w)
		switch {
		case topicWords[lower]:
			return false
		case pendingWords[lower]:
			c.Unreleased = true
		case yankedWords[lower]:
			c.Yanked = true
		case w != "" && !plainWords[lower]:
			name = append(name, w)
		}
	}
	named.Name = strings.Join(name, " ")
	if len(name) == 1 && isPackage(named.Name, before) {
		named.Name = strings.TrimSuffix(named.Name, "@")
		named.Package = named.Name != ""
	}
	c.Loose = len(name) > 0 && !named.Package
	return len(name) <= mostNameWords
}

// isPackage recognises the names of "mill@1.2.3", "@orchard/mill 1.2.3" and "mill/v1.2.3".
func isPackage(name, before string) bool {
	return strings.HasSuffix(before, "@") || strings.HasPrefix(name, "@") || strings.HasSuffix(before, name+"/")
}

// takeMoreVersions reads on in "v1.2.0/v0.9.0" and "a@1.0.0, b@2.0.0", and returns what is left.
func (c *Candidate) takeMoreVersions(after string) string {
	for {
		next, found := findVersion(after)
		between := strings.TrimSpace(after[:next.start])
		if !found || between == "" {
			return after
		}
		lead := strings.TrimLeft(between, ",/& ") + " "
		lead = strings.TrimSpace(strings.TrimPrefix(lead, "and "))
		name, hasAt := strings.CutSuffix(lead, "@")
		namesPackage := hasAt && !strings.Contains(name, " ")
		if lead != "" && !namesPackage {
			return after // a title that mentions a version, as in "2.0.0, built for Go 1.22"
		}
		next.Name = name
		next.Package = name != ""
		c.Versions = append(c.Versions, next.Named)
		after = after[next.end:]
	}
}

// readRest reads what follows the version and its date. A title is fine if
// punctuation or the date sets it apart.
func (c *Candidate) readRest(rest string) {
	trimmed := strings.TrimLeft(rest, "] ")
	setApart := trimmed != "" && !util.IsAlphaNumeric(trimmed[0])
	beforeDate, _, _ := strings.Cut(rest, dateMark)
	adjoining := len(words(beforeDate))
	for i, w := range words(rest) {
		switch {
		case yankedWords[w]:
			c.Yanked = true
		case pendingWords[w]:
			// Beside a date, the word belongs to a title: "Fix pending orders".
			c.Unreleased = c.Unreleased || !c.Dated
		case !setApart && i < adjoining && (!plainWords[w] || sectionWords[w]):
			c.Loose = true
			c.runsOn = true
		}
	}
	if containsOneOf(strings.ToLower(rest), pendingPhrases) {
		c.Unreleased = true
	}
}

// Clear reports whether text starts a release beyond doubt, with no other heading to compare it with.
func Clear(text string) bool {
	if !strings.ContainsAny(text, digits) {
		return false
	}
	c, _ := ReadRelease(Clean(text))
	if len(c.Versions) == 0 {
		return false
	}
	return c.Dated || (!c.Loose && c.Versions[0].dotted())
}

// dotted reports whether the version has more than one number.
func (n Named) dotted() bool { return len(n.Parsed.Numbers) > 1 }
