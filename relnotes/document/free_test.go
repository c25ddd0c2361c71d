package document

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"
)

// withoutRefs would drop a rule that stood beside a $ref.
func TestNoRuleStandsBesideARef(t *testing.T) {
	var root definition
	if err := json.Unmarshal([]byte(schemaText), &root); err != nil {
		t.Fatal(err)
	}
	refs := 0
	for _, object := range append(slices.Collect(maps.Values(root.Defs)), root) {
		for name, keywords := range object.Properties {
			if keywords["$ref"] == nil {
				continue
			}
			refs++
			delete(keywords, "description")
			if len(keywords) != 1 {
				t.Errorf("%s has the keywords %v", name, slices.Sorted(maps.Keys(keywords)))
			}
		}
	}
	if refs == 0 {
		t.Error("the schema has no $ref")
	}
}

func TestOnlyFieldsWithoutRulesAreFree(t *testing.T) {
	for name, want := range map[string]bool{
		"markdown": true, "section": true,
		"text":   false, // required
		"url":    false, // required of a guide, though optional elsewhere
		"date":   false, // has a format
		"status": false, // one of a list
		"line":   false, // a number
	} {
		if got := freeTexts()[name]; got != want {
			t.Errorf("%s is free: %v, want %v", name, got, want)
		}
	}
}

func TestAFreeFieldOfAnotherTypeIsRefused(t *testing.T) {
	for entry, valid := range map[string]bool{
		`{"kind":"fix","text":"Oil it","markdown":"Oil it"}`: true,
		`{"kind":"fix","text":"Oil it","markdown":7}`:        false,
		`{"kind":"fix","markdown":"Oil it"}`:                 false,
	} {
		if _, err := encode(json.RawMessage(entry), schemas().entry, ""); (err == nil) != valid {
			t.Errorf("%s gives the error %v", entry, err)
		}
	}
}
