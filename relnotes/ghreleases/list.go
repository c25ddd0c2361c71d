package ghreleases

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/jsonpos"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/tag"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// list is the releases of one input while they are being read.
type list struct {
	opts     relnotes.ParseOptions
	releases []*release
	// repositories has the releases by the repository that their addresses show.
	repositories map[string][]*release
	// listed has the releases that the input names.
	listed map[releaseKey]bool
	// out has each release's package, if it has one, as its project until nameProjects.
	out relnotes.Changelog
}

// releaseKey tells releases apart. An input may hold those of several repositories.
type releaseKey struct{ repository, pkg, version string }

// key returns the key of a version of r's package.
func (r *release) key(v string) releaseKey {
	return releaseKey{repository: r.repository, pkg: r.named.Package, version: version.Key(v)}
}

func (l *list) source(line int) relnotes.Source {
	return relnotes.Source{File: l.opts.File, Line: line}
}

func (l *list) decode(ctx context.Context, data []byte) error {
	found, strays, err := jsonpos.Find(ctx, data, isRelease)
	if err != nil {
		return err
	}
	if len(found) == 0 {
		return fmt.Errorf("%w: it is JSON, but holds no release", relnotes.ErrNotChangelog)
	}
	for _, o := range found {
		r, err := decodeRelease(o)
		if err != nil {
			return err
		}
		l.releases = append(l.releases, r)
	}
	for _, o := range strays {
		l.reportStray(o)
	}
	l.reportNextPage(data)
	return nil
}

// readTags gives each release its package and version, from its tag or else its title.
func (l *list) readTags() {
	l.repositories = map[string][]*release{}
	for _, r := range l.releases {
		l.repositories[r.repository] = append(l.repositories[r.repository], r)
	}
	l.listed = map[releaseKey]bool{}
	for repository, releases := range l.repositories {
		tags := make([]tag.Tag, len(releases))
		for i, r := range releases {
			tags[i].Name = r.tag
			tags[i].Time, _ = r.time() // reportFields tells of a bad one
		}
		for i, named := range tag.Read(tags, pathOf(cmp.Or(repository, l.opts.Repository))) {
			r := releases[i]
			r.named = named
			l.listed[r.key(named.Version)] = true
		}
	}
	for _, r := range l.releases {
		l.readTitle(r)
	}
}

// readTitle takes the title's version where the tag has none, or only a number such as a build's.
func (l *list) readTitle(r *release) {
	if strings.Contains(r.named.Version, ".") {
		return
	}
	read, ok := heading.ReadRelease(heading.Clean(r.title))
	if !ok || len(read.Versions) == 0 {
		return
	}
	v := read.Versions[0].Version
	// The title of "nightly" may name the release that it follows, whose notes these are not.
	if tag.Rolling(r.tag) && l.listed[r.key(v)] {
		return
	}
	if r.named.Version == "" || strings.Contains(v, ".") {
		r.named.Version = v
		l.listed[r.key(v)] = true
	}
}

// nameProjects gives each release the given project, or else its package or its
// repository. Several packages stay apart under the given name, as "given/package".
func (l *list) nameProjects() {
	given := l.opts.Project
	several := len(l.out.Projects()) > 1
	repository := l.commonRepository()
	for i := range l.out.Releases {
		r := &l.out.Releases[i]
		// Without addresses in the JSON, one body that cites another repository must not split the project.
		if !l.isStated(r.Repository) {
			r.Repository = repository
		}
		if given != "" && r.Project != "" && several {
			r.Project = given + "/" + r.Project
		} else {
			r.Project = cmp.Or(given, r.Project, pathOf(r.Repository))
		}
	}
}

// commonRepository returns the repository that most releases have.
func (l *list) commonRepository() string {
	counts := map[string]int{}
	best := ""
	for _, r := range l.out.Releases {
		if r.Repository != "" {
			counts[r.Repository]++
		}
		if counts[r.Repository] > counts[best] {
			best = r.Repository
		}
	}
	return best
}

// isStated reports whether the JSON itself gives this repository, and not just a body's links.
func (l *list) isStated(repository string) bool {
	return repository != "" && l.repositories[repository] != nil
}
