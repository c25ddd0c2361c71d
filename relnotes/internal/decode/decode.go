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
		var err error
		if data, err = wide.NewDecoder().Bytes(data); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrBinary, err)
		}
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
	for _, swap := range [][2]string{
		{"\r\r\n", "\n"}, {"\r\n", "\n"}, {"\r", "\n"}, {"\f", " "}, {"\v", " "}, {"\x00", ""},
		{"\u00A0", " "}, {"\u202F", " "}, {"\u2007", " "}, {"\uFEFF", ""}, {"\u200B", ""},
	} {
		if old := []byte(swap[0]); bytes.Contains(data, old) {
			data = bytes.ReplaceAll(data, old, []byte(swap[1]))
		}
	}
	if bytes.Contains(data, []byte("\x1b[")) {
		data = colour().ReplaceAll(data, nil)
	}
	return data, nil
}

// colour matches what a terminal's colours leave in saved output.
var colour = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("\x1b\\[[0-9;]*[mK]") })

func wideEncoding(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	head := data[:min(len(data), sample)]
	var zeros [2]int
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	// Without a mark, UTF-16 shows as a zero in every other byte.
	mostly := func(side int) bool { return zeros[side] > len(head)/4 && zeros[1-side] <= len(head)/50 }
	switch {
	case starts("\xFF\xFE\x00\x00"), starts("\x00\x00\xFE\xFF"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case starts("\xFF\xFE"), mostly(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xFE\xFF"), mostly(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return nil
}

// isBinary tolerates a stray control character in what is otherwise text.
func isBinary(data []byte) bool {
	head := data[:min(len(data), sample)]
	controls := 0
	for _, c := range head {
		if c < '\a' || c > '\r' && c < ' ' && c != 0x1b {
			controls++
		}
	}
	return controls*25 > len(head)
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
		out, data = utf8.AppendRune(out, r), data[size:]
	}
	return out
}
