package version

import (
	"cmp"
	"strings"
	"testing"
)

var debian = Setting{Debian: true}

func readAll(t *testing.T, list string, setting Setting) []V {
	t.Helper()
	var all []V
	for s := range strings.FieldsSeq(list) {
		v, ok := Read(s, setting)
		if !ok {
			t.Fatalf("%q is not a version", s)
		}
		all = append(all, v)
	}
	return all
}

func TestOrderOfReleases(t *testing.T) {
	for list, setting := range map[string]Setting{
		`1.0.dev1 1.0a1 1.0-alpha.2 1.0b1.dev1 1.0b1 1.0b1.post1 1.0.M1 1.0c1 1.0rc2 1.0.Final 1.0+5 1.0.post1.dev1
		1.0.post1 2024.3 1!0.1 1!1.0 2:0.1`: {},
		`1.2~~ 1.2~rc1-1 1.2~rc2-1 1.2 1.2-1~bpo1 1.2-1 1.2-1ubuntu1 1.2-1+b1 1.2-1.1 1.2-02 1.2-10 1.2a-1 1.2+dfsg-1
		1.2-oak-1 1.2.0-1 1.10-1 1:0.9-1 2:8-1`: debian,
	} {
		all, names := readAll(t, list, setting), strings.Fields(list)
		for i, a := range all {
			for j, b := range all {
				if got := Compare(a, b); got != cmp.Compare(i, j) {
					t.Errorf("Compare(%s, %s) = %d", names[i], names[j], got)
				}
			}
		}
	}
	upstream, packaged := readAll(t, "1.2", Setting{})[0], readAll(t, "1.2-1", debian)[0]
	restarted := readAll(t, "0.1", Setting{Restarts: 1})[0]
	if Compare(upstream, packaged) != -1 || Compare(packaged, upstream) != 1 || Compare(restarted, packaged) != 1 {
		t.Error("a package must follow its upstream release, and a restart both")
	}
}

func TestPrereleasesOfReleases(t *testing.T) {
	for _, tt := range []struct {
		list    string
		setting Setting
		want    bool
	}{
		{"1.0.post1.dev1 1.0.Final-SNAPSHOT 1!1.0rc1 1.2-1", Setting{}, true},
		{"1.0.post1 1.0.Final 1!1.0", Setting{}, false},
		{"1.2~rc1-1 1:1.2~git5-1 1.2~1", debian, true},
		{"1.2-1 1.2-1~bpo1 1.2~dfsg-1 1.2~deb12u1 0.0~git5-1", debian, false},
	} {
		for i, v := range readAll(t, tt.list, tt.setting) {
			if v.Prerelease() != tt.want {
				t.Errorf("%s: pre-release is %v", strings.Fields(tt.list)[i], !tt.want)
			}
		}
	}
	for s, want := range map[string]string{"1.0.post1.dev1": "1.0.0-post.1", "1!1.0rc1": "1!1.0.0"} {
		if got := readAll(t, s, Setting{})[0].Final().Key(); got != want {
			t.Errorf("%s leads to %s, want %s", s, got, want)
		}
	}
}

func TestIdentity(t *testing.T) {
	for _, tt := range []struct {
		text    string
		setting Setting
		want    string
	}{
		{"1.2.RELEASE", Setting{}, "1.2.0"}, {"1.2-GA", Setting{}, "1.2.0"}, {"1.2b1", Setting{}, "1.2.0-beta.1"},
		{"1.1.1b", Setting{}, "1.1.1-b"}, {"12:30", Setting{}, "12:30"}, {"1.2.Final.1", Setting{}, "1.2.0-final.1"},
		{"1:1.2-1", debian, "1!1.2.0-1"}, {"1.2~1", debian, "0:1.2~1"},
		{"x:1.2", debian, "x:1.2"}, {"1.2 oak", debian, "1.2 oak"}, {"oak-1", debian, "oak-1"},
	} {
		if got := Identity(tt.text, tt.setting); got != tt.want {
			t.Errorf("Identity(%q) = %q, want %q", tt.text, got, tt.want)
		}
	}
}

func TestPlace(t *testing.T) {
	builds := readAll(t, "1.2.0+6 1.2.0+5 1.3.0 1.3.0+1 1.4.Final 1!3.0", Setting{})
	uploads := readAll(t, "1.2+dfsg-1 1.2+dfsg-2 1:0.9-1 1:0.9-2", debian)
	for _, tt := range []struct {
		typed string
		known []V
		want  string
	}{
		{"1.2.0", builds, "1.2.0+5 1.2.0+6"}, {"1.3.0", builds, "1.3.0 1.3.0"}, {"1.2.0+7", builds, "1.2.0+7 1.2.0+7"},
		{"1.4.GA", builds, "1.4.0 1.4.0"}, {"3.0", builds, "1!3.0.0 1!3.0.0"}, {"3.1", builds, "1!3.1.0 1!3.1.0"},
		{"1.9", builds, "1.9.0 1.9.0"}, {"2.5", builds, "2.5.0 2.5.0"}, {"2.0", nil, "2.0.0 2.0.0"},
		{"1.5.3", readAll(t, "1.2 1!1.5", Setting{}), "1!1.5.3 1!1.5.3"},
		{"1.2", uploads, "1.2.0+dfsg-1 1.2.0+dfsg-2"}, {"0.9-2", uploads, "1!0.9.0-2 1!0.9.0-2"},
	} {
		span, ok := Place(tt.typed, tt.known)
		if got := span.Low.Key() + " " + span.High.Key(); !ok || got != tt.want {
			t.Errorf("Place(%q) = %s, want %s", tt.typed, got, tt.want)
		}
	}
	if _, ok := Place("oak", builds); ok {
		t.Error("a word was placed")
	}
	span, _ := Place("2024.3", readAll(t, "1.0", Setting{Restarts: 1}))
	if span.Low.Restarts != 0 {
		t.Error("a year was placed after the restart")
	}
}

func FuzzRead(f *testing.F) {
	f.Add("1:1.2~rc1-1", "1!1.0.post1.dev1", true)
	f.Fuzz(func(t *testing.T, x, y string, isDebian bool) {
		a, okA := Read(x, Setting{Debian: isDebian})
		b, okB := Read(y, Setting{Debian: isDebian})
		if !okA || !okB {
			return
		}
		if Compare(a, b) != -Compare(b, a) {
			t.Errorf("%q and %q are not in one order", x, y)
		}
		if span, _ := Place(x, []V{b, a}); !span.Has(a) {
			t.Errorf("%q does not name itself", x)
		}
	})
}
