package relnotes

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
)

// listFiles returns the file that name is, or the changelogs of the folder that it is.
func listFiles(fsys fs.FS, name string, argument int) ([]*inputFile, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, fileError(name, err)
	}
	if !info.IsDir() {
		f := &inputFile{name: name, size: info.Size(), argument: argument}
		dir := path.Dir(name)
		if layout.HoldsPackages(path.Base(path.Dir(dir))) {
			f.pkg = path.Base(dir)
		}
		return []*inputFile{f}, nil
	}
	var files []*inputFile
	root := path.Clean(name)
	err = fs.WalkDir(fsys, root, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fileError(file, err)
		case file == root:
			return nil
		case strings.HasPrefix(entry.Name(), ".") || layout.IsForeign(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink:
			if f := candidateFile(root, file); f != nil {
				f.argument = argument
				if info, err := entry.Info(); err == nil {
					f.size = info.Size()
				}
				files = append(files, f)
			}
		}
		return nil
	})
	markTranslations(root, files)
	return withPluginReadme(fsys, root, files, argument), err
}

// withPluginReadme adds the readme.txt of a WordPress plugin, which holds its
// changelog, to a folder that has no file that is named as one.
func withPluginReadme(fsys fs.FS, root string, files []*inputFile, argument int) []*inputFile {
	if slices.ContainsFunc(files, func(f *inputFile) bool { return !f.guessed }) {
		return files
	}
	for _, name := range []string{"readme.txt", "README.txt"} {
		name = path.Join(root, name)
		if startsWith(fsys, name, "=== ") {
			return append(files, &inputFile{name: name, argument: argument, guessed: true})
		}
	}
	return files
}

// startsWith reports whether name is a regular file that starts with prefix, after any byte order mark.
func startsWith(fsys fs.FS, name, prefix string) bool {
	const mark = "\uFEFF"
	if info, err := fs.Stat(fsys, name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := fsys.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	head, err := io.ReadAll(io.LimitReader(file, int64(len(mark+prefix))))
	return err == nil && strings.HasPrefix(strings.TrimPrefix(string(head), mark), prefix)
}

// candidateFile returns a file under root if it may be a changelog, or else nil.
func candidateFile(root, file string) *inputFile {
	base := strings.ToLower(path.Base(file))
	dir := path.Dir(file)
	if !layout.MayBeChangelog(base, dir == root || layout.NamedAsChangelog(path.Base(dir))) {
		return nil
	}
	f := &inputFile{name: file, guessed: !layout.NamedAsChangelog(base) || dir != root}
	// The package of lid/changelog/1.md is lid.
	for dir != root && layout.NamedAsChangelog(path.Base(dir)) {
		dir = path.Dir(dir)
	}
	if dir != root && !layout.IsOwn(path.Base(dir)) && !layout.IsEnglish(path.Base(dir)) {
		f.pkg = path.Base(dir)
	}
	return f
}
