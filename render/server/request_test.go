package server_test

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/json"
	"github.com/gorelnotes/go-relnotes/render/server"
)

func servingValue(t *testing.T, c *relnotes.Changelog) *server.Handler {
	t.Helper()
	load := func(context.Context) (*relnotes.Changelog, error) { return c, nil }
	return fixture.Must(server.New(t.Context(), load, &server.Options{Logger: slog.New(slog.DiscardHandler)}))(t)
}

func download(t *testing.T, h http.Handler, queryString string) string {
	t.Helper()
	answer := ask(h, http.MethodGet, "/changes.json?"+queryString)
	fixture.Equal(t, answer.Code, http.StatusOK)
	return answer.Body.String()
}

func TestSpellingsOfOneQuestion(t *testing.T) {
	h := serving(t, server.Options{})
	for spelling, plain := range map[string]string{
		"kind=fix,+security,":       "kind=fix,security",
		"kind=fix&kind=security":    "kind=fix,security",
		"match=token,+":             "match=token",
		"release=+2.5.1":            "release=2.5.1",
		"kind=&group=,&since=&to=":  "",
		"latest":                    "latest=true",
		"latest=false&utm_source=a": "",
		"from=2.3.2+k3s1&to=2.5.0":  "from=2.3.2%2Bk3s1&to=2.5.0",
	} {
		if download(t, h, spelling) != download(t, h, plain) {
			t.Errorf("?%s differs from ?%s", spelling, plain)
		}
	}
}

func TestTheCallersGroupingStands(t *testing.T) {
	// These rules join notes only within a line, where the default would join backports too.
	apart := func(a, b relnotes.Note, builtin relnotes.Reason) relnotes.Reason {
		if a.Release.Version.Line() != b.Release.Version.Line() {
			return ""
		}
		return builtin
	}
	linked := fixture.Must(relnotes.Link(t.Context(), fixture.Orchard(t), &relnotes.DedupOptions{Same: apart}))(t)
	outline := func(c *relnotes.Changelog) map[string]relnotes.Status {
		statuses := map[string]relnotes.Status{}
		for release, entry := range c.Entries() {
			statuses[release.Name()+" "+entry.ID] = entry.Status
		}
		return statuses
	}
	for name, given := range map[string]*relnotes.Changelog{"linked": linked, "collapsed": relnotes.Collapse(linked, nil)} {
		h := servingValue(t, given)
		for queryString, q := range map[string]query.Question{
			"":                    {},
			"release=2.5.1":       {Filter: relnotes.Filter{Releases: []string{"2.5.1"}}},
			"from=2.3.2&to=2.5.0": {From: "2.3.2", To: "2.5.0"},
		} {
			t.Run(name+"?"+queryString, func(t *testing.T) {
				got := fixture.Must(json.Read(t.Context(), strings.NewReader(download(t, h, queryString)), nil))(t)
				fixture.Equal(t, outline(got), outline(fixture.Must(q.Answer(t.Context(), linked))(t)))
			})
		}
	}
}

func TestARefreshSeesEditsToTheSameValue(t *testing.T) {
	c := fixture.Must(relnotes.Link(t.Context(), fixture.Parse(t, "## 1.0.0\n- Oil it"), nil))(t)
	h := servingValue(t, c)
	download(t, h, "")
	c.Releases[0].Entries[0].Text = "Sand it"
	fixture.Check(t, h.Refresh(t.Context()))
	fixture.Equal(t, strings.Contains(download(t, h, ""), "Sand it"), true)
}
