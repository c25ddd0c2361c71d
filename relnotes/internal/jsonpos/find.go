package jsonpos

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Object is an object of a document.
type Object struct {
	// Text is the whole object, and Members are its values by their keys.
	Text    []byte
	Members map[string]json.RawMessage
	// Line is where it starts.
	Line int
}

// Find returns the objects that are wanted, wherever they stand: alone, one on
// each line, in arrays, or wrapped in other objects as in a GraphQL reply. The
// strays are the outermost objects that are not wanted and hold none that is.
// The error is an *Error or the context's.
func Find(ctx context.Context, data []byte, wanted func(Object) bool) (found, strays []Object, err error) {
	f := finder{wanted: wanted}
	if err := f.search(ctx, data, 1, 0); err != nil {
		return nil, nil, err
	}
	return f.found, f.strays, nil
}

type finder struct {
	wanted        func(Object) bool
	found, strays []Object
}

// search goes through data, which starts on that line and is the text of an
// object unless it is the whole document. Wrappers counts the objects that are open.
func (f *finder) search(ctx context.Context, data []byte, line, wrappers int) error {
	s := scanner{decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: line}
	s.decoder.UseNumber() // so that no number is out of range
	for ctx.Err() == nil {
		s.advance()
		var err error
		opensWrapper := wrappers > 0 && s.offset == 0
		if s.at('{') && !opensWrapper {
			err = f.readObject(ctx, &s, wrappers)
		} else {
			err = s.pass(wrappers > 0)
		}
		switch {
		case errors.Is(err, io.EOF) && s.depth == 0:
			return nil
		case errors.Is(err, io.EOF):
			return &Error{Line: s.line, Err: io.ErrUnexpectedEOF}
		case err != nil && ctx.Err() == nil:
			return &Error{Line: s.line, Err: err}
		}
	}
	return ctx.Err()
}

func (f *finder) readObject(ctx context.Context, s *scanner, wrappers int) error {
	const mostWrappers = 8 // each is read once more, so the limit keeps the time linear
	o := Object{Line: s.line}
	if err := s.decoder.Decode(&o.Members); err != nil {
		return err
	}
	o.Text = s.data[s.offset:s.decoder.InputOffset()]
	if f.wanted(o) {
		f.found = append(f.found, o)
		return nil
	}
	if wrappers == mostWrappers {
		return nil
	}
	before := len(f.found)
	err := f.search(ctx, o.Text, o.Line, wrappers+1)
	if wrappers == 0 && len(f.found) == before {
		f.strays = append(f.strays, o)
	}
	return err
}

// pass reads a bracket. Only within a wrapper may it be a key or a plain value instead.
func (s *scanner) pass(inWrapper bool) error {
	token, err := s.decoder.Token()
	switch {
	case err != nil:
		return err
	case token == json.Delim('{'), token == json.Delim('['):
		s.depth++
	case token == json.Delim('}'), token == json.Delim(']'):
		s.depth--
	case !inWrapper:
		return fmt.Errorf("expected an object, not %v", token)
	}
	return nil
}
