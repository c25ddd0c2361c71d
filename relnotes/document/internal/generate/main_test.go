package main

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/document"
)

const moduleRoot = "../../../.."

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must lets a call that returns a value and an error stand in an expression.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func TestEmbeddedSchemaIsCurrent(t *testing.T) {
	if !bytes.Equal(must(generate(moduleRoot, true))(t), document.Schema()) {
		t.Error("the schema differs from the types; run go generate ./relnotes/document")
	}
}

func TestEveryFieldIsDescribed(t *testing.T) {
	type object struct {
		Properties map[string]struct{ Description string }
		Defs       map[string]object `json:"$defs"`
	}
	var root object
	check(t, json.Unmarshal(document.Schema(), &root))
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
	decode := func(data []byte) any { return must(jsonschema.UnmarshalJSON(bytes.NewReader(data)))(t) }
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	check(t, compiler.AddResource("urn:strict", decode(must(generate(moduleRoot, false))(t))))
	strict := must(compiler.Compile("urn:strict"))(t)
	orchard := must(relnotes.ParseFS(t.Context(), os.DirFS(moduleRoot), nil, "testdata/orchard"))(t)
	dates := bytes.NewReader(must(os.ReadFile(moduleRoot + "/testdata/orchard-dates.csv"))(t))
	orchard = must(relnotes.ReadDates(t.Context(), dates, nil))(t).Apply(orchard)
	remembered := must(new(relnotes.State).Link(t.Context(), orchard, time.Unix(1, 0), nil))(t)
	for _, c := range []*relnotes.Changelog{
		must(relnotes.Upgrade(t.Context(), orchard, "2.3.2", "2.5.0", nil))(t),
		must(relnotes.Find(t.Context(), remembered, "512", nil))(t),
	} {
		var written bytes.Buffer
		check(t, document.Write(t.Context(), &written, c, nil))
		check(t, strict.Validate(decode(written.Bytes())))
	}
}
