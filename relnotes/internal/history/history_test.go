package history

import (
	"slices"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// build reads releases written as VERSION[<PREVIOUS][@DAY][:FILE], where DAY is one digit.
func build(t *testing.T, text string) *History {
	t.Helper()
	var releases []Release
	for field := range strings.FieldsSeq(text) {
		var r Release
		field, r.File, _ = strings.Cut(field, ":")
		field, day, dated := strings.Cut(field, "@")
		if dated {
			r.Date = "2024-03-0" + day
		}
		field, r.Previous, _ = strings.Cut(field, "<")
		v, ok := version.Parse(field)
		if !ok {
			t.Fatalf("%q is not a version", field)
		}
		r.Version = v
		releases = append(releases, r)
	}
	return New(releases)
}

func TestParentOfNewest(t *testing.T) {
	for _, test := range []struct{ name, releases, parent, bypassed string }{
		{"within a line", "1.0.2 1.0.0 1.0.1", "1.0.1", ""},
		{"linear", "1.0 1.0.1 1.1", "1.0.1", ""},
		{"only the old line is dated", "1.0@1 1.0.1@2 1.1", "1.0.1", ""},
		{"later patch", "1.0@1 1.0.1@2 1.0.2@3 1.1@2", "1.0.1", ""},
		{"an undated patch after a later one", "1.0@1 1.0.1 1.0.2@3 1.0.3 1.1@2", "1.0.1", ""},
		{"every patch is later", "1.0@2 1.0.1@3 1.1@1", "1.0.0", ""},
		{"dated by a pre-release", "1.0@1 1.0.1@3 1.1-rc@2 1.1", "1.0.0", ""},
		{"major passes lines", "1.0@1 1.0.1@2 1.1@4 1.2@5 2.0@3", "1.0.1", "1.1.x 1.2.x"},
		{"major is oldest", "1.0@2 1.1@3 2.0@1", "1.0.0", "1.1.x"},
		{"minor passes no line", "1.0@1 1.1@4 1.2@3", "1.1.0", ""},

		{"link skips a patch", "1.0 1.0.1 1.0.2 1.1<1.0.1", "1.0.1", ""},
		{"stale link", "1.0@1 1.0.1@2 1.1<1.0@2", "1.0.1", ""},
		{"link of the first pre-release", "1.0 1.0.1 1.1-rc1<1.0 1.1<1.1-rc1", "1.0.0", ""},
		{"link of a later pre-release", "1.0 1.0.1 1.1-rc1 1.1-rc2<1.0 1.1", "1.0.1", ""},
		{"habit of skipping", "1.0 1.0.1 1.1<1.0 1.1.1 1.2", "1.1.0", ""},
		{"no clear habit", "1.0 1.0.1 1.1<1.0 1.1.1 1.2<1.1.1 1.2.1 1.3", "1.2.1", ""},
		{"a line of one has no vote", "0.9 1.0<0.9 1.0.1 1.1<1.0 1.1.1 1.2", "1.1.0", ""},
		{"minor links too far", "1.0 1.0.1 1.1<1.0 1.1.1 1.2<1.0", "1.1.0", ""},
		{"major links far", "1.0 1.0.1 1.1<1.0 1.1.1 2.0<1.0.1", "1.0.1", ""},
		{"far link in a linear history", "1.0 1.1 1.1.1 2.0<1.0", "1.1.1", ""},
		{"link to an absent release", "1.0 1.0.1 1.1<1.0 1.1.1 1.2<1.1.5", "1.1.0", ""},

		{"file per line", "1.0:a 1.0.1:a 1.1:b 1.1.1:b 1.2:c", "1.1.0", ""},
		{"file per release", "1.0:a 1.0.1:b 1.1:c", "1.0.1", ""},
		{"a file mixes lines", "1.0:a 1.0.1:a 1.1:b 1.1.1:b 1.2:b", "1.1.1", ""},
		{"one archive", "1.0:old 1.0.1:old 1.1:new", "1.0.1", ""},
		{"files numbered alike", "1.0:m0.md 1.0.1:m0.md 1.1:m1.md", "1.0.0", ""},
		{"file named for its line", "1.0:old 1.0.1:old 1.1:mill-1.1.md", "1.0.0", ""},
		{"lines in turn", "1.0@1:m0 1.0.1@2:m0 1.1@3:m1", "1.0.1", ""},
		{"files bear out a stale link", "1.0@1:m0 1.0.1@2:m0 1.1<1.0@3:m1 1.1.1@4:m1 1.2@5:m2", "1.1.0", ""},
		{"links outvote files", "1.0:m0 1.0.1:m0 1.1<1.0.1:m1 1.1.1:m1 1.2:m2", "1.1.1", ""},
	} {
		h := build(t, test.releases)
		n := h.Nodes[len(h.Nodes)-1]
		parent, bypassed := n.Parent.Version.Key(), strings.Join(n.Bypassed, " ")
		if parent != test.parent || bypassed != test.bypassed {
			t.Errorf("%s: parent %s past %q, want %s past %q", test.name, parent, bypassed, test.parent, test.bypassed)
		}
	}
}

func TestGapsBeforeNewest(t *testing.T) {
	for _, test := range []struct{ name, releases, missing, skipped string }{
		{"none", "1.0 1.0.1", "", ""},
		{"patch", "1.0 1.0.2", "", "1.0.1"},
		{"one line in one file", "1.0:mill-1.0.md 1.0.4:mill-1.0.md", "", "1.0.1 to 1.0.3"},
		{"lines and patches", "1.0 1.3.1", "", "1.1.x to 1.2.x, 1.3.0"},
		{"major", "1.4 3.0", "", "2.x"},
		{"calendar", "2024.1 2024.6", "", ""},
		{"between files", "1.0:a 1.0.2:b", "1.0.1", ""},
		{"side by side", "1.0 1.0.1 1.1<1.0 1.1.2", "1.1.1", ""},
		{"link closes the hole", "1.0:a 1.0.5<1.0:b", "", ""},
		{"link proves the hole", "1.0 1.0.3<1.0.2", "1.0.1 to 1.0.2", ""},
		{"link names the hole", "1.0 1.1<1.0.4", "1.0.4", ""},
		{"link to an absent pre-release", "1.0 1.0.2<1.0.1-rc", "", "1.0.1"},
		{"link below the parent", "1.0.1 1.0.3<1.0", "", "1.0.2"},
		{"link to a present release", "1.0@1 1.0.1@3 1.2<1.0.1@2", "", "1.1.x"},
		{"named final is absent", "1.0-rc 1.0.1<1.0", "1.0.0", ""},
		{"follows a pre-release", "1.0-rc 1.0.1<1.0-rc", "", ""},
		{"pre-release after pre-release", "1.0-rc 1.1-rc<1.0", "", ""},
		{"final may never have shipped", "1.0-rc 1.0.1", "", ""},
		{"final is absent side by side", "1.0 1.0.1 1.1-rc<1.0 1.1.2", "1.1.0, 1.1.1", ""},
	} {
		h := build(t, test.releases)
		n := h.Nodes[len(h.Nodes)-1]
		got := [2]string{strings.Join(n.Missing, ", "), strings.Join(n.Skipped, ", ")}
		if want := [2]string{test.missing, test.skipped}; got != want {
			t.Errorf("%s: missing and skipped are %q, want %q", test.name, got, want)
		}
	}
}

func TestNodes(t *testing.T) {
	h := build(t, "1.1-rc2 1.0.1 1.1 1.1-rc1 1.0 1.2-rc1")
	want := []struct {
		final       int
		prereleases []int
		lineEnd     int
	}{{4, nil, 1}, {1, nil, 1}, {2, []int{3, 0}, 2}, {-1, []int{5}, 3}}
	if len(h.Nodes) != len(want) {
		t.Fatalf("got %d nodes, want %d", len(h.Nodes), len(want))
	}
	for i, w := range want {
		n := h.Nodes[i]
		if n.Final != w.final || !slices.Equal(n.Prereleases, w.prereleases) || n.LineEnd != h.Nodes[w.lineEnd] {
			t.Errorf("node %d is %+v, want %+v", i, n, w)
		}
	}
	for release, node := range []int{2, 1, 2, 2, 0, 3} {
		if h.NodeOf[release] != h.Nodes[node] {
			t.Errorf("release %d is not in node %d", release, node)
		}
	}
	if nodes := New(nil).Nodes; len(nodes) != 0 {
		t.Errorf("no releases make %d nodes", len(nodes))
	}
}

func TestIncludesExactlyTheAncestors(t *testing.T) {
	h := build(t, "1.0 1.0.1 1.0.2 1.1<1.0 1.1.1 1.2<1.1 2.0<1.0.1 2.0.1")
	for _, n := range h.Nodes {
		ancestors := map[*Node]bool{}
		for a := n; a != nil; a = a.Parent {
			ancestors[a] = true
		}
		for _, other := range h.Nodes {
			if got := n.Includes(other); got != ancestors[other] {
				t.Errorf("%s includes %s: %v", n.Version.Key(), other.Version.Key(), got)
			}
		}
	}
}
