package uses

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/decode"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

const (
	// mostBytes bounds a file or standard input. Go source takes many times its size to parse.
	mostBytes   = 256 << 20
	mostGoBytes = 4 << 20
	// stdinName names standard input in places.
	stdinName = "stdin"
)

var errNoPaths = fmt.Errorf("%w: no file or folder of yours was given", relnotes.ErrInvalid)

// sightings holds the places of each name in each context.
type sightings map[scan.Sighting]*places

// search reads the files side by side. Those named in notes are the changelog's own.
func (f *Files) search(ctx context.Context, x *index, notes []string) (sightings, relnotes.UsesInfo, error) {
	list, err := listFiles(ctx, f.Paths, notes)
	if err != nil {
		return nil, relnotes.UsesInfo{}, err
	}
	queue := make(chan file, len(list.files))
	for _, item := range list.files {
		queue <- item
	}
	close(queue)
	all := sightings{}
	info := relnotes.UsesInfo{Skipped: list.skipped}
	var joining sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			w := newWorker(x)
			for item := range queue {
				if err := cmp.Or(ctx.Err(), w.read(f, item)); err != nil {
					return err
				}
			}
			joining.Lock()
			defer joining.Unlock()
			info.Files += w.info.Files
			info.Skipped += w.info.Skipped
			all.addAll(w.found)
			return nil
		})
	}
	err = group.Wait()
	return all, info, err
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

// worker reads files one after another.
type worker struct {
	scanner scan.Scanner
	found   sightings
	info    relnotes.UsesInfo
	// file is the one being read.
	file string
}

func newWorker(x *index) *worker {
	w := &worker{found: sightings{}}
	w.scanner = scan.Scanner{Wanted: x.wanted, Programs: x.programs, Found: w.record}
	return w
}

func (w *worker) record(s scan.Sighting, line int) {
	at := w.found[s]
	if at == nil {
		// A part of the text would keep all of the file in memory.
		for _, text := range []*string{&s.Text, &s.Path, &s.Value, &s.Commands, &s.API, &s.Kind, &s.Origin, &s.Type} {
			*text = strings.Clone(*text)
		}
		at = &places{}
		w.found[s] = at
	}
	at.add(relnotes.Source{File: w.file, Line: line})
}

func (w *worker) read(f *Files, item file) error {
	text, err := f.textOf(item)
	switch {
	case errors.Is(err, errNotText) && !item.named:
		w.info.Skipped++
	case err != nil:
		return inputError(item.path, err)
	default:
		w.info.Files++
		w.file = item.path
		w.scanner.Scan(item.hint, text, item.format)
	}
	return nil
}

var errNotText = errors.New("it is binary, too large, or a report of relnotes")

func (f *Files) textOf(item file) (string, error) {
	if item.isStdin {
		f.readStdin.Do(func() {
			f.piped, f.pipeErr = readText(cmp.Or(f.Stdin, io.Reader(os.Stdin)), 0, mostBytes)
			if f.pipeErr == nil && strings.TrimSpace(f.piped) == "" {
				f.pipeErr = errors.New("it is empty; the command before the pipe may have failed")
			}
		})
		return f.piped, f.pipeErr
	}
	opened, err := os.Open(item.path)
	if err != nil {
		return "", err
	}
	defer func() { _ = opened.Close() }() // it was only read
	limit := int64(mostBytes)
	if item.format == scan.Go {
		limit = mostGoBytes
	}
	return readText(opened, item.size, limit)
}

// reportStart matches a document of our own, which names all that its notes do.
var reportStart = lazy.Regexp(`^\{\s*"schema_version":\s*\d+,\s*"(?:upgrades?|requirements|search|uses|filtered|releases)"`)

// readText looks at the start first, so that a large binary costs nothing.
func readText(r io.Reader, size, limit int64) (string, error) {
	const headBytes = 512
	head, err := io.ReadAll(io.LimitReader(r, headBytes))
	if err != nil {
		return "", err
	}
	start, err := decode.UTF8(head)
	if size > limit || errors.Is(err, decode.ErrBinary) || reportStart().Match(start) {
		return "", errNotText
	}
	var text strings.Builder
	text.Grow(int(size))
	text.Write(head)
	if size == 0 || size > headBytes {
		if _, err := io.Copy(&text, io.LimitReader(r, limit)); err != nil {
			return "", err
		}
	}
	if int64(text.Len()) > limit {
		return "", errNotText
	}
	if utf8.ValidString(text.String()) && !strings.Contains(string(head), "\x00") {
		return strings.TrimPrefix(text.String(), "\uFEFF"), nil
	}
	decoded, err := decode.UTF8([]byte(text.String()))
	if err != nil {
		return "", errNotText
	}
	return string(decoded), nil
}
