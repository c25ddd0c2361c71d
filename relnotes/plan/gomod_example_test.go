package plan_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gorelnotes/go-relnotes/relnotes/plan"
)

func ExampleFromGoMods() {
	// ReadGoMods takes them from files, or from a git revision.
	before := plan.GoMod{Name: "old/go.mod", Text: []byte(`module example.com/orchard
go 1.25
require github.com/example/mill/sieve v1.4.0
`)}
	after := plan.GoMod{Name: "go.mod", Text: []byte(`module example.com/orchard
go 1.26
require github.com/example/mill/sieve/v2 v2.0.0
`)}
	p, err := plan.FromGoMods(context.Background(), before, after, nil)
	if err != nil {
		log.Fatal(err)
	}
	// p.Report would now read the repositories.
	for _, row := range p.Rows {
		fmt.Println(row.Name, row.From, row.To, row.Inputs)
	}
	for _, r := range p.Requirements {
		fmt.Println(r.Name, r.Change, r.From, r.To)
	}
	// Output:
	// github.com/example/mill/sieve/v2 1.4.0 2.0.0 [git:https://github.com/example/mill#sieve]
	// go raised 1.25 1.26
}
