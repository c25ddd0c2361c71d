// Package layout knows where projects keep their changelogs, by the names of files and folders alone.
package layout

import (
	"path"
	"slices"
	"strings"
)

var (
	// changelogNames start the names of changelogs, and of folders that hold them.
	changelogNames = []string{
		"changelog", "change-log", "change_log", "changes", "history", "news",
		"release-notes", "release_notes", "releasenotes", "releases",
	}
	// otherNames are the files that stand beside a changelog and may look like one.
	otherNames = []string{
		"readme", "license", "licence", "copying", "notice", "contributing", "contributors", "authors",
		"maintainers", "owners", "code_of_conduct", "code-of-conduct", "security", "support", "governance",
		"roadmap", "todo", "install", "template", "requirements", "package-lock", "releasing",
	}
	textExtensions = []string{
		".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rst", ".adoc", ".asciidoc", ".txt", ".json",
	}
)

// IsText reports whether a lower-case name has the extension of a format that changelogs are written in.
func IsText(name string) bool { return slices.Contains(textExtensions, path.Ext(name)) }

// IsForeign reports whether a folder holds the changelogs of other projects.
func IsForeign(folder string) bool {
	return slices.Contains([]string{"node_modules", "vendor", "third_party", "testdata"}, folder)
}

// IsOwn reports whether a folder holds files of the project itself, and so is no package.
func IsOwn(folder string) bool { return folder == "docs" || folder == "doc" || folder == "debian" }

// HoldsPackages reports whether a folder holds a folder for each package of a monorepo.
func HoldsPackages(folder string) bool {
	return slices.Contains([]string{"packages", "crates", "apps", "libs", "modules", "plugins", "charts"}, folder)
}

// MayBeChangelog judges a file by its lower-case name. In a folder that is meant
// to hold changelogs, any text file may be one.
func MayBeChangelog(base string, inChangelogFolder bool) bool {
	ext := path.Ext(base)
	stem := strings.TrimSuffix(base, ext)
	for _, other := range otherNames {
		if stem == other || strings.HasPrefix(stem, other+".") {
			return false
		}
	}
	isText := IsText(base)
	if !NamedAsChangelog(base) {
		return isText && inChangelogFolder
	}
	noExtension := strings.Trim(ext, ".0123456789") == "" // as in NEWS and CHANGES-1.2
	return isText || noExtension
}

// NamedAsChangelog reports whether a file or folder is named for the changelog that it is or holds.
func NamedAsChangelog(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(changelogNames, func(known string) bool { return strings.HasPrefix(name, known) })
}
