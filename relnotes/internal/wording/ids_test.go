package wording

import (
	"slices"
	"strings"
	"testing"
)

func TestVulnerabilityIDs(t *testing.T) {
	for text, want := range map[string]string{
		"Lock the gate (GHSA-2C3F-4g5h-6j7m, CVE-2099-1001)":                        "CVE-2099-1001 GHSA-2c3f-4g5h-6j7m",
		"See [it](https://example.org/advisories/ghsa-2c3f-4g5h-6j7m)":              "GHSA-2c3f-4g5h-6j7m",
		"GO-2099-0001, RUSTSEC-2099-0002 and PYSEC-2099-3":                          "GO-2099-0001 PYSEC-2099-3 RUSTSEC-2099-0002",
		"https://example.org/rustsec-2099-0002.html, twice RUSTSEC-2099-0002":       "RUSTSEC-2099-0002",
		"CARGO-2099-0001, FARM-2099-17, oak-go-2099-0001":                           "",
		"GO-2099-1, CVE-1234-5678, CVE-2099.1234, CVE-209-1234":                     "",
		"GHSA-xxxx-xxxx-xxxx, GHSA-2c3f-4g5h-6j7mm, GHSA-2c3f 4g5h-6j7m, GHSA-2c3f": "",
	} {
		if got := strings.Join(slices.Concat(CVEs(text), SecurityIDs(text)), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"pysec-2099-1": "PYSEC-2099-1", "go-2099-0001": "GO-2099-0001", "Ghsa-2c3f-4G5h-6j7m": "GHSA-2c3f-4g5h-6j7m",
		"CVE-2099-1001 gate": "", "gate": "",
	} {
		if got := VulnerabilityID(text); got != want {
			t.Errorf("%q: got the id %q, want %q", text, got, want)
		}
	}
}
