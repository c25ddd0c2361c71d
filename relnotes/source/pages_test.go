package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	web := httptest.NewServer(handler)
	t.Cleanup(web.Close)
	return web.URL
}

func pageNumber(r *http.Request) int {
	number, _ := strconv.Atoi(r.URL.Query().Get("page"))
	return max(number, 1)
}

// summary writes the versions and the diagnostics' codes, or the error.
func summary(c *relnotes.Changelog, err error) string {
	if err != nil {
		return err.Error()
	}
	var all []string
	for _, r := range c.Releases {
		all = append(all, r.Name())
	}
	for _, d := range c.Diagnostics {
		all = append(all, string(d.Code))
	}
	return strings.Join(all, " ")
}

func TestPaging(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("another host was asked") })
	const toSecond = `<?page=9>; title="a, b"; rel="last", <?page=2&token=secret>; rel="next"`
	for _, tc := range []struct {
		name, link, number string
		second             int
		limit              int64
		want               string
	}{
		{name: "by link", link: toSecond, want: "2.0 1.0"},
		{name: "by number", number: "2", want: "2.0 1.0"},
		{name: "behind a proxy", link: "<" + elsewhere + ">; rel=next", number: "2", want: "2.0 1.0"},
		{name: "no next page", link: `<?page=2>; rel="prev"`, want: "1.0"},
		{name: "another host", link: "<" + elsewhere + ">; rel=next", want: "on another host, which is not followed"},
		{name: "a loop", link: "<?page=1>; rel=next", want: "page 2 leads back to an earlier page"},
		{name: "a refusal", link: toSecond, second: 404, want: "page 2: the server answered 404 Not Found"},
		{name: "the server's cap", link: toSecond, second: 422, want: "1.0 unread"},
		{name: "too large together", link: toSecond, limit: 30, want: "page 2: over the limit of 30 (MaxJSONBytes)"},
	} {
		address := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if _, password, _ := r.BasicAuth(); password != "secret" {
				t.Errorf("%s: %s came without the password", tc.name, r.URL)
			}
			if pageNumber(r) == 1 {
				w.Header().Set("Link", tc.link)
				w.Header().Set("X-Next-Page", tc.number)
			} else {
				w.WriteHeader(cmp.Or(tc.second, http.StatusOK))
			}
			_, _ = fmt.Fprintf(w, `[{"tag_name": "v%d.0"}]`, pageNumber(r))
		})
		opts := &Options{ParseOptions: relnotes.ParseOptions{MaxJSONBytes: tc.limit}}
		got := summary(Load(t.Context(), opts, strings.Replace(address, "//", "//user:secret@", 1)+"/releases"))
		isError := strings.HasSuffix(got, " "+tc.want) && strings.HasPrefix(got, "http")
		if (got != tc.want && !isError) || strings.Contains(got, "secret") {
			t.Errorf("%s: got %s", tc.name, got)
		}
	}
}

func TestEveryPageIsConditional(t *testing.T) {
	var patch, bodies atomic.Int32
	loader, err := New(nil, serve(t, func(w http.ResponseWriter, r *http.Request) {
		v := "2.0"
		if pageNumber(r) == 2 {
			v = fmt.Sprint("1.0.", patch.Load())
		}
		if r.Header.Get("If-None-Match") == v {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		if pageNumber(r) == 1 {
			w.Header().Set("Link", "<?page=2>; rel=next")
		}
		w.Header().Set("ETag", v)
		bodies.Add(1)
		_, _ = fmt.Fprintf(w, `[{"tag_name": %q}]`, v)
	}))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"2.0 1.0.0 after 2", "2.0 1.0.0 after 2", "2.0 1.0.1 after 3"} {
		patch.Store(int32(i / 2))
		got := fmt.Sprint(summary(loader.Load(t.Context())), " after ", bodies.Load())
		if got != want {
			t.Errorf("load %d: got %s, want %s", i, got, want)
		}
	}
}

