package layout

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
)

// Rank says how surely a file holds the notes of its project. A lower one is surer.
type Rank int

// The ranks.
const (
	// RankTop is a changelog at the top, such as CHANGELOG.md.
	RankTop Rank = iota
	// RankFolder is a file in a folder of changelogs at the top, such as CHANGELOG/CHANGELOG-1.2.md.
	RankFolder
	// RankManual is either of those within the manual, such as docs/releases/1.2.txt.
	RankManual
	// RankPackage is a changelog in a subfolder, such as packages/press/CHANGELOG.md.
	RankPackage
	// RankNone is any other file.
	RankNone
)

var (
	// manualFolders hold a project's documentation.
	manualFolders = strings.Fields("docs doc documentation docsrc website site www book manual misc")
	// sampleFolders hold projects that are only for show.
	sampleFolders = strings.Fields("test tests example examples sample samples fixtures deps contrib contributing " +
		"debian scripts templates")
	// otherFolderNames are those of folders of notes, but never of a file of them.
	otherFolderNames = strings.Fields("notes relnotes whatsnew whats-new whats_new release")
	// hasVersion matches 1.2, 1-2, 1_2 and v12, but not the 1234.bugfix of a note that awaits a release.
	hasVersion = lazy.Regexp(`\d[._-]\d|(?:^|[._-])v\d`)
)

// deepestManual is the number of folders in website/content/en/docs/about/releases.
const deepestManual = 6

// RankOf judges a path from the top of a project.
func RankOf(file string) Rank {
	folders := strings.Split(strings.ToLower(file), "/")
	name := strings.TrimLeft(folders[len(folders)-1], "0-_") // 00-RELEASENOTES sorts first in a listing
	ownName := folders[len(folders)-1]
	folders = folders[:len(folders)-1]
	if strings.HasSuffix(name, ".json") || slices.ContainsFunc(folders, isElsewhere) {
		return RankNone
	}
	named := MayBeChangelog(name, false) || (len(folders) == 0 && isReleaseFile(name))
	inNotes := slices.IndexFunc(folders, HoldsNotes)
	filed := inNotes >= 0 && isFiled(folders[inNotes+1:], ownName, named)
	inManual := len(folders) > 0 && len(folders) <= deepestManual && IsManual(folders[0])
	switch {
	case len(folders) == 0 && named:
		return RankTop
	case filed && inNotes == 0:
		return RankFolder
	case (filed || named) && inManual:
		return RankManual
	case named && (len(folders) == 1 || (len(folders) <= 3 && HoldsPackages(folders[0]))):
		return RankPackage
	}
	return RankNone
}

// isFiled reports whether a file under a folder of notes is one of them. One folder may stand
// between the two, for a line or a year, as in releases/1.2/notes.md.
func isFiled(between []string, name string, namedAsChangelog bool) bool {
	if len(between) > 1 || !MayBeChangelog(name, true) {
		return false
	}
	return namedAsChangelog || hasVersion().MatchString(path.Join(path.Join(between...), name))
}

// isReleaseFile recognises RELEASE.md, which holds the notes in a few projects and a checklist in most.
func isReleaseFile(name string) bool { return IsText(name) && stem(name) == "release" }

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// isElsewhere reports whether nothing below a folder is a note of the project's own, in its own language.
func isElsewhere(folder string) bool {
	return strings.HasPrefix(folder, ".") || IsForeign(folder) || HoldsTranslations(folder) ||
		slices.Contains(sampleFolders, folder)
}

// IsManual reports whether a folder is named for the documentation in it.
func IsManual(folder string) bool { return slices.Contains(manualFolders, strings.ToLower(folder)) }

// HoldsNotes reports whether a folder is named for the release notes in it.
func HoldsNotes(folder string) bool {
	return NamedAsChangelog(folder) || slices.Contains(otherFolderNames, strings.ToLower(folder))
}

// IsOwnFolder reports whether a folder holds a project's manual or packaging, and so is no package.
func IsOwnFolder(folder string) bool { return IsOwn(folder) || IsManual(folder) }

// MayLeadToNotes reports whether a file that RankOf accepts can lie in or below a folder.
func MayLeadToNotes(folder string) bool {
	const deepestElse = 3
	folders := strings.Split(strings.ToLower(folder), "/")
	switch {
	case slices.ContainsFunc(folders, isElsewhere):
		return false
	case IsManual(folders[0]):
		return len(folders) <= deepestManual
	case HoldsNotes(folders[0]) || HoldsPackages(folders[0]):
		return len(folders) <= deepestElse
	}
	return len(folders) == 1
}

// PromisesNotes reports whether a file's name alone shows that it holds notes. RELEASES.md may be a policy.
func PromisesNotes(file string) bool {
	name := stem(strings.TrimLeft(strings.ToLower(path.Base(file)), "0-_"))
	return NamedAsChangelog(name) && name != "releases"
}

// NamedForVersion reports whether a file is a text with a version in its name, such as 1.2.md.
func NamedForVersion(file string) bool {
	return IsText(strings.ToLower(file)) && hasVersion().MatchString(file)
}

// Compare orders two paths of one rank, the likelier first: English before a
// translation, and CHANGELOG.md before CHANGELOG-old.md and before NEWS.
func Compare(a, b string) int {
	return cmp.Or(
		cmp.Compare(languageOrder(a), languageOrder(b)),
		cmp.Compare(nameOrder(a), nameOrder(b)),
		cmp.Compare(len(a), len(b)),
		cmp.Compare(a, b),
	)
}

// IsTranslation reports whether a part of a path names a language other than English.
func IsTranslation(file string) bool {
	isJoint := func(r rune) bool { return strings.ContainsRune("/._-", r) }
	return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(file), isJoint), IsLanguage)
}

func languageOrder(file string) int {
	if IsTranslation(file) {
		return 1
	}
	return 0
}

func nameOrder(file string) int {
	// By the GNU rules, ChangeLog lists commits, and NEWS is for users.
	if path.Base(file) == "ChangeLog" {
		return len(changelogNames)
	}
	name := strings.ToLower(path.Base(file))
	at := slices.IndexFunc(changelogNames, func(known string) bool { return strings.HasPrefix(name, known) })
	if at < 0 {
		return len(changelogNames)
	}
	return at
}
