// Package ghreleases reads the releases of GitHub, GitLab, Gitea and Forgejo,
// from the JSON that their APIs give and that these save:
//
//	gh api --paginate repos/OWNER/NAME/releases
//	gh release view --json tagName,body,publishedAt,url
//	gh release list --json tagName,publishedAt,isPrerelease,isDraft
//	glab api --paginate projects/ID/releases
//
// Each release's body is read as Markdown. Merged with a changelog, the
// releases give it the dates that it lacks.
package ghreleases

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/jsonpos"
)

// Importer returns the importer, for relnotes.ParseOptions. It reads one array,
// several in a row, a single release, one release on each line, or the nodes of
// a GraphQL reply. A draft is an unreleased release, and a monorepo's tag such
// as pkg@1.2.3 makes its package the project. Notes that a body has under the
// heading of an older version belong to that version.
func Importer() relnotes.Importer {
	return relnotes.Importer{Name: "GitHub releases", Detect: detect, Import: read}
}

// telltales are the keys that make an object a release.
var telltales = []string{"tag_name", "tagName", "isPrerelease"}

func detect(data []byte) bool {
	return slices.ContainsFunc(telltales, func(key string) bool { return bytes.Contains(data, []byte(`"`+key+`"`)) })
}

func isRelease(o jsonpos.Object) bool {
	return slices.ContainsFunc(telltales, func(key string) bool { return o.Members[key] != nil })
}

func read(ctx context.Context, data []byte, opts *relnotes.ParseOptions) (*relnotes.Changelog, error) {
	l := &list{opts: *opts}
	err := l.decode(ctx, data)
	if fault, ok := errors.AsType[*jsonpos.Error](err); ok {
		return nil, &relnotes.InputError{Source: l.source(fault.Line), Err: err}
	}
	if err != nil {
		return nil, err
	}
	l.readTags()
	if err := l.readBodies(ctx); err != nil {
		return nil, err
	}
	l.reportAllDropped()
	l.nameProjects()
	return relnotes.Merge(&l.out), nil
}
