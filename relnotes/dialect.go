package relnotes

// Dialect is a house style of changelog. Each hook is optional, and is tried
// before those of later dialects and the built-in rules, which are dialects too.
// Hooks must be safe for concurrent use.
type Dialect struct {
	// Release says whether a heading starts a release. If ok is false the next
	// rule is asked; if it is true and releases is empty, the heading is a
	// section. A monorepo's heading may start several releases, each with its
	// package as Project. Parse fills in what the hook leaves empty: the
	// source, the project, and a date or link in the heading. Upgrade needs
	// versions that start with a number.
	Release func(h Heading) (releases []Release, ok bool)

	// Section reads any other heading. On entry, s holds what the headings
	// above it gave. Return true to keep later rules from reading the heading.
	Section func(h Heading, s *Section) (done bool)

	// Entry reads a note. On entry, e holds the note's whole text, credit
	// included, and its section's path, kind and urgency; the section's scope
	// and groups are filled in last. To change the text, set Markdown;
	// Text follows from it. Later rules fill in only what is still empty.
	// Return true to skip them.
	Entry func(e *Entry) (done bool)
}

// Heading is a heading, or a line that acts as one.
type Heading struct {
	// Text is the heading as plain text.
	Text string
	// Markdown is the heading as written, with its links resolved.
	Markdown string
	// Level is 1 to 6 for a heading, and 7 for a bold line or a label such as "BUG FIXES:".
	Level int
}

// Section is what a heading gives to the notes under it.
type Section struct {
	// Kind is empty where each note's tag or wording decides.
	Kind Kind
	// ActionRequired marks every note as urgent or breaking.
	ActionRequired bool
	// Scope is the component of the notes that name none themselves.
	Scope string
	// Groups are the SIGs or teams of the notes that name none themselves.
	Groups []string
	// Prose keeps the section's lists as the release's notes, not as entries.
	Prose bool
	// Dependencies, if set, reads "name: from → to" bullets as dependencies with this change.
	Dependencies DependencyChange
}
