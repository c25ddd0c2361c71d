package relnotes

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/parallel"
)

// ParseFS reads files and folders of fsys, in parallel, and merges them.
//
// A folder gives its changelogs: its Markdown, text and JSON files other than a
// README and the like, and the files of its subfolders that are named as
// changelogs. A file that cites no repository takes the one project of the
// other files of its folder, or else its folder's name. A file below a folder
// that has a .git gives its releases their Folder.
func ParseFS(ctx context.Context, fsys fs.FS, opts *ParseOptions, names ...string) (*Changelog, error) {
	if fsys == nil || len(names) == 0 {
		return nil, invalid("ParseFS needs a file system and a name")
	}
	var files []*inputFile
	for argument, name := range names {
		found, err := listFiles(fsys, name, argument)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	// The largest go first, so that no core is left alone with one at the end.
	queue := slices.SortedFunc(slices.Values(files), func(a, b *inputFile) int { return cmp.Compare(b.size, a.size) })
	parallel.Each(len(queue), func(i int) {
		// Errors stay with their files, so that the first in order is reported.
		if f := queue[i]; !f.translation {
			f.log, f.err = parseFile(ctx, fsys, f.name, opts.withDefaults())
		}
	})
	files, skipped, err := keepChangelogs(files, names)
	if err != nil {
		return nil, err
	}
	if opts == nil || opts.Project == "" {
		nameFromFolders(fsys, files)
	}
	logs := []*Changelog{{Diagnostics: skipped}}
	for _, f := range files {
		f.setFolder(fsys)
		logs = append(logs, f.log)
	}
	return Merge(logs...), nil
}

// inputFile is a file that ParseFS reads.
type inputFile struct {
	name string
	// size is in bytes, or 0 if it is not known.
	size int64
	// argument is the index of the name that led to the file.
	argument int
	// guessed marks a file that a folder gave and whose name is not a changelog's.
	guessed bool
	// translation marks a file that repeats another in a second language, and is not read.
	translation bool
	// pkg is the subfolder that holds the file, if that may be a package.
	pkg string
	log *Changelog
	err error
}

func parseFile(ctx context.Context, fsys fs.FS, name string, opts ParseOptions) (*Changelog, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, fileError(name, err)
	}
	defer func() { _ = file.Close() }() // it was only read
	opts.File = name
	return Parse(ctx, file, &opts)
}

// fileError names the file once, where a *fs.PathError would name it again.
func fileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &InputError{Source: Source{File: name}, Err: err}
}

// keepChangelogs drops the guessed files that turned out to be something else.
func keepChangelogs(files []*inputFile, names []string) (kept []*inputFile, skipped []Diagnostic, err error) {
	found := make([]bool, len(names))
	for _, f := range files {
		switch {
		case f.translation:
			skipped = append(skipped, Diagnostic{
				Code:    CodeSkipped,
				Message: "skipped, since it looks like a translation of another changelog; name it to read it",
				Source:  Source{File: f.name},
			})
		case f.guessed && f.isSomethingElse():
			// A folder's other JSON is configuration, which nobody expects to be read.
			if path.Ext(f.name) != ".json" {
				skipped = append(skipped, Diagnostic{
					Code:    CodeSkipped,
					Message: "skipped, since it has no release and no credited note",
					Source:  Source{File: f.name},
				})
			}
		case f.err != nil:
			return nil, nil, f.err
		default:
			kept = append(kept, f)
			found[f.argument] = true
		}
	}
	if empty := slices.Index(found, false); empty >= 0 {
		err = matchingError{ErrNotChangelog, "this folder holds no changelog; name a file to read it anyway"}
		return nil, nil, &InputError{Source: Source{File: names[empty]}, Err: err}
	}
	return kept, skipped, nil
}

// isSomethingElse reports whether f could be read but has no release and no credited note.
func (f *inputFile) isSomethingElse() bool {
	if f.err != nil {
		return errors.Is(f.err, ErrNotChangelog)
	}
	credited := func(e Entry) bool { return len(e.Refs) > 0 }
	return !slices.ContainsFunc(f.log.Releases, func(r Release) bool {
		return r.Version != "" || r.Unreleased || slices.ContainsFunc(r.Entries, credited)
	})
}

// nameFromFolders names the projects of files that cite none, and tells the
// packages of a monorepo apart although they cite the same repository.
func nameFromFolders(fsys fs.FS, files []*inputFile) {
	type folder struct {
		argument int
		pkg      string
	}
	cited := map[folder][]string{}    // the projects that each folder's files cite
	packages := map[string][]string{} // the packages that cite each project
	for _, f := range files {
		at := folder{f.argument, f.pkg}
		for _, project := range f.log.Projects() {
			if project != "" {
				cited[at] = union(cited[at], []string{project})
				packages[project] = union(packages[project], []string{f.pkg})
			}
		}
	}
	for _, f := range files {
		fallback := folderName(fsys, path.Dir(f.name))
		if others := cited[folder{f.argument, f.pkg}]; len(others) == 1 {
			fallback = others[0]
		}
		for i := range f.log.Releases {
			r := &f.log.Releases[i]
			if r.Project == "" {
				r.Project = fallback
			}
			if f.pkg != "" && len(packages[r.Project]) > 1 {
				r.Project += "/" + f.pkg
			}
		}
	}
}

// folderName skips a folder that is only named for the changelogs in it, or for a version.
func folderName(fsys fs.FS, dir string) string {
	for _, candidate := range []string{dir, path.Join(dir, "..")} {
		info, err := fs.Stat(fsys, candidate)
		if err != nil || info.Name() == "." || info.Name() == "/" {
			break
		}
		name, _, _ := strings.Cut(info.Name(), "@") // a package cache appends the version
		name = cmp.Or(name, info.Name())
		if !layout.NamedAsChangelog(name) && !Version(name).parse().valid {
			return name
		}
	}
	if name := path.Base(dir); name != "." && name != "/" {
		return name
	}
	return ""
}
