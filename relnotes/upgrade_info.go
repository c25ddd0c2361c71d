package relnotes

// UpgradeInfo describes the range of an upgrade report.
type UpgradeInfo struct {
	// Project is the project that is upgraded.
	Project string `json:"project,omitempty"`
	// From is the release that the user runs.
	From Version `json:"from"`
	// To is the release that the user upgrades to.
	To Version `json:"to"`
	// FromAsked is what was typed for From, if that named the release only loosely.
	FromAsked string `json:"from_asked,omitempty"`
	// ToAsked is what was typed for To, if that named the release only loosely.
	ToAsked string `json:"to_asked,omitempty"`
	// Error says why a row of a plan could not be answered. From and To are then as they were typed.
	Error string `json:"error,omitempty"`
	// Row is where a plan asks for the upgrade.
	Row Source `json:"row,omitzero"`
	// Indirect marks a module that only other modules need.
	Indirect bool `json:"indirect,omitempty"`
	// Path lists the releases that the upgrade brings, oldest first, without the
	// pre-releases that lead to them.
	Path []Version `json:"path,omitempty"`
	// ByTags is set if git's tags gave the path, and not only the notes.
	ByTags bool `json:"by_tags,omitempty"`
	// Untagged are the releases of such a range that have no tag, so that their place is a guess.
	Untagged []Version `json:"untagged,omitempty"`
	// FromCommits are the releases of the range for which commit subjects stand in for notes.
	FromCommits []Version `json:"from_commits,omitempty"`
	// Stops are the newest patches of the lines that the path crosses, for a
	// project that must be upgraded one line at a time.
	Stops []Version `json:"stops,omitempty"`
	// Beside are the patches of crossed lines that are off the path but shipped
	// before the next line began, in a project whose later notes do not repeat
	// such fixes. To probably has them, so their notes are listed as new.
	// It also has the patches that were merged in from a line below From's.
	Beside []Version `json:"beside,omitempty"`
	// ProseOnly are the releases of the path whose notes list no changes. The counts
	// cannot cover their prose. It is nil only in a stored report that lacks the field.
	ProseOnly []Version `json:"prose_only,omitzero"`
	// Missing names the releases that the report needed and the input lacks.
	Missing []string `json:"missing,omitempty"`
	// Unread repeats the diagnostics of the places in the range that were not
	// understood, and of a shallow clone.
	// The report may lack their changes, or have them under the wrong release.
	Unread []Diagnostic `json:"unread,omitempty"`
	// LosslessTarget is the lowest later release that loses nothing. It is absent
	// if To loses nothing, or if no known release will do.
	LosslessTarget Version `json:"lossless_target,omitempty"`
	// RecommendedTarget is the lowest later release that loses nothing and has
	// every vulnerability fix that To's own line ever got. It is absent if that is To.
	RecommendedTarget Version `json:"recommended_target,omitempty"`
	// Vulnerabilities are those that the notes name, and that From or To lacks the fix of.
	Vulnerabilities []Vulnerability `json:"vulnerabilities,omitempty"`
	// Due are the older announcements of removals that fall within the range.
	Due []Due `json:"due,omitempty"`
	// Guides are the upgrade guides that the notes of the range link to.
	Guides []Guide `json:"guides,omitempty"`
	// Dependencies are the net changes across the range.
	Dependencies []Dependency `json:"dependencies,omitempty"`
}

// Vulnerability says how an upgrade changes the exposure to one vulnerability.
type Vulnerability struct {
	// ID is its CVE id, if the notes give one.
	ID string `json:"id"`
	// Aliases are its ids in other databases.
	Aliases []string `json:"aliases,omitempty"`
	// State is closed, open, reopened or unconfirmed.
	State VulnerabilityState `json:"state"`
	// FixedIn is the next release after To that has the fix, if To may lack it.
	FixedIn Version `json:"fixed_in,omitempty"`
	// Title is that of its advisory, or else what a note says of it.
	Title string `json:"title,omitempty"`
	// Severity is its advisory's rating, such as High.
	Severity string `json:"severity,omitempty"`
	// URL is the address of its record.
	URL string `json:"url,omitempty"`
	// Source is where the note of the title starts.
	Source Source `json:"source,omitzero"`
}

// VulnerabilityState says which end of an upgrade has a vulnerability's fix.
type VulnerabilityState string

// The states of a vulnerability.
const (
	// VulnerabilityClosed has its fix in To, and not in From.
	VulnerabilityClosed VulnerabilityState = "closed"
	// VulnerabilityOpen has its fix in neither, and the notes show that To lacks it.
	VulnerabilityOpen VulnerabilityState = "open"
	// VulnerabilityReopened has its fix in From, and the notes show that To lacks it.
	VulnerabilityReopened VulnerabilityState = "reopened"
	// VulnerabilityUnconfirmed is one of which no note says whether To has the fix, or needs it.
	VulnerabilityUnconfirmed VulnerabilityState = "unconfirmed"
)

// Due is a note of a release that From includes, which announced a removal
// for a version after From and up to To. Plans slip, so it may not have happened.
type Due struct {
	// Version is the version that the note names, as it does, such as 1.25.
	Version Version `json:"version"`
	// Announced is the release of the note.
	Announced Version `json:"announced"`
	// Sentence is the one in which the note names the version.
	Sentence string `json:"sentence,omitempty"`
	// Entry is the note.
	Entry Entry `json:"entry"`
}

// Guide is a link to instructions for an upgrade.
type Guide struct {
	// Version is the release whose notes have the link.
	Version Version `json:"version,omitempty"`
	// Title is the link's text.
	Title string `json:"title,omitempty"`
	// URL is the guide's address.
	URL string `json:"url"`
}
