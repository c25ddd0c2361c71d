package xlsx

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"slices"
	"sort"

	"github.com/xuri/excelize/v2"
	"golang.org/x/sync/errgroup"

	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// save writes the file so that the same content gives the same bytes. excelize makes all of it
// but the rows, which are compressed as they are made. Against its stream writer,
// that saves 37% of the time of an export of Kubernetes' changelogs.
func (b *book) save(w io.Writer, sheets []*sheet) error {
	parts, err := b.frame()
	if err != nil {
		return err
	}
	sheetPart := func(i int) *part { return parts[fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1)] }
	var group errgroup.Group
	for i, s := range sheets {
		group.Go(func() error { return sheetPart(i).pack(b.rowsOf(s)) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	// The record tells of the rows, so it comes after them.
	if err := sheetPart(len(sheets)).pack(recordRows(sheets)); err != nil {
		return err
	}
	return parts.store(w)
}

// frame returns the parts of the workbook without its rows.
func (b *book) frame() (archive, error) {
	defaults := b.file.ContentTypes.Defaults
	// excelize lists these in the order of a map. Their type is not exported, so
	// no comparison can be written for slices.SortFunc.
	sort.SliceStable(defaults, func(i, j int) bool { return defaults[i].Extension < defaults[j].Extension })
	parts := archive{}
	b.file.SetZipWriter(func(io.Writer) excelize.ZipWriter { return parts })
	return parts, b.file.Write(io.Discard)
}

// archive takes the parts that excelize writes, by their names.
type archive map[string]*part

// part is one file of the archive.
type part struct {
	header        zip.FileHeader
	frame, packed bytes.Buffer
	packer        *flate.Writer
}

func (a archive) Create(name string) (io.Writer, error) {
	a[name] = &part{header: zip.FileHeader{Name: name, Method: zip.Deflate}}
	return &a[name].frame, nil
}

func (a archive) AddFS(fs.FS) error { return errors.ErrUnsupported }

func (a archive) Close() error { return nil }

// store writes the parts in the order of their names, where excelize would follow a map.
func (a archive) store(w io.Writer) error {
	const deflateVersion = 20 // zip 2.0, the first with deflate
	out := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(a)) {
		p := a[name]
		if p.packer == nil {
			if err := p.pack(nil); err != nil {
				return err
			}
		}
		p.header.ModifiedDate = ooxml.FirstDay //nolint:staticcheck // CreateRaw ignores Modified
		p.header.CreatorVersion, p.header.ReaderVersion = deflateVersion, deflateVersion
		p.header.CompressedSize64 = uint64(p.packed.Len())
		file, err := out.CreateRaw(&p.header)
		if err == nil {
			_, err = p.packed.WriteTo(file)
		}
		if err != nil {
			return err
		}
	}
	return out.Close()
}

// pack compresses the part, with its rows if it is a sheet.
func (p *part) pack(rows rowSource) (err error) {
	if p.packer, err = flate.NewWriter(&p.packed, flate.BestSpeed); err != nil {
		return err
	}
	// A bufio.Writer keeps its first error for Flush.
	out := bufio.NewWriter(p)
	if rows != nil {
		rowsEnd := bytes.Index(p.frame.Bytes(), []byte("</sheetData>"))
		if rowsEnd < 0 {
			return fmt.Errorf("%s has no place for rows", p.header.Name)
		}
		_, _ = out.Write(p.frame.Next(rowsEnd))
		err = rows(out)
	}
	_, _ = out.Write(p.frame.Bytes())
	return errors.Join(err, out.Flush(), p.packer.Close())
}

// Write compresses data, and counts it for the header.
func (p *part) Write(data []byte) (int, error) {
	p.header.CRC32 = crc32.Update(p.header.CRC32, crc32.IEEETable, data)
	p.header.UncompressedSize64 += uint64(len(data))
	return p.packer.Write(data)
}
