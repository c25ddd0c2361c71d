package text_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/text"
)

func ExampleRenderer() {
	ctx := context.Background()
	c, err := relnotes.Parse(ctx, strings.NewReader("## 1.2.0 - 2024-03-05\n- Fix the lid (#12)"), nil)
	if err == nil {
		err = text.Renderer{Width: 60}.Render(ctx, os.Stdout, c)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1.2.0 (2024-03-05)
	//
	//   Fixed (1)
	//     - Fix the lid
	//       #12
}
