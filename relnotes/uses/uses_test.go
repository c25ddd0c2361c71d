package uses_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/uses"
)

func Example() {
	ctx := context.Background()
	const notes = "## 2.0.0\n- Rename `cellar_key` to `cellar_secret`\n- Remove `max_crates`\n## 1.0.0\n- First harvest"
	c, err := relnotes.Parse(ctx, strings.NewReader(notes), nil)
	if err != nil {
		log.Fatal(err)
	}
	mine := &uses.Files{Paths: []string{"-"}, Stdin: strings.NewReader("[cellar]\ncellar_key = 'plum'\n")}
	opts := &relnotes.UpgradeOptions{Mark: mine.Mark, Filter: relnotes.Filter{Used: true}}
	report, err := relnotes.Upgrade(ctx, c, "1.0.0", "2.0.0", opts)
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range report.Entries() {
		fmt.Println(e.Text, "at", e.Uses[0].Source)
	}
	// Output: Rename cellar_key to cellar_secret at stdin:2
}

func parse(t testing.TB, project, text string) *relnotes.Changelog {
	t.Helper()
	opts := &relnotes.ParseOptions{Repository: "https://github.com/example/" + project}
	c, err := relnotes.Parse(t.Context(), strings.NewReader(text), opts)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// inFolder makes the files, given as a name and a text each, and makes their folder the working one.
func inFolder(t testing.TB, files ...string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "mine")
	for pair := range slices.Chunk(files, 2) {
		name := filepath.Join(dir, pair[0])
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(pair[1]), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
}

func mark(t testing.TB, c *relnotes.Changelog) *relnotes.Changelog {
	t.Helper()
	marked, err := (&uses.Files{Paths: []string{"."}}).Mark(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	return marked
}

// marksOf writes each mark as NAME:LINE, with a question mark if it is weak.
func marksOf(c *relnotes.Changelog) string {
	var all []string
	for _, e := range c.Entries() {
		for _, u := range e.Uses {
			text := fmt.Sprintf("%s:%d", u.Name, u.Source.Line)
			if u.Weak {
				text += "?"
			}
			all = append(all, text)
		}
	}
	return strings.Join(all, " ")
}

// markCase is a note, a file whose lines end in "|", and the marks that they give.
type markCase struct{ note, file, text, want string }

func checkMarks(t *testing.T, project string, cases []markCase) {
	t.Helper()
	for i, test := range cases {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			inFolder(t, test.file, strings.NewReplacer("|", "\n", "¦", "|").Replace(test.text)+"\n")
			note := strings.ReplaceAll(test.note, "'", "`")
			if got := marksOf(mark(t, parse(t, project, "## 9.1.0\n- "+note))); got != test.want {
				t.Errorf("%s\nin %s: %s\ngot  %q\nwant %q", note, test.file, test.text, got, test.want)
			}
		})
	}
}

