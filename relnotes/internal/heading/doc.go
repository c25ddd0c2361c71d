// Package heading reads what a changelog's headings mean: which start a
// release, and what the others say about the notes under them.
//
// [Clean] first strips a heading of its decoration. [ReadRelease] then reads it
// by this grammar, in which plain words such as "version" and "released" may
// stand anywhere:
//
//	release = [name] [date] version {more} [date] [rest]    Mill 1.2.0 (2024-03-01)
//	        | "changes" "between" version "and" version     also "from" and "to"
//	        | unreleased                                    Unreleased, Next release
//	name    = up to four words | package ("@" | "/")
//	more    = ("," | "/" | "&" | "and") [package "@"] version
//	rest    = a title, or marks such as [YANKED] and TBD
//
// One heading is often not enough to go by: "Python 3.12" is a release in one
// file and a topic in another. So ReadRelease only returns a [Candidate], and a
// [Survey] of all the candidates of the file decides.
//
// [ReadSection] reads any other heading as a set of words, which may name a kind
// of change, an urgency or a group. [IsLabel] finds the plain lines that do the
// work of headings in a file without markup.
package heading
