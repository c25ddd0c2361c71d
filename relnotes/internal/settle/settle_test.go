package settle

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestLooksCut(t *testing.T) {
	const last = "## 1.1\n- Sand\n## 1.0\n- Oil\n"
	for data, want := range map[string]bool{
		"": true, "## 1.1\n- Sa": true, "## 1.1\n- Sand\n": true,
		last + "\n": false, "## 1.0\n- Oil": false, "## 1.2\n- Grind": false,
	} {
		if got := looksCut([]byte(data), []byte(last)); got != want {
			t.Errorf("%q: got %v", data, got)
		}
	}
}

func TestAFileSettlesOnlyWhenLeftAlone(t *testing.T) {
	name := filepath.Join(t.TempDir(), "mill.md")
	synctest.Test(t, func(t *testing.T) {
		w := &Watch{Quiet: time.Second}
		text := ""
		grow := func() error {
			text += "oil"
			return os.WriteFile(name, []byte(text), 0o600)
		}
		look := func() error { return w.During(name, func() error { return nil }) }
		// The test's clock is behind the disk's, so only a second look can tell.
		if err := errors.Join(grow(), w.Await(t.Context(), look)); err != nil {
			t.Fatal(err)
		}
		if err := w.During(name, grow); !errors.Is(err, ErrUnsettled) {
			t.Errorf("a change during the read gave %v", err)
		}
		if err := w.Await(t.Context(), func() error { return errors.Join(grow(), look()) }); !errors.Is(err, ErrUnsettled) {
			t.Errorf("an endless writer gave %v", err)
		}
	})
}
