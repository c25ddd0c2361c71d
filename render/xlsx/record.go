package xlsx

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// The record is a hidden sheet, because every spreadsheet program keeps those.
// Its first row gives the format version. Each further row names a sheet and
// holds a piece of the fingerprints of what was written to it, by which a later
// export tells a person's words from its own, however rows and columns have moved.
const (
	recordSheet = "_relnotes"
	recordState = "veryHidden"
	recordLabel = "relnotes workbook format"
)

// headersEntry names the record's entry for the generated headers of a sheet. By
// it a column that the team called Impact is told from the export's. No sheet's name can have a colon.
func headersEntry(sheet string) string { return sheet + ":headers" }

// titleEntry names the entry for a sheet's title, if that was not its name.
func titleEntry(sheet string) string { return sheet + ":title" }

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

func (f *fingerprints) add(hash uint32) {
	const worthCompacting = 1 << 16
	*f = append(*f, hash)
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

// recordOf returns the rows of the record, for sheets that have been written.
func recordOf(sheets []*sheet) [][]string {
	const (
		printsPerCell = 4000  // at most 7 characters each, of the 32,767 that a cell holds
		bytesPerCell  = 24000 // base64 makes four of three
	)
	rows := [][]string{{recordLabel, strconv.Itoa(FormatVersion)}}
	for _, s := range sheets {
		s.prints.sort()
		for piece := range slices.Chunk(s.prints, printsPerCell) {
			rows = append(rows, []string{s.name, piece.encode()})
		}
		if s.title != "" && s.title != s.name {
			rows = append(rows, []string{titleEntry(s.name), fingerprints{fingerprint(s.title)}.encode()})
		}
		if !s.headerless {
			rows = append(rows, []string{headersEntry(s.name), generatedHeaders(s).encode()})
		}
		for piece := range slices.Chunk(s.ledger, bytesPerCell) {
			rows = append(rows, []string{s.name + ledgerSuffix, base64.StdEncoding.EncodeToString(piece)})
		}
	}
	return rows
}

func generatedHeaders(s *sheet) fingerprints {
	var prints fingerprints
	for _, c := range s.columns {
		if !c.team {
			prints.add(fingerprint(c.header))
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

// record is what an export noted of its own work. Both maps are by the entry's name.
type record struct {
	prints  map[string]fingerprints
	ledgers map[string][]byte
}

// readRecord reads rows of a name and a value.
func readRecord(rows [][]string) (record, error) {
	if len(rows) == 0 || rows[0][0] != recordLabel {
		return record{}, errors.New("relnotes did not write it")
	}
	stated := rows[0][1]
	version, err := strconv.Atoi(stated)
	if err != nil || version > FormatVersion {
		return record{}, fmt.Errorf("it was %w: it has format version %s, and this build knows only %d",
			relnotes.ErrNewerFormat, stated, FormatVersion)
	}
	r := record{prints: map[string]fingerprints{}, ledgers: map[string][]byte{}}
	for _, row := range rows[1:] {
		if !r.add(row[0], row[1]) {
			return record{}, errors.New("its hidden record is damaged")
		}
	}
	for name, prints := range r.prints {
		prints.sort()
		r.prints[name] = prints
	}
	return r, nil
}

func (r record) add(name, value string) (ok bool) {
	if sheet, isLedger := strings.CutSuffix(name, ledgerSuffix); isLedger {
		piece, err := base64.StdEncoding.DecodeString(value)
		r.ledgers[sheet] = append(r.ledgers[sheet], piece...)
		return err == nil
	}
	piece, ok := decodeFingerprints(value)
	if len(piece) > 0 {
		r.prints[name] = append(r.prints[name], piece...)
	}
	return ok
}
