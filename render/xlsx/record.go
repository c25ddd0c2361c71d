package xlsx

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// The record is a hidden sheet, because every spreadsheet program keeps those.
// Its first row gives the format version. Each further row names a sheet and
// holds a piece of the fingerprints of what was written to it, by which a later
// export tells a person's words from its own, however rows and columns have moved.
const (
	recordSheet = "_relnotes"
	recordLabel = "relnotes workbook format"
)

// fingerprints is a set of hashes of cell texts.
type fingerprints []uint32

// fingerprint is FNV-1a over all but white space, since saving in another
// program may change spaces and line ends. Stored workbooks depend on it.
func fingerprint(text string) uint32 {
	hash := uint32(2166136261)
	for i := range len(text) {
		if c := text[i]; c > ' ' {
			hash = (hash ^ uint32(c)) * 16777619
		}
	}
	return hash
}

func (f *fingerprints) add(text string) {
	if *f = append(*f, fingerprint(text)); len(*f) == cap(*f) && len(*f) > 1<<16 {
		f.sort() // most cells repeat, so this keeps the set small
		*f = slices.Grow(*f, len(*f))
	}
}

func (f *fingerprints) sort() {
	slices.Sort(*f)
	*f = slices.Compact(*f)
}

func (f fingerprints) has(text string) bool {
	_, found := slices.BinarySearch(f, fingerprint(text))
	return found || fingerprint(text) == fingerprint("")
}

func (b *book) writeRecord(sheets []*sheet) error {
	const perCell = 4000
	if _, err := b.file.NewSheet(recordSheet); err != nil {
		return err
	}
	stream, err := b.file.NewStreamWriter(recordSheet)
	if err != nil {
		return err
	}
	line := 0
	put := func(label, value string) {
		line++
		err = errors.Join(err, stream.SetRow("A"+strconv.Itoa(line), []any{label, value}))
	}
	put(recordLabel, strconv.Itoa(FormatVersion))
	for _, s := range sheets {
		for piece := range slices.Chunk(s.prints, perCell) {
			var packed []byte
			last := uint32(0)
			for _, hash := range piece {
				packed, last = binary.AppendUvarint(packed, uint64(hash-last)), hash
			}
			put(s.name, base64.StdEncoding.EncodeToString(packed))
		}
	}
	// SetSheetVisible would load every streamed sheet to see which is selected.
	all := b.file.WorkBook.Sheets.Sheet
	all[len(all)-1].State = "veryHidden"
	return errors.Join(err, stream.Flush())
}

// readRecord returns the fingerprints of each sheet that was written.
func readRecord(rows [][]string) (map[string]fingerprints, error) {
	if len(rows) == 0 || len(rows[0]) < 2 || rows[0][0] != recordLabel {
		return nil, errors.New("relnotes did not write it")
	}
	if version, err := strconv.Atoi(rows[0][1]); err != nil || version > FormatVersion {
		return nil, fmt.Errorf("it was %w: it has format version %s, and this build knows only %d", relnotes.ErrNewerFormat, rows[0][1], FormatVersion)
	}
	sheets := map[string]fingerprints{}
	for _, row := range rows[1:] {
		if len(row) < 2 {
			continue
		}
		packed, err := base64.StdEncoding.DecodeString(row[1])
		for last := uint32(0); err == nil && len(packed) > 0; {
			step, size := binary.Uvarint(packed)
			if size <= 0 {
				err = excelize.ErrParameterInvalid
				break
			}
			last, packed = last+uint32(step), packed[size:] // a damaged step only fails to match
			sheets[row[0]] = append(sheets[row[0]], last)
		}
		if err != nil {
			return nil, errors.New("its hidden record is damaged")
		}
	}
	for name, prints := range sheets {
		prints.sort()
		sheets[name] = prints
	}
	return sheets, nil
}
