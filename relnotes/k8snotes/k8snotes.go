// Package k8snotes reads the JSON that Kubernetes' release-notes tool writes:
// an object with a note for each pull request. Merged with the Markdown
// changelog, it adds the areas and the action-required flags that the Markdown lacks.
package k8snotes

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/credit"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/heading"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/impact"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/jsonpos"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// Importer returns the importer, for relnotes.ParseOptions. The JSON names no
// version, so that comes from ParseOptions.Version or else the file's name.
// Notes marked do_not_publish are left out.
func Importer() relnotes.Importer {
	return relnotes.Importer{
		Name:   "Kubernetes release notes",
		Detect: func(data []byte) bool { return bytes.Contains(data, []byte(`"pr_number"`)) },
		Import: read,
	}
}

type note struct {
	Text           string   `json:"text"`
	Author         string   `json:"author"`
	URL            string   `json:"pr_url"`
	Number         int      `json:"pr_number"`
	Areas          []string `json:"areas"`
	Kinds          []string `json:"kinds"`
	SIGs           []string `json:"sigs"`
	ActionRequired bool     `json:"action_required"`
	DoNotPublish   bool     `json:"do_not_publish"`
}

func read(ctx context.Context, data []byte, opts *relnotes.ParseOptions) (*relnotes.Changelog, error) {
	const fewestNumbers = 2 // as in release-notes-1.27.json
	v := relnotes.Version(cmp.Or(version.TrimV(string(opts.Version)), heading.InFileName(opts.File, fewestNumbers)))
	r := relnotes.Release{
		Project:    opts.Project,
		Version:    v,
		Imported:   true,
		Prerelease: v.Prerelease(),
		Source:     relnotes.Source{File: opts.File, Line: 1},
	}
	err := jsonpos.Each(ctx, data, func(n note, line int) error {
		if n.Number <= 0 {
			return errors.New("this note has no pr_number")
		}
		if r.Repository == "" {
			root, repo, _ := credit.SplitURL(n.URL)
			r.Repository = root
			r.Project = cmp.Or(opts.Project, repo)
		}
		if !n.DoNotPublish {
			r.Entries = append(r.Entries, n.entry(r.Version, relnotes.Source{File: opts.File, Line: line}))
		}
		return nil
	})
	if fault, ok := errors.AsType[*jsonpos.Error](err); ok {
		return nil, &relnotes.InputError{Source: relnotes.Source{File: opts.File, Line: fault.Line}, Err: err}
	}
	if err != nil {
		return nil, err
	}
	c := &relnotes.Changelog{Releases: []relnotes.Release{r}}
	if v == "" {
		c.Diagnostics = []relnotes.Diagnostic{{
			Code: relnotes.CodeNoVersion, Source: r.Source,
			Message: "these notes name no version; put it in the file's name, or pass --assume-version",
		}}
	}
	return c, nil
}

func (n note) entry(release relnotes.Version, source relnotes.Source) relnotes.Entry {
	markdown := strings.TrimSpace(strings.ReplaceAll(n.Text, "\r", ""))
	markdown = inline.TrimDangling(inline.StripComments(markdown))
	markdown = cmp.Or(markdown, wording.NoDescription)
	text := cmp.Or(inline.Text(markdown), markdown)
	_, repo, _ := credit.SplitURL(n.URL)
	e := relnotes.Entry{
		Kind:           kindOf(n.Kinds),
		Text:           text,
		Markdown:       markdown,
		Source:         source,
		Scope:          wording.ReadPrefix(text, markdown).Scope,
		ActionRequired: n.ActionRequired || wording.Urgent(text),
		CVEs:           wording.CVEs(markdown),
		SecurityIDs:    wording.SecurityIDs(markdown),
		Refs:           []relnotes.Ref{{Type: relnotes.RefPull, Repo: repo, ID: strconv.Itoa(n.Number), URL: n.URL}},
	}
	if n.Author != "" {
		e.Authors = []string{n.Author}
	}
	e.Labels = append(e.Labels, n.Areas...)
	for _, sig := range n.SIGs {
		e.Groups = append(e.Groups, sigName(sig))
	}
	slices.Sort(e.Groups)
	if e.Kind == "" {
		e.Kind = cmp.Or(relnotes.Kind(wording.InferKind(text)), relnotes.KindOther)
		e.KindInferred = e.Kind != relnotes.KindOther
	}
	placed := impact.Note{Text: text, Kind: string(e.Kind), Urgent: e.ActionRequired, Version: string(release)}
	e.Impact = relnotes.Impact(placed.Impact())
	return e
}

// kinds are in the order in which the Markdown picks a note's section among several labels.
var kinds = []struct {
	label string
	kind  relnotes.Kind
}{
	{"deprecation", relnotes.KindDeprecation},
	{"api-change", relnotes.KindAPIChange},
	{"feature", relnotes.KindFeature},
	{"documentation", relnotes.KindDocumentation},
	{"failing-test", relnotes.KindTest},
	{"bug", relnotes.KindFix},
	{"regression", relnotes.KindFix},
}

// kindOf returns the kind that the Markdown would list a note with these labels under, or "".
func kindOf(labels []string) relnotes.Kind {
	for _, known := range kinds {
		if slices.Contains(labels, known.label) {
			return known.kind
		}
	}
	return ""
}

// sigName writes the label "api-machinery" as the Markdown does: "API Machinery".
func sigName(label string) string {
	words := strings.FieldsFunc(label, func(r rune) bool { return r == '-' })
	for i, w := range words {
		if slices.Contains([]string{"api", "cli", "aws", "gcp", "ui"}, w) {
			words[i] = strings.ToUpper(w)
		} else if w[0] < utf8.RuneSelf {
			words[i] = strings.ToUpper(w[:1]) + w[1:]
		}
	}
	return strings.Join(words, " ")
}
