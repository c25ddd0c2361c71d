package uses

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/settle"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

// keptOutcome warns that a file's old sightings are only of the names that the notes had then.
const keptOutcome = "not refreshed, so its marks are the last good ones, and newer notes may lack theirs"

// findings are what one search found.
type findings struct {
	byFile map[string]sightings
	info   relnotes.UsesInfo
	// failures are by file or folder. Only a search that tolerates them has any.
	failures map[string]error
}

// fail returns err, unless the search tolerates it.
func (s *findings) fail(name string, err error) error {
	if s.failures == nil {
		return inputError(name, err)
	}
	s.failures[name] = err
	return nil
}

// all joins the files' sightings, and leaves those unchanged.
func (s *findings) all() sightings {
	lists := map[scan.Sighting][]*places{}
	for _, found := range s.byFile {
		for sighting, at := range found {
			lists[sighting] = append(lists[sighting], at)
		}
	}
	all := sightings{}
	for sighting, list := range lists {
		all[sighting] = new(joinPlaces(list))
	}
	return all
}

func (s *findings) diagnostics() []relnotes.Diagnostic {
	var all []relnotes.Diagnostic
	for _, name := range slices.Sorted(maps.Keys(s.failures)) {
		all = append(all, relnotes.Diagnostic{
			Code:    relnotes.CodeStale,
			Message: settle.Tell(name, keptOutcome, s.failures[name]),
			Source:  relnotes.Source{File: name},
		})
	}
	return all
}

// find searches the files as far as they have settled, and lets earlier findings stand in for the rest.
func (f *Files) find(ctx context.Context, x *index, notes []string) (*findings, error) {
	if f.Settle <= 0 && !f.KeepLastGood {
		found := &findings{}
		return found, f.search(ctx, x, notes, found)
	}
	f.watching.Lock()
	defer f.watching.Unlock()
	f.watch.Quiet = f.Settle
	var found *findings
	err := f.watch.Await(ctx, func() error {
		found = &findings{}
		if f.last != nil {
			found.failures = map[string]error{}
		}
		return f.search(ctx, x, notes, found)
	})
	if err != nil {
		return nil, err
	}
	if f.last != nil {
		f.standIn(found)
	}
	if f.KeepLastGood {
		f.last = found
	}
	return found, nil
}

// standIn gives the files that failed, or whose folder did, what they had last.
func (f *Files) standIn(found *findings) {
	for name := range found.failures {
		delete(found.byFile, name)
	}
	for name, before := range f.last.byFile {
		if found.byFile[name] != nil {
			continue
		}
		// An editor may be replacing it.
		if _, err := realPath(name); err != nil && !found.hasFailed(name) && !f.watch.Gone(name) {
			found.failures[name] = settle.ErrJustGone
		}
		if found.hasFailed(name) {
			found.byFile[name] = before
		}
	}
}

func (s *findings) hasFailed(name string) bool {
	for failed := range s.failures {
		if below, err := filepath.Rel(failed, name); err == nil && !strings.HasPrefix(filepath.ToSlash(below), "../") {
			return true
		}
	}
	return false
}

// readSettled is read for a file that must not be in the middle of being written.
func (f *Files) readSettled(item file, use func(piece)) error {
	if f.Settle <= 0 || item.isStdin {
		return f.read(item, use)
	}
	var readErr error
	err := f.watch.During(item.path, func() error {
		readErr = f.read(item, use)
		return readErr
	})
	// What is skipped anyway need not settle.
	if errors.Is(readErr, errNotText) {
		return readErr
	}
	return err
}
