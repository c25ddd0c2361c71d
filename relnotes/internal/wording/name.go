package wording

import "strings"

// FoldName makes "API Machinery", "api-machinery" and "SIG API Machinery" equal.
func FoldName(name string) string {
	name = strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == '/' {
			return ' '
		}
		return r
	}, strings.ToLower(strings.TrimSpace(name)))
	return strings.TrimPrefix(name, "sig ")
}
