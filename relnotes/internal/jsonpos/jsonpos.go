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
	s := scanner{decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
	for ctx.Err() == nil {
		s.advance()
		var err error
		if s.atMember() {
			var value T
			err = s.decoder.Decode(&value)
			if err == nil {
				err = visit(value, s.line)
			}
		} else {
			err = s.readToken()
		}
		switch {
		case errors.Is(err, io.EOF) && s.depth == 0:
			return nil
		case errors.Is(err, io.EOF):
			return &Error{Line: s.line, Err: io.ErrUnexpectedEOF}
		case err != nil:
			return &Error{Line: s.line, Err: err}
		}
	}
	return ctx.Err()
}

// scanner follows a decoder through its input.
type scanner struct {
	decoder *json.Decoder
	data    []byte
	// offset and line are where the next token starts.
	offset, line int
	// depth counts the open arrays and objects around the members.
	depth    int
	inObject bool
}

// advance moves offset and line up to the decoder's next token.
func (s *scanner) advance() {
	rest := bytes.TrimLeft(s.data[s.decoder.InputOffset():], " \t\r\n,:")
	next := max(len(s.data)-len(rest), s.offset)
	s.line += bytes.Count(s.data[s.offset:next], []byte("\n"))
	s.offset = next
}

// at reports whether the next token starts with c.
func (s *scanner) at(c byte) bool { return s.offset < len(s.data) && s.data[s.offset] == c }

// atMember reports whether a value to decode comes next, and not a bracket or a key.
func (s *scanner) atMember() bool {
	switch {
	case s.depth == 0, s.at('['):
		return false
	case s.at('{'):
		return true
	}
	// Any other element of an array is decoded too, so that the decoder says what is wrong with it.
	return !s.inObject && s.decoder.More()
}

// readToken passes a bracket, or the key of a member.
func (s *scanner) readToken() error {
	token, err := s.decoder.Token()
	if err != nil {
		return err
	}
	switch token {
	case json.Delim('{'), json.Delim('['):
		s.depth++
		s.inObject = token == json.Delim('{')
		return nil
	case json.Delim('}'), json.Delim(']'):
		s.depth--
		s.inObject = false
		return nil
	}
	if s.depth > 0 {
		s.advance()
		if s.at('{') {
			return nil
		}
	}
	return fmt.Errorf("expected an object after %v", token)
}
