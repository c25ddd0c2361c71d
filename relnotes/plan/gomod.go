package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
)

const (
	// mostGoModBytes is the go command's own limit.
	mostGoModBytes = 16 << 20
	// mostLookups bounds the hosts that are asked at once.
	mostLookups = 8
)

// GoMod is a go.mod file.
type GoMod struct {
	// Name names the file in errors and in the report.
	Name string
	// Text is its content.
	Text []byte
}

// GoModOptions adjusts ReadGoMods and FromGoMods.
type GoModOptions struct {
	// Source says how a module's host is asked for its repository; see source.FindGoImport.
	Source source.Options
	// Direct leaves out the modules that are marked as indirect. A last
	// Requirement, whose Change is "omitted", then says how many they were.
	Direct bool
}

// ReadGoMods reads the two files that FromGoMods compares. Each name is that of
// a file, or of a folder with a go.mod. If nothing has the old name, it is taken
// for a git revision of the new file's repository, such as origin/main.
func ReadGoMods(ctx context.Context, oldName, newName string, opts *GoModOptions) (before, after GoMod, err error) {
	if oldName == "" || newName == "" {
		return GoMod{}, GoMod{}, fmt.Errorf("%w: the name of a go.mod file is empty", relnotes.ErrInvalid)
	}
	after, err = readGoMod(goModPath(newName))
	if err != nil {
		return GoMod{}, GoMod{}, err
	}
	// A folder without a go.mod does not hide the branch of its name.
	oldPath := goModPath(oldName)
	if _, err := os.Lstat(oldPath); err == nil {
		before, err = readGoMod(oldPath)
		return before, after, err
	}
	text, err := source.ReadRevision(ctx, &cmp.Or(opts, &GoModOptions{}).Source, after.Name, oldName)
	if err != nil {
		return GoMod{}, GoMod{}, fmt.Errorf("there is no file %s, and %w", oldPath, err)
	}
	return GoMod{Name: oldName + ":" + after.Name, Text: text}, after, nil
}

func goModPath(name string) string {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return filepath.Join(name, "go.mod")
	}
	return name
}

func readGoMod(path string) (GoMod, error) {
	file, err := os.Open(path)
	if err != nil {
		return GoMod{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	text, err := io.ReadAll(io.LimitReader(file, mostGoModBytes+1))
	if len(text) > mostGoModBytes {
		err := errors.New("not a go.mod file: it is too large")
		return GoMod{}, &relnotes.InputError{Source: relnotes.Source{File: path}, Err: err}
	}
	return GoMod{Name: path, Text: text}, err
}

// FromGoMods returns the plan that leads from one go.mod file to another. It has
// a row for each module whose version rose, also from one major version to the
// next, and a Requirement for every other difference. Direct modules come first.
//
// A row's input is the module's git repository. Where the module's path does not
// tell that, its host is asked. If that fails, the row has an Err. The error is
// for a file that is no valid go.mod, and for a context that has ended.
func FromGoMods(ctx context.Context, before, after GoMod, opts *GoModOptions) (*Plan, error) {
	opts = cmp.Or(opts, &GoModOptions{})
	from, err := parseGoMod(before)
	if err != nil {
		return nil, err
	}
	to, err := parseGoMod(after)
	if err != nil {
		return nil, err
	}
	d := diffGoMods(from, to)
	if opts.Direct {
		d.omitIndirect()
	}

	p := &Plan{Rows: make([]Row, len(d.upgrades)), Requirements: d.others}
	var group errgroup.Group
	group.SetLimit(mostLookups)
	for i, upgrade := range d.upgrades {
		group.Go(func() error {
			row := upgrade.row()
			found, err := findHome(ctx, upgrade.after.built.Path, &opts.Source)
			row.Err = err
			if err == nil {
				row.Inputs = []string{found.input()}
			}
			p.Rows[i] = row
			return nil
		})
	}
	_ = group.Wait() // each row keeps its own error
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return p, nil
}

// omitIndirect puts a count in their place, so that no report passes for the whole difference.
func (d *difference) omitIndirect() {
	omitted := map[string]bool{}
	d.upgrades = slices.DeleteFunc(d.upgrades, func(p pair) bool {
		if p.after.indirect {
			omitted[p.after.required.Path] = true
		}
		return p.after.indirect
	})
	d.others = slices.DeleteFunc(d.others, func(r relnotes.Requirement) bool {
		if r.Indirect {
			omitted[r.Name] = true
		}
		return r.Indirect
	})
	if len(omitted) == 0 {
		return
	}
	name := fmt.Sprintf("%d indirect modules", len(omitted))
	if len(omitted) == 1 {
		name = strings.TrimSuffix(name, "s")
	}
	d.others = append(d.others, relnotes.Requirement{Name: name, Change: changeOmitted})
}
