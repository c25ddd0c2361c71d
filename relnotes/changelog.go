package relnotes

import (
	"iter"
	"slices"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/parallel"
)

// Changelog holds the releases of one or more projects.
type Changelog struct {
	// Upgrade is present on an upgrade report, and describes its range.
	Upgrade *UpgradeInfo `json:"upgrade,omitempty"`
	// Upgrades is present on the report of a plan, with an item for each of its
	// rows. Each names a project of its own, whose releases hold the row's changes.
	Upgrades []UpgradeInfo `json:"upgrades,omitzero"`
	// Requirements are the differences between two go.mod files that Upgrades does not cover.
	Requirements []Requirement `json:"requirements,omitempty"`
	// Search is present on the result of a search, and sums it up.
	Search *SearchInfo `json:"search,omitempty"`
	// Uses is present if the notes were matched against the user's own files.
	Uses *UsesInfo `json:"uses,omitempty"`
	// Filtered marks a changelog that holds only a selection of its projects'
	// releases or entries. An upgrade that is made from it gets a diagnostic.
	Filtered bool `json:"filtered,omitempty"`
	// Releases are grouped by project, and run newest version first.
	Releases []Release `json:"releases"`
	// Diagnostics tell of what was odd in the input.
	Diagnostics []Diagnostic `json:"diagnostics,omitempty"`
}

// Release is one version of one project.
type Release struct {
	// Project names the project, such as owner/repository.
	Project string `json:"project,omitempty"`
	// Version is absent for unreleased notes and for those that stand under no version.
	Version Version `json:"version,omitempty"`
	// Scheme names the rules by which Version is ordered, where its text cannot
	// tell: under "debian", 1.2-1 is a final release, and under "letters", 3.2a is
	// a patch after 3.2. It is absent for the usual rules.
	Scheme Scheme `json:"scheme,omitempty"`
	// Epoch counts how often the project has started its numbers anew, as when
	// 1.0.0 follows 2024.3.1. A release of a higher epoch is the newer one.
	Epoch int `json:"epoch,omitempty"`
	// Date is the day of the release, where an input gives it.
	Date Date `json:"date,omitempty"`
	// FirstSeen is when a state first saw the release.
	FirstSeen time.Time `json:"first_seen,omitzero"`
	// Previous is the release that the notes are written against.
	Previous Version `json:"previous,omitempty"`
	// Tag is the release's tag, if it was read from a git repository.
	Tag string `json:"tag,omitempty"`
	// BuiltOn are the newest lower releases that git shows this one to include.
	// They outrank Previous, and whatever the numbers and dates suggest.
	BuiltOn []Version `json:"built_on,omitempty"`
	// FromCommits marks a release without notes, whose entries are the subjects of its commits.
	FromCommits bool `json:"from_commits,omitempty"`
	// Prerelease marks an alpha, a beta, a release candidate or the like.
	Prerelease bool `json:"prerelease,omitempty"`
	// Unreleased marks notes for a release that is not out yet.
	Unreleased bool `json:"unreleased,omitempty"`
	// Yanked marks a release that was withdrawn.
	Yanked bool `json:"yanked,omitempty"`
	// Imported marks a release that only another tool's JSON gave. In a merge, a changelog outranks it.
	Imported bool `json:"imported,omitempty"`
	// Backlog marks an old release that a state met under this name only when a
	// later build read the notes anew. A feed of releases leaves it out.
	Backlog bool `json:"backlog,omitempty"`
	// URL is the address that the release's heading links to.
	URL string `json:"url,omitempty"`
	// Repository is the address of the repository that the changelog cites most.
	Repository string `json:"repository,omitempty"`
	// Forge names the software that serves Repository, where the changelog's links
	// tell it and the host's name does not: gitlab, bitbucket or gitea.
	Forge string `json:"forge,omitempty"`
	// Folder is the changelog's folder within the repository, where that is known
	// and not its root. Relative links start there.
	Folder string `json:"folder,omitempty"`
	// LastPull is the highest pull request number that the release cited when it
	// was linked. It tells which of two undated releases is newer.
	LastPull int `json:"last_pull,omitempty"`
	// Source is where the release starts.
	Source Source `json:"source,omitzero"`
	// Notes is the release's prose, as Markdown.
	Notes string `json:"notes,omitempty"`
	// Entries are the release's changes, in the order of the input.
	Entries []Entry `json:"entries,omitempty"`
	// Dependencies are the libraries that were added, changed or removed.
	Dependencies []Dependency `json:"dependencies,omitempty"`
	// Downloads are the release's files.
	Downloads []Download `json:"downloads,omitempty"`
	// Images are the release's container images.
	Images []Image `json:"images,omitempty"`
}

