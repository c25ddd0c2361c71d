package main

import (
	"bytes"
	stdjson "encoding/json"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/json"
)

func TestEmbeddedSchemaIsCurrent(t *testing.T) {
	if !bytes.Equal(fixture.Must(generate(fixture.Root(""), true))(t), json.Schema()) {
		t.Error("the schema differs from the types; run go generate ./render/json")
	}
}

func TestEveryFieldIsDescribed(t *testing.T) {
	type object struct {
		Properties map[string]struct{ Description string }
		Defs       map[string]object `json:"$defs"`
	}
	var root object
	fixture.Check(t, stdjson.Unmarshal(json.Schema(), &root))
	root.Defs["Document"] = object{Properties: root.Properties}
	for name, def := range root.Defs {
		for field, property := range def.Properties {
			if property.Description == "" {
				t.Errorf("%s.%s has no description", name, field)
			}
		}
	}
}

// The published schema is open, so only a strict one shows a field that it misses.
func TestOutputFitsTheStrictSchema(t *testing.T) {
	decode := func(data []byte) any { return fixture.Must(jsonschema.UnmarshalJSON(bytes.NewReader(data)))(t) }
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	fixture.Check(t, compiler.AddResource("urn:strict", decode(fixture.Must(generate(fixture.Root(""), false))(t))))
	strict := fixture.Must(compiler.Compile("urn:strict"))(t)
	remembered := fixture.Must(new(relnotes.State).Link(t.Context(), fixture.Orchard(t), time.Unix(1, 0), nil))(t)
	for _, c := range []*relnotes.Changelog{fixture.Upgrade(t), fixture.Must(relnotes.Find(t.Context(), remembered, "512", nil))(t)} {
		fixture.Check(t, strict.Validate(decode(fixture.Render(t, json.Renderer{}, c))))
	}
}
