package relnotes

import "slices"

// Use is a place in the user's own files that has something which a note names.
// It never holds the user's text, which may be a secret.
type Use struct {
	// Name is the thing, as the note writes it.
	Name string `json:"name"`
	// Source is the file and line that have it.
	Source Source `json:"source"`
	// Weak marks a doubtful match, such as a word in source code or a flag of what may be another program.
	Weak bool `json:"weak,omitempty"`
	// More counts the further places of this name that are not listed.
	More int `json:"more,omitempty"`
}

// UsesInfo tells how far the user's files were read. A note without a mark may still concern them.
type UsesInfo struct {
	// Files counts those that were read.
	Files int `json:"files"`
	// Skipped counts those that were not, such as prose, binaries and links, and each vendored folder as one.
	Skipped int `json:"skipped"`
}

// Used reports whether e has a mark that is not weak.
func (e *Entry) Used() bool { return slices.ContainsFunc(e.Uses, func(u Use) bool { return !u.Weak }) }
