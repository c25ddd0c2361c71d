package server

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/query"
	"github.com/gorelnotes/go-relnotes/render/feed"
)

// request is what a query string asks for.
type request struct {
	question query.Question
	feed     feed.Renderer
	// home is the page's address, the link of a feed that has no other.
	home string
	// canonical is the query string in one spelling, with its question mark.
	canonical string
}

// parseRequest reads a query string; its errors match relnotes.ErrInvalid.
func parseRequest(raw string, r route, defaults feed.Renderer) (*request, error) {
	const longest = 2048
	asked := &request{feed: defaults}
	if raw == "" {
		return asked, nil
	}
	values, err := url.ParseQuery(raw)
	if err != nil || len(raw) > longest {
		return nil, fmt.Errorf("%w: the query is malformed or longer than %d bytes", relnotes.ErrInvalid, longest)
	}
	maps.DeleteFunc(values, func(name string, _ []string) bool { return r.ignores(name, values.Has("from")) })
	if err := asked.read(values); err != nil {
		return nil, err
	}
	// The plus of "1.27.4+k3s1" arrives as a space.
	asked.question.From = strings.ReplaceAll(asked.question.From, " ", "+")
	asked.question.To = strings.ReplaceAll(asked.question.To, " ", "+")
	if len(values) > 0 {
		asked.canonical = "?" + values.Encode()
	}
	return asked, asked.question.Check()
}

// pageParameters are those that the page's own filters read and write.
var pageParameters = []string{"q", "project", "release", "kind", "impact", "group", "status", "action-required"}

// ignores reports whether a parameter is meant for someone other than the server.
func (r route) ignores(name string, isUpgrade bool) bool {
	switch {
	case strings.HasPrefix(name, "utm_"):
		return true // mail and feed readers add these to links
	case name == "project" && isUpgrade:
		return false // an upgrade is for one project, so the server must choose it
	}
	return r.isPage && slices.Contains(pageParameters, name)
}

// read sets the parameters in the order of their names, so that the first fault is always the same one.
func (asked *request) read(values url.Values) error {
	parameters := asked.parameters()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		p, isKnown := parameters[name]
		if !isKnown {
			known := strings.Join(slices.Sorted(maps.Keys(parameters)), ", ")
			return fmt.Errorf("%w: unknown parameter %q; the known ones are %s", relnotes.ErrInvalid, name, known)
		}
		for _, value := range values[name] {
			// "?security" has no value, and means what --security does.
			if p.Type == query.Bool && value == "" {
				value = "true"
			}
			err := p.Set(value)
			// "?kind=" is a field that a form left blank.
			if err != nil && !errors.Is(err, query.ErrEmpty) {
				return fmt.Errorf("%w: %q is no value for %s", relnotes.ErrInvalid, value, name)
			}
		}
	}
	return nil
}

// parameters returns those of the question and those of the feeds, by name.
func (asked *request) parameters() map[string]query.Parameter {
	byName := map[string]query.Parameter{
		"prereleases": boolParameter(&asked.feed.Prereleases),
		"per-release": boolParameter(&asked.feed.PerRelease),
		"limit":       {Type: query.String, Set: asked.setLimit},
	}
	for _, p := range asked.question.Parameters() {
		byName[p.Name] = p
	}
	return byName
}

func boolParameter(into *bool) query.Parameter {
	set := func(value string) (err error) {
		*into, err = strconv.ParseBool(value)
		return err
	}
	return query.Parameter{Type: query.Bool, Set: set}
}

// setLimit takes 0 for no limit, as the command does.
func (asked *request) setLimit(value string) error {
	limit, err := strconv.ParseUint(value, 10, 31)
	asked.feed.Limit = int(limit)
	if limit == 0 {
		asked.feed.Limit = feed.NoLimit
	}
	return err
}
