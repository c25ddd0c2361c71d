package gitnotes

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

// This file finds the folder of a package that is known by its name alone.

// locate turns a path that is a package's name, such as @farm/press, into that package's folder.
// It looks at the package's newest tag, since the default branch may no longer have it.
func (r *reader) locate(ctx context.Context, pkg string) error {
	newest := r.series[pkg][len(r.series[pkg])-1]
	files, err := r.repo.Files(ctx, []string{newest.Commit}, func(folder string) bool {
		return leadsTo(folder, r.Path) || leadsTo(r.Path, folder) || layout.MayLeadToNotes(folder)
	})
	if err != nil {
		return err
	}
	var found []string
	for _, f := range files[newest.Commit] {
		if leadsTo(r.Path, f.Path) {
			return nil
		}
		folder := folderOf(f.Path)
		if !slices.Contains(found, folder) {
			found = append(found, folder)
		}
	}
	found = slices.DeleteFunc(found, func(folder string) bool {
		named, _ := r.packageOf(folder)
		return named != pkg
	})
	if len(found) == 0 {
		return fmt.Errorf("%s: %w; for the package that is tagged %s, give its folder", r.Path, errNoPath, newest.Name)
	}
	// A folder of the manual may have the package's name too.
	holdsPackages := func(folder string) bool { return layout.HoldsPackages(folderOf(folder)) }
	r.Path = found[max(slices.IndexFunc(found, holdsPackages), 0)]
	return nil
}

// readNamesake takes the notes of the package that has the repository's name and its tags,
// as crates/orchard has in a workspace named orchard.
func (p *project) readNamesake(ctx context.Context) error {
	own := path.Base(p.Name) // a repository with an address has its owner's name too
	at := slices.IndexFunc(p.head, func(f git.File) bool {
		return layout.RankOf(f.Path) == layout.RankPackage && strings.EqualFold(path.Base(folderOf(f.Path)), own)
	})
	if at < 0 || len(p.tags) == 0 {
		return nil
	}
	namesake := p.projectAt(folderOf(p.head[at].Path))
	namesake.name = p.name
	if _, err := namesake.chooseTags(ctx); err != nil || namesake.pkg != p.pkg || namesake.tags == nil {
		return err
	}
	namesake.tags = p.tags
	if err := namesake.findOwnNotes(ctx); err != nil {
		return err
	}
	switch {
	case p.hasNotes():
		p.fillFrom(&namesake.notes) // the top's notes may tell of other packages too
	case namesake.hasNotes():
		*p = *namesake
	}
	return nil
}

// readMajorFolders takes the notes of folders such as v2, where a Go module may keep its later major versions.
func (p *project) readMajorFolders(ctx context.Context) error {
	seen := map[string]bool{}
	for _, t := range p.lacking() {
		major := t.parsed.Number(0)
		folder := path.Join(p.folder, fmt.Sprintf("v%d", major))
		if seen[folder] {
			continue
		}
		seen[folder] = true
		inner := &project{reader: p.reader, name: p.name, folder: folder}
		if len(inner.setsAmong(p.head, "")) == 0 {
			continue
		}
		inner.tags = slices.DeleteFunc(slices.Clone(p.tags), func(t tagged) bool { return t.parsed.Number(0) != major })
		if err := inner.findOwnNotes(ctx); err != nil {
			return err
		}
		var own relnotes.Changelog
		for key, d := range inner.described {
			if ordered(&d.Release).Number(0) == major {
				own.Releases = append(own.Releases, d.Release)
			} else {
				delete(inner.described, key)
			}
		}
		// A folder v1 may instead hold an API that has numbers of its own.
		if inner.isBorneOut(&own) {
			p.fillFrom(&inner.notes)
		}
	}
	return nil
}
