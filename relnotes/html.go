package relnotes

import "github.com/gorelnotes/go-relnotes/relnotes/internal/inline"

// HTML renders a note's or a release's Markdown so that it is safe in any page
// or feed. Tables, callouts, <details> and a few tags such as <kbd> are shown
// as such. Other raw HTML shows as text, an image becomes a link, and only http,
// https and mailto links are live. A relative link is resolved from the root of
// the repository at the given address, or stays text if that is empty.
func HTML(markdown, repository string) string {
	r := Release{Repository: repository}
	return r.HTML(markdown)
}

// HTML is like the function [HTML] for Markdown that stands in r: a relative
// link starts from r's Folder, and takes the form that r's forge gives it.
func (r *Release) HTML(markdown string) string {
	return inline.HTML(markdown, func(target string) string { return r.site().Resolve(r.Folder, target) })
}
