package source

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"mime"
	"net/http"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/decode"
)

// readBody reads a page within the limit for its kind, of which earlier pages have used some.
func readBody(response *http.Response, opts *relnotes.ParseOptions, used int64) (_ []byte, isJSON bool, _ error) {
	const headBytes = 4 << 10
	var body bytes.Buffer
	if _, err := body.ReadFrom(io.LimitReader(response.Body, headBytes)); err != nil {
		return nil, false, cutShort(err)
	}
	head, _ := decode.UTF8(body.Bytes()) // Parse tells of binary data
	isJSON = decode.IsJSON(head)
	limit := sizeLimit(opts, isJSON)
	room := limit.Max - used
	if _, err := body.ReadFrom(io.LimitReader(response.Body, room)); err != nil {
		return nil, false, cutShort(err)
	}
	// The head came on top of the room, so a body that was not read to its end is too large here.
	if int64(body.Len()) > room {
		return nil, false, limit
	}
	text, err := fromCharset(body.Bytes(), response.Header.Get("Content-Type"))
	return text, isJSON, err
}

func cutShort(err error) error {
	return temporaryError{cause: fmt.Errorf("the answer was cut short: %w", err)}
}

func sizeLimit(opts *relnotes.ParseOptions, isJSON bool) *relnotes.LimitError {
	if isJSON {
		most := cmp.Or(max(opts.MaxJSONBytes, 0), relnotes.DefaultMaxJSONBytes)
		return &relnotes.LimitError{Limit: "MaxJSONBytes", Max: most}
	}
	most := cmp.Or(max(opts.MaxMarkdownBytes, 0), relnotes.DefaultMaxMarkdownBytes)
	return &relnotes.LimitError{Limit: "MaxMarkdownBytes", Max: most}
}

// fromCharset converts a body to UTF-8. A byte order mark outranks the header, as in a browser.
func fromCharset(body []byte, contentType string) ([]byte, error) {
	_, parameters, _ := mime.ParseMediaType(contentType) // a broken header names no charset
	name := parameters["charset"]
	charset, err := htmlindex.Get(name)
	unknown := err != nil || charset == encoding.Replacement
	switch {
	case name == "", charset == unicode.UTF8:
		return body, nil
	case (unknown || charset == charmap.Windows1252) && utf8.Valid(body):
		return body, nil // many servers call every file Latin-1
	case unknown:
		return nil, fmt.Errorf("the answer is in the charset %q, which cannot be read", name)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(charset.NewDecoder()), body)
	return text, err
}
