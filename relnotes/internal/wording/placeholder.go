package wording

import "strings"

// NoDescription is the text of a note that is only a credit.
const NoDescription = "No description"

// Placeholder reports whether text only says that there is nothing to say.
func Placeholder(text string) bool {
	const longest = 48 // a longer text goes on to say something
	if len(text) > longest {
		return false
	}
	lower := strings.ToLower(strings.Trim(text, "_*.!-…() "))
	switch lower {
	case "", "none", "none yet", "n/a", "nothing", "tbd",
		"no changes", "no significant changes", "no known issues", "no known issues reported":
		return true
	}
	return hasAnyPrefix(lower, "nothing has changed", "nothing yet")
}
