package source

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

// keptPath returns the file of the cache that keeps a server's answer for later runs.
func keptPath(cacheDir, folder, key string) (string, error) {
	dir, err := git.Options{CacheDir: cacheDir}.Folder(folder)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(dir, fmt.Sprintf("%x.json", sum[:16])), nil
}

// keep writes a file for its owner's eyes. It replaces it in one step, so that two runs may write at once.
func keep(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "*.part")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone once it has been renamed
	_, err = file.Write(data)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
