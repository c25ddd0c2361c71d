package message

import "strings"

// WarnsBeyond reports whether a message states a break, a deprecation or a vulnerability that the others do not.
func WarnsBeyond(message string, others ...string) bool {
	own := warningsOf(message)
	for i := 0; i < len(others) && len(own) > 0; i++ {
		for warning := range warningsOf(others[i]) {
			delete(own, warning)
		}
	}
	return len(own) > 0
}

// warningsOf returns the vulnerabilities of a message, and the words in which it tells of a break or a deprecation.
func warningsOf(message string) ids {
	warnings := ids{}
	for _, c := range Read(message) {
		warnings.add(c.Title + "\n" + strings.Join(c.Details, "\n"))
		if !c.Breaking && !c.Deprecates {
			continue
		}
		warnings[c.Title] = true
		for _, passage := range c.Details {
			warnings[passage] = true
		}
	}
	return warnings
}
