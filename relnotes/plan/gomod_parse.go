package plan

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// goMod is what a go.mod file asks for.
type goMod struct {
	goLine, toolchain directive
	// needs has one item for each module path, in the file's order.
	needs []*need
	// idle are the replacements for modules that the file does not require, by what they replace.
	// They count where a file lists only some of its indirect modules, as files before Go 1.17 do.
	idle map[string]directive
}

// directive is the value of a line. It is zero if the file has no such line.
type directive struct {
	value  string
	source relnotes.Source
}

// need is a required module.
type need struct {
	required module.Version
	// built is what the build uses: the replacement, or else what is required. A folder has no version.
	built    module.Version
	indirect bool
	// source is the line that decides what is built.
	source relnotes.Source
}

func (n *need) isReplaced() bool { return n.built != n.required }
func (n *need) isLocal() bool    { return n.built.Version == "" }

// describe returns the version, with its replacement as go.mod writes it: v1.0.0 => ../mill.
// The path is added if it is not the name that the report shows.
func (n *need) describe(name string) string {
	text := n.required.Version
	if n.required.Path != name {
		text = spell(n.required)
	}
	if n.isReplaced() {
		text += " => " + spell(n.built)
	}
	return text
}

func spell(m module.Version) string { return strings.TrimSpace(m.Path + " " + m.Version) }

func parseGoMod(in GoMod) (*goMod, error) {
	// ParseLax would pass over a misspelt line, and over every replacement.
	file, err := modfile.Parse(in.Name, in.Text, nil)
	if err != nil {
		return nil, locateError(in.Name, err)
	}
	if file.Module == nil {
		// An empty file, as a failed command leaves it, would make every module an addition.
		err := errors.New("not a go.mod file: it has no module line")
		return nil, &relnotes.InputError{Source: relnotes.Source{File: in.Name}, Err: err}
	}
	at := func(line *modfile.Line) relnotes.Source { return relnotes.Source{File: in.Name, Line: line.Start.Line} }

	mod := &goMod{idle: map[string]directive{}}
	if file.Go != nil {
		mod.goLine = directive{file.Go.Version, at(file.Go.Syntax)}
	}
	if file.Toolchain != nil {
		mod.toolchain = directive{file.Toolchain.Name, at(file.Toolchain.Syntax)}
	}

	byPath := map[string]*need{}
	for _, r := range file.Require {
		n := byPath[r.Mod.Path]
		if n == nil {
			n = &need{indirect: true}
			byPath[r.Mod.Path] = n
			mod.needs = append(mod.needs, n)
		}
		// A merge can leave a module twice, and then the higher version is built.
		if semver.Compare(r.Mod.Version, n.required.Version) > 0 {
			n.required, n.built, n.source = r.Mod, r.Mod, at(r.Syntax)
		}
		n.indirect = n.indirect && r.Indirect
	}

	// A replacement of one version outranks that of all versions, wherever it stands.
	exact := map[*need]bool{}
	for _, r := range file.Replace {
		switch n := byPath[r.Old.Path]; {
		case n == nil:
			mod.idle[spell(r.Old)] = directive{"=> " + spell(r.New), at(r.Syntax)}
		case r.Old == n.required, r.Old.Version == "" && !exact[n]:
			n.built, n.source = r.New, at(r.Syntax)
			exact[n] = r.Old == n.required
		}
	}
	return mod, nil
}

// locateError gives the first fault of a file the form of the library's other errors.
func locateError(name string, err error) error {
	list, _ := errors.AsType[modfile.ErrorList](err)
	if len(list) == 0 {
		return &relnotes.InputError{Source: relnotes.Source{File: name}, Err: err}
	}
	cause := list[0].Err
	if list[0].ModPath != "" {
		cause = fmt.Errorf("%s %s: %w", list[0].Verb, list[0].ModPath, cause)
	}
	return &relnotes.InputError{Source: relnotes.Source{File: name, Line: list[0].Pos.Line}, Err: cause}
}
