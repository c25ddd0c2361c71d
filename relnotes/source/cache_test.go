package source

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheCacheListsAndClearsOnlyItsOwnAnswers(t *testing.T) {
	api := &releasesAPI{}
	api.publish("v1.0.0")
	opts := serveGitHub(t, api.ServeHTTP)
	if _, err := Load(t.Context(), opts, "github:example/mill"); err != nil {
		t.Fatal(err)
	}
	answer := GoImport{Prefix: "example.com/mill", Repository: "https://example.com/mill"}
	if err := opts.keepGoImport(answer.Prefix, answer); err != nil {
		t.Fatal(err)
	}
	for _, folder := range []string{githubFolder, goImportFolder} {
		for _, name := range []string{"mine.json", strings.Repeat("0", 32) + ".json"} {
			if err := os.WriteFile(filepath.Join(opts.CacheDir, folder, name), []byte("{}"), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}

	listed, err := ListCache(t.Context(), opts)
	if err != nil || len(listed) != 1 || !strings.HasSuffix(listed[0].Location, "/example/mill/releases") {
		t.Fatalf("listed %+v, %v; want the one repository", listed, err)
	}
	removed, err := ClearCache(t.Context(), opts)
	if err != nil || len(removed) != 1 || removed[0] != listed[0] {
		t.Errorf("removed %+v, %v; want what was listed", removed, err)
	}
	if left, _ := filepath.Glob(filepath.Join(opts.CacheDir, "*", "*")); len(left) != 4 {
		t.Errorf("left %v, want the user's four files", left)
	}
}

func TestOfflineAURLIsNotFetched(t *testing.T) {
	address := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("the server was asked") })
	_, err := Load(t.Context(), &Options{Offline: true}, address+"/CHANGELOG.md")
	if err == nil || !strings.Contains(err.Error(), "CHANGELOG.md: the run is offline") {
		t.Errorf("got %v, want an error that names the input and the cause", err)
	}
}
