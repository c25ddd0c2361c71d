// Package scan finds the names that a user's file really uses, each with its line and its context.
//
// The readers go line by line and never refuse a file, since templates do not parse. They
// share one model, a tree of keys: a command in a script and a section of an INI file are nodes
// of it just as a YAML mapping is. A value that is itself a file, a command or a query goes to
// the reader for that. Only the names that the caller wants are kept, so nothing grows with the files.
package scan

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

// Role says how a name is used.
type Role int

// The roles.
const (
	// Flag is a flag of a program, also where it is written as a key under extraArgs.
	Flag Role = iota
	// Key is a setting, an environment variable, an annotation or a label.
	Key
	// Value is a value, or an item of a list of them.
	Value
	// Metric is a series in a query.
	Metric
	// API is an object's apiVersion, and Kind its kind.
	API
	Kind
	// Image is a container image, or its registry.
	Image
	// Command is a known program with a subcommand, such as "mill grind oak".
	Command
	// GoImport is an import path, GoName a name of an imported package, and GoMember a field or method.
	GoImport
	GoName
	GoMember
	// Word is a word of other source code.
	Word
)

// Sighting is a name in its context. Two that are equal get the same verdict, wherever they stand.
type Sighting struct {
	Role Role
	// Key is the wanted key that it was found by, and Text the name as it is written, without a flag's dashes.
	Key, Text string
	// Path holds the nearest keys above it, outermost first, with a space after each.
	Path string
	// Values are the wanted ones that a flag's or a key's own value has, with a space after each.
	Values string
	// Owner is the known program that it belongs to, if any.
	Owner string
	// UnderOwner is set if the key right above it names that program.
	UnderOwner bool
	// Foreign is set if it belongs to a program that is not known.
	Foreign bool
	// Commands are the plain words after the program, such as "rollout status".
	Commands string
	// API and Kind are those of the object that it stands in.
	API, Kind string
	// Configures is set if that object is the configuration of a known program.
	Configures bool
	// Doubtful is set where a template chooses among API versions, or a Go value's type is not known.
	Doubtful bool
	// Origin is the import path of a Go name, or all of the file's if that is not known.
	// Type is a member's type, if known.
	Origin, Type string
}

// Scanner reads files one after another.
type Scanner struct {
	// Wanted holds the folded names to look for. Each has the values, in lower case, that matter for it.
	Wanted   map[string][]string
	Programs names.Programs
	// Tells reports whether a folded key matters as context. Any other stands in a path as "*".
	Tells func(key string) bool
	// Found is called with each sighting. Its strings are parts of the file's text, so copy what you keep.
	Found func(s Sighting, line int)

	hits []hit
	// hints remembers the program that each key names.
	hints  map[string]string
	folded []byte
	// fileOwner is the program that the file's path names.
	fileOwner string
	// adapts is set for a template that asks what the cluster can do.
	adapts bool
	// fixedLine, if set, is the line of everything, as in a text that was written with \n.
	fixedLine int
	depth     int
}

// hit is a wanted name whose context may not be complete yet: a container's image can follow its flags.
type hit struct {
	Sighting
	// in holds it, and own is its own node, if it has one.
	in, own *node
	line    int
}

// Scan reads a file, or a piece of one. Its path hints at the program that it is for.
func (s *Scanner) Scan(path, text string, format Format, firstLine int) {
	s.fileOwner = s.ownerOfFile(path)
	s.adapts = strings.Contains(text, ".Capabilities.")
	s.read(format, &node{}, text, firstLine)
	s.flush(len(s.hits))
}

// see notes a name if it is wanted under its own key.
func (s *Scanner) see(role Role, text string, in *node, line int) {
	s.seeAs(text, hit{Sighting{Role: role, Text: text}, in, nil, line})
}

// longestName bounds what is looked up.
const longestName = 200

// seeAs notes a hit if some part of its name is wanted.
func (s *Scanner) seeAs(part string, h hit) {
	const mostWaiting = 4096
	if part == "" || len(part) > longestName {
		return
	}
	s.folded = names.AppendFold(s.folded[:0], part)
	if _, wanted := s.Wanted[string(s.folded)]; !wanted {
		return
	}
	h.Key = string(s.folded)
	if s.fixedLine > 0 {
		h.line = s.fixedLine
	}
	s.hits = append(s.hits, h)
	if len(s.hits) > mostWaiting {
		s.flush(mostWaiting / 2) // their objects have long ended
	}
}

// flush gives the oldest hits their context, and hands them over.
func (s *Scanner) flush(count int) {
	for _, h := range s.hits[:count] {
		if h.in != nil {
			s.place(&h)
		}
		s.Found(h.Sighting, h.line)
	}
	left := copy(s.hits, s.hits[count:])
	clear(s.hits[left:])
	s.hits = s.hits[:left]
}
