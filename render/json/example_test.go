package json_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/json"
)

func ExampleRenderer() {
	ctx := context.Background()
	c, err := relnotes.Parse(ctx, strings.NewReader("## 1.2.0 - 2024-03-05\n- Fix the lid (#12)"), nil)
	if err == nil {
		err = json.Renderer{}.Render(ctx, os.Stdout, c)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"schema_version":1,"releases":[
	// {"version":"1.2.0","date":"2024-03-05","source":{"line":1},"entries":[{"kind":"fix","kind_inferred":true,"text":"Fix the lid","markdown":"Fix the lid","refs":[{"id":"12"}],"source":{"line":2}}]}
	// ]}
}
