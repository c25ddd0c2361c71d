package relnotes

import "context"

// parseText reads a changelog that is not JSON.
func parseText(ctx context.Context, text []byte, opts *ParseOptions) (*Changelog, error) {
	return parseMarkdown(ctx, text, opts)
}
