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

func TestRemediesAreNotSubjects(t *testing.T) {
	const gates = "featureGates:|  OakLids: true"
	checkMarks(t, "mill", []markCase{
		{"Remove the 'quince' plugin. Users should enable ElmLids + OakLids features.", "a.yaml", gates, "OakLids:2?"},
		{"Users must enable the OakLids feature gate", "a.yaml", gates, "OakLids:2"},
		{"Remove 'ElmLids', which was split from the 'OakLids' feature", "a.yaml", gates, "OakLids:2?"},
		{"Deprecate 'oak_lid' in favor of these:\n  - 'pine_lid'", "a.yaml", "oak_lid: 1|pine_lid: 2", "oak_lid:1"},
		{"Deprecate 'oak_lid' in favor of its equivalent: 'pine_lid'", "a.yaml", "oak_lid: 1|pine_lid: 2", "oak_lid:1"},
		{"Remove these in favor of crates:\n  - 'pine_lid'", "a.yaml", "pine_lid: 2", "pine_lid:1"},
	})
}

func TestANameOfAnotherSortOfThing(t *testing.T) {
	const pod = "apiVersion: v1|kind: Pod|spec:|  volumes:|  - name: quince|  containers:|" +
		"  - {image: press, args: [--provider=medlar]}|  - {image: kubelet, args: [--cloud-provider=medlar]}"
	const role = "apiVersion: rbac.authorization.k8s.io/v1|kind: Role|rules:|- apiGroups: [farm.k8s.io]"
	checkMarks(t, "kubernetes", []markCase{
		{"Remove the 'quince' driver", "a.yaml", pod, ""},
		{"Remove the 'medlar' provider", "a.yaml", pod, "medlar:8"},
		{"Remove the feature gate 'OakLidCheck'", "a.sh", "kube-apiserver --plugins=OakLidCheck", "OakLidCheck:1?"},
		{"Deprecate 'farm.k8s.io' at 'v1beta7'", "a.yaml", role, "farm.k8s.io:4?"},
		{"Remove the 'farm.k8s.io' group", "a.yaml", role, "farm.k8s.io:4"},
		{"Fix a crash when a LoadMeter is deleted", "p.go", `package p|import "k8s.io/mill"|var _ mill.LoadMeter`, ""},
	})
}

func TestANoteFiledUnderAnotherComponent(t *testing.T) {
	const note = "kubeadm: now pass '--oak-lid' to kube-apiserver"
	const kubeadm = "apiVersion: kubeadm.k8s.io/v1beta7|kind: ClusterConfiguration|" +
		"apiServer:|  extraArgs:|    oak-lid: x"
	checkMarks(t, "kubernetes", []markCase{
		{note, "a.sh", "kube-apiserver --oak-lid", "--oak-lid:1?"},
		{note, "a.yaml", kubeadm, "--oak-lid:5"},
		{"kubeadm: remove '--oak-lid' of kube-apiserver", "a.sh", "kube-apiserver --oak-lid", "--oak-lid:1"},
	})
}

func TestGoNamesInPassing(t *testing.T) {
	const source = `package p|import "github.com/example/mill"|var _ = mill.Crank|var _ = mill.Config{TopSpeed: 1}`
	var cases []markCase
	for note, want := range map[string]string{
		"Add 'NewWheel', which turns a 'Crank'":                    "Crank:3?",
		"'Wheel' and 'Crank' are faster":                           "Crank:3",
		"Breaking: 'Wheel' now needs a 'Crank'":                    "Crank:3",
		"Remove the 'TopSpeed' field from the 'mill.Wheel' struct": "TopSpeed:4?",
		"Remove the 'TopSpeed' field of 'Wheel' and 'Config'":      "TopSpeed:4",
		"Remove 'TopSpeed'":                                        "TopSpeed:4",
	} {
		cases = append(cases, markCase{note, "p.go", source, want})
	}
	checkMarks(t, "mill", cases)
}
