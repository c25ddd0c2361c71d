package xlsx

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"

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

// headersEntry names the record's entry for the generated headers of a sheet. By
// it a column that the team called Impact is told from the export's. No sheet's name can have a colon.
func headersEntry(sheet string) string { return sheet + ":headers" }

// fingerprints is a set of hashes of cell texts.
type fingerprints []uint32

// fingerprint is FNV-1a over all but white space, since saving in another
// program may change spaces and line ends. Stored workbooks depend on it.
func fingerprint(text string) uint32 {
	const offsetBasis, prime = 2166136261, 16777619
	hash := uint32(offsetBasis)
	for i := range len(text) {
		if c := text[i]; c > ' ' {
			hash = (hash ^ uint32(c)) * prime
		}
	}
	return hash
}

func (f *fingerprints) add(text string) {
	const worthCompacting = 1 << 16
	*f = append(*f, fingerprint(text))
	// Most cells repeat, so dropping the repeats before the slice grows keeps it small.
	if len(*f) == cap(*f) && len(*f) > worthCompacting {
		f.sort()
		*f = slices.Grow(*f, len(*f))
	}
}

// sort orders the set and drops its repeats. Call it before has.
func (f *fingerprints) sort() {
	slices.Sort(*f)
	*f = slices.Compact(*f)
}

// has reports whether text was written, or is blank and so is nobody's work.
func (f fingerprints) has(text string) bool {
	_, found := slices.BinarySearch(f, fingerprint(text))
	return found || fingerprint(text) == fingerprint("")
}

func (b *book) writeRecord(sheets []*sheet) error {
	const perCell = 4000 // at most 7 characters each, of the 32,767 that a cell holds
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
			put(s.name, piece.encode())
		}
		if s.name == changesSheet || s.name == orphanSheet {
			put(headersEntry(s.name), generatedHeaders(s).encode())
		}
	}
	// SetSheetVisible would load every streamed sheet to see which is selected.
	all := b.file.WorkBook.Sheets.Sheet
	all[len(all)-1].State = "veryHidden"
	return errors.Join(err, stream.Flush())
}

func generatedHeaders(s *sheet) fingerprints {
	var prints fingerprints
	for _, c := range s.columns {
		if !c.team {
			prints.add(c.header)
		}
	}
	prints.sort()
	return prints
}

// encode writes a sorted set as the steps between its hashes, which are shorter than they: varints, in base64.
func (f fingerprints) encode() string {
	var packed []byte
	var last uint32
	for _, hash := range f {
		packed = binary.AppendUvarint(packed, uint64(hash-last))
		last = hash
	}
	return base64.StdEncoding.EncodeToString(packed)
}

// decodeFingerprints reads what encode wrote.
func decodeFingerprints(text string) (prints fingerprints, ok bool) {
	packed, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil, false
	}
	var hash uint32
	for len(packed) > 0 {
		step, size := binary.Uvarint(packed)
		if size <= 0 {
			return nil, false
		}
		packed = packed[size:]
		hash += uint32(step) // a damaged step only fails to match
		prints = append(prints, hash)
	}
	return prints, true
}

// readRecord returns the fingerprints of each sheet that was written.
func readRecord(rows [][]string) (map[string]fingerprints, error) {
	if len(rows) == 0 || len(rows[0]) < 2 || rows[0][0] != recordLabel {
		return nil, errors.New("relnotes did not write it")
	}
	stated := rows[0][1]
	version, err := strconv.Atoi(stated)
	if err != nil || version > FormatVersion {
		return nil, fmt.Errorf("it was %w: it has format version %s, and this build knows only %d",
			relnotes.ErrNewerFormat, stated, FormatVersion)
	}
	sheets := map[string]fingerprints{}
	for _, row := range rows[1:] {
		if len(row) < 2 {
			continue
		}
		name := row[0]
		piece, ok := decodeFingerprints(row[1])
		if !ok {
			return nil, errors.New("its hidden record is damaged")
		}
		if len(piece) > 0 {
			sheets[name] = append(sheets[name], piece...)
		}
	}
	for name, prints := range sheets {
		prints.sort()
		sheets[name] = prints
	}
	return sheets, nil
}
