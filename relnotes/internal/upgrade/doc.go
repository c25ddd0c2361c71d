// Package upgrade works out what a move from one release to another brings and takes away.
//
// A [Route] divides a project's releases by the history. The path holds those
// that TO includes and FROM does not. The releases left behind are those that
// FROM includes and TO does not: the patches of FROM's own line, whose fixes
// are backports.
//
// [Route.Classify] then asks of each change in those releases where else it is:
//
//	on the path    and FROM has it too                already-have
//	               and a final release there has it   new
//	               and only a pre-release has it      prerelease-only
//	left behind    and TO has it too                  not listed
//	               and a release after TO has it      lost
//	               and no other release has it        unconfirmed
//
// Two habits of a project bend this. Where a final's notes do not repeat most of
// its pre-releases' changes, a pre-release counts like a final release. And where
// a new line's notes do not repeat the fixes of the patches that shipped before it
// began, TO probably has those patches: they are beside the path, their changes
// are new, and none of them is unconfirmed.
//
// A release left behind that was merged into one after TO is lost until there.
//
// Evidence comes in two strengths. A note with the change's id, or an advisory
// that names a release as fixed, is sure. A note for the same CVEs, or one that
// sums up the change's pull request with others, is only likely: it may clear a
// backport of being lost, but never hides a change as one that the user has.
package upgrade
