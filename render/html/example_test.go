package html_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/html"
)

func ExampleRenderer() {
	ctx := context.Background()
	c, err := relnotes.Parse(ctx, strings.NewReader("## 1.2.0\n- Name it <pod-name>"), nil)
	var out bytes.Buffer
	if err == nil {
		err = html.Renderer{Title: "The mill"}.Render(ctx, &out, c)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(out.String(), "<p>Name it &lt;pod-name&gt;</p>"))
	// Output:
	// true
}
