package relnotes

import "time"

// Entry is one note of a release.
type Entry struct {
	// ID names the change. All its occurrences share it once they are linked.
	ID string `json:"id,omitempty"`
	// Kind says what sort of change this is.
	Kind Kind `json:"kind"`
	// KindInferred is set if the kind came from the wording, since no heading or tag gave one.
	KindInferred bool `json:"kind_inferred,omitempty"`
	// Impact says what the change does to someone who upgrades and changes nothing, whatever its kind and heading.
	Impact Impact `json:"impact,omitempty"`
	// ActionRequired marks a change that the project itself calls urgent or breaking.
	ActionRequired bool `json:"action_required,omitempty"`
	// Truncated marks a note that was cut off in the source.
	Truncated bool `json:"truncated,omitempty"`
	// FromProse marks a warning that was lifted out of its release's prose, whose rest stays in the notes.
	FromProse bool `json:"from_prose,omitempty"`
	// ImpactPending marks a note that has an impact which its stored document does not
	// state. Merge, Link and every later step fill in Impact, and clear the mark.
	ImpactPending bool `json:"-"`
	// Status says, on an upgrade report, what the change means for someone who upgrades.
	Status Status `json:"status,omitempty"`
	// StatusVersion is the release where the user got the change (already-have) or gets it back (lost).
	StatusVersion Version `json:"status_version,omitempty"`
	// Reverts is the id of the change that this one undoes, if that is known.
	Reverts string `json:"reverts,omitempty"`
	// RevertedIn is the release whose note undoes this change.
	RevertedIn Version `json:"reverted_in,omitempty"`
	// Section is the path of headings above the note, as written, joined by " / ".
	Section string `json:"section,omitempty"`
	// Scope is the component that the note is about.
	Scope string `json:"scope,omitempty"`
	// Text is the whole note as plain text, without its credit and SIG list.
	Text string `json:"text"`
	// Markdown is the same note as Markdown.
	Markdown string `json:"markdown,omitempty"`
	// Refs are the pull requests, issues and commits of the note's own credit.
	Refs []Ref `json:"refs,omitempty"`
	// Authors are logins, without the @.
	Authors []string `json:"authors,omitempty"`
	// Groups are the SIGs or teams, as written.
	Groups []string `json:"groups,omitempty"`
	// Labels are any other tags.
	Labels []string `json:"labels,omitempty"`
	// CVEs are the CVE ids that the note names, in its text or in a link's address.
	CVEs []string `json:"cves,omitempty"`
	// SecurityIDs are the GHSA, GO, RUSTSEC and PYSEC ids that it names. They count wherever CVEs do.
	SecurityIDs []string `json:"security_ids,omitempty"`
	// Advisory is present if the note is a security advisory.
	Advisory *Advisory `json:"advisory,omitempty"`
	// Uses are the places in the user's own files that have what the note names, the sure ones first.
	Uses []Use `json:"uses,omitempty"`
	// Occurrences lists every place of a collapsed change that was seen more
	// than once, this one included, lowest version first.
	Occurrences []Occurrence `json:"occurrences,omitempty"`
	// FirstSeen is the time that a state holds for the change's first appearance anywhere.
	FirstSeen time.Time `json:"first_seen,omitzero"`
	// Published is the time that a state holds for the change's first final release.
	Published time.Time `json:"published,omitzero"`
	// Backlog marks an old change that a state met only when a later build read
	// its notes anew. A feed leaves it out, since it is no news.
	Backlog bool `json:"backlog,omitempty"`
	// Source is where the bullet, or an advisory's heading, starts.
	Source Source `json:"source,omitzero"`
}

// Kind is the sort of a change. The set is open: a dialect may give others.
type Kind string

// The built-in kinds.
const (
	KindSecurity      Kind = "security"
	KindRemoval       Kind = "removal"
	KindDeprecation   Kind = "deprecation"
	KindAPIChange     Kind = "api-change"
	KindKnownIssue    Kind = "known-issue"
	KindFix           Kind = "fix"
	KindFeature       Kind = "feature"
	KindChange        Kind = "change"
	KindPerformance   Kind = "performance"
	KindDependency    Kind = "dependency"
	KindDocumentation Kind = "documentation"
	KindTest          Kind = "test"
	KindInternal      Kind = "internal"
	KindOther         Kind = "other"
)

// Kinds returns the built-in kinds, those that matter most to an upgrade first.
func Kinds() []Kind {
	return []Kind{
		KindSecurity, KindRemoval, KindDeprecation, KindAPIChange, KindKnownIssue, KindFix, KindFeature,
		KindChange, KindPerformance, KindDependency, KindDocumentation, KindTest, KindInternal, KindOther,
	}
}

// Occurrence is one place where a change is noted.
type Occurrence struct {
	// Version is the release's version.
	Version Version `json:"version,omitempty"`
	// Epoch is the release's epoch.
	Epoch int `json:"epoch,omitempty"`
	// Date is the release's date, or else the day on which it was first seen.
	Date Date `json:"date,omitempty"`
	// Refs are those of the note there; a backport often has its own.
	Refs []Ref `json:"refs,omitempty"`
	// Source is where the note starts.
	Source Source `json:"source,omitzero"`
}

// Security reports whether the entry is of that kind or names a vulnerability.
func (e *Entry) Security() bool { return e.Kind == KindSecurity || len(e.CVEs)+len(e.SecurityIDs) > 0 }

// VulnerabilityIDs returns the entry's CVEs, and then its other security ids.
func (e *Entry) VulnerabilityIDs() []string { return union(e.CVEs, e.SecurityIDs) }

// kindStated reports whether a heading or a tag gave the entry's kind.
func (e *Entry) kindStated() bool { return e.Kind != KindOther && e.Kind != "" && !e.KindInferred }

// kindRank prefers a stated kind to an inferred one, and both to other.
func (e *Entry) kindRank() int {
	switch {
	case e.Kind == KindOther || e.Kind == "":
		return 0
	case e.KindInferred:
		return 1
	}
	return 2
}

// fuller reports whether e's text should replace other's: a whole copy beats a
// cut-off one, and then the longer wins.
func (e *Entry) fuller(other *Entry) bool {
	if e.Truncated != other.Truncated {
		return other.Truncated
	}
	return len(e.Text) > len(other.Text)
}

func (e *Entry) takeText(from *Entry) {
	e.Text, e.Markdown, e.Truncated = from.Text, from.Markdown, from.Truncated
}