func TestCharset(t *testing.T) {
	for _, tc := range []struct{ charset, note, want string }{
		{"windows-1251", "\xec\xf3\xea\xe0", "мука"},
		{"Shift_JIS", "\x95\xb2", "粉"},
		{"ISO-8859-1", "M\xfchle", "Mühle"},
		{"ISO-8859-1", "Mühle", "Mühle"},
		{"millwork", "Mühle", "Mühle"},
		{"millwork", "M\xfchle", `the charset "millwork"`},
	} {
		c, err := Load(t.Context(), nil, serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/plain; charset="+tc.charset)
			_, _ = io.WriteString(w, "## 1.0.0\n- "+tc.note)
		}))
		if got := fmt.Sprint(c, err); !strings.Contains(got, tc.want) {
			t.Errorf("%s: got %s", tc.charset, got)
		}
	}
}

func TestRateLimitIsNamed(t *testing.T) {
	end := time.Now().Add(time.Hour).UTC()
	seconds := fmt.Sprint(end.Unix())
	for _, tc := range []struct {
		status int
		header http.Header
	}{
		{403, http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {seconds}}},
		{429, http.Header{"Ratelimit-Remaining": {"0"}, "Ratelimit-Reset": {seconds}}},
		{429, http.Header{"Ratelimit-Resettime": {end.Format(http.TimeFormat)}}},
		{403, http.Header{"Retry-After": {end.Format(http.TimeFormat)}, "X-Ratelimit-Reset": {"1"}}},
	} {
		_, err := Load(t.Context(), nil, serve(t, func(w http.ResponseWriter, _ *http.Request) {
			for name, values := range tc.header {
				w.Header().Set(name, values[0])
			}
			w.WriteHeader(tc.status)
		}))
		want := "rate limit is used up until " + end.Format(time.DateTime)
		if !errors.Is(err, ErrTimeout) || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v", tc.header, err)
		}
	}
}

func TestFilesOnForges(t *testing.T) {
	for address, want := range map[string]string{
		"github.com/farm/mill/blob/release/1.2/docs/log.md":          "raw.githubusercontent.com/farm/mill/release/1.2/docs/log.md github.com/farm/mill docs",
		"raw.githubusercontent.com/farm/mill/refs/heads/main/log.md": "raw.githubusercontent.com/farm/mill/refs/heads/main/log.md github.com/farm/mill ",
		"example.org/farm/src/mill/-/blob/main/a/b/log.md?token=t":   "example.org/farm/src/mill/-/raw/main/a/b/log.md?token=t example.org/farm/src/mill a/b",
		"codeberg.org/farm/mill/src/branch/main/docs/log.md":         "codeberg.org/farm/mill/raw/branch/main/docs/log.md codeberg.org/farm/mill docs",
		"bitbucket.org/farm/mill/src/main/log.md":                    "bitbucket.org/farm/mill/raw/main/log.md bitbucket.org/farm/mill ",
		"example.org/farm/mill/src/main/log.md":                      "example.org/farm/mill/src/main/log.md  ",
	} {
		u, err := url.Parse("https://" + address)
		if err != nil {
			t.Fatal(err)
		}
		file, _ := onForge(rawAddress(u))
		got := strings.ReplaceAll(fmt.Sprint(rawAddress(u), " ", file.repository, " ", file.folder), "https://", "")
		if got != want {
			t.Errorf("%s: got %q", address, got)
		}
	}
}

func TestAnAddressGivesRepositoryAndFolder(t *testing.T) {
	host := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "/-/raw/") {
			_, _ = io.WriteString(w, millLog)
		}
	})
	c, err := Load(t.Context(), nil, host+"/farm/grain/mill/-/blob/main/docs/log.md")
	if err != nil {
		t.Fatal(err)
	}
	r := c.Releases[0]
	if r.Project != "farm/grain/mill" || r.Repository != host+"/farm/grain/mill" || r.Folder != "docs" {
		t.Errorf("got %+v", r)
	}
}
