package source

import (
	"context"
	"io"
	"sync"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// standardInput is the location that stands for it.
const standardInput = "-"

// pipe is standard input. It can be read only once, so every load gets the same result.
type pipe struct {
	reader io.Reader
	parse  relnotes.ParseOptions

	start sync.Once
	// done is closed when changelog and err are set.
	done      chan struct{}
	changelog *relnotes.Changelog
	err       error
}

func newPipe(r io.Reader, parse relnotes.ParseOptions) *pipe {
	parse.File = "stdin"
	return &pipe{reader: r, parse: parse, done: make(chan struct{})}
}

// load returns when ctx ends, even if the reader is blocked. The reading goes
// on, since the next load would otherwise take the rest for the whole changelog.
func (p *pipe) load(ctx context.Context) (*relnotes.Changelog, error) {
	p.start.Do(func() { go p.read(context.WithoutCancel(ctx)) })
	select {
	case <-p.done:
		return p.changelog, p.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (p *pipe) read(ctx context.Context) {
	defer close(p.done)
	p.changelog, p.err = relnotes.Parse(ctx, p.reader, &p.parse)
}
