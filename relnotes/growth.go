package relnotes

import (
	"fmt"
	"strings"
)

// These bound what is copied from one place of an input to many, which would
// otherwise let a small input grow with the square of its size.
const (
	// mostSpreadIDs bounds the vulnerability ids that the notes of one change get from each other.
	mostSpreadIDs = 100_000
	// mostInherited bounds the deadlines that a heading gives to each note below it.
	mostInherited = 4
	// roomForDue bounds the bytes of the notes that a report repeats for their further deadlines.
	roomForDue = 8 << 20
	// noteBytes is about what a note takes in an output besides its words.
	noteBytes = 500
)

// tooMuch is the refusal of an input that passes one of these bounds at a place.
func tooMuch(at Source, what, limit string, most int) error {
	return &InputError{Source: at, Err: fmt.Errorf("%s: %w", what, &LimitError{Limit: limit, Max: int64(most)})}
}

// shortened cuts a sentence that a report may repeat many times. The note that it is from stays whole.
func shortened(sentence string) string {
	const longest = 1000
	if len(sentence) <= longest {
		return sentence
	}
	return strings.ToValidUTF8(sentence[:longest], "") + "…"
}

// checkGrowth refuses a changelog that is far larger than its file of size
// bytes once it is written out, as a table does with its project on every row.
func checkGrowth(c *Changelog, file string, size int) error {
	const least, perByte = 16 << 20, 64
	most := least + perByte*size
	total := 0
	refuse := func(at Source) error {
		if at.File != file { // a document gives the places of the files that it was made from
			at = Source{File: file}
		}
		const what = "a long name, address or note is repeated for too many notes or releases"
		return tooMuch(at, what, "bytes written out", most)
	}
	for i := range c.Releases {
		r := &c.Releases[i]
		names := len(r.Project) + len(r.Version) + len(r.URL) + len(r.Repository) + len(r.Folder)
		total += len(r.Notes) + names*(1+len(r.Dependencies))
		if total > most {
			return refuse(r.Source)
		}
		for j := range r.Entries {
			e := &r.Entries[j]
			// A bare number becomes an address in the repository, and an occurrence becomes a note when it is linked.
			links := len(e.Refs) * len(r.Repository)
			total += (names + links + e.size()) * max(1, len(e.Occurrences))
			if total > most {
				return refuse(e.Source)
			}
		}
	}
	return nil
}

// size returns the bytes of e's words, with those that it has from its headings.
func (e *Entry) size() int {
	size := len(e.Text) + len(e.Markdown) + len(e.Section) + len(e.Scope)
	for _, group := range e.Groups {
		size += len(group)
	}
	return size
}

// mayShare counts the copies of e that the other releases of its heading get, and refuses the file past the limit.
func (r *reader) mayShare(e *Entry) bool {
	const least, bytesPerCopy = 20_000, 16
	most := least + r.size/bytesPerCopy
	r.copies += max(0, len(r.current)-1)
	if r.copies > most && r.refusal == nil {
		const what = "headings that name several releases have too many notes to give them to each"
		r.refusal = tooMuch(e.Source, what, "copies of notes", most)
	}
	return r.refusal == nil
}

// resolveLinks gives the reference links of the text at a line their addresses.
// If there is no room for that, it says so once for each release.
func (r *reader) resolveLinks(markdown string, line int) string {
	before := r.links.Refused
	resolved := r.links.Resolve(markdown)
	if r.links.Refused == before {
		return resolved
	}
	if len(r.current) > 0 {
		if r.current[0].hasBareLinks {
			return resolved
		}
		r.current[0].hasBareLinks = true
	}
	const message = "a long link definition is used too often, so from here on such links were left as written"
	r.report(CodeUnread, line, message)
	return resolved
}
