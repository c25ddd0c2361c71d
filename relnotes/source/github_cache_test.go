package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheCacheListsAndClearsReleases(t *testing.T) {
	opts := serveGitHub(t, (&releasesAPI{tags: []string{"v1.0.0"}}).ServeHTTP)
	if _, err := Load(t.Context(), opts, "github:example/mill"); err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(opts.CacheDir, "github")
	if err := os.WriteFile(filepath.Join(folder, "releases-mine.json"), []byte("[]"), 0o600); err != nil {
		t.Fatal(err)
	}
	listed, err := ListCache(t.Context(), opts)
	if err != nil || len(listed) != 1 || !strings.Contains(listed[0].Location, "/example/mill") {
		t.Errorf("listed %+v, %v", listed, err)
	}
	removed, err := ClearCache(t.Context(), opts)
	if err != nil || len(removed) != 1 {
		t.Errorf("removed %+v, %v", removed, err)
	}
	if left, _ := os.ReadDir(folder); len(left) != 1 || left[0].Name() != "releases-mine.json" {
		t.Errorf("%v is left", left)
	}
}