func TestEachSyntax(t *testing.T) {
	const key, flag, variable = "Remove 'oak_lid'", "Remove '--oak-lid'", "'MILL_OAK_LID' is no longer read"
	const metric = "Remove the 'mill_crates_dropped' metric"
	checkMarks(t, "mill", []markCase{
		{key, "a.yaml", "a: 1|---|b:|  - c: 1|    oak_lid: 2", "oak_lid:5"},
		{key, "a.yaml", "# oak_lid: 1|a: 1 # oak_lid: 2|description: ¦|  oak_lid: 3", ""},
		{key, "a.yaml", "a: {b: [1, 2],|  oak_lid: 3}", "oak_lid:2"},
		{key, "a.yaml", "{{- /*|oak_lid: 1|*/ -}}|{{- if .On }}|oak_lid: {{ .X ¦ quote }}|{{- end }}", "oak_lid:5"},
		{key, "a.yaml", "data:|  mill.toml: ¦|    [a]|    oak_lid = 1", "oak_lid:4"},
		{key, "a.yaml", `data:|  mill.yaml: "a: 1\noak_lid: 2\n"`, "oak_lid:2"},
		{key, "a.yaml", "openAPIV3Schema:|  properties:|    oak_lid: {}", ""},
		{key, "a.json", `{"a": [{"b": "oak"},|{"oak_lid": 1}]}`, "oak_lid:2"},
		{key, "a.tf", `// oak_lid = 1|/* oak_lid = 2 */|resource "a" "b" {|  oak_lid = var.x|}`, "oak_lid:4"},
		{key, "a.toml", `[a]|b = """|x|"""|c = { oak_lid = 1 }`, "oak_lid:5"},
		{key, "a.ini", "; oak_lid = 1|[a]|oak_lid: 2", "oak_lid:3"},
		{key, "mill.conf", "a {|  oak_lid on;|}", "oak_lid:2"},
		{key, "a.yaml.j2", "{% if x %}|oak_lid: {{ y }}|{% endif %}", "oak_lid:2"},
		{key, "a.sh", "cat >mill.yaml <<EOF|oak_lid: 1|EOF", "oak_lid:2"},
		{key, "a.py", `# oak_lid|"""oak_lid"""|x.oak_lid = pine_oak_lid`, "oak_lid:3?"},
		{key, "README.md", "oak_lid: 1", ""},
		{key, "a.yaml", "oak_lid_size: 1", ""},
		{flag, "a.sh", `# mill --oak-lid|echo use --oak-lid|sudo /bin/mill \|  --oak-lid=1`, "--oak-lid:4"},
		{flag, "a.sh", "docker run --rm example/mill:1 --oak-lid", "--oak-lid:1"},
		{flag, "a.sh", "press --oak-lid", "--oak-lid:1?"},
		{flag, "a.service", `[Service]|Environment="ARGS=--a --oak-lid"|ExecStart=/bin/mill $ARGS`, "--oak-lid:2"},
		{flag, "Dockerfile", `FROM alpine|ENTRYPOINT ["mill"]|CMD ["--oak-lid", "1"]`, "--oak-lid:3"},
		{flag, "a.yaml", "- args:|  - --oak-lid|  image: example/mill:1", "--oak-lid:2"},
		{flag, "a.yaml", "- args: [--oak-lid]|  image: example/mill-exporter", "--oak-lid:1?"},
		{flag, "a.yaml", "run: >|  mill|  --oak-lid", "--oak-lid:3"},
		{flag, "a.yaml", "extraArgs:|- name: oak-lid|  value: x", "--oak-lid:2"},
		{variable, ".env", "#MILL_OAK_LID=1|export MILL_OAK_LID=2", "MILL_OAK_LID:2"},
		{variable, "Dockerfile", "FROM alpine|ENV MILL_OAK_LID 1", "MILL_OAK_LID:2"},
		{variable, "a.yaml", "env:|- name: MILL_OAK_LID|  value: x", "MILL_OAK_LID:2"},
		{variable, "a.yaml", "environment:|- MILL_OAK_LID=1", "MILL_OAK_LID:2"},
		{metric, "a.yaml", `expr: ¦|  up{job="mill_crates_dropped"} +|  rate(mill_crates_dropped_count[5m])`, "mill_crates_dropped:3"},
		{metric, "a.json", `{"expr": "sum(mill_crates_dropped{a=\"b\"})"}`, "mill_crates_dropped:1"},
		{metric, "a.promql", "# mill_crates_dropped|mill_crates_dropped_ever", ""},
	})
}

