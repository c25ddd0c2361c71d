package plan_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/plan"
)

func ExamplePlan_Report() {
	const table = `Name;From;To;Input
orchard;2.3.2;;../../testdata/orchard
cellar;4.1;;
`
	stack, err := plan.Read(strings.NewReader(table), "stack.csv")
	if err != nil {
		log.Fatal(err)
	}
	report, err := stack.Report(context.Background(), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range report.Reports() {
		u := row.Upgrade
		if u.Error != "" {
			fmt.Println(u.Project, "is not covered:", u.Error)
			continue
		}
		fmt.Println(u.Project, u.From, "to", u.To, "loses", relnotes.Summarize(row).Lost)
	}
	// Output:
	// orchard 2.3.2 to 2.5.1 loses 0
	// cellar is not covered: stack.csv:3: the row has no input
}
