package relnotes

import (
	"cmp"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/forge"
)

// site returns r's repository on its forge.
func (r *Release) site() forge.Site {
	site := forge.At(r.Repository, forge.Kind(r.Forge))
	if site.Kind == "" {
		site.Kind = forge.ByLink(site.Root, r.URL)
	}
	return site
}

// Link returns the address of the release, or the nearest thing to one on its forge, or "".
func (r *Release) Link() string {
	if r.URL == "" && r.Tag != "" && r.Repository != "" {
		return webAddress(r.site().Tag(r.Tag))
	}
	if r.URL == "" && r.Version != "" && r.Repository != "" {
		return webAddress(r.site().Release(string(r.Version)))
	}
	return webAddress(cmp.Or(r.URL, r.Repository))
}

// RefLink is like [Ref.Link] for a ref that stands in r, whose forge it knows.
func (r *Release) RefLink(ref Ref) string { return webAddress(ref.address(r.site())) }

// AuthorLink returns the address of an author's profile on r's forge, or "".
func (r *Release) AuthorLink(login string) string { return webAddress(r.site().Author(login)) }
