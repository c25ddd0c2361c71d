package query

import (
	"errors"
	"strconv"
	"strings"
)

// ErrEmpty reports a value that leaves a list without any item, and so selects
// everything. The command refuses it, since it is most likely a shell variable
// that was not set. The server ignores it, since a form sends its blank fields.
var ErrEmpty = errors.New("it is empty")

// Type says how the value of a parameter is written.
type Type string

// The types of parameters.
const (
	// List is items that are set apart by commas. Each Set adds to the list.
	List Type = "list"
	// String is taken as it is.
	String Type = "string"
	// Bool is what strconv.ParseBool reads.
	Bool Type = "bool"
)

// Parameter sets one field of a Question from text.
type Parameter struct {
	// Name is that of the command's flag and of the server's parameter, such as "kind".
	Name string
	// Usage describes it, in the manner of package flag.
	Usage string
	// Type says how its value is written.
	Type Type
	// Filter marks a parameter that sets a field of the question's Filter.
	Filter bool
	// Set reads a value into the question.
	Set func(value string) error
}

// Parameters returns the parameters that set the fields of q, other than Search.
func (q *Question) Parameters() []Parameter {
	f := &q.Filter
	filters := []Parameter{
		list("kind", &f.Kinds, "only these kinds, such as fix,security"),
		list("impact", &f.Impacts, "only notes with one of these impacts: breaks,deprecates"),
		list("group", &f.Groups, "only these SIGs or teams"),
		list("scope", &f.Scopes, "only these components"),
		list("author", &f.Authors, "only these authors"),
		list("match", &f.Match, "only notes with all the words of one of these phrases"),
		text("search", &f.Search, "only the changes that find would give for this `query`"),
		list("status", &f.Statuses, "only an upgrade's changes with these statuses, such as new,lost"),
		list("project", &f.Projects, "only these projects"),
		list("release", &f.Releases, "only these releases or lines"),
		boolean("action-required", &f.ActionRequired, "only urgent and breaking changes"),
		boolean("security", &f.Security, "only security changes and notes that name a vulnerability"),
		boolean("only-used", &f.Used, "only notes that name something in the files of --uses"),
		text("since", &f.Since, "only releases after this `version` or date"),
		text("until", &f.Until, "only releases up to and including this `version` or date"),
		boolean("latest", &f.Latest, "only each project's highest final release"),
	}
	for i := range filters {
		filters[i].Filter = true
	}
	return append(filters,
		text("from", &q.From, "report on an upgrade from this `version`"),
		text("to", &q.To, "report on an upgrade to this `version`"),
		text("in", &q.In, "say whether this `version` has each change"),
		boolean("allow-gaps", &q.AllowGaps, "report although releases on the path are missing from the inputs"),
		boolean("keep-duplicates", &q.KeepDuplicates, "list every occurrence of a change"),
	)
}

// SplitList returns the items of a List, trimmed and without the blank ones:
// "fix, security," has two.
func SplitList(value string) []string {
	var items []string
	for item := range strings.SplitSeq(value, ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

func list[S ~string](name string, into *[]S, usage string) Parameter {
	set := func(value string) error {
		for _, item := range SplitList(value) {
			*into = append(*into, S(item))
		}
		if len(*into) == 0 {
			return ErrEmpty
		}
		return nil
	}
	return Parameter{Name: name, Usage: usage, Type: List, Set: set}
}

func text(name string, into *string, usage string) Parameter {
	set := func(value string) error {
		*into = value
		return nil
	}
	return Parameter{Name: name, Usage: usage, Type: String, Set: set}
}

func boolean(name string, into *bool, usage string) Parameter {
	set := func(value string) (err error) {
		*into, err = strconv.ParseBool(value)
		return err
	}
	return Parameter{Name: name, Usage: usage, Type: Bool, Set: set}
}
