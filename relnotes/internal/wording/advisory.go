package wording

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/phrase"
)

// Advisory holds the facts of a security advisory.
type Advisory struct {
	Severity, Vector string
	Score            float64
	Affected, Fixed  []string
}

var (
	ratingLeads = phrase.NewSet("cvss", "severity", "rated")
	// ratingPattern matches "CVSS Rating: High (7.5)", and captures the severity and the score.
	ratingPattern = sync.OnceValue(func() *regexp.Regexp {
		const (
			lead     = `(?:cvss|severity|rated)[^\n]{0,24}?`
			severity = `\b(critical|high|medium|moderate|low)\b`
			score    = `(?:\W{1,3}((?:10|\d)(?:\.\d)?)\b)?`
		)
		return regexp.MustCompile(`(?i)` + lead + severity + score)
	})
	// vectorPattern matches "CVSS:3.1/AV:N/AC:L".
	vectorPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`CVSS:\d\.\d(?:/[A-Z]+:[A-Z])+`)
	})
)

// ReadAdvisory finds the rating and the version lists in an advisory's plain text.
func ReadAdvisory(text string) (Advisory, bool) {
	// A note of one line is an advisory only if it speaks of a rating in so many words.
	if !containsAny(text, "\n", "CVSS", "everity") {
		return Advisory{}, false
	}
	a := Advisory{Vector: vectorPattern().FindString(text)}
	if m := findRating(text); m != nil {
		severity, score := m[1], m[2]
		a.Severity = strings.ToUpper(severity[:1]) + strings.ToLower(severity[1:])
		a.Score, _ = strconv.ParseFloat(score, 64) // zero when the rating has no score
	}
	a.readVersions(text)
	return a, a.Severity != "" || a.Vector != "" || len(a.Affected) > 0 || len(a.Fixed) > 0
}

// findRating starts at the first word that may lead to a rating, since the pattern is slow.
func findRating(text string) []string {
	at := ratingLeads.Index(text)
	if at < 0 {
		return nil
	}
	return ratingPattern().FindStringSubmatch(text[at:])
}

// readVersions collects what follows a label such as "Fixed in:", on its line or as bullets below it.
func (a *Advisory) readVersions(text string) {
	var list *[]string
	for line := range strings.SplitSeq(text, "\n") {
		item, isBullet := strings.CutPrefix(strings.TrimSpace(line), "- ")
		label, afterLabel, _ := strings.Cut(item, ":")
		switch strings.ToLower(label) {
		case "affected versions", "affected version", "versions affected":
			list = &a.Affected
			item = afterLabel
		case "fixed versions", "fixed version", "patched versions", "fixed in":
			list = &a.Fixed
			item = afterLabel
		default:
			if !isBullet && item != "" {
				list = nil // prose ends the list
			}
		}
		item = strings.TrimSpace(item)
		if list != nil && item != "" {
			*list = append(*list, item)
		}
	}
}

// AdvisoryPart reports whether a heading continues the advisory before it,
// as some do although they stand at its level.
func AdvisoryPart(title string) bool {
	return hasAnyPrefix(strings.ToLower(title),
		"am i ", "how do i ", "detection", "mitigat", "workaround",
		"affected version", "fixed version", "additional details", "acknowledg")
}
