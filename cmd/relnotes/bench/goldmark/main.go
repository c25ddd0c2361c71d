// Command goldmark is the baseline: a bare parse of each file, one after another.
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/text"
)

func main() {
	parser, blocks := goldmark.DefaultParser(), 0
	for _, name := range os.Args[1:] {
		source, err := os.ReadFile(name)
		if err != nil {
			log.Fatal(err)
		}
		blocks += parser.Parse(text.NewReader(source)).ChildCount()
	}
	fmt.Println(blocks, "blocks")
}
