package source

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/settle"
)

// remembered is an address or a repository whose last good changelog stands in for it while it fails.
type remembered struct {
	place
	last atomic.Pointer[relnotes.Changelog]
}

func (r *remembered) load(ctx context.Context) (*relnotes.Changelog, error) {
	c, err := r.place.load(ctx)
	if err == nil {
		r.last.Store(c)
		return c, nil
	}
	last := r.last.Load()
	// The error has the input's name without any password.
	failed, isNamed := errors.AsType[*relnotes.InputError](err)
	if last == nil || !isNamed || ctx.Err() != nil {
		return nil, err
	}
	name := failed.Source.File
	return withDiagnostics(last, staleInput(name, settle.Tell(name, settle.Kept, err))), nil
}

func staleInput(name, message string) relnotes.Diagnostic {
	return relnotes.Diagnostic{Code: relnotes.CodeStale, Message: message, Source: relnotes.Source{File: name}}
}

// withDiagnostics leaves c unchanged.
func withDiagnostics(c *relnotes.Changelog, more ...relnotes.Diagnostic) *relnotes.Changelog {
	out := *c
	out.Diagnostics = slices.Concat(c.Diagnostics, more)
	return &out
}

// readers returns what Load reads the places through.
func (o *Options) readers(places []place) []place {
	readers := slices.Clone(places)
	for i, p := range places {
		onDisk, isOnDisk := p.(*files)
		switch {
		case isOnDisk && (o.KeepLastGood || o.Settle > 0):
			readers[i] = &watched{files: onDisk, keep: o.KeepLastGood, watch: settle.Watch{Quiet: o.Settle}}
		case o.KeepLastGood:
			readers[i] = &remembered{place: p}
		}
	}
	return readers
}
