// Command gitpkgs splits each file into releases with github.com/git-pkgs/changelog.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/git-pkgs/changelog"
)

func main() {
	releases := 0
	for _, name := range os.Args[1:] {
		parsed, err := changelog.ParseFile(name)
		if err != nil {
			log.Fatal(err)
		}
		releases += len(parsed.Entries())
	}
	fmt.Println(releases, "releases")
}
