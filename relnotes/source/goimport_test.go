package source

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// moduleHost returns options whose client reaches the handler, whatever host it is asked for.
func moduleHost(t *testing.T, handler http.HandlerFunc) *Options {
	t.Helper()
	server := httptest.NewTLSServer(handler)
	t.Cleanup(server.Close)
	client := server.Client()
	client.Transport.(*http.Transport).DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
	}
	return &Options{Client: client, CacheDir: t.TempDir()}
}

func metaTags(contents ...string) string {
	var page strings.Builder
	for _, content := range contents {
		fmt.Fprintf(&page, "<meta name=%q content=%q>\n", "go-import", content)
	}
	return page.String()
}

func TestFindGoImport(t *testing.T) {
	const (
		repository = "https://git.example.com/mill"
		tag        = "example.com/mill git " + repository
	)
	mill := GoImport{Prefix: "example.com/mill", Repository: repository}
	tests := []struct {
		name string
		// page is that of the module. Its prefix has the same, unless root is set.
		page, root string
		status     int
		want       GoImport
		wantErr    string
	}{
		{name: "plain", page: metaTags(tag), want: mill},
		{name: "loose HTML", page: "<!doctype html><META content='" + tag + "\n' NAME=go-import />", want: mill},
		{name: "on a page for 404", page: metaTags(tag), status: http.StatusNotFound, want: mill},
		{name: "repeated", page: metaTags(tag, tag), want: mill},
		{name: "among others", page: metaTags("example.com/mil git https://example.com/x", "odd", tag), want: mill},
		{name: "beside a proxy", page: metaTags("example.com/mill mod https://example.com/proxy", tag), want: mill},
		{
			name: "subdirectory", page: metaTags(tag + " go/lib"),
			want: GoImport{Prefix: mill.Prefix, Repository: repository, Folder: "go/lib"},
		},
		{
			name: "ssh", page: metaTags("example.com/mill git ssh://git@example.com/mill"),
			want: GoImport{Prefix: mill.Prefix, Repository: "ssh://git@example.com/mill"},
		},
		{name: "missing", status: http.StatusNotFound, wantErr: "404"},
		{name: "no tag", page: "<p>Hello", wantErr: "no go-import tag"},
		{name: "in the body", page: "<body>" + metaTags(tag), wantErr: "no go-import"},
		{name: "after the head", page: "<head></head>" + metaTags(tag), wantErr: "no go-import"},
		{name: "too far down", page: strings.Repeat(" ", mostGoImportBytes) + metaTags(tag), wantErr: "no go-import"},
		{name: "only a proxy", page: metaTags("example.com/mill mod https://example.com/p"), wantErr: "module proxy"},
		{name: "two", page: metaTags(tag, "example.com git https://example.com/all"), wantErr: "several"},
		{name: "not git", page: metaTags("example.com/mill hg " + repository), wantErr: `"hg"`},
		{name: "the prefix disagrees", page: metaTags(tag), root: metaTags(tag + "2"), wantErr: "disagrees"},
		{name: "the prefix is silent", page: metaTags(tag), root: "<p>", wantErr: "confirming"},
		{name: "a file", page: metaTags("example.com/mill git file://example.com/mill"), wantErr: "https or ssh"},
		{name: "http", page: metaTags("example.com/mill git http://example.com/mill"), wantErr: "https or ssh"},
		{name: "a password", page: metaTags("example.com/mill git https://a:b@example.com/m"), wantErr: "https or ssh"},
		{name: "a fragment", page: metaTags(tag + "#docs"), wantErr: "https or ssh"},
		{name: "a folder outside", page: metaTags(tag + " ../oak"), wantErr: "no folder"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			opts := moduleHost(t, func(w http.ResponseWriter, r *http.Request) {
				if r.URL.RawQuery != "go-get=1" {
					t.Errorf("asked for %s", r.URL)
				}
				page := test.page
				if r.URL.Path == "/mill" && test.root != "" {
					page = test.root
				}
				w.WriteHeader(max(test.status, http.StatusOK))
				_, _ = w.Write([]byte(page)) // the client may stop at its limit
			})
			got, err := FindGoImport(t.Context(), opts, "example.com/mill/sieve")
			failsRight := (err == nil) == (test.wantErr == "") && strings.Contains(fmt.Sprint(err), test.wantErr)
			if got != test.want || !failsRight {
				t.Errorf("got %+v, %v; want %+v, %q", got, err, test.want, test.wantErr)
			}
		})
	}
}

func TestFindGoImportOfflineUsesTheLastAnswer(t *testing.T) {
	var requests atomic.Int32
	opts := moduleHost(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = w.Write([]byte(metaTags("example.com/mill git https://example.com/mill.git")))
	})
	offline := *opts
	offline.Offline = true
	_, err := FindGoImport(t.Context(), &offline, "example.com/mill")
	if !strings.Contains(fmt.Sprint(err), "offline") {
		t.Errorf("with an empty cache: %v", err)
	}
	want, err := FindGoImport(t.Context(), opts, "example.com/mill")
	if err != nil {
		t.Fatal(err)
	}
	got, err := FindGoImport(t.Context(), &offline, "example.com/mill")
	if got != want || err != nil || requests.Load() != 1 {
		t.Errorf("got %+v, %v after %d requests; want %+v after one", got, err, requests.Load(), want)
	}
}

func TestFindGoImportGivesUp(t *testing.T) {
	opts := moduleHost(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/plain":
			http.Redirect(w, r, "http://example.com/plain", http.StatusFound)
		case "/circle":
			http.Redirect(w, r, "/circle", http.StatusFound)
		default:
			<-r.Context().Done()
		}
	})
	for path, want := range map[string]string{"example.com/plain": "leaves https", "example.com/circle": "too many"} {
		if _, err := FindGoImport(t.Context(), opts, path); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	if _, err := FindGoImport(t.Context(), opts, "example.com/mill?x"); !errors.Is(err, relnotes.ErrInvalid) {
		t.Errorf("a malformed path: %v", err)
	}
	opts.Timeout = 50 * time.Millisecond
	if _, err := FindGoImport(t.Context(), opts, "example.com/slow"); !errors.Is(err, ErrTimeout) {
		t.Errorf("a host that does not answer: %v", err)
	}
}
