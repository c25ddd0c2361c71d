package heading

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
)

// braced is a version whose last number is a list, as a shell writes it.
var braced = lazy.Regexp(`((?:\d+\.){2,3})\{(\d+(?:, ?\d+)*)\}`)

// expandBraces writes "1.2.{3,4}" as "1.2.3, 1.2.4", which would otherwise pass for 1.2.
func expandBraces(text string) string {
	if !strings.Contains(text, ".{") {
		return text
	}
	at := braced().FindStringSubmatchIndex(text)
	if at == nil {
		return text
	}
	stem, list := text[at[2]:at[3]], text[at[4]:at[5]]
	var versions []string
	for last := range strings.SplitSeq(list, ",") {
		versions = append(versions, stem+strings.TrimSpace(last))
	}
	return text[:at[0]] + strings.Join(versions, ", ") + text[at[1]:]
}
