// Package exposure works out which vulnerabilities an upgrade closes, leaves open or opens again.
//
// A release has a fix if it includes a release that lists the vulnerability, or
// that an advisory names as fixed. It also has it if its line's first final
// release came after the fix had shipped, since a project seldom notes on a new
// line what it fixed before that line began. A release that comes before any
// known start of its line has what the line that it was built on began with.
//
// That a release lacks a fix needs evidence: an advisory that names it as
// affected, a later fix on its own line, or a note of the fix that the upgrade
// loses. Such evidence outranks what the time of the line's start suggests.
//
//	FROM has it   TO has it         state
//	no            yes               closed
//	no            no, on evidence   open
//	yes           no, on evidence   reopened
//	either        no note says      unconfirmed
//	yes           yes               not listed
package exposure
