package relnotes

import "github.com/gorelnotes/go-relnotes/relnotes/internal/block"

// room is one array for the entries of a file, in which each release goes on
// where the last one ended. Entries are large, so against a growing list for each
// release this saves 10% of the peak memory of an upgrade over Kubernetes' changelogs.
type room struct {
	free []Entry
	// user is the release whose entries are being appended to the start of free.
	user *draft
}

// roomFor guesses from the bullets. A release that finds too little room just grows a list of its own.
func roomFor(blocks []block.Block) room {
	const bulletsPerSpare = 8 // for the notes that are nested, or are no bullets
	bullets := 0
	for _, b := range blocks {
		bullets += len(b.Children)
	}
	return room{free: make([]Entry, bullets+bullets/bulletsPerSpare)}
}

// lendTo takes back what the last release has left, and gives it to d unless that has entries already.
func (r *room) lendTo(d *draft) {
	if r.user != nil {
		entries := r.user.Entries
		kept := len(entries) + len(r.user.warnings) // these join the entries at the file's end
		r.user.Entries = entries[:len(entries):min(kept, cap(entries))]
		r.free = r.free[min(kept, len(r.free)):]
		r.user = nil
	}
	if len(d.Entries) == 0 {
		d.Entries = r.free[:0]
		r.user = d
	}
}
