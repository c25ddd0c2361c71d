package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

var errCutShort = errors.New("git cat-file: its answer is cut short")

// object is a commit, a tree or a blob, as git stores it.
type object struct {
	id   string
	data []byte
}

// objects returns the objects that the names lead to. One that is missing has no key.
func (r *Repository) objects(ctx context.Context, names []string) (map[string]object, error) {
	if len(names) == 0 {
		return nil, nil
	}
	out, err := r.run(ctx, names, "cat-file", "--batch")
	if err != nil {
		return nil, err
	}
	found := make(map[string]object, len(names))
	for _, name := range names {
		var header []byte
		header, out, _ = bytes.Cut(out, []byte("\n"))
		id, size, exists := readHeader(string(header))
		if !exists {
			continue
		}
		if int64(len(out)) <= size {
			return nil, errCutShort
		}
		found[name], out = object{id, out[:size:size]}, out[size+1:]
	}
	return found, nil
}

// readHeader reads "ID TYPE SIZE". Of an object that it lacks, git says "NAME missing".
func readHeader(line string) (id string, size int64, exists bool) {
	const idTypeAndSize = 3
	fields := strings.Fields(line)
	if len(fields) != idTypeAndSize {
		return "", 0, false
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	return fields[0], size, err == nil
}

// Blob is the content of a file.
type Blob struct {
	Data []byte
	// Err says why there is none.
	Err error
}

// Prefetch gets those of the blobs that a partial clone lacks, in one request.
func (r *Repository) Prefetch(ctx context.Context, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	return r.fetchMissing(ctx, ids)
}

// Blobs returns the blobs with these ids, but none of more than limit bytes. Call Prefetch first.
func (r *Repository) Blobs(ctx context.Context, ids []string, limit int64) (map[string]Blob, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	headers, err := r.run(ctx, ids, "cat-file", "--batch-check")
	if err != nil {
		return nil, err
	}
	blobs := make(map[string]Blob, len(ids))
	for _, id := range ids {
		blobs[id] = Blob{Err: errors.New("the clone lacks this file's content")}
	}
	var wanted []string
	for line := range strings.Lines(string(headers)) {
		id, size, exists := readHeader(line)
		if exists && size > limit {
			blobs[id] = Blob{Err: fmt.Errorf("it has %d bytes, and the limit is %d", size, limit)}
		} else if exists {
			wanted = append(wanted, id)
		}
	}
	found, err := r.objects(ctx, wanted)
	for id, o := range found {
		blobs[id] = Blob{Data: o.data}
	}
	return blobs, err
}
