package uses_test

import "testing"

func TestGoNamesWithTheirPackage(t *testing.T) {
	const source = `package p|import "github.com/example/mill/sieve"|func f(s sieve.Sieve) {|` +
		`sieve.ShakeHard()|s.Empty()|sieve.Shaker()|}`
	var cases []markCase
	for note, want := range map[string]string{
		`Remove 'github.com/example/mill/sieve.ShakeHard'`:     "ShakeHard:4",
		`Remove '"github.com/example/mill/sieve".ShakeHard'`:   "ShakeHard:4",
		`Remove 'mill/sieve.Sieve.Empty'`:                      "Sieve.Empty:5",
		`Remove 'github.com/example/mill/tray.ShakeHard'`:      "",
		`Remove 'github.com/example/mill/sieve.Empty'`:         "",
		`Remove 'Rattle'. Use 'mill/sieve.ShakeHard' instead.`: "",
		`Deprecate 'sieve.Shake*'`:                             "sieve.Shake*:4",
		`Deprecate 'tray.Shake*'`:                              "",
	} {
		cases = append(cases, markCase{note, "p.go", source, want})
	}
	checkMarks(t, "mill", append(cases, markCase{"Remove 'mill/sieve.OakLid'", "mill.yaml", "OakLid: 1", ""}))
}

func TestWhatIsSaidOfAListHoldsForAll(t *testing.T) {
	const source = `package p|import "k8s.io/mill"|var _ = mill.Crank|var _ = mill.Brake`
	const job = "apiVersion: batch/v1|kind: Job|oakLid: 1|pineLid: 2"
	checkMarks(t, "kubernetes", []markCase{
		{"The 'mill.Crank' and 'mill.Brake' functions are deprecated", "p.go", source, "mill.Brake:4 mill.Crank:3"},
		{"'oakLid' and 'pineLid' are deprecated", "a.yaml", job, "oakLid:3 pineLid:4"},
		{"'oakLid' is marked as deprecated", "a.yaml", job, "oakLid:3"},
		{"Use 'oakLid', and 'pineLid' is removed", "a.yaml", job, "pineLid:4"},
	})
}

func TestAPIsThatATemplateOffers(t *testing.T) {
	const note = "Old beta APIs are no longer served.\n## 1.24.0\n- First harvest"
	for text, want := range map[string]string{
		`{{- define "api" -}}` + "\n" + `{{- print "batch/v1beta1" -}}`:   "batch/v1beta1:2?",
		`apiVersion: {{ default "policy/v1beta1" .Values.api }}`:          "policy/v1beta1:1?",
		`{{ if .Capabilities.APIVersions.Has "batch/v1beta1" }}{{ end }}`: "",
		`{{/* print "batch/v1beta1" */}}`:                                 "",
	} {
		t.Run(want, func(t *testing.T) {
			inFolder(t, "_helpers.tpl", text)
			if got := marksOf(mark(t, parse(t, "kubernetes", "## 1.25.0\n- "+note))); got != want {
				t.Errorf("%s: got %q, want %q", text, got, want)
			}
		})
	}
}
