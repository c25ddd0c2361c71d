package wording

import "strings"

// NoDescription is the text of a note that is only a credit.
const NoDescription = "No description"

// Placeholder reports whether text only says that there is nothing to say.
func Placeholder(text string) bool {
	const longest = 72 // a longer text goes on to say something
	if len(text) > longest {
		return false
	}
	lower := strings.ToLower(strings.Trim(text, "_*.!-…() "))
	switch lower {
	case "", "none", "none yet", "n/a", "nothing", "tbd", "skipped",
		"no changes", "no significant changes", "no known issues", "no known issues reported":
		return true
	}
	const longestStock = 48 // what only starts with a stock phrase must be shorter still
	isStock := len(text) <= longestStock && hasAnyPrefix(lower, "nothing has changed", "nothing yet")
	return isStock || deniesAny(lower) || isSameAsEarlier(lower)
}

// deniesAny reports whether a lower-case text is of the sort "There are no breaking changes in this release".
func deniesAny(lower string) bool {
	denies := false
	for word := range strings.FieldsSeq(lower) {
		switch word {
		case "no", "none", "nothing":
			denies = true
		case "there", "are", "is", "were", "this", "release", "version", "has", "contains", "in", "for", "at", "time":
		case "breaking", "security", "bug", "api", "known", "notable", "new", "urgent", "upgrade", "bc", "or",
			"backward", "backwards", "incompatible", "changes", "change", "fixes", "issues", "features", "breaks",
			"deprecations", "removals", "notes", "updates", "vulnerabilities", "action", "actions", "required":
			if !denies {
				return false
			}
		default:
			return false
		}
	}
	return denies
}

// isSameAsEarlier recognises "no changes since 1.2.0-rc1". Any word after the version may name an exception.
func isSameAsEarlier(lower string) bool {
	earlier, found := strings.CutPrefix(lower, "no changes since ")
	if !found {
		return false
	}
	switch strings.TrimPrefix(earlier, "the ") {
	case "last release", "previous release", "last version", "previous version":
		return true
	}
	earlier = strings.TrimPrefix(earlier, "version ")
	return strings.ContainsAny(earlier, "0123456789") && !strings.Contains(earlier, " ")
}
