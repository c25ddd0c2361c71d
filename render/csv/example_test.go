package csv_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/csv"
)

func ExampleRenderer() {
	ctx := context.Background()
	c, err := relnotes.Parse(ctx, strings.NewReader("## 1.2.0\n- =1+1 is now two"), nil)
	var out bytes.Buffer
	if err == nil {
		err = csv.Renderer{Semicolon: true}.Render(ctx, &out, c)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Split(out.String(), "\r\n")[1])
	// Output:
	// ;;;;other;1.2.0;;;;;'=1+1 is now two;;;;line 2;;;;;
}
