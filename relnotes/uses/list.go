package uses

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

// file is one to read.
type file struct {
	// path is as the user would type it. hint is the part of it that may tell which program the file is for.
	path, hint string
	format     scan.Format
	size       int64
	// named is set if the user named it, so that it must not be skipped.
	named, isStdin bool
}

// listing holds the files to read, and counts the others.
type listing struct {
	files   []file
	skipped int
	// seen holds the real paths of the files so far, and of the changelog's own.
	seen map[string]bool
	// fail is told of what cannot be listed, and returns an error if that ends the listing.
	fail func(name string, err error) error
}

var (
	// historyFolders hold no files of the user's at all, so they are not even counted.
	historyFolders = names.SetOf(".git .hg .svn .jj")
	// toolFolders hold what tools fetched or made.
	toolFolders = names.SetOf(".terraform .venv venv site-packages __pycache__ .tox .cache .gradle .next .yarn " +
		"bower_components .bundle third-party thirdparty")
)

func listFiles(ctx context.Context, paths, notes []string, fail func(string, error) error) (*listing, error) {
	l := &listing{seen: map[string]bool{}, fail: fail}
	for _, name := range notes {
		if resolved, err := realPath(name); err == nil && name != "" {
			l.seen[resolved] = true
		}
	}
	for i, name := range paths {
		if slices.Contains(paths[:i], name) {
			continue
		}
		if err := l.add(ctx, name); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func realPath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func inputError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &relnotes.InputError{Source: relnotes.Source{File: name}, Err: err}
}

func (l *listing) add(ctx context.Context, name string) error {
	if name == "-" {
		l.files = append(l.files, file{path: stdinName, format: scan.Unnamed, named: true, isStdin: true})
		return nil
	}
	info, err := os.Stat(name)
	if err != nil {
		return l.fail(name, err)
	}
	if !info.IsDir() {
		format := max(scan.FormatOf(name), scan.Unnamed)
		hint := filepath.Base(name)
		l.files = append(l.files, file{path: name, hint: hint, format: format, size: info.Size(), named: true})
		if resolved, err := realPath(name); err == nil {
			l.seen[resolved] = true
		}
		return nil
	}
	root, err := realPath(name)
	if err != nil {
		return l.fail(name, err)
	}
	return l.walk(ctx, name, root)
}

// walk follows no link. What one leads to within the folder is read under its own name.
func (l *listing) walk(ctx context.Context, name, root string) error {
	return filepath.WalkDir(root, func(resolved string, entry fs.DirEntry, err error) error {
		below := strings.TrimPrefix(resolved, root)
		shown := filepath.ToSlash(filepath.Join(name, below))
		switch {
		case err != nil:
			return l.fail(shown, err)
		case resolved == root:
		case entry.IsDir() && historyFolders[entry.Name()]:
			return fs.SkipDir
		case entry.IsDir() && (layout.IsForeign(entry.Name()) || toolFolders[entry.Name()]):
			l.skipped++
			return fs.SkipDir
		case !entry.IsDir() && !l.seen[resolved]:
			l.seen[resolved] = true
			l.addEntry(entry, shown, filepath.ToSlash(filepath.Join(filepath.Base(root), below)))
		}
		return ctx.Err()
	})
}

func (l *listing) addEntry(entry fs.DirEntry, shown, hint string) {
	format := scan.FormatOf(entry.Name())
	// A history.py is code, and a releases.yaml may list what is deployed.
	saysChanges := strings.HasPrefix(strings.ToLower(entry.Name()), "change")
	isCode := format == scan.Go || format == scan.Source
	isNotes := layout.NamedAsChangelog(entry.Name()) && !isCode && (format == scan.Unnamed || saysChanges)
	info, err := entry.Info()
	if err != nil || !info.Mode().IsRegular() || format == scan.Unknown || isNotes {
		l.skipped++
		return
	}
	l.files = append(l.files, file{path: shown, hint: hint, format: format, size: info.Size()})
}
