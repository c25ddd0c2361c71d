// Package decode turns the bytes of a file, however it was saved, into UTF-8
// text with line feeds.
package decode

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// ErrBinary reports bytes that are no text in any encoding that UTF8 knows.
var ErrBinary = errors.New("binary data, not text")

// sample is how many leading bytes decide what a file is.
const sample = 1024

// UTF8 converts UTF-16, UTF-32 and Windows-1252 to UTF-8 and drops a byte
// order mark. It may return data itself.
func UTF8(data []byte) ([]byte, error) {
	if wide := wideEncoding(data); wide != nil {
		decoded, err := wide.NewDecoder().Bytes(data)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrBinary, err)
		}
		data = decoded
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	data = bytes.TrimRight(data, "\x00\x1a") // padding and the DOS end-of-file mark
	if isBinary(data) {
		return nil, ErrBinary
	}
	if !utf8.Valid(data) {
		data = fromWindows1252(data)
	}
	return data, nil
}

// Text is UTF8 for prose: it also unifies line ends and odd spaces, drops colour
// codes, and never changes the number of lines.
func Text(data []byte) ([]byte, error) {
	data, err := UTF8(data)
	if err != nil {
		return nil, err
	}
	for _, swap := range swaps {
		// ReplaceAll would copy the file even if it replaced nothing.
		if bytes.Contains(data, []byte(swap.from)) {
			data = bytes.ReplaceAll(data, []byte(swap.from), []byte(swap.to))
		}
	}
	if bytes.Contains(data, []byte("\x1b[")) {
		data = colour().ReplaceAll(data, nil)
	}
	return data, nil
}

// swaps are the replacements that Text makes, in order.
var swaps = []struct{ from, to string }{
	{"\r\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}, // line ends; the first was converted twice
	{"\f", " "}, {"\v", " "}, {"\x00", ""}, // control characters
	{"\u00A0", " "}, {"\u202F", " "}, {"\u2007", " "}, // spaces that do not break
	{"\uFEFF", ""}, {"\u200B", ""}, // spaces without width
}

// colour matches what a terminal's colours leave in saved output.
var colour = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*[mK]") })

// wideEncoding returns the UTF-16 or UTF-32 that data is in, or nil.
func wideEncoding(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	head := data[:min(len(data), sample)]
	const even, odd = 0, 1
	var zeros [2]int // at even and at odd offsets
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	// Without a mark, UTF-16 shows as a zero in every other byte.
	many, few := len(head)/4, len(head)/50
	switch {
	case starts("\xFF\xFE\x00\x00"), starts("\x00\x00\xFE\xFF"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xFF\xFE"), zeros[odd] > many && zeros[even] <= few:
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xFE\xFF"), zeros[even] > many && zeros[odd] <= few:
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// isBinary tolerates a stray control character in what is otherwise text.
func isBinary(data []byte) bool {
	head := data[:min(len(data), sample)]
	controls := 0
	for _, c := range head {
		// Text has tabs and line ends, and a terminal's has bells and escapes too.
		usual := ('\a' <= c && c <= '\r') || c == '\x1b'
		if c < ' ' && !usual {
			controls++
		}
	}
	const bytesPerStray = 25
	return controls*bytesPerStray > len(head)
}

// fromWindows1252 converts only the bytes that are not UTF-8, because an
// edited file often mixes the two.
func fromWindows1252(data []byte) []byte {
	out := make([]byte, 0, len(data)+len(data)/8)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		out = utf8.AppendRune(out, r)
		data = data[size:]
	}
	return out
}
