package render_test

import (
	"bytes"
	stdjson "encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/ghreleases"
	"github.com/gorelnotes/go-relnotes/relnotes/k8snotes"
	"github.com/gorelnotes/go-relnotes/render/internal/fixture"
	"github.com/gorelnotes/go-relnotes/render/json"
)

func FuzzParseThenRender(f *testing.F) {
	f.Add(fixture.Hostile)
	for _, rest := range strings.Split(string(fixture.Must(os.ReadFile(fixture.Root("docs/styles.md")))(f)), "```markdown\n")[1:] {
		example, _, _ := strings.Cut(rest, "```")
		f.Add(example)
	}
	f.Fuzz(parseThenRender)
}

func FuzzJSONReaders(f *testing.F) {
	f.Add(string(fixture.Render(f, json.Renderer{}, fixture.Dedup(f, fixture.Parse(f, fixture.Hostile)))))
	f.Add(`{"schema_version":1,"upgrade":{"from":"1","to":"2"},"releases":[{"version":"<b>","url":"javascript:x","repository":"\"><script>","entries":[` +
		`{"id":"\"<","kind":"<i>","text":"\u001b","status":"lost","refs":[{"id":"<","url":"javascript:x"}],"occurrences":[{"version":"<"},{}]}]}]}`)
	f.Add(`[{"tag_name":"v1.0.0","body":"* a by @b in #1","html_url":"https://github.com/a/b/releases/tag/v1.0.0","published_at":"2024-03-05T00:00:00Z"}][]`)
	f.Add(`{"1":{"text":"a","pr_number":1,"pr_url":"https://github.com/a/b/pull/1","sigs":["api-x"],"kinds":["bug"]}}`)
	f.Fuzz(parseThenRender)
}

func parseThenRender(t *testing.T, input string) {
	c, err := relnotes.Parse(t.Context(), strings.NewReader(input), &relnotes.ParseOptions{
		Importers: []relnotes.Importer{json.Importer(), ghreleases.Importer(), k8snotes.Importer()},
	})
	if err != nil {
		if _, placed := errors.AsType[*relnotes.InputError](err); !placed || strings.Contains(err.Error(), "a fault in the parser") {
			t.Fatalf("%v is no refusal of the input", err)
		}
		return
	}
	renderSafely(t, fixture.Dedup(t, c))
}

// TestEveryFieldStaysText puts markup and control characters in each string of the model.
func TestEveryFieldStaysText(t *testing.T) {
	var spoil func(v reflect.Value)
	spoil = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.String:
			if !slices.Contains([]string{"Date", "Status", "RefType", "DependencyChange"}, v.Type().Name()) { // the schema holds these to a form
				v.SetString(v.String() + "\a\x1b[2J\"><script>alert(1)</script>")
			}
		case reflect.Pointer:
			spoil(v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				spoil(v.Index(i))
			}
		case reflect.Struct:
			for field, value := range v.Fields() {
				if field.IsExported() {
					spoil(value)
				}
			}
		default:
		}
	}
	for _, c := range []*relnotes.Changelog{
		fixture.Dedup(t, fixture.Orchard(t)), fixture.Upgrade(t), fixture.Must(relnotes.Find(t.Context(), fixture.Orchard(t), "512", nil))(t),
	} {
		spoil(reflect.ValueOf(c))
		renderSafely(t, c)
	}
}

func renderSafely(t *testing.T, c *relnotes.Changelog) {
	t.Helper()
	for _, f := range formats {
		out := fixture.Render(t, f.Renderer, c)
		switch f.Name {
		case "xlsx":
			continue
		case "json":
			fixture.Must(json.Read(t.Context(), bytes.NewReader(out), nil))(t)
		case "jsonfeed":
			fixture.Equal(t, stdjson.Valid(out), true)
		case "rss", "atom":
			checkFeed(t, out)
		case "html":
			checkHTML(t, string(out), 1)
		}
		if !utf8.Valid(out) || bytes.ContainsAny(out, "\x1b\a\x00") {
			t.Errorf("%s has control characters or is not UTF-8", f.Name)
		}
	}
}

// checkFeed requires well-formed XML, and item bodies as harmless as the page.
func checkFeed(t *testing.T, feed []byte) {
	t.Helper()
	element := ""
	for d := xml.NewDecoder(bytes.NewReader(feed)); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return
		}
		fixture.Check(t, err)
		switch token := token.(type) {
		case xml.StartElement:
			element = token.Name.Local
		case xml.CharData:
			if element == "description" || element == "content" {
				checkHTML(t, string(token), 0)
			}
		}
	}
}

func checkHTML(t *testing.T, page string, ownScripts int) {
	t.Helper()
	scripts := 0
	for node := range fixture.Must(html.Parse(strings.NewReader(page)))(t).Descendants() {
		if node.Type != html.ElementNode {
			continue
		}
		if node.Data == "script" {
			scripts++
		}
		if slices.Contains([]string{"img", "iframe", "object", "embed", "base"}, node.Data) {
			t.Errorf("the input became a %s element", node.Data)
		}
		for _, a := range node.Attr {
			scheme, _, _ := strings.Cut(strings.ToLower(a.Val), ":")
			live := slices.Contains([]string{"http", "https", "mailto"}, scheme) || strings.HasPrefix(a.Val, "#")
			if strings.HasPrefix(a.Key, "on") || a.Key == "src" || node.Data == "a" && a.Key == "href" && !live {
				t.Errorf("the input became %s=%q", a.Key, a.Val)
			}
		}
	}
	fixture.Equal(t, scripts, ownScripts)
}
