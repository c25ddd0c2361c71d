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
	// place is the entry's element of recent, or nil while it is pending.
	place *list.Element
}

func (e *cacheEntry) size() int64 {
	const overhead = 512
	return int64(overhead + len(e.key) + cap(e.response.body) + cap(e.response.gzipped))
}

func newCache(limit int64) *cache { return &cache{entries: map[string]*cacheEntry{}, limit: limit} }

// get returns the response for key. The first to ask builds it, and the others wait.
func (c *cache) get(ctx context.Context, key string, build func() (*response, error)) (*response, error) {
	e, isNew, err := c.entry(key)
	if err != nil {
		return nil, err
	}
	if isNew {
		defer c.finish(e)
		e.response, e.err = build()
		return e.response, e.err
	}
	select {
	case <-e.done:
		return e.response, e.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// entry finds or adds the entry for key. A new one must be finished by the caller.
func (c *cache) entry(key string) (e *cacheEntry, isNew bool, err error) {
	const mostPending = 64
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.entries[key]; known != nil {
		if known.place != nil {
			c.recent.MoveToFront(known.place)
		}
		return known, false, nil
	}
	pending := len(c.entries) - c.recent.Len()
	if pending >= mostPending {
		return nil, false, errBusy
	}
	// The error stands until the build returns, so that those who wait get one even if it panics.
	e = &cacheEntry{key: key, done: make(chan struct{}), err: errBusy}
	c.entries[key] = e
	return e, true, nil
}

// finish wakes those who wait for e, and keeps it if it is a response that fits.
func (c *cache) finish(e *cacheEntry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	close(e.done)
	if e.err != nil || e.size() > c.limit {
		delete(c.entries, e.key)
		return
	}
	e.place = c.recent.PushFront(e)
	c.size += e.size()
	for c.size > c.limit {
		oldest, _ := c.recent.Remove(c.recent.Back()).(*cacheEntry)
		delete(c.entries, oldest.key)
		c.size -= oldest.size()
	}
}
