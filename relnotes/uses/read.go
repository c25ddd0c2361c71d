package uses

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/decode"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

const (
	// mostBytes bounds a file or standard input. Go source takes many times its size to parse.
	mostBytes   = 256 << 20
	mostGoBytes = 4 << 20
	// pieceBytes is about how much of a long YAML stream is held at once.
	pieceBytes = 1 << 20
	headBytes  = 4 << 10
)

var (
	errNotText    = errors.New("it is binary, too large, or a report of relnotes")
	errEmpty      = errors.New("it is empty; the command before the pipe may have failed")
	errReadBefore = errors.New("it can be read only once")
	// reportStart matches a document of our own, which names all that its notes do.
	reportStart = lazy.Regexp(
		`^\{\s*"schema_version":\s*\d+,\s*"(?:upgrades?|requirements|search|uses|filtered|releases)"`)
)

// piece is a file, or some whole documents of one.
type piece struct {
	file
	text string
	line int
}

// read hands over the pieces of a file.
func (f *Files) read(item file, use func(piece)) error {
	if item.isStdin {
		return f.readStdin(item, use)
	}
	opened, err := os.Open(item.path)
	if err != nil {
		return err
	}
	defer func() { _ = opened.Close() }() // it was only read
	return readPieces(opened, item, use)
}

func (f *Files) readStdin(item file, use func(piece)) error {
	f.piping.Lock()
	defer f.piping.Unlock()
	in := cmp.Or(f.Stdin, io.Reader(os.Stdin))
	if f.wasPiped {
		seeker, seeks := in.(io.Seeker)
		if !seeks {
			return errReadBefore
		}
		if _, err := seeker.Seek(0, io.SeekStart); err != nil {
			return errReadBefore
		}
	}
	f.wasPiped = true
	isEmpty := true
	err := readPieces(in, item, func(p piece) {
		isEmpty = isEmpty && strings.TrimSpace(p.text) == ""
		use(p)
	})
	if err == nil && isEmpty {
		return errEmpty
	}
	return err
}

// readPieces looks at the start first, so that a large binary costs nothing.
func readPieces(r io.Reader, item file, use func(piece)) error {
	limit := int64(mostBytes)
	if item.format == scan.Go {
		limit = mostGoBytes
	}
	rest := &io.LimitedReader{R: r, N: limit + 1}
	in := bufio.NewReaderSize(rest, headBytes)
	head, err := in.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	start, err := decode.UTF8(head)
	if item.size > limit || errors.Is(err, decode.ErrBinary) || reportStart().Match(start) {
		return errNotText
	}
	p := piece{file: item, line: 1}
	if p.format == scan.Unnamed {
		p.format = scan.Sniff(string(start))
	}
	// Names are ASCII, so only UTF-16 and UTF-32 need decoding.
	isWide := bytes.IndexByte(head, 0) >= 0
	var text strings.Builder
	if p.format == scan.YAML && !isWide && (item.size == 0 || item.size > pieceBytes) {
		err = readDocuments(in, &text, &p, use)
	} else {
		text.Grow(int(item.size))
		_, err = in.WriteTo(&text)
	}
	if rest.N == 0 {
		err = errNotText
	}
	p.text = strings.TrimPrefix(text.String(), "\uFEFF")
	if isWide && err == nil {
		var decoded []byte
		decoded, err = decode.UTF8([]byte(p.text))
		p.text = string(decoded)
	}
	if err == nil {
		use(p)
	}
	return err
}

// endsPiece reports whether to cut before a line: at a document or an item of a
// top-level list, or in one endless document at any of its top-level keys.
func endsPiece(line []byte, size int) bool {
	const endless = 4 * pieceBytes
	if size <= pieceBytes || len(line) == 0 {
		return false
	}
	return line[0] == '-' || (size > endless && names.IsWordByte(line[0]))
}

// readDocuments hands over all the pieces but the last, which it leaves in text.
func readDocuments(in *bufio.Reader, text *strings.Builder, p *piece, use func(piece)) error {
	for startsLine := true; ; {
		line, err := in.ReadSlice('\n')
		if startsLine && endsPiece(line, text.Len()) {
			p.text = text.String()
			use(*p)
			p.line += strings.Count(p.text, "\n")
			text.Reset()
		}
		text.Write(line)
		startsLine = err == nil
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}
