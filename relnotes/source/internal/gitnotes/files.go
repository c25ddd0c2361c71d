package gitnotes

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

// within returns a file's path from a folder, if it lies in it. Every file lies in "".
func within(folder, file string) (string, bool) {
	if folder == "" {
		return file, true
	}
	return strings.CutPrefix(file, folder+"/")
}

// leadsTo reports whether folder is file, or holds it.
func leadsTo(folder, file string) bool {
	_, holds := within(folder, file)
	return holds || folder == file
}

// folderOf is path.Dir with "" for the top.
func folderOf(file string) string {
	folder, _ := path.Split(file)
	return strings.TrimSuffix(folder, "/")
}

func (r *reader) listHead(ctx context.Context) error {
	if r.repo.Head == "" {
		return nil
	}
	files, err := r.repo.Files(ctx, []string{r.repo.Head}, func(folder string) bool {
		below, inPath := within(r.Path, folder)
		return leadsTo(folder, r.Path) || layout.MayLeadToNotes(folder) || (inPath && layout.MayLeadToNotes(below))
	})
	if err != nil {
		return err
	}
	r.head = files[r.repo.Head]
	return r.followLinks(ctx)
}

// followLinks gives each link that is named as a changelog the content of its target.
func (r *reader) followLinks(ctx context.Context) error {
	const longestPath = 4096
	isFollowed := func(f git.File) bool {
		return f.Link && (f.Path == r.Path || layout.NamedAsChangelog(path.Base(f.Path)))
	}
	var links []string
	for _, f := range r.head {
		if isFollowed(f) {
			links = append(links, f.Blob)
		}
	}
	if err := r.repo.Prefetch(ctx, links); err != nil {
		return err
	}
	targets, err := r.repo.Blobs(ctx, links, longestPath)
	for i, f := range r.head {
		if !isFollowed(f) {
			continue
		}
		target := path.Join(folderOf(f.Path), string(targets[f.Blob].Data))
		if at := slices.IndexFunc(r.head, func(other git.File) bool { return other.Path == target }); at >= 0 {
			r.head[i].Blob, r.head[i].Link = r.head[at].Blob, r.head[at].Link
		}
	}
	return err
}

// parsedFile is what a file gave. Its sources name the path alone.
type parsedFile struct {
	log *relnotes.Changelog
	err error
}

// parse reads those of the files that were not read yet, side by side.
func (r *reader) parse(ctx context.Context, files []git.File, project string) error {
	// A batch bounds the text that is held at once, where each of many tags has a copy of a long file.
	const batch = 64
	var fresh []git.File
	for _, f := range files {
		if _, known := r.parsed[f]; !known {
			r.parsed[f] = parsedFile{}
			fresh = append(fresh, f)
		}
	}
	if err := r.repo.Prefetch(ctx, blobsOf(fresh)); err != nil {
		return err
	}
	for some := range slices.Chunk(fresh, batch) {
		limit := cmp.Or(max(r.Parse.MaxMarkdownBytes, 0), relnotes.DefaultMaxMarkdownBytes)
		blobs, err := r.repo.Blobs(ctx, blobsOf(some), limit)
		if err != nil {
			return err
		}
		results := make([]parsedFile, len(some))
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i, f := range some {
			group.Go(func() error {
				results[i] = r.parseBlob(ctx, f.Path, blobs[f.Blob], project)
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for i, f := range some {
			r.parsed[f] = results[i]
		}
	}
	return nil
}

func blobsOf(files []git.File) []string {
	var ids []string
	for _, f := range files {
		ids = append(ids, f.Blob)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (r *reader) parseBlob(ctx context.Context, file string, blob git.Blob, project string) parsedFile {
	if blob.Err != nil {
		return parsedFile{err: blob.Err}
	}
	opts := r.Parse
	opts.File, opts.Project = file, project
	log, err := relnotes.Parse(ctx, bytes.NewReader(blob.Data), &opts)
	return parsedFile{log, err}
}

// citedRepository returns the repository that the likeliest changelog cites most, or "".
func (r *reader) citedRepository(ctx context.Context) (string, error) {
	probe := *r
	probe.parsed = map[git.File]parsedFile{} // what it reads has the wrong project
	sets := probe.projectAt(r.Path).setsAmong(r.head, "")
	if len(sets) == 0 {
		return "", nil
	}
	file := sets[0].files[0]
	if err := probe.parse(ctx, []git.File{file}, ""); err != nil {
		return "", err
	}
	if c := probe.parsed[file].log; c != nil && len(c.Releases) > 0 {
		return c.Releases[0].Repository, nil
	}
	return "", nil
}

// sourceOf names a file as an input would, with the tag that it was read at: orchard@v1.2.0#NEWS.
func (r *reader) sourceOf(tag, file string) string {
	name := r.Location
	if tag != "" {
		name += "@" + tag
	}
	if file != "" {
		name += "#" + file
	}
	return name
}

// Candidates returns the paths of the default branch's files that may hold notes, also those at inside.
func Candidates(ctx context.Context, repo *git.Repository, inside string) ([]string, error) {
	r := &reader{Options: Options{Path: inside}, repo: repo}
	if err := r.listHead(ctx); err != nil {
		return nil, err
	}
	p := r.projectAt(inside)
	var paths []string
	for _, f := range r.head {
		if _, rank := p.place(f.Path); min(rank, layout.RankOf(f.Path)) < layout.RankNone {
			paths = append(paths, f.Path)
		}
	}
	return paths, nil
}
