package server

import (
	"cmp"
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
	"github.com/gorelnotes/go-relnotes/render/internal/page"
)

const longestQuery = 2048

// request is what a query string asks for.
type request struct {
	question query.Question
	feed     feed.Renderer
	// home is the page's address, the link of a feed that has no other.
	home string
	// canonical is the query string in one spelling, with its question mark.
	canonical string
	// values are its parameters without the blank ones, and page is the number of a page of changes.
	values url.Values
	page   int
}

// parseRequest reads a query string; its errors match relnotes.ErrInvalid.
func parseRequest(raw string, r route, defaults feed.Renderer) (*request, error) {
	asked := &request{feed: defaults}
	if raw == "" {
		return asked, nil
	}
	values, err := url.ParseQuery(raw)
	if err != nil || len(raw) > longestQuery {
		return nil, fmt.Errorf("%w: the query is malformed or longer than %d bytes", relnotes.ErrInvalid, longestQuery)
	}
	maps.DeleteFunc(values, func(name string, _ []string) bool { return isForTracking(name) })
	// The page's form leaves the target blank for the latest release.
	if r.isPage && values.Get("from") != "" && values.Get("to") == "" {
		values.Set("to", "latest")
	}
	if err := asked.read(values, r); err != nil {
		return nil, err
	}
	asked.values = tidied(values)
	asked.question.From = asVersion(asked.question.From)
	asked.question.To = asVersion(asked.question.To)
	asked.question.In = asVersion(asked.question.In)
	if len(values) > 0 {
		asked.canonical = "?" + values.Encode()
	}
	return asked, asked.question.Check()
}

// asVersion gives "1.27.4+k3s1" back its plus, which arrives as a space.
func asVersion(typed string) string { return strings.ReplaceAll(strings.TrimSpace(typed), " ", "+") }

// isForTracking recognises what mail programs, feed readers and social sites add to a link.
func isForTracking(name string) bool {
	others := []string{"gbraid", "wbraid", "igshid", "mkt_tok", "msclkid", "_ga", "_gl", "_hsenc", "_hsmi"}
	return strings.HasPrefix(name, "utm_") || strings.HasPrefix(name, "mc_") || strings.HasSuffix(name, "clid") ||
		slices.Contains(others, name)
}

// tidied writes parameters as the page's own links do: one value for each, and none that is blank.
func tidied(values url.Values) url.Values {
	types := map[string]query.Type{}
	for _, p := range new(query.Question).Parameters() {
		types[p.Name] = p.Type
	}
	out := url.Values{}
	for name, all := range values {
		value := strings.TrimSpace(all[len(all)-1])
		switch {
		case types[name] == query.List:
			value = strings.Join(query.SplitList(strings.Join(all, ",")), ",")
		case types[name] == query.Bool:
			value = switchValue(value)
		case name == "search":
			name = page.SearchParameter
		}
		if value != "" {
			out.Set(name, value)
		}
	}
	return out
}

// switchValue returns "true" or "". What is neither on nor off stays, for the page that tells of it.
func switchValue(typed string) string {
	switch isOn, err := strconv.ParseBool(cmp.Or(typed, "true")); {
	case err != nil:
		return typed
	case isOn:
		return "true"
	}
	return ""
}

// read sets the parameters in the order of their names, so that the first fault is always the same one.
func (asked *request) read(values url.Values, r route) error {
	parameters := asked.parameters(r)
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
func (asked *request) parameters(r route) map[string]query.Parameter {
	byName := map[string]query.Parameter{
		"prereleases": boolParameter(&asked.feed.Prereleases),
		"per-release": boolParameter(&asked.feed.PerRelease),
		"limit":       {Type: query.String, Set: asked.setLimit},
	}
	for _, p := range asked.question.Parameters() {
		byName[p.Name] = p
	}
	byName[page.SearchParameter] = byName["search"]
	if r.isPage {
		byName[page.PageParameter] = query.Parameter{Type: query.String, Set: asked.setPage}
		byName[page.ViewParameter] = query.Parameter{Type: query.String, Set: func(string) error { return nil }}
	}
	return byName
}

func (asked *request) setPage(value string) (err error) {
	asked.page, err = strconv.Atoi(value)
	return err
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