// Dependency is a change to a library that the project uses.
type Dependency struct {
	// Name is the library's name, such as a module path.
	Name string `json:"name"`
	// Change is added, changed or removed.
	Change DependencyChange `json:"change"`
	// From is the version before; an added library has none.
	From string `json:"from,omitempty"`
	// To is the version after; a removed library has none.
	To string `json:"to,omitempty"`
}

// DependencyChange says what happened to a dependency.
type DependencyChange string

// The changes to a dependency.
const (
	DependencyAdded   DependencyChange = "added"
	DependencyChanged DependencyChange = "changed"
	DependencyRemoved DependencyChange = "removed"
)

func (c DependencyChange) known() bool {
	return c == DependencyAdded || c == DependencyChanged || c == DependencyRemoved
}

// Download is a file of a release.
type Download struct {
	// Name is the file's name.
	Name string `json:"name"`
	// URL is the file's address.
	URL string `json:"url,omitempty"`
	// Algorithm names the checksum's hash, such as sha512.
	Algorithm string `json:"algorithm,omitempty"`
	// Checksum is the hash of the file, as written.
	Checksum string `json:"checksum,omitempty"`
}

// Image is a container image of a release.
type Image struct {
	// Name is the image's reference, with its tag.
	Name string `json:"name"`
	// Architectures are those that the image is built for.
	Architectures []string `json:"architectures,omitempty"`
}

// Entries yields every entry with its release. The pointers lead into c.
func (c *Changelog) Entries() iter.Seq2[*Release, *Entry] {
	return func(yield func(*Release, *Entry) bool) {
		for i := range c.releases() {
			r := &c.Releases[i]
			for j := range r.Entries {
				if !yield(r, &r.Entries[j]) {
					return
				}
			}
		}
	}
}

// Projects returns the names of the projects, sorted.
func (c *Changelog) Projects() []string {
	var names []string
	for _, r := range c.releases() {
		if len(names) == 0 || names[len(names)-1] != r.Project {
			names = append(names, r.Project)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// releases lets a nil changelog act as an empty one.
func (c *Changelog) releases() []Release {
	if c == nil {
		return nil
	}
	return c.Releases
}

// with returns a changelog like c that has other releases.
func (c *Changelog) with(releases []Release) *Changelog {
	var out Changelog
	if c != nil {
		out = *c
	}
	out.Diagnostics = slices.Clip(out.Diagnostics)
	out.Releases = releases
	if len(releases) == 0 {
		out.Releases = nil // so that two empty changelogs are equal
	}
	return &out
}

// sorted returns c with its releases in order, in a list of their own.
func (c *Changelog) sorted() *Changelog {
	out := c.with(slices.Clone(c.releases()))
	sortReleases(out.Releases)
	return out
}

// ownEntries copies the entries of c's releases, so that changing them leaves a step's input alone.
func (c *Changelog) ownEntries() {
	parallel.Each(len(c.Releases), func(i int) { c.Releases[i].Entries = slices.Clone(c.Releases[i].Entries) })
}

func countEntries(releases []Release) int {
	count := 0
	for i := range releases {
		count += len(releases[i].Entries)
	}
	return count
}

// Final reports whether r is a version that has shipped and is no pre-release.
func (r *Release) Final() bool {
	return r.Version != "" && !r.Prerelease && !r.Unreleased && !r.numberedAsPrerelease()
}

// Name returns the version, or the words that stand for a missing one.
func (r *Release) Name() string {
	switch {
	case r.Version != "":
		return string(r.Version)
	case r.Unreleased:
		return "Unreleased"
	}
	return "Unversioned"
}

// Time returns the release's date, else when it was first seen, else the zero time.
func (r *Release) Time() time.Time {
	if t := r.Date.Time(); !t.IsZero() {
		return t
	}
	return r.FirstSeen
}
