package relnotes

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Advisory holds the facts of a security advisory.
type Advisory struct {
	// Severity is the rating, such as High.
	Severity string `json:"severity,omitempty"`
	// Score is the CVSS score.
	Score float64 `json:"score,omitempty"`
	// Vector is the CVSS vector.
	Vector string `json:"vector,omitempty"`
	// Affected lists the affected components and versions, as written.
	Affected []string `json:"affected,omitempty"`
	// Fixed lists the fixed components and versions, as written.
	Fixed []string `json:"fixed,omitempty"`
}

// fixedVersions returns the versions in lines such as "kubelet v1.27.3+".
func (a *Advisory) fixedVersions() []string {
	if a == nil {
		return nil
	}
	var versions []string
	for _, line := range a.Fixed {
		for word := range strings.FieldsSeq(line) {
			word = version.TrimV(strings.Trim(word, ",;.()+<>=≥"))
			v, ok := version.Parse(word)
			if ok && len(v.Numbers) > 1 {
				versions = append(versions, word)
			}
		}
	}
	return versions
}
