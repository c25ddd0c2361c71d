package relnotes

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/forge"
)

// settleForge notes the forge of a repository whose host's name does not tell it.
func (r *reader) settleForge(releases []Release) {
	if len(releases) == 0 || forge.ByHost(releases[0].Repository) == forge.GitHub {
		return
	}
	repository := releases[0].Repository
	kind := forge.ByHost(repository)
	if kind == "" {
		kind = r.forgeOf(repository)
		for i := range releases {
			if repository != "" && releases[i].Repository == repository {
				releases[i].Forge = string(kind)
			}
		}
	}
	if kind == forge.GitLab {
		r.doubtPulls(releases, repository)
	}
}

// forgeOf returns the kind of forge that the file's links into a repository give away, or "".
func (r *reader) forgeOf(repository string) forge.Kind {
	for _, line := range r.doc.Lines {
		if repository == "" || !strings.Contains(line, repository) {
			continue
		}
		for _, page := range strings.Split(line, repository)[1:] {
			if kind := forge.ByLink("", page); kind != "" {
				return kind
			}
		}
	}
	if r.citesMergeRequests() {
		return forge.GitLab
	}
	return ""
}

func (r *reader) citesMergeRequests() bool {
	for _, d := range r.drafts {
		for i := range d.Entries {
			if slices.ContainsFunc(d.Entries[i].Refs, func(ref Ref) bool { return ref.MergeRequest }) {
				return true
			}
		}
	}
	return false
}

var namedPull = regexp.MustCompile(`(?i)\b(?:PRs?|pull|request):? ?[\w./-]*\\?#(\d+)`)

// doubtPulls takes the type from the #12 of "(#12, @ada)". That is a pull
// request elsewhere, but on GitLab only if the file calls it one.
func (r *reader) doubtPulls(releases []Release, repository string) {
	named := map[string]bool{}
	for _, line := range r.doc.Lines {
		for _, match := range namedPull.FindAllStringSubmatch(line, -1) {
			named[match[1]] = true
		}
	}
	log := Changelog{Releases: releases}
	for release, e := range log.Entries() {
		for i, ref := range e.Refs {
			assumed := ref.Type == RefPull && ref.URL == "" && !ref.MergeRequest && !named[ref.ID]
			if assumed && release.Repository == repository {
				e.Refs[i].Type = ""
			}
		}
	}
}
