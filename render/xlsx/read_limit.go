package xlsx

import (
	"fmt"
	"io"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/xlsx/internal/ooxml"
)

// zipFile is a workbook's file, within the limit on its size.
type zipFile struct {
	data []byte
	// zipped is set unless the file is no zip, and then unreadable says why.
	zipped     *ooxml.Package
	unreadable error
}

// sizeLimit returns the most bytes that a workbook may have, zipped or not. o may be nil.
func (o *ReadOptions) sizeLimit() int64 {
	if o == nil || o.MaxWorkbookBytes <= 0 {
		return DefaultMaxWorkbookBytes
	}
	return o.MaxWorkbookBytes
}

// readWithinLimit refuses a file that is too large before anything is unzipped.
func readWithinLimit(r io.Reader, limit int64) (zipFile, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return zipFile{}, err
	}
	zipped, unreadable := ooxml.Open(data)
	if int64(len(data)) > limit || (unreadable == nil && zipped.Size() > limit) {
		tooLarge := &relnotes.LimitError{Limit: "MaxWorkbookBytes", Max: limit}
		return zipFile{}, fmt.Errorf("the unzipped workbook is %w", tooLarge)
	}
	return zipFile{data: data, zipped: zipped, unreadable: unreadable}, nil
}
