package relnotes

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

var (
	changelogNames = []string{"changelog", "change-log", "change_log", "changes", "history", "news", "release-notes", "release_notes", "releasenotes", "releases"}
	otherNames     = []string{
		"readme", "license", "licence", "copying", "notice", "contributing", "contributors", "authors", "maintainers", "owners",
		"code_of_conduct", "code-of-conduct", "security", "support", "governance", "roadmap", "todo", "install", "template",
		"requirements", "package-lock", "releasing",
	}
	textExtensions = []string{".md", ".markdown", ".mdown", ".mkd", ".mdx", ".txt", ".json"}
	foreignFolders = []string{"node_modules", "vendor", "third_party", "testdata"}
	packageFolders = []string{"packages", "crates", "apps", "libs", "modules", "plugins", "charts"}
)

// listFiles returns the file that name is, or the changelogs of the folder that it is.
func listFiles(fsys fs.FS, name string, argument int) ([]*inputFile, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, fileError(name, err)
	}
	if !info.IsDir() {
		f := &inputFile{name: name, argument: argument}
		if dir := path.Dir(name); slices.Contains(packageFolders, path.Base(path.Dir(dir))) {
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
		case strings.HasPrefix(entry.Name(), ".") || slices.Contains(foreignFolders, entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink:
			if f := candidateFile(root, file); f != nil {
				f.argument = argument
				files = append(files, f)
			}
		}
		return nil
	})
	return files, err
}

func candidateFile(root, file string) *inputFile {
	base := strings.ToLower(path.Base(file))
	ext := path.Ext(base)
	stem, named := strings.TrimSuffix(base, ext), namedAsChangelog(base)
	dir := path.Dir(file)
	listed := dir == root || namedAsChangelog(path.Base(dir))
	other := slices.ContainsFunc(otherNames, func(name string) bool { return stem == name || strings.HasPrefix(stem, name+".") })
	switch {
	case other, !listed && !named:
		return nil
	case !slices.Contains(textExtensions, ext) && (!named || ext != "" && ext != ".rst" && strings.Trim(ext, ".0123456789") != ""):
		return nil
	}
	f := &inputFile{name: file, guessed: !named || dir != root}
	for dir != root && namedAsChangelog(path.Base(dir)) {
		dir = path.Dir(dir)
	}
	if dir != root && path.Base(dir) != "docs" {
		f.pkg = path.Base(dir)
	}
	return f
}

func namedAsChangelog(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(changelogNames, func(known string) bool { return strings.HasPrefix(name, known) })
}
