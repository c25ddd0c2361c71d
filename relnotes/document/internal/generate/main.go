// Command generate writes schema.json from the Go types and their comments.
// Run it with go generate in relnotes/document.
package main

import (
	"encoding/json"
	"log"
	"os"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// Document is a changelog, an upgrade report or a search result.
type Document struct {
	SchemaVersion int `json:"schema_version" jsonschema:"enum=1" jsonschema_description:"The version of this format."`
	relnotes.Changelog
}

func main() {
	schema, err := generate("../..", true)
	if err == nil {
		err = os.WriteFile("schema.json", schema, 0o644) //nolint:gosec // a source file
	}
	if err != nil {
		log.Fatal(err)
	}
}

// generate reflects the schema. An open one accepts fields that it does not know.
func generate(moduleRoot string, open bool) ([]byte, error) {
	const module = "github.com/gorelnotes/go-relnotes"
	r := jsonschema.Reflector{AllowAdditionalProperties: open, ExpandedStruct: true, Anonymous: true, Mapper: constrain}
	here, err := os.Getwd()
	if err == nil {
		err = os.Chdir(moduleRoot) // comments are keyed by their path from here
	}
	if err == nil {
		defer os.Chdir(here) //nolint:errcheck // it was the working directory a moment ago
		err = r.AddGoComments(module, "relnotes", jsonschema.WithFullComment())
	}
	if err != nil {
		return nil, err
	}
	for key, comment := range r.CommentMap {
		r.CommentMap[key] = strings.Join(strings.Fields(comment), " ")
	}
	schema := r.Reflect(&Document{})
	schema.Title, schema.Description = "relnotes document", "A changelog, an upgrade report or a search result."
	schema.Definitions["Source"].Properties.Value("line").Minimum = "1"
	text, err := json.MarshalIndent(schema, "", "  ")
	return append(text, '\n'), err
}

func constrain(t reflect.Type) *jsonschema.Schema {
	switch t {
	case reflect.TypeFor[relnotes.Date]():
		return &jsonschema.Schema{Type: "string", Format: "date"}
	case reflect.TypeFor[relnotes.Kind]():
		return &jsonschema.Schema{Type: "string", Examples: values(relnotes.Kinds()...)}
	case reflect.TypeFor[relnotes.RefType]():
		return &jsonschema.Schema{Type: "string", Enum: values(relnotes.RefPull, relnotes.RefIssue, relnotes.RefCommit)}
	case reflect.TypeFor[relnotes.DependencyChange]():
		return &jsonschema.Schema{Type: "string", Enum: values(relnotes.DependencyAdded, relnotes.DependencyChanged, relnotes.DependencyRemoved)}
	case reflect.TypeFor[relnotes.Status]():
		return &jsonschema.Schema{Type: "string", Enum: values(
			relnotes.StatusNew, relnotes.StatusAlreadyHave, relnotes.StatusPrereleaseOnly, relnotes.StatusLost, relnotes.StatusUnconfirmed)}
	}
	return nil
}

// values gives strings the type that the schema's fields have.
func values[S ~string](items ...S) []any {
	all := make([]any, len(items))
	for i, item := range items {
		all[i] = string(item)
	}
	return all
}
