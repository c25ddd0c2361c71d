package version

import (
	"cmp"
	"strings"
	"testing"
)

func mustParse(t *testing.T, s string) V {
	t.Helper()
	v, ok := Parse(s)
	if !ok {
		t.Fatalf("%q is not a version", s)
	}
	return v
}

func TestParseRejects(t *testing.T) {
	for _, s := range []string{"", "v", "mill", "vv1", ".1", "1.", "1..2", "1.2-", "1.2 rc", "1234567890123456789"} {
		if v, ok := Parse(s); ok {
			t.Errorf("Parse(%q) = %v, want no version", s, v)
		}
	}
}

func TestKey(t *testing.T) {
	for s, want := range map[string]string{
		"7": "7.0.0", "v1.2": "1.2.0", "V1.02.3": "1.2.3", "1.2.3.0.0": "1.2.3", "1.2.3.0.4": "1.2.3.0.4",
		"1.0rc1": "1.0.0-rc.1", "1.0-RC.1": "1.0.0-rc.1", "1.0_rc~1": "1.0.0-rc.1", "1.0.rc1": "1.0.0-rc.1",
		"1.2+Oak.5": "1.2.0+Oak.5", "2024-03-01": "2024.3.1", "2024-03-rc": "2024.0.0-03.rc",
		"123456789012345678": "123456789012345678.0.0", "vintage": "vintage",
	} {
		if got := Key(s); got != want {
			t.Errorf("Key(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestTrimV(t *testing.T) {
	for s, want := range map[string]string{"v1": "1", "V1": "1", "v": "v", "vat": "vat", "r1": "r1"} {
		if got := TrimV(s); got != want {
			t.Errorf("TrimV(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestStage(t *testing.T) {
	for want, list := range map[int]string{
		stageDev:       "1-dev 1-SNAPSHOT 1-nightly 1-canary",
		stageUnknown:   "1-oak 1.0.0-1 1.0k 1.1.1ab 1.1.1zab 1.1.1k2",
		stageAlpha:     "1.0a 1.0.0a1 1-alpha",
		stageBeta:      "1.0b 1-beta",
		stagePreview:   "1-pre 1-pre.1 1-preview 1-M1 1-milestone",
		stageCandidate: "1c1 1-rc 1-cr 1-rcv 1.0.0.pre.rc",
		stageFinal:     "1 1+oak 1.Final 1-ga 1-release 1-stable 1-lts",
		stagePost:      "1.post1 1-patch 1p1 1pl1 1-hotfix 1-sp1 1-rev1 1-r1 1.1.1a 1.1.1k 1.1.1za",
	} {
		for s := range strings.FieldsSeq(list) {
			v := mustParse(t, s)
			if v.stage() != want || v.Prerelease() != (want < stageFinal) {
				t.Errorf("%s has stage %d (pre-release: %v), want %d", s, v.stage(), v.Prerelease(), want)
			}
		}
	}
}

func TestCompare(t *testing.T) {
	ascending := strings.Fields(`0.9 0.10 1.0.dev1 1.0-oak 1.0a1.dev2 1.0a1 1.0a1.2 1.0a1.oak 1.0a2 1.0a10 1.0-beta
		1.0-preview 1.0-rc 1.0 1.0+2 1.0+10 1.0-final.dev 1.0-final 1.0.post1 1.0.0.1 1.0.1 1.0.1a 1.0.1z 1.0.1za 2`)
	for i, a := range ascending {
		for j, b := range ascending {
			if got := Compare(mustParse(t, a), mustParse(t, b)); got != cmp.Compare(i, j) {
				t.Errorf("Compare(%s, %s) = %d", a, b, got)
			}
		}
	}
}

func TestCompareNatural(t *testing.T) {
	ascending := []string{"", "-", "2", "01", "10", "mill", "mill2", "mill2a", "mill10", "mills", "oak"}
	for i, a := range ascending {
		for j, b := range ascending {
			if got := CompareNatural(a, b); got != cmp.Compare(i, j) {
				t.Errorf("CompareNatural(%q, %q) = %d", a, b, got)
			}
		}
	}
}

func TestParts(t *testing.T) {
	type parts struct {
		line, final, withoutVendor string
		patch                      bool
	}
	for s, want := range map[string]parts{
		"3":                  {"3.0", "3.0.0", "3.0.0", false},
		"1.2.0.1":            {"1.2", "1.2.0.1", "1.2.0.1", true},
		"1.2.post1":          {"1.2", "1.2.0-post.1", "1.2.0", true},
		"1.2.0-rc.1-oak.9+x": {"1.2", "1.2.0", "1.2.0-rc.1", false},
		"1.2.0-alpha":        {"1.2", "1.2.0", "1.2.0-alpha", false},
		"1.2.3-oak.9":        {"1.2", "1.2.3", "1.2.3", true},
		"1.2.3+oak1":         {"1.2", "1.2.3+oak1", "1.2.3", true},
	} {
		v := mustParse(t, s)
		got := parts{v.Line().String(), v.Final().Key(), v.WithoutVendor().Key(), v.Patch()}
		if got != want {
			t.Errorf("%s: got %+v, want %+v", s, got, want)
		}
	}
}
