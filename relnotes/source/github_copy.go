package source

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// githubFolder is the cache's folder for copies of releases.
const githubFolder = "github"

// keptReply is a reply on disk. It holds no token, but may hold a private repository's notes.
type keptReply struct {
	Pages []keptPage `json:"pages"`
	Cut   bool       `json:"cut,omitempty"`
}

type keptPage struct {
	Address      string `json:"address"`
	ETag         string `json:"etag,omitempty"`
	LastModified string `json:"last_modified,omitempty"`
	Text         string `json:"text"`
	Next         string `json:"next,omitempty"`
}

func (g *githubReleases) copyPath() (string, error) {
	root := g.cacheDir
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		root = filepath.Join(user, "relnotes")
	}
	sum := sha256.Sum256([]byte(strings.ToLower(g.repository.page())))
	return filepath.Join(root, githubFolder, fmt.Sprintf("%x.json", sum[:16])), nil
}

// readCopy returns the reply that an earlier run kept.
func (g *githubReleases) readCopy() (reply, error) {
	path, err := g.copyPath()
	if err != nil {
		return reply{}, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return reply{}, err
	}
	var kept keptReply
	err = json.Unmarshal(data, &kept)
	isEmpty := func(p keptPage) bool { return p.Text == "" }
	if err != nil || len(kept.Pages) == 0 || slices.ContainsFunc(kept.Pages, isEmpty) {
		return reply{}, fmt.Errorf("%s is damaged", path)
	}
	r := reply{cut: kept.Cut}
	for _, k := range kept.Pages {
		p := &page{address: k.Address, etag: k.ETag, lastModified: k.LastModified, text: []byte(k.Text), isJSON: true}
		if k.Next != "" {
			if p.next, err = url.Parse(k.Next); err != nil {
				return reply{}, fmt.Errorf("%s is damaged", path)
			}
		}
		r.pages = append(r.pages, p)
	}
	return r, nil
}

// writeCopy keeps a reply for its owner's eyes. It replaces the file in one step, so that two runs may write at once.
func (g *githubReleases) writeCopy(r reply) error {
	kept := keptReply{Cut: r.cut}
	for _, p := range r.pages {
		k := keptPage{Address: p.address, ETag: p.etag, LastModified: p.lastModified, Text: string(p.text)}
		if p.next != nil {
			k.Next = p.next.String()
		}
		kept.Pages = append(kept.Pages, k)
	}
	path, err := g.copyPath()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "*.part")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone once it has been renamed
	if err := errors.Join(json.NewEncoder(file).Encode(kept), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
