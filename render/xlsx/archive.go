package xlsx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"compress/flate"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
	"sort"

	"github.com/xuri/excelize/v2"
	"golang.org/x/sync/errgroup"

	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// save writes the file so that the same content gives the same bytes.
func (b *book) save(w io.Writer) error {
	defaults := b.file.ContentTypes.Defaults
	// excelize lists these in the order of a map. Their type is not exported, so
	// no comparison can be written for slices.SortFunc.
	sort.SliceStable(defaults, func(i, j int) bool { return defaults[i].Extension < defaults[j].Extension })
	b.file.SetZipWriter(func(w io.Writer) excelize.ZipWriter { return &archive{ctx: b.ctx, out: w} })
	return b.file.Write(w)
}

// archive is a zip writer that orders its parts by name, where excelize would
// follow a map, and compresses each while the next is being handed over.
type archive struct {
	ctx   context.Context
	out   io.Writer
	parts []*part
	group errgroup.Group
}

// part is one file of the archive.
type part struct {
	header zip.FileHeader
	chunks chan []byte
	packed bytes.Buffer
	ctx    context.Context
}

func (a *archive) Create(name string) (io.Writer, error) {
	const backlog = 64 // chunks, of the 32 KiB that io.Copy writes
	a.endPart()
	p := &part{
		header: zip.FileHeader{Name: name, Method: zip.Deflate},
		chunks: make(chan []byte, backlog),
		ctx:    a.ctx,
	}
	a.parts = append(a.parts, p)
	a.group.Go(p.compress)
	return p, nil
}

func (a *archive) endPart() {
	if len(a.parts) > 0 {
		close(a.parts[len(a.parts)-1].chunks)
	}
}

func (p *part) Write(data []byte) (int, error) {
	if err := p.ctx.Err(); err != nil {
		return 0, err
	}
	// Row heights are estimates. Without this attribute, which the stream writer
	// always adds, a row fits itself again when it is sorted or typed in.
	p.chunks <- bytes.ReplaceAll(data, []byte(` customHeight="1"`), nil)
	return len(data), nil
}

// compress takes every chunk even after an error, or Write would wait for ever.
func (p *part) compress() error {
	packer, err := flate.NewWriter(&p.packed, flate.BestSpeed)
	for chunk := range p.chunks {
		p.header.CRC32 = crc32.Update(p.header.CRC32, crc32.IEEETable, chunk)
		p.header.UncompressedSize64 += uint64(len(chunk))
		if err == nil {
			_, err = packer.Write(chunk)
		}
	}
	if err == nil {
		err = packer.Close()
	}
	p.header.CompressedSize64 = uint64(p.packed.Len())
	return err
}

func (a *archive) AddFS(fs.FS) error { return errors.ErrUnsupported }

func (a *archive) Close() error {
	const deflateVersion = 20 // zip 2.0, the first with deflate
	a.endPart()
	if err := a.group.Wait(); err != nil {
		return err
	}
	slices.SortFunc(a.parts, func(x, y *part) int { return cmp.Compare(x.header.Name, y.header.Name) })
	out := zip.NewWriter(a.out)
	for _, p := range a.parts {
		p.header.ModifiedDate = ooxml.FirstDay //nolint:staticcheck // CreateRaw ignores Modified
		p.header.CreatorVersion, p.header.ReaderVersion = deflateVersion, deflateVersion
		w, err := out.CreateRaw(&p.header)
		if err == nil {
			_, err = p.packed.WriteTo(w)
		}
		if err != nil {
			return err
		}
	}
	return out.Close()
}
