package server

import (
	"container/list"
	"context"
	"errors"
	"sync"
)

var errBusy = errors.New("too many responses are being made")

// cache keeps the responses that were used last, up to a size, and makes each
// only once however many requests wait for it.
type cache struct {
	mu      sync.Mutex
	entries map[string]*cacheEntry
	// recent holds the finished entries, the last used first.
	recent      list.List
	size, limit int64
}

type cacheEntry struct {
	key      string
	done     chan struct{}
	response *response
	err      error
	place    *list.Element
}

func (e *cacheEntry) size() int64 {
	const overhead = 512
	return int64(overhead + len(e.key) + cap(e.response.body) + cap(e.response.gzipped))
}

func newCache(limit int64) *cache { return &cache{entries: map[string]*cacheEntry{}, limit: limit} }

func (c *cache) get(ctx context.Context, key string, build func() (*response, error)) (*response, error) {
	const mostPending = 64
	c.mu.Lock()
	e := c.entries[key]
	switch {
	case e == nil && len(c.entries)-c.recent.Len() >= mostPending:
		c.mu.Unlock()
		return nil, errBusy
	case e == nil:
		e = &cacheEntry{key: key, done: make(chan struct{}), err: errBusy}
		c.entries[key] = e
		c.mu.Unlock()
		defer c.finish(e)
		e.response, e.err = build()
		return e.response, e.err
	case e.place != nil:
		c.recent.MoveToFront(e.place)
	}
	c.mu.Unlock()
	select {
	case <-e.done:
		return e.response, e.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *cache) finish(e *cacheEntry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(e.done)
	if e.err != nil || e.size() > c.limit {
		delete(c.entries, e.key)
		return
	}
	e.place, c.size = c.recent.PushFront(e), c.size+e.size()
	for c.size > c.limit {
		oldest, _ := c.recent.Remove(c.recent.Back()).(*cacheEntry)
		delete(c.entries, oldest.key)
		c.size -= oldest.size()
	}
}
