package relnotes_test

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func TestVersionsOrder(t *testing.T) {
	ascending := []relnotes.Version{
		"", "sprint 9", "sprint 10", "0.8", "0.13.0.dev2", "0.13.0a1.dev1", "0.13.0a1", "0.13.0b2", "0.13.0rc5", "0.13.0", "0.13.0.post1",
		"1", "1.1.0.1", "1.1.1", "1.1.1b", "1.1.1k", "1.1.1za", "1.9.0", "1.10.0-alpha", "1.10.0-alpha.2", "1.10.0-alpha.10", "1.10.0-beta.1", "1.10.0-rc.1", "1.10.0",
		"1.15.0.pre.beta", "1.15.0.pre.rc", "3.0.0-next.2", "3.0.0-next.12", "3.0.0", "21.9b0", "21.12b0", "2022.06.22", "2022.06.22.1", "2022-07-01",
	}
	for i, a := range ascending {
		for j, b := range ascending {
			if got := a.Compare(b); got != cmp.Compare(i, j) {
				t.Errorf("%q against %q is %d", a, b, got)
			}
		}
	}
	equal(t, relnotes.Version("v1.2").Compare("1.2.0"), 0)
	equal(t, relnotes.Version("1.27.4-rc.1").Line(), "1.27")
}

func TestReadDates(t *testing.T) {
	c := parse(t, "## 1.1.0\n## 1.0.0 (2020-01-01)")
	for _, file := range []string{
		"v1.1.0,2024-03-25\nv1.0.0,2024-01-01", "Version;Date\r\n\"1.1.0\";\"25.03.2024\"\r\n;\r\n", "\uFEFFtag\tdate\n1.1\t2024-03-25T10:00:00+02:00",
		"# tags\nnightly 2024-05-01\nv1.1.0   2024-03-25 10:00:00 +0100", "2024-03-25,v1.1.0", "1.1.0,\"March 25, 2024\"",
	} {
		dated := must(relnotes.ReadDates(t.Context(), strings.NewReader(file), nil))(t).Apply(c)
		equal(t, outline(dated), "1.1.0 2024-03-25\n1.0.0 2020-01-01\n")
	}
	for file, want := range map[string]string{
		"":                                   "d.csv: no line has",
		"1.0.0,2024-01-01\n1.1.0,soon":       "d.csv:2: expected a version and a date",
		"1.1.0,03/04/2024":                   "d.csv:1: this date could be day first",
		"1.1.0,2024-13-01":                   "d.csv:1: this date is not in the calendar",
		"1.1.0,2024-01-01\n1.1.0,2024-01-02": "d.csv:2: 1.1.0 already has the date",
	} {
		_, err := relnotes.ReadDates(t.Context(), strings.NewReader(file), &relnotes.ParseOptions{File: "d.csv"})
		if _, placed := errors.AsType[*relnotes.InputError](err); !placed || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func TestDatesForOneProject(t *testing.T) {
	c := &relnotes.Changelog{Releases: []relnotes.Release{{Project: "example/mill", Version: "1.0.0"}, {Project: "oak", Version: "1.0.0"}}}
	dates := must(relnotes.ReadDates(t.Context(), strings.NewReader("mill@1.0.0 2024-03-25"), nil))(t)
	equal(t, outline(dates.Apply(c)), "example/mill 1.0.0 2024-03-25\noak 1.0.0\n")
}
