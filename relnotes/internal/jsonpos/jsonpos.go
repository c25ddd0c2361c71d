// Package jsonpos decodes the members of a JSON document together with the
// lines on which they start.
package jsonpos

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Error is a fault in a document.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return "invalid JSON: " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Each decodes the members of the objects or arrays in data, which may stand
// several in a row or within one outer array. The error is an *Error or the context's.
func Each[T any](ctx context.Context, data []byte, visit func(value T, line int) error) error {
	d := json.NewDecoder(bytes.NewReader(data))
	line, counted := 1, 0
	next := func() byte { // moves line to the next value, and returns its first byte
		at := int(d.InputOffset())
		at = len(data) - len(bytes.TrimLeft(data[at:], " \t\r\n,:"))
		line, counted = line+bytes.Count(data[counted:max(at, counted)], []byte("\n")), max(at, counted)
		return append(data[at:min(at+1, len(data)):min(at+1, len(data))], 0)[0]
	}
	depth, inObject := 0, false
	for ctx.Err() == nil {
		var err error
		if first := next(); depth > 0 && (first == '{' || first != '[' && !inObject && d.More()) {
			var value T
			if err = d.Decode(&value); err == nil {
				err = visit(value, line)
			}
		} else {
			var token json.Token
			switch token, err = d.Token(); token {
			case json.Delim('{'), json.Delim('['):
				depth, inObject = depth+1, token == json.Delim('{')
			case json.Delim('}'), json.Delim(']'):
				depth, inObject = depth-1, false
			default:
				if err == nil && (depth == 0 || next() != '{') {
					err = fmt.Errorf("expected an object after %v", token)
				}
			}
		}
		switch {
		case errors.Is(err, io.EOF) && depth == 0:
			return nil
		case errors.Is(err, io.EOF):
			return &Error{line, io.ErrUnexpectedEOF}
		case err != nil:
			return &Error{line, err}
		}
	}
	return ctx.Err()
}
