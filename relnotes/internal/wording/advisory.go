package wording

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/util"
)

// CVEs returns the CVE ids in text, sorted.
func CVEs(text string) []string {
	var ids []string
	if !strings.Contains(text, "-20") && !strings.Contains(text, "-1999") {
		return nil
	}
	for _, prefix := range []string{"CVE-", "cve-"} {
		for rest := text; ; {
			var found bool
			if _, rest, found = strings.Cut(rest, prefix); !found {
				break
			}
			year := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
			if year != 4 || !strings.HasPrefix(rest[year:], "-") {
				continue
			}
			if end := len(rest) - len(strings.TrimLeft(rest[year+1:], "0123456789")); end-year > 4 {
				ids = append(ids, "CVE-"+rest[:end])
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// StartsWithCVE reports whether text is titled by a vulnerability's id.
func StartsWithCVE(text string) bool {
	text = strings.TrimLeft(text, "[*")
	return len(text) > 9 && strings.EqualFold(text[:4], "cve-") && util.IsNumeric(text[4]) || strings.HasPrefix(text, "GHSA-")
}

// Advisory holds the facts of a security advisory.
type Advisory struct {
	Severity, Vector string
	Score            float64
	Affected, Fixed  []string
}

var advisory = sync.OnceValue(func() (re struct{ rating, vector *regexp.Regexp }) {
	re.rating = regexp.MustCompile(`(?i)(?:cvss|severity|rated)[^\n]{0,24}?\b(critical|high|medium|moderate|low)\b(?:\W{1,3}(10|\d)(\.\d)?\b)?`)
	re.vector = regexp.MustCompile(`CVSS:\d\.\d(?:/[A-Z]+:[A-Z])+`)
	return re
})

// ReadAdvisory finds the rating and the version lists in an advisory's plain text.
func ReadAdvisory(text string) (Advisory, bool) {
	if !strings.Contains(text, "\n") && !strings.Contains(text, "CVSS") && !strings.Contains(text, "everity") {
		return Advisory{}, false
	}
	a := Advisory{Vector: advisory().vector.FindString(text)}
	if m := advisory().rating.FindStringSubmatch(text); m != nil {
		a.Severity = strings.ToUpper(m[1][:1]) + strings.ToLower(m[1][1:])
		a.Score, _ = strconv.ParseFloat(m[2]+m[3], 64) // zero when the rating has no score
	}
	var list *[]string
	for line := range strings.SplitSeq(text, "\n") {
		item, isItem := strings.CutPrefix(strings.TrimSpace(line), "- ")
		label, inline, _ := strings.Cut(item, ":")
		switch strings.ToLower(label) {
		case "affected versions", "affected version", "versions affected":
			list, item = &a.Affected, inline
		case "fixed versions", "fixed version", "patched versions", "fixed in":
			list, item = &a.Fixed, inline
		default:
			if !isItem && item != "" {
				list = nil
			}
		}
		if item = strings.TrimSpace(item); list != nil && item != "" {
			*list = append(*list, item)
		}
	}
	return a, a.Severity != "" || a.Vector != "" || len(a.Affected)+len(a.Fixed) > 0
}

// AdvisoryPart reports whether a heading continues the advisory before it,
// as some do although they stand at its level.
func AdvisoryPart(title string) bool {
	lower := strings.ToLower(title)
	return slices.ContainsFunc([]string{
		"am i ", "how do i ", "detection", "mitigat", "affected version", "fixed version", "additional details", "acknowledg", "workaround",
	}, func(start string) bool { return strings.HasPrefix(lower, start) })
}

// Placeholder reports whether text only says that there is nothing to say.
func Placeholder(text string) bool {
	const longest = 48
	if len(text) > longest {
		return false
	}
	lower := strings.ToLower(strings.Trim(text, "_*.!-…() "))
	switch lower {
	case "", "none", "n/a", "nothing", "tbd", "no changes", "no known issues", "no known issues reported", "none yet", "no significant changes":
		return true
	}
	return strings.HasPrefix(lower, "nothing has changed") || strings.HasPrefix(lower, "nothing yet")
}

// NoDescription is the text of a note that is only a credit.
const NoDescription = "No description"
