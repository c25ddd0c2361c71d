package xlsx_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/xlsx"
)

func ExampleReadAnnotations() {
	ctx := context.Background()
	c, err := relnotes.Parse(ctx, strings.NewReader("## 1.2.0 - 2024-03-05\n- Fix the lid (#12)"), nil)
	var first, second bytes.Buffer
	if err == nil {
		err = xlsx.Renderer{}.Render(ctx, &first, c)
	}
	if err != nil {
		log.Fatal(err)
	}

	// The next export takes over whatever the team typed in the first.
	carry, err := xlsx.ReadAnnotations(ctx, &first, nil)
	if err == nil {
		err = xlsx.Renderer{Carry: carry}.Render(ctx, &second, c)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(carry.Len(), "annotated rows")
	// Output:
	// 0 annotated rows
}
