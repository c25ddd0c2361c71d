package git

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
)

var (
	// runsCommand matches the transports whose address is a command line or a file descriptor.
	runsCommand = regexp.MustCompile(`(?i)^(ext|fd):(:|//)`)
	// looksLikeOption matches an address whose start, user or host begins with a dash.
	looksLikeOption = regexp.MustCompile(`^([\w+.-]+::)?([\w+.-]+://)?([^/]*@)?\[?-`)
	// isAddress matches scheme://…, transport::… and host:path, but not a drive letter.
	isAddress = regexp.MustCompile(`^[^/\\:]{2,}:`)
)

// classify returns either the folder of a local clone or an address to fetch from.
func classify(location string) (folder, address string, err error) {
	if location == "" {
		return "", "", errors.New("the location of the repository is missing")
	}
	if strings.ContainsFunc(location, unicode.IsControl) {
		return "", "", errors.New("the location of a repository cannot hold a control character")
	}
	// An absolute path cannot be taken for an option or an address.
	path, err := filepath.Abs(expandHome(location))
	if err != nil {
		return "", "", err
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return path, "", nil
	case err == nil && info.Name() == ".git":
		return filepath.Dir(path), "", nil // a linked worktree or a submodule has such a file
	case err == nil && isBundle(path):
		return "", path, nil
	case err == nil:
		return "", "", errors.New("it is a file, not a repository; for a file in one, write git:LOCATION#PATH")
	case runsCommand.MatchString(location):
		return "", "", errors.New("the ext and fd transports are not allowed, since a location must not be a command")
	case looksLikeOption.MatchString(location):
		return "", "", errors.New("a location or its host cannot start with a dash")
	case isAddress.MatchString(location):
		return "", location, nil
	}
	// Git clone takes orchard for orchard.git too.
	if bare, err := os.Stat(path + ".git"); err == nil && bare.IsDir() {
		return path + ".git", "", nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", errors.New("there is no such folder, and it is not an address such as https://HOST/PATH")
	}
	return "", "", errors.Unwrap(err) // without the path, which the caller names
}

// expandHome does what a shell does not do for git:~/orchard.
func expandHome(location string) string {
	rest, atHome := strings.CutPrefix(location, "~/")
	home, err := os.UserHomeDir()
	if !atHome || err != nil {
		return location
	}
	return filepath.Join(home, rest)
}

// isBundle reports whether git bundle made the file.
func isBundle(path string) bool {
	// Opening a pipe would wait for a writer.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	start := make([]byte, len("# v2 git bundle"))
	_, err = file.Read(start)
	return err == nil && strings.HasSuffix(string(start), " git bundle")
}
