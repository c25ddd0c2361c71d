package relnotes_test

import (
	"fmt"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

const vulnerableMill = `## 1.1.2 - 2024-05-01
- CVE-2099-1003, CVE-2099-1004: Update the sieve. It is finer.
## 1.1.1 - 2024-04-01
- Guard the hopper (CVE-2099-1002, GHSA-2c3f-4g5h-6j7m)
## 1.1.0 - 2024-03-01
- Update the sails, which fixes:
  - CVE-2099-1001: a torn sail stops the mill
  - CVE-2099-1000: a wet sail drips
- Paint the door
## 1.0.0 - 2024-01-01
- Grind`

func TestUpgradeListsVulnerabilitiesWorstFirst(t *testing.T) {
	// A filter selects changes. It must not make the target look safe.
	opts := &relnotes.UpgradeOptions{Filter: relnotes.Filter{Kinds: []relnotes.Kind{relnotes.KindDocumentation}}}
	report := must(relnotes.Upgrade(t.Context(), parse(t, vulnerableMill), "1.0.0", "1.1.0", opts))(t)
	var got []string
	for _, v := range report.Upgrade.Vulnerabilities {
		got = append(got, fmt.Sprintf("%s%v %s %s: %s", v.ID, v.Aliases, v.State, v.FixedIn, v.Title))
	}
	equal(t, got, []string{
		"CVE-2099-1004[] open 1.1.2: Update the sieve.",
		"CVE-2099-1003[] open 1.1.2: Update the sieve.",
		"CVE-2099-1002[GHSA-2c3f-4g5h-6j7m] open 1.1.1: Guard the hopper (CVE-2099-1002, GHSA-2c3f-4g5h-6j7m)",
		"CVE-2099-1001[] closed : a torn sail stops the mill",
		"CVE-2099-1000[] closed : a wet sail drips",
	})
	equal(t, report.Upgrade.RecommendedTarget, "1.1.2")
	equal(t, relnotes.ConditionVulnerable.Count(report), 3)
	equal(t, relnotes.Summarize(report).Closed, 2)
}

func TestTheRecommendedTarget(t *testing.T) {
	safe := must(relnotes.Upgrade(t.Context(), parse(t, vulnerableMill), "1.0.0", "1.1.2", nil))(t)
	equal(t, safe.Upgrade.RecommendedTarget, "")
	equal(t, relnotes.ConditionVulnerable.Count(safe), 0)

	losing := must(relnotes.Upgrade(t.Context(), orchard(t), "2.3.2", "2.5.0", nil))(t)
	equal(t, losing.Upgrade.RecommendedTarget, "2.5.1")
	v := losing.Upgrade.Vulnerabilities[0]
	equal(t, v.State, relnotes.VulnerabilityReopened)
	equal(t, v.Severity, "High")
}
