package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Target returns the absolute path, free of links, of the file that a write to
// path makes or replaces. The file need not exist, but its folder must.
func Target(path string) (string, error) {
	const mostLinks = 255
	for range mostLinks {
		// Nothing is cleaned before it is resolved, since link/.. is the parent of the link's target.
		folder, name := filepath.Split(path)
		folder, err := realFolder(folder)
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		next, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // it is no link, so the chain ends here
		}
		path = next
		if !filepath.IsAbs(next) {
			path = folder + string(filepath.Separator) + next
		}
	}
	return "", errors.New("too many links")
}

func realFolder(folder string) (string, error) {
	folder, err := filepath.EvalSymlinks(folder + ".")
	if err != nil || filepath.IsAbs(folder) {
		return folder, err
	}
	// The working directory may be known by a link too, and a leading ".." starts from its target.
	working, err := os.Getwd()
	if err != nil {
		return "", err
	}
	working, err = filepath.EvalSymlinks(working)
	return filepath.Join(working, folder), err
}

// Same reports whether two paths are one ordinary file, or will be once it is
// made. A device or a pipe is never the same, since a write replaces nothing there.
func Same(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	if firstErr == nil && secondErr == nil {
		return first.Mode().IsRegular() && os.SameFile(first, second)
	}
	return errors.Is(firstErr, fs.ErrNotExist) && errors.Is(secondErr, fs.ErrNotExist) && sameOnceMade(a, b)
}

// Is reports whether path leads to the file or folder that info describes.
func Is(path string, info fs.FileInfo) bool {
	found, err := os.Stat(path)
	return err == nil && os.SameFile(found, info)
}

func sameOnceMade(a, b string) bool {
	first, firstErr := Target(a)
	second, secondErr := Target(b)
	if firstErr != nil || secondErr != nil {
		return false
	}
	folder, err := os.Stat(filepath.Dir(first))
	if err != nil || !Is(filepath.Dir(second), folder) {
		return false
	}
	return sameName(filepath.Dir(first), filepath.Base(first), filepath.Base(second))
}

// sameName reports whether a folder takes two names for one. Whether Plan.md is
// plan.md depends on the file system and not on the operating system, so it is tried.
func sameName(folder, a, b string) bool {
	if a == b {
		return true
	}
	if !strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) {
		return false
	}
	trial, err := os.MkdirTemp(folder, ".relnotes-")
	if err != nil {
		return false // nothing can be written there
	}
	defer func() { _ = os.RemoveAll(trial) }() // nothing more can be done about it
	if err := os.WriteFile(filepath.Join(trial, a), nil, 0o600); err != nil {
		return false
	}
	_, err = os.Lstat(filepath.Join(trial, b))
	return err == nil
}
