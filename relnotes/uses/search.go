package uses

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

// stdinName names standard input in places.
const stdinName = "stdin"

var errNoPaths = fmt.Errorf("%w: no file or folder of yours was given", relnotes.ErrInvalid)

// sightings holds the places of each name in each context.
type sightings map[scan.Sighting]*places

// search reads the files in turn, and scans their pieces side by side. Those named in notes are the changelog's own.
func (f *Files) search(ctx context.Context, x *index, notes []string, into *findings) error {
	list, err := listFiles(ctx, f.Paths, notes, into.fail)
	if err != nil {
		return err
	}
	pieces := make(chan piece, 1)
	workers := make([]*worker, runtime.GOMAXPROCS(0))
	var scanning sync.WaitGroup
	for i := range workers {
		workers[i] = newWorker(x, f.KeepLastGood)
		scanning.Go(func() { workers[i].scan(ctx, pieces) })
	}
	err = f.readAll(ctx, list, pieces, into)
	close(pieces)
	scanning.Wait()
	into.byFile = map[string]sightings{}
	for _, w := range workers {
		for name, found := range w.byFile {
			found.addAll(into.byFile[name])
			into.byFile[name] = found
		}
	}
	return cmp.Or(err, ctx.Err())
}

func (f *Files) readAll(ctx context.Context, list *listing, pieces chan<- piece, into *findings) error {
	into.info.Skipped = list.skipped
	for _, item := range list.files {
		if err := ctx.Err(); err != nil {
			return err
		}
		switch err := f.readSettled(item, func(p piece) { pieces <- p }); {
		case errors.Is(err, errNotText) && !item.named:
			into.info.Skipped++
		case err == nil:
			into.info.Files++
		default:
			if err := into.fail(item.path, err); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s sightings) addAll(other sightings) {
	for sighting, at := range other {
		if s[sighting] == nil {
			s[sighting] = at
		} else {
			s[sighting].addAll(at)
		}
	}
}

// worker scans pieces one after another.
type worker struct {
	scanner scan.Scanner
	// byFile has all sightings under the empty name, unless the files are kept apart.
	byFile     map[string]sightings
	keepsApart bool
	// file is the one being read.
	file string
}

func newWorker(x *index, keepsApart bool) *worker {
	w := &worker{byFile: map[string]sightings{}, keepsApart: keepsApart}
	w.scanner = scan.Scanner{Wanted: x.wanted, Programs: x.programs, Tells: x.tells, Found: w.record}
	return w
}

func (w *worker) record(s scan.Sighting, line int) {
	name := ""
	if w.keepsApart {
		name = w.file
	}
	if w.byFile[name] == nil {
		w.byFile[name] = sightings{}
	}
	at := w.byFile[name][s]
	if at == nil {
		// A part of the text would keep all of the file in memory.
		for _, text := range []*string{&s.Text, &s.Path, &s.Commands, &s.API, &s.Kind, &s.Origin, &s.Type} {
			*text = strings.Clone(*text)
		}
		at = &places{}
		w.byFile[name][s] = at
	}
	at.add(relnotes.Source{File: w.file, Line: line})
}

func (w *worker) scan(ctx context.Context, pieces <-chan piece) {
	for p := range pieces {
		if ctx.Err() == nil {
			w.file = p.path
			w.scanner.Scan(p.hint, p.text, p.format, p.line)
		}
	}
}