func TestWhatANoteIsAbout(t *testing.T) {
	const both = "oak_lid: 1|pine_lid: 2"
	cases := []markCase{
		{"Add 'oak_lid'", "a.yaml", both, ""},
		{"Add support for 'oak_lid'", "a.yaml", both, ""},
		{"Fix a typo in the docs of 'oak_lid'", "a.yaml", both, "oak_lid:1?"},
		{"Remove 'oak_lid' and 'pine_lid'", "a.yaml", both, "oak_lid:1 pine_lid:2"},
		{"Rename 'a_b' to 'pine_lid' and 'oak_lid' to 'c_d'", "a.yaml", both, "oak_lid:1"},
		{"Remove 'oak_lid' from 'pine_lid'", "a.yaml", both, "oak_lid:1 pine_lid:2?"},
		{"Remove 'press.oak_lid'", "a.yaml", "press:|  oak_lid: 1|scale:|  oak_lid: 2", "press.oak_lid:2"},
		{"Remove '--press.oakLid'", "a.toml", "[press]|oakLid = 1", "--press.oakLid:2"},
		{"Remove 'wood=oak' from the lids", "mill.yaml", "a:|  wood: oak|b:|  wood: pine", "wood:2"},
		{"Remove the 'timeout' setting", "mill.yaml", "timeout: 1", "timeout:1"},
		{"Remove the 'timeout' setting", "other.yaml", "timeout: 1", ""},
		{"Remove '--force'", "a.sh", "rm --force x|mill --force", "--force:2"},
		{"Remove the Barley provider", "a.toml", "[providers.barley]|[owners.barley]", "Barley:1"},
		{"Remove the Barley provider. The Rye provider is the way to go.", "a.toml", "[providers.rye]", "Rye:1?"},
		{"The 'fast-sieve' feature flag is a no-op", "a.sh", "mill --enable-feature=a,fast-sieve", "fast-sieve:1"},
		{"Remove the '__meta_row_number' label", "a.yaml", "source_labels: [__meta_row_number]", "__meta_row_number:1"},
	}
	for _, note := range []string{
		"Rename 'oak_lid' to 'pine_lid'", "Rename oak_lid -> pine_lid", "'oak_lid' is now called 'pine_lid'",
		"Deprecate 'oak_lid' in favor of 'pine_lid'", "'oak_lid' was replaced by 'pine_lid'",
		"Replace 'oak_lid' with 'pine_lid'", "Remove 'oak_lid'; use 'pine_lid'", "Use 'pine_lid' instead of 'oak_lid'",
		"'pine_lid' replaces 'oak_lid'", "Remove 'oak_lid'. The same can be had from 'pine_lid'.",
		"Those who use 'oak_lid' must migrate to 'pine_lid'",
	} {
		cases = append(cases, markCase{note, "a.yaml", both, "oak_lid:1"})
	}
	checkMarks(t, "mill", cases)
}

func TestKubernetesContext(t *testing.T) {
	const kubeadm = "apiVersion: kubeadm.k8s.io/v1beta7|kind: ClusterConfiguration|apiServer:|  extraArgs:|" +
		"    oak-lid: x|    feature-gates: OakLids=true,PineLids=false|    enable-admission-plugins: A,CrateCheck"
	const job = "apiVersion: batch/v7beta1|kind: CronJob|metadata:|  annotations:|    farm.k8s.io/lid: x|spec:|" +
		"  lidPolicy: x|  image: old.example.io/press:1"
	checkMarks(t, "kubernetes", []markCase{
		{"kube-apiserver: remove '--oak-lid'", "a.yaml", kubeadm, "--oak-lid:5"},
		{"Remove '--oak-lid' from the API server", "a.yaml", kubeadm, "--oak-lid:5"},
		{"Remove '--oak-lid'", "a.yaml", kubeadm, "--oak-lid:5"},
		{"kubelet: remove '--oak-lid'", "a.yaml", kubeadm, ""},
		{"kubelet: remove '--oak-lid'", "kubelet-config.yaml", "apiVersion: kubelet.config.k8s.io/v1|kind: K|oakLid: 1", ""},
		{"kubelet: remove '--port'", "kubelet.yaml", "apiVersion: a.example.com/v1|kind: Monitor|port: 1", ""},
		{"Deprecate '--force' of kubectl run", "a.sh", "kubectl delete --force|kubectl -n a run --force", "--force:2"},
		{"Remove the feature gates ElmLids and PineLids from '--feature-gates'", "a.yaml", kubeadm, "PineLids:6"},
		{"Remove the 'CrateCheck' admission plugin", "a.yaml", kubeadm, "CrateCheck:7"},
		{"kubeadm: remove the 'v1beta7' API", "a.yaml", kubeadm, "v1beta7:1"},
		{"kube-scheduler: remove the 'v1beta7' API", "a.yaml", kubeadm, ""},
		{"'batch/v7beta1' CronJob is no longer served", "a.yaml", job, "batch/v7beta1 CronJob:1"},
		{"'batch/v7beta1' CronJob is no longer served", "a.yaml", "{{ if .Capabilities.X }}|" + job, "batch/v7beta1 CronJob:2?"},
		{"'batch/v6beta1' CronJob is no longer served", "a.yaml", job, ""},
		{"'policy/v1beta1' PodDisruptionBudget is removed", "a.yaml", "apiVersion: policy/v1beta1|kind: PodSecurityPolicy", ""},
		{"The CronJob API is deprecated", "a.yaml", job, "CronJob:2"},
		{"Remove the CronJob feature gate", "a.yaml", job, ""},
		{"Remove a rule from 'CronJob' objects", "a.yaml", job, ""},
		{"Remove support for farm.k8s.io/lid", "a.yaml", job, "farm.k8s.io/lid:5"},
		{"Remove the 'spec.lidPolicy' field of CronJob", "a.yaml", job, "spec.lidPolicy:7"},
		{"Remove the 'spec.lidPolicy' field of Service", "a.yaml", job, ""},
		{"Remove the 'metadata.lidPolicy' field", "a.yaml", job, ""},
		{"Fix the 'lidPolicy' of a CronJob", "a.yaml", job, "lidPolicy:7?"},
		{"The registry 'old.example.io' is deprecated", "a.yaml", job, "old.example.io:8"},
		{"Remove the metric 'lid_opened_total'", "a.yaml", "expr: lid_controller_lid_opened_total", "lid_opened_total:1"},
		{"Remove the metric 'lid_opened_total'", "a.yaml", "expr: barn_lid_opened_total", "lid_opened_total:1?"},
	})
}

