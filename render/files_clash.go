package render

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/atomicfile"
)

// Inputs tell which files a run reads. A *source.Loader does.
type Inputs interface {
	// Named describes the files and folders that were given as inputs.
	Named() []fs.FileInfo
	// Others returns the paths of the other files that are read, such as those in the folders.
	Others(ctx context.Context) []string
	// Finds reports whether a folder would give a file at this slash-separated path below it.
	Finds(ctx context.Context, relative string) bool
}

// refusal is an output that must not be written. It matches relnotes.ErrInvalid.
type refusal struct{ path, reason string }

func (r refusal) Error() string { return r.path + " " + r.reason + "; write to another file" }
func (r refusal) Unwrap() error { return relnotes.ErrInvalid }

const isAnInput = "is an input too"

// checkClashes refuses an output that is another file of the same run.
func (p *Pending) checkClashes(ctx context.Context) error {
	var carried []string
	for _, o := range p.outputs {
		if keeper, ok := o.Renderer.(Keeper); ok {
			carried = append(carried, keeper.CarriesFrom())
		}
	}
	if p.opts.Workbooks != nil {
		carried = append(carried, p.opts.Workbooks.CarriesFrom())
	}
	for i, o := range p.outputs {
		_, isKeeper := o.Renderer.(Keeper)
		if isAmong(o.Path, p.opts.Keep) || (!isKeeper && isAmong(o.Path, carried)) {
			return refusal{o.Path, isAnInput}
		}
		for _, earlier := range p.outputs[:i] {
			if atomicfile.Same(earlier.Path, o.Path) {
				return refusal{o.Path, "is the same file as the output " + earlier.Path}
			}
		}
	}
	if p.opts.Inputs == nil || len(p.outputs) == 0 {
		return nil
	}
	return p.checkInputs(ctx, p.opts.Inputs)
}

func (p *Pending) checkInputs(ctx context.Context, inputs Inputs) error {
	named := inputs.Named()
	others := inputs.Others(ctx)
	for _, o := range p.outputs {
		info, err := os.Stat(o.Path)
		if err == nil && !info.Mode().IsRegular() {
			continue // a device or a pipe keeps nothing
		}
		switch {
		case isNamed(o.Path, named):
			if err := o.extend(); err != nil {
				return err
			}
		case isAmong(o.Path, others):
			return refusal{o.Path, isAnInput}
		case isFound(ctx, o.Path, named, inputs):
			return refusal{o.Path, "is in an input folder, where a later run would read it as a changelog"}
		}
	}
	return ctx.Err()
}

func isAmong(path string, others []string) bool {
	return slices.ContainsFunc(others, func(other string) bool { return other != "" && atomicfile.Same(path, other) })
}

func isNamed(path string, named []fs.FileInfo) bool {
	return slices.ContainsFunc(named, func(info fs.FileInfo) bool { return atomicfile.Is(path, info) })
}

// isFound reports whether one of the named folders would give the file that is written to path.
func isFound(ctx context.Context, path string, named []fs.FileInfo, inputs Inputs) bool {
	target, err := atomicfile.Target(path)
	if err != nil {
		return false // writing fails, and says why
	}
	relative := filepath.Base(target)
	for folder := filepath.Dir(target); ; folder = filepath.Dir(folder) {
		if isNamed(folder, named) && inputs.Finds(ctx, relative) {
			return true
		}
		if folder == filepath.Dir(folder) {
			return false
		}
		relative = filepath.Base(folder) + "/" + relative
	}
}

// isTaken reports whether the run has a use for path, although there may be no such file yet.
func (p *Pending) isTaken(path string) bool {
	isOutput := slices.ContainsFunc(p.outputs, func(o *output) bool { return atomicfile.Same(o.Path, path) })
	return isOutput || isAmong(path, p.opts.Keep)
}

// checkChangelog refuses what shows only once the changelog is known.
func (p *Pending) checkChangelog(c *relnotes.Changelog) error {
	if c == nil {
		return nil
	}
	var sources []string
	if p.opts.Inputs == nil {
		sources = sourceFiles(c)
	}
	isSelection := c.Filtered || c.Upgrade != nil || c.IsPlan() || c.Search != nil
	for _, o := range p.outputs {
		// A source that is gone has nothing left to lose.
		if _, err := os.Stat(o.Path); err == nil && isAmong(o.Path, sources) {
			if err := o.extend(); err != nil {
				return err
			}
		}
		if o.extends != nil && o.extends.isWhole() && isSelection {
			return refusal{o.Path, isAnInput + ", and would keep only a selection of its notes"}
		}
	}
	return nil
}

// sourceFiles returns the files that c says it was read from.
func sourceFiles(c *relnotes.Changelog) []string {
	var files []string
	seen := map[string]bool{}
	add := func(s relnotes.Source) {
		if !seen[s.File] {
			seen[s.File] = true
			files = append(files, s.File)
		}
	}
	for i := range c.Releases {
		add(c.Releases[i].Source)
	}
	for _, e := range c.Entries() {
		add(e.Source)
	}
	for i := range c.Upgrades {
		add(c.Upgrades[i].Row)
	}
	for _, d := range c.Diagnostics {
		add(d.Source)
	}
	return files
}

// documentHead is what tells a relnotes document from other JSON, and a whole one from a selection.
type documentHead struct {
	SchemaVersion int        `json:"schema_version"`
	Filtered      bool       `json:"filtered"`
	Upgrade       *struct{}  `json:"upgrade"`
	Upgrades      []struct{} `json:"upgrades"`
	Search        *struct{}  `json:"search"`
}

func (d *documentHead) isWhole() bool {
	return !d.Filtered && d.Upgrade == nil && d.Upgrades == nil && d.Search == nil
}

// extend lets an output replace an input if both are relnotes documents, since
// only then does the output hold all that the input did.
func (o *output) extend() error {
	if o.formatName() != "json" {
		return refusal{o.Path, isAnInput}
	}
	data, err := os.ReadFile(o.Path)
	if err != nil {
		return fmt.Errorf("cannot replace an input: %w", err)
	}
	var head documentHead
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &head)
	if err != nil || head.SchemaVersion == 0 {
		return refusal{o.Path, isAnInput + ", and only a relnotes document can be extended in place"}
	}
	o.extends = &head
	return nil
}
