package page

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/query"
)

// The parameters that only the page has. Search is the page's name for the parameter "search".
const (
	ViewParameter   = "view"
	PageParameter   = "page"
	SearchParameter = "q"
)

// address is a query string that is never changed in place.
type address url.Values

func (a address) get(name string) string { return url.Values(a).Get(name) }

func (a address) without(names ...string) address {
	out := maps.Clone(a)
	maps.DeleteFunc(out, func(name string, _ []string) bool { return slices.Contains(names, name) })
	return out
}

func (a address) only(names ...string) address {
	out := maps.Clone(a)
	maps.DeleteFunc(out, func(name string, _ []string) bool { return !slices.Contains(names, name) })
	return out
}

// with also goes back to the first page, since the list is another now.
func (a address) with(name, value string) address {
	out := address{}
	maps.Copy(out, a.without(PageParameter, name))
	if value != "" {
		out[name] = []string{value}
	}
	return out
}

// String leaves commas as they are, since people read and type these.
func (a address) String() string {
	return "?" + strings.ReplaceAll(url.Values(a).Encode(), "%2C", ",")
}

// of returns the same question on another route.
func (a address) of(route string) string {
	return strings.TrimSuffix(route+a.without(ViewParameter, PageParameter, "in").String(), "?")
}

// filterParameters returns those that narrow an answer, under their names in an address.
func filterParameters() []query.Parameter {
	var filters []query.Parameter
	for _, p := range new(query.Question).Parameters() {
		if p.Name == "search" {
			p.Name = SearchParameter
		}
		if p.Filter {
			filters = append(filters, p)
		}
	}
	return filters
}

// flags returns the selection as the command takes it.
func (a address) flags() string {
	var words []string
	for _, p := range filterParameters() {
		value := strings.Join(a[p.Name], ",")
		name := "--" + p.Name
		if p.Name == SearchParameter {
			name = "--search"
		}
		switch {
		case value == "" || value == "false":
		case p.Type == query.Bool:
			words = append(words, name)
		default:
			words = append(words, name+"="+shellWord(value))
		}
	}
	return strings.Join(words, " ")
}

func shellWord(text string) string {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789,._/:@+-"
	if strings.Trim(text, safe) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
