package relnotes_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func ExampleParse() {
	const changelog = `
## [1.2.0] - 2024-03-05
### Fixed
- **lid:** stop the rattle (#12, @team-a)
`
	c, err := relnotes.Parse(context.Background(), strings.NewReader(changelog), nil)
	if err != nil {
		log.Fatal(err)
	}
	for r, e := range c.Entries() {
		fmt.Println(r.Version, r.Date, e.Kind, e.Scope, e.Refs, e.Authors)
	}
	// Output: 1.2.0 2024-03-05 fix lid [#12] [team-a]
}

func ExampleUpgrade() {
	ctx := context.Background()
	c, err := relnotes.ParseFS(ctx, os.DirFS("../testdata"), nil, "orchard")
	if err == nil {
		c, err = relnotes.Upgrade(ctx, c, "v2.3.2", "2.5.0", &relnotes.UpgradeOptions{
			Filter: relnotes.Filter{Kinds: []relnotes.Kind{relnotes.KindFix}},
		})
	}
	if err != nil {
		log.Fatal(err)
	}
	for r, e := range c.Entries() {
		fmt.Printf("%s %v %s %q\n", r.Version, e.Refs, e.Status, e.StatusVersion)
	}
	fmt.Println("nothing is lost from", c.Upgrade.LosslessTarget)
	// Output:
	// 2.5.0 [#430] new ""
	// 2.4.0 [#350] already-have "2.3.1"
	// 2.3.2 [#512] lost "2.5.1"
	// 2.3.2 [#509] unconfirmed ""
	// nothing is lost from 2.5.1
}

func ExampleDedup() {
	ctx := context.Background()
	c, err := relnotes.ParseFS(ctx, os.DirFS("../testdata"), nil, "orchard")
	if err == nil {
		c, err = relnotes.Dedup(ctx, c, nil)
	}
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range c.Entries() {
		if strings.Contains(e.Text, "conveyor") {
			for _, o := range e.Occurrences {
				fmt.Println(o.Version, o.Refs)
			}
		}
	}
	// Output:
	// 2.3.2 [#512]
	// 2.4.1 [#511]
	// 2.5.1 [#510]
}