func TestKubernetesInstallersAndCommands(t *testing.T) {
	const flag = "Kubelet: remove '--oak-lid'"
	const command = "The 'kubectl alpha grind' command is removed. Use 'kubectl grind'."
	const installer = "apiVersion: example.com/v1|kind: Cluster|spec:|  "
	const plugins = "The 'quince', 'medlar' and 'sloe' volume plugins are deprecated"
	checkMarks(t, "kubernetes", []markCase{
		{flag, "a.yaml", installer + "kubelet:|    oakLid: 1", "--oak-lid:5"},
		{flag, "a.yaml", installer + "kubeProxy:|    oakLid: 1", ""},
		{flag, "a.yaml", "kubelet:|  oakLid: 1", "--oak-lid:2?"},
		{flag, "a.yaml", "apiVersion: kubelet.config.k8s.io/v1|kind: KubeletConfiguration|oakLid: 1", ""},
		{flag, "a.sh", "boot --kubelet-extra-args '--oak-lid=1'", "--oak-lid:1"},
		{flag, "a.sh", "boot --extra-config=kubelet.oak-lid=1|boot --extra-config=scheduler.oak-lid=1", "--oak-lid:1"},
		{"Kube-apiserver: remove '--port'", "a.yaml", "kube-api:|  extra_args:|    port: 1", "--port:3"},
		{"Kube-controller-manager: remove '--port'", "a.yaml", "kube-controller:|  extra_args:|    port: 1", "--port:3"},
		{command, "a.sh", "kubectl grind|kubectl alpha sift|kubectl -n north alpha grind oak", "kubectl alpha grind:3"},
		{`Remove the command "kubeadm config sift"`, "a.yaml", "- shell: kubeadm config sift", "kubeadm config sift:1"},
		{"The 'oak' flag of 'kubectl run' is removed", "a.sh", "kubectl run a", ""},
		{"Remove 'kubectl run' sieves", "a.sh", "kubectl run a", ""},
		{"'kubectl run' is faster", "a.sh", "kubectl run a", ""},
		{"Remove the 'oak-lid' annotation", "a.yaml", "a.kubernetes.io/oak-lid: 1|example.com/oak-lid: 1", "oak-lid:1"},
		{plugins, "a.yaml", "apiVersion: storage.k8s.io/v1|kind: StorageClass|provisioner: kubernetes.io/quince", "quince:3"},
		{"The OakLid API and admission plugin is removed", "a.sh", "kube-apiserver --plugins=OakLid", "OakLid:1"},
		{"Remove the metric 'oak_lid_seconds'", "a.promql", "scheduler_oak_lid_seconds", "oak_lid_seconds:1"},
		{"Remove the metric 'oak_lids'", "a.promql", "north_mill_oak_lids", "oak_lids:1?"},
	})
}

