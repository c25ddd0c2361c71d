package uses

import (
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
func (f *Files) search(ctx context.Context, x *index, notes []string) (sightings, relnotes.UsesInfo, error) {
	list, err := listFiles(ctx, f.Paths, notes)
	if err != nil {
		return nil, relnotes.UsesInfo{}, err
	}
	pieces := make(chan piece, 1)
	workers := make([]*worker, runtime.GOMAXPROCS(0))
	var scanning sync.WaitGroup
	for i := range workers {
		workers[i] = newWorker(x)
		scanning.Go(func() { workers[i].scan(ctx, pieces) })
	}
	info, err := f.readAll(ctx, list, pieces)
	close(pieces)
	scanning.Wait()
	all := sightings{}
	for _, w := range workers {
		all.addAll(w.found)
	}
	return all, info, err
}

func (f *Files) readAll(ctx context.Context, list *listing, pieces chan<- piece) (relnotes.UsesInfo, error) {
	info := relnotes.UsesInfo{Skipped: list.skipped}
	for _, item := range list.files {
		if err := ctx.Err(); err != nil {
			return info, err
		}
		switch err := f.read(item, func(p piece) { pieces <- p }); {
		case errors.Is(err, errNotText) && !item.named:
			info.Skipped++
		case err != nil:
			return info, inputError(item.path, err)
		default:
			info.Files++
		}
	}
	return info, nil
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
	found   sightings
	// file is the one being read.
	file string
}

func newWorker(x *index) *worker {
	w := &worker{found: sightings{}}
	w.scanner = scan.Scanner{Wanted: x.wanted, Programs: x.programs, Tells: x.tells, Found: w.record}
	return w
}

func (w *worker) record(s scan.Sighting, line int) {
	at := w.found[s]
	if at == nil {
		// A part of the text would keep all of the file in memory.
		for _, text := range []*string{&s.Text, &s.Path, &s.Commands, &s.API, &s.Kind, &s.Origin, &s.Type} {
			*text = strings.Clone(*text)
		}
		at = &places{}
		w.found[s] = at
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
