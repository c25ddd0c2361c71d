package relnotes

import "github.com/gorelnotes/go-relnotes/relnotes/internal/inline"

// HTML renders a note's or a release's Markdown so that it is safe in any page
// or feed. Raw HTML shows as text, an image becomes a link, and only http,
// https and mailto links are live. A relative link is resolved in the
// repository at the given address, or stays text if that is empty.
func HTML(markdown, repository string) string {
	if repository != "" {
		repository += "/blob/HEAD/"
	}
	return inline.HTML(markdown, repository)
}
