package gitnotes

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

// set is a file that may hold a project's notes, or the files of a folder that may hold them together.
type set struct {
	// name is the path of the file or folder.
	name  string
	rank  layout.Rank
	files []git.File
	// tag is the one that it was found at, or "" for the default branch.
	tag string
}

// setsAmong returns the project's sets among the files of one commit, the likeliest first.
func (p *project) setsAmong(files []git.File, tag string) []*set {
	byName := map[string]*set{}
	var sets []*set
	for _, f := range files {
		name, rank := p.place(f.Path)
		if rank >= layout.RankPackage || f.Link {
			continue
		}
		if byName[name] == nil {
			byName[name] = &set{name: name, rank: rank, tag: tag}
			sets = append(sets, byName[name])
		}
		byName[name].files = append(byName[name].files, f)
	}
	for _, s := range sets {
		s.dropTranslations()
	}
	slices.SortFunc(sets, func(a, b *set) int { return cmp.Or(int(a.rank-b.rank), layout.Compare(a.name, b.name)) })
	return sets
}

// place returns the name and the rank of the set that a file belongs to.
func (p *project) place(file string) (string, layout.Rank) {
	if p.chosen != "" {
		_, inside := within(p.chosen, file)
		name := strings.ToLower(path.Base(file))
		if file == p.chosen || (inside && layout.MayBeChangelog(name, true) && path.Ext(name) != ".json") {
			return p.chosen, layout.RankTop
		}
		return "", layout.RankNone
	}
	below, inside := within(p.folder, file)
	if !inside {
		return "", layout.RankNone
	}
	folders := strings.Split(below, "/")
	if at := slices.IndexFunc(folders[:len(folders)-1], layout.HoldsNotes); at >= 0 {
		file = path.Join(p.folder, path.Join(folders[:at+1]...))
	}
	return file, layout.RankOf(below)
}

// dropTranslations keeps the files in a second language only if there are no others.
func (s *set) dropTranslations() {
	isTranslation := func(f git.File) bool { return layout.IsTranslation(strings.TrimPrefix(f.Path, s.name)) }
	if originals := slices.DeleteFunc(slices.Clone(s.files), isTranslation); len(originals) > 0 {
		s.files = originals
	}
}

func filesOf(sets []*set) []git.File {
	var files []git.File
	for _, s := range sets {
		files = append(files, s.files...)
	}
	return files
}

// join returns what the files of a set gave, which must have been parsed, with sources that name the repository.
func (p *project) join(s *set) *relnotes.Changelog {
	var logs []*relnotes.Changelog
	for _, f := range s.files {
		source := p.sourceOf(s.tag, f.Path)
		switch got := p.parsed[f]; {
		case got.err == nil:
			logs = append(logs, p.placed(got.log, source, folderOf(f.Path)))
		case !errors.Is(got.err, relnotes.ErrNotChangelog):
			p.failed = append(p.failed, unreadable(source, got.err))
		}
	}
	if len(logs) == 1 {
		return logs[0]
	}
	return relnotes.Merge(logs...)
}

func unreadable(source string, err error) relnotes.Diagnostic {
	if input, named := errors.AsType[*relnotes.InputError](err); named {
		err = input.Err
	}
	message := "this file could not be read: " + err.Error()
	return relnotes.Diagnostic{Code: relnotes.CodeUnread, Message: message, Source: relnotes.Source{File: source}}
}

// placed returns a copy of a file's changelog that has the given source. The entries keep theirs until they are taken.
func (p *project) placed(c *relnotes.Changelog, source, folder string) *relnotes.Changelog {
	out := &relnotes.Changelog{Releases: slices.Clone(c.Releases), Diagnostics: slices.Clone(c.Diagnostics)}
	for i := range out.Releases {
		r := &out.Releases[i]
		r.Source.File = source
		r.Folder = folder
	}
	for i := range out.Diagnostics {
		out.Diagnostics[i].Source.File = source
	}
	return out
}
