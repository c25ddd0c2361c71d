package heading

import (
	"strings"
	"testing"
)

func TestVersionsInWords(t *testing.T) {
	for text, want := range map[string]string{
		"Mill 2.0 Release Candidate 1": "2.0-rc.1", "2.0.0 (Beta 1) - 2024-03-05": "2.0.0-beta.1",
		"7.2 RC3": "7.2-rc.3", "2.0 Milestone 2": "2.0-milestone.2", "2.0 M2": "2.0-m.2",
		"2.0 Public Preview": "2.0-preview", "[2.0] - 2024-03-05 [BETA]": "2.0-beta", "2.0 Beta #2": "2.0-beta.2",
		"2.0 - Bramley (second beta)": "2.0-beta.2", "2.0 Early Access": "2.0-ea", "2.0 beta-2.1": "2.0-beta.2.1",
		"2.0 Beta 2 - March 2024": "2.0-beta.2", "2.0 Beta 5 March 2024": "2.0-beta", "2.0+7 RC 1": "2.0-rc.1+7",
		"Beta 2.0": "2.0-beta", "Release Candidate 2 for 2.0": "2.0-rc.2", "2.0 Beta release": "2.0-beta",
		"2.0 RC 1 for growers": "2.0-rc.1", "2.0 2024-03-05 alpha": "2.0-alpha", "2.0 – Beta (unreleased)": "2.0-beta",

		"7.2.0 GA": "7.2.0", "2.0 - Beta support for pears": "2.0", "2.0 - Milestone": "2.0", "2.0 (non-beta)": "2.0",
		"2.0 - Out of beta": "2.0", "2.0 - Preview 3 crates at once": "2.0", "2.0 - Alphabet": "2.0",
		"2.0: Beta-quality pears": "2.0", "Beta blockers 2.0": "2.0",

		"1!1.0 - 2024-03-05": "1!1.0", "mill (1:0.9-1)": "1:0.9-1", "mill 2:10.20": "2:10.20",
		"2024-03-05 3.20 P.M 1.2": "1.2", "12:00:00.250 1.2": "1.2", "2024-03-05T12:00:00.250Z 1.2": "1.2",
		"2024-03-05 3.20 P.M UTC+3:00": "", "Pressed at 12:30": "", "v3.20 PM": "3.20",
	} {
		c, _ := ReadRelease(text)
		got := ""
		if len(c.Versions) > 0 {
			got = c.Versions[0].Version
		}
		if got != want {
			t.Errorf("%q has the version %q, want %q", text, got, want)
		}
	}
}

func TestWordsThatLeaveAReleaseFirm(t *testing.T) {
	for _, text := range []string{
		"7.2.0 GA", "2.0 Public Preview", "2.0 Release Candidate 1", "1.2 released 2024-03-05 codename Bramley",
		"7.2 RC3 Released Mon July 10 12:00:00 IDT 2023",
	} {
		c, ok := ReadRelease(text)
		if !ok || c.Loose || c.Prerelease {
			t.Errorf("%q gives %+v, want a firm release", text, c)
		}
	}
}

func TestPrereleaseMark(t *testing.T) {
	for text, want := range map[string]bool{
		"2.0 (pre-release)": true, "2.0 - 2024-03-05 - Prerelease": true, "Pre-release 2.0": true,
		"2.0 - Sort prerelease crates": false,
	} {
		c, _ := ReadRelease(text)
		if c.Prerelease != want || c.Versions[0].Version != "2.0" {
			t.Errorf("%q gives %+v, want 2.0 with the mark %v", text, c, want)
		}
	}
}

func TestBetaAsMaturity(t *testing.T) {
	for file, want := range map[string]string{
		"0.4 Beta,0.3 Beta,0.2 Beta,0.1": "0.4,0.3,0.2,0.1",
		"0.2 Alpha,0.1 Alpha":            "0.2,0.1",
		"0.4 Beta,0.3 Beta,0.2":          "0.4-beta,0.3-beta,0.2",
		"0.4,0.4 Beta,0.3 Beta,0.2 Beta": "0.4,0.4-beta,0.3,0.2",
		"3.0 Beta,2.0 Beta,1.0 Beta":     "3.0-beta,2.0-beta,1.0-beta",
	} {
		var survey Survey
		var candidates []Candidate
		for text := range strings.SplitSeq(file, ",") {
			c, _ := ReadRelease(text)
			survey.Add(c, 2)
			candidates = append(candidates, c)
		}
		var got []string
		for _, c := range candidates {
			versions, _ := survey.Accept(c, 2)
			got = append(got, versions[0].Version)
		}
		if strings.Join(got, ",") != want {
			t.Errorf("%s gives %v, want %s", file, got, want)
		}
	}
}

func TestPrereleaseBelowItsFinalIsARelease(t *testing.T) {
	var survey Survey
	var candidates []Candidate
	for _, text := range []string{"Mill 2.0.0", "Mill 2.0 Release Candidate 1", "Mill 1.9.0"} {
		c, _ := ReadRelease(text)
		survey.Add(c, 2)
		candidates = append(candidates, c)
	}
	for _, c := range candidates {
		if _, ok := survey.Accept(c, 2); !ok {
			t.Errorf("%s starts no release", c.Versions[0].Version)
		}
	}
}