func TestGoSource(t *testing.T) {
	const source = `package p|import (|"fmt"|stone "github.com/example/mill/v2"|"github.com/example/mill/v2/sieve"|` +
		`other "github.com/other/mill"|)|type T struct{ m *stone.Mill }|func (t T) f(x X) {|` +
		`stone.Crank()|t.m.Grind()|s := sieve.NewSieve()|s.Shake()|_ = stone.Config{TopSpeed: 1}|` +
		`other.Brake()|fmt.Println("stone.Hopper")|elsewhere().FillHopper() // stone.Hopper|}`
	var cases []markCase
	for note, want := range map[string]string{
		"Remove 'mill.Crank'":  "mill.Crank:10",
		"Remove 'Crank()'":     "Crank:10",
		"Remove 'sieve.Crank'": "",
		"Remove 'Crank' from 'github.com/example/mill/v2/x'":         "",
		"Remove 'mill.Motor'; use 'mill.Crank'":                      "",
		"Remove '(*Mill).Grind'":                                     "Mill.Grind:11",
		"Remove 'Sieve.Shake'":                                       "Sieve.Shake:13",
		"Remove 'Tray.Shake'":                                        "Tray.Shake:13?",
		"Remove Config.TopSpeed":                                     "Config.TopSpeed:14",
		"Remove 'mill.Brake'":                                        "",
		"Remove 'Logger.Println' and 'mill.Hopper'":                  "",
		"Remove 'Mill.FillHopper'":                                   "Mill.FillHopper:17?",
		"Deprecate 'github.com/example/mill/v2/sieve'":               "github.com/example/mill/v2/sieve:5",
		"'Tray' in 'github.com/example/mill/v2/sieve' is deprecated": "",
	} {
		cases = append(cases, markCase{note, "p.go", source, want})
	}
	const vanity = `package p|import "go.example.org/mill"|var _ = mill.Crank`
	checkMarks(t, "mill", append(cases, markCase{"Remove 'mill.Crank'", "p.go", vanity, "mill.Crank:3"}))
}

func TestRemovedAPIs(t *testing.T) {
	inFolder(t, "a.yaml", "apiVersion: batch/v1beta1\nkind: CronJob\n---\napiVersion: batch/v1\nkind: CronJob\n")
	const older = "\n## 1.24.0\n- First harvest"
	for _, test := range []struct{ project, note, wantText string }{
		{"kubernetes", "Old beta APIs are no longer served.", "Old beta APIs"},
		{"kubernetes", "`batch/v1beta1` CronJob is no longer served.", "batch/v1beta1 CronJob is"},
		{"kubernetes", "Oil the wheel", "The batch/v1beta1 API of CronJob is no longer served. Move to batch/v1."},
		{"mill", "Old beta APIs are no longer served.", ""},
	} {
		files := &uses.Files{Paths: []string{"."}}
		opts := &relnotes.UpgradeOptions{Mark: files.Mark, Filter: relnotes.Filter{Used: true}}
		report, err := relnotes.Upgrade(t.Context(), parse(t, test.project, "## 1.25.0\n- "+test.note+older), "1.24.0", "1.25.0", opts)
		if err != nil {
			t.Fatal(err)
		}
		if test.wantText == "" {
			if len(report.Releases) > 0 {
				t.Errorf("the table of Kubernetes marked %+v", report.Releases)
			}
			continue
		}
		got := marksOf(mark(t, report)) // a second marking adds no second note
		if got != "batch/v1beta1 CronJob:1" || !strings.HasPrefix(report.Releases[0].Entries[0].Text, test.wantText) ||
			relnotes.ConditionUses.Count(report) != 1 {
			t.Errorf("%s: got %s in %+v", test.note, got, report.Releases)
		}
	}
}

