package server

import (
	"errors"
	"io"
	"os"
	"sync/atomic"
)

const (
	// chunkBytes is the step in which a body takes memory, so that it is never copied to grow.
	chunkBytes = 8 << 10
	// smallBytes is the size past which a body moves to a file. Pages and feeds are smaller.
	smallBytes = 1 << 20
	// sendingBytes is the memory for the bodies that are being made or sent, beside those in the cache.
	sendingBytes = 64 << 20
	// reservedBytes is the part of it that a large body may not take, even if there is no disk.
	reservedBytes = 16 << 20
)

// budget counts bytes up to a limit.
type budget struct {
	used  atomic.Int64
	limit int64
}

// take counts n more bytes, unless less than spare would be left.
func (b *budget) take(n, spare int64) bool {
	if b.used.Add(n) > b.limit-spare {
		b.give(n)
		return false
	}
	return true
}

func (b *budget) give(n int64) { b.used.Add(-n) }

// spool is the room for all bodies of a handler, whichever state of the data they were made from.
type spool struct {
	memory, disk budget
	dir          string
	// evict drops a cached response to make room, and reports whether there was one.
	evict func() bool
	// warn is told why a file could not be used.
	warn func(error)
}

func (s *spool) take(from *budget, n, spare int64) bool {
	for !from.take(n, spare) {
		if !s.evict() {
			return false
		}
	}
	return true
}

// body holds the bytes of a response: the first in memory, and the rest in a
// temporary file. It is written once, and may then be read by many at a time.
type body struct {
	spool *spool
	head  chunks
	file  *os.File
	// tail is what the file could not take, on a disk that is full or read-only.
	tail chunks
	// filed is the size of the file.
	filed int64
	// isNamed is set if the file is still in its folder.
	isNamed bool
	// err is why a write failed, which a renderer may hide in words of its own.
	err error
}

func (b *body) size() int64 { return b.head.size + b.filed + b.tail.size }

// Write fails with errBusy if there is no room.
func (b *body) Write(p []byte) (int, error) {
	rest := p
	if b.size() == b.head.size && b.size()+int64(len(p)) <= smallBytes {
		rest = b.head.add(rest, b.spool, 0)
	}
	if len(rest) > 0 && b.tail.size == 0 {
		rest = b.addToFile(rest)
	}
	if rest = b.tail.add(rest, b.spool, reservedBytes); len(rest) > 0 {
		b.err = errBusy
	}
	return len(p) - len(rest), b.err
}

// addToFile returns what it could not write.
func (b *body) addToFile(p []byte) []byte {
	s := b.spool
	if !s.take(&s.disk, int64(len(p)), 0) {
		return p
	}
	n, err := 0, b.openFile()
	if err == nil {
		n, err = b.file.Write(p)
	}
	if err != nil {
		s.warn(err)
	}
	b.filed += int64(n)
	s.disk.give(int64(len(p) - n))
	return p[n:]
}

func (b *body) openFile() (err error) {
	if b.file != nil {
		return nil
	}
	if b.file, err = os.CreateTemp(b.spool.dir, "relnotes-*"); err != nil {
		return err
	}
	// Without a name it goes with the process, however that ends. Windows refuses, and free tries again.
	b.isNamed = os.Remove(b.file.Name()) != nil
	return nil
}

// ReadAt reads across the three parts.
func (b *body) ReadAt(p []byte, offset int64) (int, error) {
	n := b.head.copyTo(p, offset)
	if inFile := offset + int64(n) - b.head.size; n < len(p) && inFile < b.filed {
		read, err := b.file.ReadAt(p[n:], inFile)
		n += read
		if err != nil && !errors.Is(err, io.EOF) {
			return n, err
		}
	}
	n += b.tail.copyTo(p[n:], offset+int64(n)-b.head.size-b.filed)
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// free gives the room back.
func (b *body) free() {
	b.spool.memory.give(int64(len(b.head.all)+len(b.tail.all)) * chunkBytes)
	b.spool.disk.give(b.filed)
	if b.file != nil {
		_ = b.file.Close() // nobody will read it again
	}
	if b.isNamed {
		_ = os.Remove(b.file.Name()) // it is a temporary file
	}
}

// chunks are bytes in memory.
type chunks struct {
	all  []*[chunkBytes]byte
	size int64
}

// add returns what there was no room for.
func (c *chunks) add(p []byte, s *spool, spare int64) []byte {
	for len(p) > 0 {
		if c.size%chunkBytes == 0 {
			if !s.take(&s.memory, chunkBytes, spare) {
				break
			}
			c.all = append(c.all, new([chunkBytes]byte))
		}
		n := copy(c.all[len(c.all)-1][c.size%chunkBytes:], p)
		c.size += int64(n)
		p = p[n:]
	}
	return p
}

func (c *chunks) copyTo(p []byte, offset int64) (n int) {
	for at := offset; n < len(p) && at >= 0 && at < c.size; at = offset + int64(n) {
		start := at / chunkBytes * chunkBytes
		n += copy(p[n:], c.all[at/chunkBytes][at-start:min(chunkBytes, c.size-start)])
	}
	return n
}
