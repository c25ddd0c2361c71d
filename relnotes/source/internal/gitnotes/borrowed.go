package gitnotes

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

// This file finds notes for a project that keeps none of its own, or no longer does.

// readComponents joins the changelogs of subfolders that are released together under
// the repository's tags. A changelog shows that by having the tag's version on top.
func (p *project) readComponents(ctx context.Context) error {
	ends := p.lineEnds()
	folders := p.packageFolders()
	if p.hasNotes() && len(folders) == 0 {
		return nil
	}
	files, err := p.filesAt(ctx, ends, func(folder string) bool {
		isBeyond := func(known string) bool { return leadsTo(folder, known) }
		return folderOf(folder) == "" || slices.ContainsFunc(folders, isBeyond)
	})
	if err != nil {
		return err
	}
	var changelogs []git.File
	for commit, all := range files {
		files[commit] = slices.DeleteFunc(all, func(f git.File) bool {
			return f.Link || layout.RankOf(f.Path) != layout.RankPackage
		})
		changelogs = append(changelogs, files[commit]...)
	}
	if err := p.parse(ctx, changelogs, p.name); err != nil {
		return err
	}
	for _, t := range ends {
		p.takeComponents(t, files[t.Commit])
	}
	return nil
}

func (p *project) takeComponents(at tagged, files []git.File) {
	// Long ago, the subfolders may have counted on their own.
	inLine := func(r *relnotes.Release) bool { return ordered(r).Line() == at.parsed.Line() }
	var parts []*relnotes.Changelog
	for _, f := range files {
		part := p.join(&set{files: []git.File{f}, tag: at.Name})
		newest := slices.IndexFunc(part.Releases, func(r relnotes.Release) bool { return r.Version != "" })
		if newest < 0 || keyOf(part.Releases[newest].Version) != at.key() {
			continue
		}
		for i := range part.Releases {
			r := &part.Releases[i]
			if !inLine(r) {
				r.Entries = nil // merging them would be work for nothing
			}
			r.Entries = slices.Clone(r.Entries)
			for j := range r.Entries {
				r.Entries[j].Scope = cmp.Or(r.Entries[j].Scope, path.Base(folderOf(f.Path)))
			}
		}
		parts = append(parts, part)
	}
	// One subfolder's notes are not the whole repository's.
	if len(parts) > 1 {
		whole := relnotes.Merge(parts...)
		p.take(whole, &set{tag: at.Name}, inLine)
	}
}

// borrowFromTop gives a package's release the notes of the repository's release at the same commit.
func (p *project) borrowFromTop(ctx context.Context) error {
	top := p.projectAt("")
	top.name = p.name
	top.tags = p.series[""]
	if err := top.findNotes(ctx); err != nil {
		return err
	}
	atCommit := map[string]description{}
	for _, t := range top.tags {
		if d := top.described[t.key()]; d.quality > atCommit[t.Commit].quality {
			atCommit[t.Commit] = d
		}
	}
	borrowed := false
	for _, t := range p.tags {
		if d := atCommit[t.Commit]; d.quality > stub && !t.pinned && p.quality(&t) <= stub {
			p.offer(d.as(&t))
			borrowed = true
		}
	}
	if borrowed {
		p.diagnostics = append(p.diagnostics, top.diagnostics...)
	}
	return nil
}

// readPublished takes the releases that the forge lists. If that fails, the commits will do.
func (p *project) readPublished(ctx context.Context) error {
	if p.Published == nil {
		return nil
	}
	opts := p.Parse
	opts.Project = p.name
	c, err := p.Published(ctx, opts)
	if err != nil {
		message := "its published releases could not be read, so commits stand in for them: " + err.Error()
		p.diagnostics = append(p.diagnostics, p.diagnostic(relnotes.CodeSkipped, message))
	}
	if c == nil {
		return ctx.Err()
	}
	for _, r := range c.Releases {
		isOwn := r.Project == path.Join(p.name, p.pkg)
		if isOwn && p.hasTag[keyOf(r.Version)] && qualityOf(&r) > stub {
			r.Project = p.name
			p.offer(r)
		}
	}
	p.diagnostics = append(p.diagnostics, c.Diagnostics...)
	return nil
}
