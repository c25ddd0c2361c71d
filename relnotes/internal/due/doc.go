// Package due finds the version for which a note announces a removal, or another change that breaks.
//
// A note is read only if it has a word of planning, such as "will" or
// "removal". Each of its sentences is then searched for two things:
//
//	a time   in v1.25, from Mill 3.2 on, until version 4, in the next major release, in two releases
//	a plan   will be removed, targeted for removal, will no longer be served, will become an error
//
// A time belongs to the nearest verb before it, or to the first one after it
// if it opens its clause. So "deprecated in 1.21, and will be removed in 1.25"
// is due in 1.25 alone. The verb must end something, must lie in the future,
// and must not be negated, unless the negation is what ends it: "will not be
// removed" is no plan, and "will not be served" is one.
//
// The time must be the project's own, which "Python 3.12" and "v1beta1" are
// not, and must come after the release of the note.
//
// Plans slip. [Deadline.Replaces] tells whether a later note speaks of the same plan.
package due
