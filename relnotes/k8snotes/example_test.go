package k8snotes_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/k8snotes"
)

func ExampleImporter() {
	const saved = `{"12": {"text": "Fix the lid", "pr_number": 12, "kinds": ["bug"], "sigs": ["api-machinery"], "action_required": true}}`
	c, err := relnotes.Parse(context.Background(), strings.NewReader(saved), &relnotes.ParseOptions{
		File: "release-notes-1.2.0.json", Importers: []relnotes.Importer{k8snotes.Importer()},
	})
	if err != nil {
		log.Fatal(err)
	}
	for r, e := range c.Entries() {
		fmt.Println(r.Version, e.Kind, e.Groups, e.ActionRequired)
	}
	// Output:
	// 1.2.0 fix [API Machinery] true
}
