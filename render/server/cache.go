package server

import (
	"container/list"
	"context"
	"errors"
	"sync"
)

var errBusy = errors.New("too many responses are being made or sent")

// mostPending bounds the heavy responses that are waited for, and apart from them the light ones.
const mostPending = 64

// cache keeps the responses that were used last, up to a size. It makes each
// only once however many requests wait for it, and only while any of them does.
type cache struct {
	mu      sync.Mutex
	entries map[cacheKey]*cacheEntry
	// recent holds the kept entries, the last used first.
	recent      list.List
	size, limit int64
	// generation is that of the current snapshot. Responses of older ones are not kept.
	generation int
	// pending counts the entries that are being made, by whether they are heavy.
	pending map[bool]int
}

// cacheKey tells responses apart.
type cacheKey struct {
	generation       int
	address          string
	gzipped, isHeavy bool
}

type cacheEntry struct {
	key  cacheKey
	stop context.CancelFunc
	// done is closed when response or err is set.
	done     chan struct{}
	response *response
	err      error
	// users counts the requests that wait for the response or are sending it.
	users int
	// place is the entry's element of recent, or nil if it is not kept.
	place *list.Element
}

func (e *cacheEntry) size() int64 {
	return chunkBytes + int64(len(e.key.address)) + e.response.body.size()
}

func newCache(limit int64) *cache {
	return &cache{entries: map[cacheKey]*cacheEntry{}, limit: limit, pending: map[bool]int{}}
}

// builder makes a response.
type builder func(context.Context) (*response, error)

// get returns the response for key, which stays readable until release is called.
func (c *cache) get(ctx context.Context, key cacheKey, build builder) (_ *response, release func(), _ error) {
	e, err := c.join(ctx, key, build)
	if err != nil {
		return nil, nil, err
	}
	select {
	case <-e.done:
		err = e.err
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		c.leave(e)
		return nil, nil, err
	}
	return e.response, func() { c.leave(e) }, nil
}

// join adds a user to the entry for key, and starts to make it if it is new.
func (c *cache) join(ctx context.Context, key cacheKey, build builder) (*cacheEntry, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.entries[key]; known != nil {
		known.users++
		if known.place != nil {
			c.recent.MoveToFront(known.place)
		}
		return known, nil
	}
	if c.pending[key.isHeavy] >= mostPending {
		return nil, errBusy
	}
	// The work outlives the request that started it if others wait for it.
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	e := &cacheEntry{key: key, stop: stop, done: make(chan struct{}), users: 1}
	c.entries[key] = e
	c.pending[key.isHeavy]++
	go func() {
		defer stop()
		made, err := build(ctx)
		c.finish(e, made, err)
	}()
	return e, nil
}

// finish wakes those who wait for e, and keeps it if it is a response that fits.
func (c *cache) finish(e *cacheEntry, made *response, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.response, e.err = made, err
	close(e.done)
	c.pending[e.key.isHeavy]--
	switch {
	case err != nil:
		c.forget(e)
	case e.users == 0 || e.key.generation != c.generation || e.size() > c.limit:
		c.dropIfUnused(e)
	default:
		e.place = c.recent.PushFront(e)
		c.size += e.size()
		for c.size > c.limit {
			c.evictOldest()
		}
	}
}

func (c *cache) leave(e *cacheEntry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.users--
	c.dropIfUnused(e)
}

// dropIfUnused stops or frees an entry that is not kept. Until then, further requests can share it.
func (c *cache) dropIfUnused(e *cacheEntry) {
	if e.users > 0 || e.place != nil {
		return
	}
	c.forget(e)
	e.stop()
	if e.response != nil {
		e.response.body.free()
	}
}

// forget leaves alone a later entry with the same key.
func (c *cache) forget(e *cacheEntry) {
	if c.entries[e.key] == e {
		delete(c.entries, e.key)
	}
}

// evict stops keeping one response, and reports whether there was any.
func (c *cache) evict() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.evictOldest()
}

func (c *cache) evictOldest() bool {
	if c.recent.Len() == 0 {
		return false
	}
	oldest, _ := c.recent.Remove(c.recent.Back()).(*cacheEntry)
	oldest.place = nil
	c.size -= oldest.size()
	c.dropIfUnused(oldest)
	return true
}

// renew stops keeping the responses to the data so far, and returns the generation of the next.
func (c *cache) renew() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.recent.Len() > 0 {
		c.evictOldest()
	}
	c.generation++
	return c.generation
}
