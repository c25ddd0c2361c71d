package source

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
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
	return keptPath(g.cacheDir, githubFolder, strings.ToLower(g.repository.page()))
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

// writeCopy keeps a reply for later runs.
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
	data, err := json.Marshal(kept)
	if err != nil {
		return err
	}
	return keep(path, data)
}
