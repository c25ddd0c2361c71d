package relnotes_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func unreadPlaces(t *testing.T, c *relnotes.Changelog, from, to string) string {
	t.Helper()
	var places []string
	opts := &relnotes.UpgradeOptions{AllowGaps: true, Filter: relnotes.Filter{Projects: []string{"mill"}}}
	for _, d := range must(relnotes.Upgrade(t.Context(), c, from, to, opts))(t).Upgrade.Unread {
		places = append(places, d.Source.String())
	}
	return strings.Join(places, " ")
}

func parseProject(t *testing.T, project, file, text string) *relnotes.Changelog {
	t.Helper()
	return must(relnotes.Parse(t.Context(), strings.NewReader(text), &relnotes.ParseOptions{Project: project, File: file}))(t)
}

func TestAnUpgradeNamesWhatWasNotUnderstoodInItsRange(t *testing.T) {
	const missed, strange = "\nThe autumn harvest edition, number 1.2.0 (2024-03-05)\n\n- Sand\n", "## Spring release\n- Sand\n"
	releases := func(versions ...string) (text string) {
		for _, v := range versions {
			text += fmt.Sprintf("## %s\n- Oil\n", v)
		}
		return text
	}
	for _, tc := range []struct{ name, text, from, to, want string }{
		{"inside", releases("1.4.0", "1.3.0") + missed + releases("1.1.0", "1.0.0"), "1.1.0", "1.3.0", "log:6"},
		{"above the range", releases("1.4.0", "1.3.0") + missed + releases("1.1.0", "1.0.0"), "1.0.0", "1.1.0", ""},
		{"below the range", releases("1.4.0", "1.3.0") + missed + releases("1.1.0", "1.0.0"), "1.3.0", "1.4.0", ""},
		{"by its version alone", releases("1.3.0", "1.1.0", "1.0.0") + missed, "1.1.0", "1.3.0", "log:8"},
		{"newer than the latest", missed + releases("1.1.0", "1.0.1", "1.0.0"), "1.0.0", "latest", "log:2"},
		{"newer than the target", missed + releases("1.1.0", "1.0.1", "1.0.0"), "1.0.0", "1.0.1", ""},
		{"without a version", releases("1.4.0", "1.3.0") + strange + releases("1.1.0", "1.0.0"), "1.1.0", "1.3.0", "log:5"},
		{"without one, above", releases("1.4.0", "1.3.0") + strange + releases("1.1.0", "1.0.0"), "1.0.0", "1.1.0", ""},
		{"oldest first", releases("1.0.0", "1.1.0") + strange + releases("1.3.0", "1.4.0"), "1.1.0", "1.3.0", "log:5"},
		{"a bad date", releases("1.1.0 (2024-13-45)", "1.0.0"), "1.0.0", "1.1.0", "log:1"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			equal(t, unreadPlaces(t, parseProject(t, "mill", "log", tc.text), tc.from, tc.to), tc.want)
		})
	}
	mill := parseProject(t, "mill", "log", releases("1.3.0", "1.1.0"))
	other := parseProject(t, "oak", "oak", releases("1.3.0")+missed+releases("1.1.0"))
	equal(t, unreadPlaces(t, relnotes.Merge(mill, other), "1.1.0", "1.3.0"), "")
	equal(t, unreadPlaces(t, relnotes.Merge(mill, parseProject(t, "mill", "winter", "- Wax")), "1.1.0", "1.3.0"), "winter:1")
	dropped := &relnotes.Changelog{Diagnostics: []relnotes.Diagnostic{{Code: relnotes.CodeUnread, Source: relnotes.Source{File: "r.json"}}}}
	equal(t, unreadPlaces(t, relnotes.Merge(mill, dropped), "1.1.0", "1.3.0"), "r.json")

	_, err := relnotes.Upgrade(t.Context(), other, "1.1.0", "v1.2", nil)
	unknown, _ := errors.AsType[*relnotes.VersionError](err)
	equal(t, unknown.Error(), `unknown version "v1.2": oak:4 looks like its heading, but was not understood`)
}

func TestTheSafetyNetIsQuietOnRealFilesThatAreReadRight(t *testing.T) {
	fromCorpus(t, "fastapi.md")
	for _, file := range must(filepath.Glob(corpus + "/*/*"))(t) {
		if ext := filepath.Ext(file); ext == ".tsv" || ext == ".json" {
			continue
		}
		for _, d := range fromCorpus(t, strings.TrimPrefix(filepath.ToSlash(file), corpus+"/")).Diagnostics {
			if d.Code == relnotes.CodeUnread {
				t.Error(d)
			}
		}
	}
}