func TestAProfileCanBeReplaced(t *testing.T) {
	inFolder(t, "a.sh", "press --oak-lid\nscale --oak-lid\n")
	profile := uses.Profile{Projects: []string{"mill"}, Components: []uses.Component{
		{Names: []string{"press"}}, {Names: []string{"scale", "weigher"}},
	}}
	files := &uses.Files{Paths: []string{"."}, Profiles: []uses.Profile{profile}}
	c, err := files.Mark(t.Context(), parse(t, "mill", "## 1.0.0\n- Remove the weigher's `--oak-lid`"))
	if err != nil || marksOf(c) != "--oak-lid:2" {
		t.Errorf("got %s, %v", marksOf(c), err)
	}
}

func TestWhatFallsDueIsMarked(t *testing.T) {
	inFolder(t, "a.yaml", "oak_lid: plum-and-pear\n")
	c := parse(t, "mill", "## 2.0.0\n- Oil the wheel\n## 1.0.0\n- `oak_lid` will be removed in 2.0\n- `elm_lid` will be removed in 2.0")
	before, _ := json.Marshal(c)
	files := &uses.Files{Paths: []string{"."}}
	opts := &relnotes.UpgradeOptions{Mark: files.Mark, Filter: relnotes.Filter{Used: true}}
	report, err := relnotes.Upgrade(t.Context(), c, "1.0.0", "2.0.0", opts)
	if err != nil {
		t.Fatal(err)
	}
	if due := report.Upgrade.Due; len(due) != 1 || !due[0].Entry.Used() || relnotes.ConditionUses.Count(report) != 1 {
		t.Errorf("got %+v", due)
	}
	written, _ := json.Marshal(report)
	if after, _ := json.Marshal(c); string(after) != string(before) || strings.Contains(string(written), "plum") {
		t.Errorf("the input changed, or a value got out:\n%s\n%s", after, written)
	}
}

func TestWhichFilesAreRead(t *testing.T) {
	const text = "oak_lid: 1\n"
	outside := filepath.Join(t.TempDir(), "outside.yaml")
	inFolder(t, ".github/a.yaml", text, "utf16.yaml", "\xff\xfeo\x00a\x00k\x00_\x00l\x00i\x00d\x00:\x00 \x001\x00",
		".git/config", text, "vendor/a.yaml", text, "vendor/b.yaml", text, "CHANGELOG", text, "binary", "\x7fELF\x00\x00\x00\x01\x00",
		"report.json", `{"schema_version":1,"releases":[{"oak_lid":1}]}`)
	if err := errors.Join(os.WriteFile(outside, []byte(text), 0o600), os.Symlink(outside, "link.yaml")); err != nil {
		t.Skipf("this system makes no links: %v", err)
	}
	c := mark(t, parse(t, "mill", "## 1.0.0\n- Remove `oak_lid`"))
	var files []string
	for _, u := range c.Releases[0].Entries[0].Uses {
		files = append(files, u.Source.File)
	}
	if !reflect.DeepEqual(files, []string{".github/a.yaml", "utf16.yaml"}) || *c.Uses != (relnotes.UsesInfo{Files: 2, Skipped: 5}) {
		t.Errorf("got %v and %+v", files, *c.Uses)
	}
}

