package ghreleases

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/jsonpos"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/tag"
)

// unreadFields names the fields of a release that seem to hold notes besides its body.
func unreadFields(o jsonpos.Object, body string) []string {
	var names []string
	for _, key := range slices.Sorted(maps.Keys(o.Members)) {
		if holdsOtherNotes(strings.ToLower(key), o.Members[key], body) {
			names = append(names, key)
		}
	}
	return names
}

func holdsOtherNotes(key string, value json.RawMessage, body string) bool {
	const wordsOfProse = 4
	keyHas := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(key, word) })
	}
	namesNotes := keyHas("note", "change")
	var text string
	if json.Unmarshal(value, &text) != nil {
		return namesNotes && bytes.Contains(value, []byte(`"`)) // a list of notes, for one
	}
	text = strings.TrimSpace(text)
	isAddress := strings.HasPrefix(text, "http") && !strings.Contains(text, " ")
	if text == "" || isAddress || strings.Contains(body, text) || keyHas("name", "title") {
		return false
	}
	if strings.TrimSpace(body) != "" {
		// Fields such as body_html only give the body in another form.
		return namesNotes || key == "description"
	}
	return namesNotes || keyHas("body", "description", "text", "content") || len(strings.Fields(text)) >= wordsOfProse
}

func (l *list) report(code relnotes.Code, line int, v, message string) {
	d := relnotes.Diagnostic{Code: code, Message: message, Source: l.source(line), Version: relnotes.Version(v)}
	l.out.Diagnostics = append(l.out.Diagnostics, d)
}

// reportFields tells of the fields of a release that were not understood.
func (l *list) reportFields(r *release) {
	for _, name := range r.unread {
		message := fmt.Sprintf("the release %q has text in the field %q, which was not read", r.tag, name)
		l.report(relnotes.CodeUnread, r.line, r.named.Version, message)
	}
	if _, ok := r.time(); !ok {
		message := fmt.Sprintf("the date %q of the release %q could not be read; it was left out", r.published, r.tag)
		l.report(relnotes.CodeBadDate, r.line, "", message)
	}
}

// reportSkipped tells of a release without a version. Notes may be lost with
// it, unless it has none, or is a draft or a rolling build that no upgrade passes.
func (l *list) reportSkipped(r *release) {
	code := relnotes.CodeSkipped
	hasText := r.hasBody() || len(r.unread) > 0
	if hasText && !r.draft && !tag.Rolling(r.tag) {
		code = relnotes.CodeUnread
	}
	l.report(code, r.line, "", fmt.Sprintf("the release %q names no version and was skipped", r.tag))
}

// reportStray tells of an object among the releases that is none, such as the
// error that an API gave in place of a page.
func (l *list) reportStray(o jsonpos.Object) {
	message := "this object is no release and was skipped"
	var said string
	if json.Unmarshal(o.Members["message"], &said) == nil {
		message += fmt.Sprintf("; it says %.200q", said)
	}
	l.report(relnotes.CodeUnread, o.Line, "", message)
}

// reportNextPage tells of a GraphQL reply whose last page says that more follow.
func (l *list) reportNextPage(data []byte) {
	const key = `"hasNextPage"`
	at := bytes.LastIndex(data, []byte(key))
	if at < 0 || !bytes.HasPrefix(bytes.TrimLeft(data[at+len(key):], ": \t\r\n"), []byte("true")) {
		return
	}
	line := 1 + bytes.Count(data[:at], []byte("\n"))
	l.report(relnotes.CodeUnread, line, "", "the reply has a next page, so releases are missing")
}

// reportAllDropped tells of a list whose bodies have text, none of which was kept.
func (l *list) reportAllDropped() {
	first := slices.IndexFunc(l.releases, func(r *release) bool { return r.named.Version != "" && r.hasBody() })
	// A body may be no more than a link that compares two tags.
	gaveSomething := func(r relnotes.Release) bool { return hasNotes(&r) || r.Previous != "" }
	if first >= 0 && !slices.ContainsFunc(l.out.Releases, gaveSomething) {
		const message = "the releases have text, but no notes were found in it"
		l.report(relnotes.CodeUnread, l.releases[first].line, "", message)
	}
}

func (r *release) hasBody() bool { return strings.TrimSpace(r.body) != "" }

func hasNotes(r *relnotes.Release) bool {
	return r.Notes != "" || len(r.Entries)+len(r.Dependencies)+len(r.Downloads)+len(r.Images) > 0
}
