package source_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/source"
)

// put writes a file at the time of the test's clock.
func put(t *testing.T, name, text string) {
	t.Helper()
	err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600))
	if err := errors.Join(err, os.Chtimes(name, time.Now(), time.Now())); err != nil {
		t.Fatal(err)
	}
}

// wantLoad compares the releases, and after a bar the stale inputs.
func wantLoad(t *testing.T, l *source.Loader, want string) *relnotes.Changelog {
	t.Helper()
	c, err := l.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var stale []string
	for _, d := range c.Diagnostics {
		if d.Code == relnotes.CodeStale {
			stale = append(stale, d.Source.File)
		}
	}
	slices.Sort(stale)
	if got := strings.Join(append([]string{describe(c)}, stale...), " | "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	return c
}

func TestEachFileSettlesAndFailsAlone(t *testing.T) {
	const (
		one    = "## 1.1.0\n- Sand the axle\n## 1.0.0\n- Oil the wheel\n"
		rest   = "mill 1.1.0; mill 1.0.0 2024-03-05; oak 0.2.0"
		before = "mill 2.0.0; " + rest
		first  = "mill/CHANGELOG-1.md"
		second = "mill/CHANGELOG-2.md"
		third  = "mill/CHANGELOG-3.md"
	)
	tests := []struct {
		name, file, text string
		// soon is what loads at once, settled after the quiet time, and late after a minute. Empty is as before.
		soon, settled, late string
	}{
		{"rewritten", second, "## 2.1.0\n- Steam", before + " | " + second, "mill 2.1.0; " + rest, ""},
		{"touched", first, one, before, "", ""},
		{"cut short", first, "## 1.1.0\n- Sand the", before + " | " + first, "", "mill 2.0.0; mill 1.1.0; oak 0.2.0"},
		{"emptied", first, "", before + " | " + first, "", ""},
		{"no releases", first, "- Bad gateway", before + " | " + first, "", ""},
		{"added", third, "## 3.0.0\n- Wind", before + " | " + third, "mill 3.0.0; " + before, ""},
		{"added and bad", third, "\x00\x01\x00\x00", before + " | " + third, "", ""},
		{"something else", "mill/state.json", `{"a": 1}`, before, "", ""},
		{"removed", second, "gone", before + " | " + second, rest, ""},
		{"folder removed", "mill", "gone", before + " | mill", "", ""},
		{"named and removed", "oak/CHANGELOG.md", "gone", before + " | oak/CHANGELOG.md", "", ""},
		{"named and its folder removed", "oak", "gone", before + " | oak/CHANGELOG.md", "", ""},
		{"dates", "dates.csv", "1.0.0,2024-03-06", before + " | dates.csv", strings.Replace(before, "-05", "-06", 1), ""},
		{"dates removed", "dates.csv", "gone", before + " | dates.csv", "", ""},
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			synctest.Test(t, func(t *testing.T) {
				restore := func() {
					put(t, first, one)
					put(t, second, "## 2.0.0\n- Grind")
					put(t, "oak/CHANGELOG.md", "## 0.2.0\n- Grow")
					put(t, "dates.csv", "1.0.0,2024-03-05")
				}
				restore()
				put(t, "yew.md", "## 7.0.0\n- Root")
				opts := &source.Options{Settle: time.Second, KeepLastGood: true, Dates: "dates.csv"}
				l, err := source.New(opts, "mill", "oak/CHANGELOG.md", "yew=yew.md")
				if err != nil {
					t.Fatal(err)
				}
				with := func(want string, minor int) string {
					releases, stale, _ := strings.Cut(want, " |")
					return strings.TrimSuffix(fmt.Sprintf("%s; yew 7.%d.0 |%s", releases, minor, stale), " |")
				}
				wantLoad(t, l, with(before, 0))
				put(t, "yew.md", "## 7.1.0\n- Branch")
				time.Sleep(time.Second)
				if tc.text != "gone" {
					put(t, tc.file, tc.text)
				} else if err := os.RemoveAll(tc.file); err != nil {
					t.Fatal(err)
				}
				want := ""
				for i, next := range []string{tc.soon, tc.settled, tc.late} {
					time.Sleep([]time.Duration{0, time.Second, time.Minute}[i])
					if next != "" {
						want = next
					}
					wantLoad(t, l, with(want, 1))
				}
				restore()
				_ = os.Remove(third) // only some cases have it
				_, _ = l.Load(t.Context())
				time.Sleep(time.Second)
				wantLoad(t, l, with(before, 1))
			})
		})
	}
}

func TestTheFirstLoadWaitsForTheWriter(t *testing.T) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		put(t, "mill/CHANGELOG.md", "")
		go func() {
			for minor := range 5 {
				time.Sleep(610 * time.Millisecond)
				put(t, "mill/CHANGELOG.md", fmt.Sprintf("## 1.%d.0\n- Oil", minor))
			}
		}()
		l, _ := source.New(&source.Options{Settle: time.Second}, "mill")
		wantLoad(t, l, "mill 1.4.0")
		_, err := source.Load(t.Context(), &source.Options{Settle: time.Second, KeepLastGood: true}, "mill", "oak.md")
		if !errors.Is(err, os.ErrNotExist) {
			t.Errorf("an input that never loaded gave %v", err)
		}
	})
}

func TestAnAddressThatFailsKeepsItsNotes(t *testing.T) {
	var down atomic.Bool
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if down.Load() {
			http.NotFound(w, r)
			return
		}
		_, _ = io.WriteString(w, "## 1.0.0\n- Oil the wheel")
	}))
	defer web.Close()
	l, _ := source.New(&source.Options{KeepLastGood: true}, "mill="+web.URL+"/a.md?token=secret")
	good := wantLoad(t, l, "mill 1.0.0")
	down.Store(true)
	stale := wantLoad(t, l, "mill 1.0.0 | "+web.URL+"/a.md")
	// With the same notes, a state has nothing to announce again.
	if fmt.Sprint(good.Releases) != fmt.Sprint(stale.Releases) || strings.Contains(fmt.Sprint(stale.Diagnostics), "secret") {
		t.Errorf("got %+v", stale)
	}
	down.Store(false)
	wantLoad(t, l, "mill 1.0.0")
}