func TestRefusals(t *testing.T) {
	inFolder(t, "binary", "\x7fELF\x00\x00\x00\x01\x00")
	for path, want := range map[string]string{"nowhere": "nowhere: ", "binary": "binary: it is binary", "-": "stdin: it is empty"} {
		_, err := (&uses.Files{Paths: []string{path}, Stdin: strings.NewReader("")}).Mark(t.Context(), nil)
		if _, named := errors.AsType[*relnotes.InputError](err); !named || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	if _, err := (relnotes.Filter{Used: true}).Apply(parse(t, "mill", "- Oil")); !errors.Is(err, relnotes.ErrInvalid) {
		t.Errorf("notes that were never marked were selected by their marks: %v", err)
	}
}

func TestManyPlacesAreCounted(t *testing.T) {
	inFolder(t, "a.yaml", strings.Repeat("- oak_lid: 1\n", 40), "b.yaml", strings.Repeat("oak_lid: 1\n", 90))
	got := mark(t, parse(t, "mill", "## 1.0.0\n- Remove `oak_lid`")).Releases[0].Entries[0].Uses
	if last := got[len(got)-1]; len(got) != 50 || last.More != 80 || last.Source.String() != "b.yaml:10" {
		t.Errorf("got %d places, the last %+v", len(got), last)
	}
}

func TestALongStreamKeepsItsLines(t *testing.T) {
	const documents = 100_000
	stream := strings.NewReader(strings.Repeat("---\nkind: Crate\nrow: 1\n", documents) + "oak_lid: 1\n")
	files := &uses.Files{Paths: []string{"-"}, Stdin: stream}
	for range 2 {
		c, err := files.Mark(t.Context(), parse(t, "mill", "## 1.0.0\n- Remove `oak_lid`"))
		if want := fmt.Sprint("oak_lid:", 3*documents+1); err != nil || marksOf(c) != want {
			t.Errorf("got %s, %v; want %s", marksOf(c), err, want)
		}
	}
}

func TestMarksDoNotOutliveAMergeWithUnmarkedNotes(t *testing.T) {
	inFolder(t, "a.yaml", "oak_lid: 1\n")
	marked := mark(t, parse(t, "mill", "## 1.0.0\n- Remove `oak_lid`"))
	if alone := relnotes.Merge(marked); alone.Uses == nil || marksOf(alone) == "" {
		t.Error("a merge with nothing lost the marks")
	}
	if mixed := relnotes.Merge(marked, parse(t, "mill", "## 2.0.0\n- Remove `oak_lid` again")); mixed.Uses != nil || marksOf(mixed) != "" {
		t.Errorf("got %s", marksOf(mixed))
	}
}

// pieces are what random files and notes are made of.
var pieces = strings.Split("\n|\n|\n  |\n- |- | | |: |:|=|,|.|/|\\|\\\n|\"|'|`|#|{|}|[|]|(|)|{{|}}|{%|%}|{{/*|<<|EOF|$|$(|*|&|!|>|¦|--|-|---|"+
	`"""|//|/*|oak_lid|--oak-lid|OakLid|a.b|args|command|image|env|name|expr|kind|apiVersion|ExecStart|ENV |CMD |FROM |é|`+
	"Remove|to|use|v1beta1|\r\n|\t|package p;import \"example.org/mill\";|func f(){|mill.|:=", "|")

func TestNoFileOrNoteIsRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // it must repeat
	text := func() string {
		var b strings.Builder
		for range random.IntN(40) {
			b.WriteString(strings.ReplaceAll(pieces[random.IntN(len(pieces))], "¦", "|"))
		}
		return b.String()
	}
	var files []string
	c := &relnotes.Changelog{Releases: []relnotes.Release{{Project: "mill"}}}
	for i := range 600 {
		for _, name := range strings.Fields(".yaml .json .toml .sh .dockerfile .promql .go .py") {
			files = append(files, fmt.Sprint(i, name), text())
		}
		c.Releases[0].Entries = append(c.Releases[0].Entries, relnotes.Entry{Text: text()}, relnotes.Entry{Text: text()})
	}
	inFolder(t, files...)
	marked := mark(t, c)
	if marked.Uses.Files != len(files)/2 || marksOf(marked) == "" || !reflect.DeepEqual(marked, mark(t, c)) {
		t.Errorf("read %+v of %d files, or marked nothing, or not the same twice", marked.Uses, len(files)/2)
	}
}

func BenchmarkMark100MB(b *testing.B) {
	var files []string
	var notes strings.Builder
	for i := range 10_000 {
		object := fmt.Sprintf("---\napiVersion: apps/v1\nkind: Deployment\nspec:\n  containers:\n  - image: example/mill:%d\n"+
			"    args: [--lid-%d=oak, --oak-lid]\n    env:\n    - {name: CRATE_%d, value: x}\n    oak_lid_%d: 1\n", i, i, i, i)
		files = append(files, fmt.Sprintf("%d/%d.yaml", i%100, i), strings.Repeat(object, 10_000/len(object)))
		fmt.Fprintf(&notes, "- Remove `--lid-%d` and change `--oak-lid`\n", i)
	}
	inFolder(b, files...)
	c := parse(b, "mill", notes.String()[:notes.Len()/5])
	for b.Loop() {
		mark(b, c)
	}
}
