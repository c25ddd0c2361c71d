package tag

import (
	"strings"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// readAll reads tags that came out a day apart, in this order, and writes each as package:version.
func readAll(names, repository string) string {
	var tags []Tag
	for i, name := range strings.Fields(names) {
		tags = append(tags, Tag{Name: name, Time: time.Date(2024, 3, 1+i, 0, 0, 0, 0, time.UTC)})
	}
	var out []string
	for _, r := range Read(tags, repository) {
		out = append(out, r.Package+":"+r.Version)
	}
	return strings.Join(out, " ")
}

func TestOneTagAmongOthers(t *testing.T) {
	for name, want := range map[string]string{
		"v1.2.0": ":1.2.0", "V.1.2": ":1.2", "refs/tags/1.2.0-rc.1+b.2": ":1.2.0-rc.1+b.2", "1.2.0-v8.1": ":1.2.0-v8.1",
		"rel/v1.2.0": ":1.2.0", "release-1.2": ":1.2", "r1.2.0": ":1.2.0", "orchard1.3.0": ":1.3.0",
		"orchard-1_1_0": ":1.1.0", "REL_16_1": ":16.1", "REL9_6_1": ":9.6.1", "REL_17_BETA1": ":17-BETA1",
		"Orchard_1_1_1k": ":1.1.1k", "orchard1.22rc1": ":1.22rc1", "release-1-2-3": ":1.2.3", "v42": ":42", "b42": ":42",
		"rel/orchard-release-1.2": ":1.2", "example-orchard-1.2": ":1.2", "orchard@1.2": ":1.2",
		"RELEASE.2024-03-05T10-00-00Z": ":2024.03.05.10.00.00", "orchard-21+35": ":21+35", "cellar:1.0": "cellar:1.0",
		"2024-03-05": ":2024-03-05", "beta-1.2.0": ":1.2.0-beta", "beta/1.2.0-rc1": ":1.2.0-rc1",

		"cellar-v1.0.0": "cellar:1.0.0", "cellar_v1": "cellar:1", "cellar==1.0": "cellar:1.0", "cellar@1": "cellar:1",
		"@farm/orchard@1.0": "@farm/orchard:1.0", "path/to/Cellar/v1.0.0": "path/to/Cellar:1.0.0",
		"cellar/v2/v2.1.0": "cellar/v2:2.1.0", "cellar-s3-v2.0.0": "cellar-s3:2.0.0", "cellar-s3-2.0.0": "cellar-s3:2.0.0",
		"download-v1.0.0": "download:1.0.0", "press3.11-v1.0.0": "press3.11:1.0.0", "press-2.0-v1.0": "press-2.0:1.0",
		"cellar_s3_1_2": "cellar_s3:1.2", "release-cart-v1.0": "release-cart:1.0", "release@1.0": "release:1.0",
		"sieve-csv-1.0": "sieve-csv:1.0", "cellar-v@1.0": "cellar-v:1.0", "cellar-dev-v2": "cellar-dev:2", "csv1.0": "csv:1.0",

		"nightly": ":", "nightly-2024-03-05": ":", "weekly.1990.01.02": ":", "1a2b3c4": ":", "untagged-1a2b": ":",
		"issue-42": ":", "cellar-s3": ":", "v1.2.x": ":", "v1.0-" + strings.Repeat("a", 251): ":",
	} {
		got := readAll(name+" cart@9.0", "example/orchard")
		if got != want+" cart:9.0" {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestTheListAsAWhole(t *testing.T) {
	for _, tc := range []struct{ name, tags, want string }{
		{"a shared prefix", "cider-8_4_0 Cider-8_5_0", ":8.4.0 :8.5.0"},
		{"a shared glued prefix", "cider1.21.0 cider1.22rc1", ":1.21.0 :1.22rc1"},
		{"one package of a monorepo", "cellar-v1.0.0", "cellar:1.0.0"},
		{"a new prefix", "v1.1.0 cider-v1.2.0", ":1.1.0 :1.2.0"},
		{"a prefix given up", "cider-1.1.0 v1.1.1", ":1.1.0 :1.1.1"},
		{"a new name", "mill-1.1 mill-1.0 cider-2.1 cider-2.0", ":1.1 :1.0 :2.1 :2.0"},
		{"far apart", "mill-1.0 mill-1.1 cider-3.0 cider-3.1", "mill:1.0 mill:1.1 cider:3.0 cider:3.1"},
		{"side by side in time", "v1.0 cider-1.2 v1.1 cider-1.3", ":1.0 cider:1.2 :1.1 cider:1.3"},
		{"side by side in version", "v1.0 v1.2 cider-1.3 cider-1.1", ":1.0 :1.2 cider:1.3 cider:1.1"},
		{"the same version", "v1.1 cider-1.1", ":1.1 cider:1.1"},
		{"no next step", "v1.1 cider-1.3", ":1.1 cider:1.3"},
		{"a lone major", "v1.0 v1.1 cider-2.0", ":1.0 :1.1 cider:2.0"},
		{"after a lone tag", "v1.0 cider-2.0 cider-2.1", ":1.0 cider:2.0 cider:2.1"},
		{"in order by chance", "cellar-v1.0 press-v1.1", "cellar:1.0 press:1.1"},
		{"a tag without a version", "nightly cider-1.1 cider-1.2", ": :1.1 :1.2"},
		{"a module's path", "v1.1.0 cellar/v1.2.0", ":1.1.0 cellar:1.2.0"},
		{"a part of the repository", "v1.1.0 orchard-cli-1.2.0", ":1.1.0 orchard-cli:1.2.0"},
	} {
		if got := readAll(tc.tags, "example/orchard"); got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.name, got, tc.want)
		}
	}
}

func TestRolling(t *testing.T) {
	for name, want := range map[string]bool{"Nightly": true, "latest-main": true, "harvest": false, "develops": false} {
		if Rolling(name) != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("cellar-s3-v2.0.0", "REL_16_1")
	f.Fuzz(func(t *testing.T, a, b string) {
		for _, r := range Read([]Tag{{Name: a}, {Name: b}}, "example/orchard") {
			if _, ok := version.Parse(r.Version); !ok && r != (Release{}) {
				t.Errorf("%+v has no valid version", r)
			}
		}
	})
}
