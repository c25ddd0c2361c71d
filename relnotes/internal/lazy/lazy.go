// Package lazy compiles patterns when they are first used. Most files need none of
// those for rare styles, and compiling them all would slow every start of the command.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that gives the compiled pattern.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
