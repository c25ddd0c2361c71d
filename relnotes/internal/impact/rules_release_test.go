package impact

import (
	"strings"
	"testing"
)

func wantImpacts(t *testing.T, place Note, want, notes string) {
	t.Helper()
	for text := range strings.SplitSeq(notes, "\n") {
		place.Text = text
		if got := place.Impact(); got != want {
			t.Errorf("%+v has the impact %q, want %q", place, got, want)
		}
	}
}

func TestLostLiberties(t *testing.T) {
	wantImpacts(t, Note{}, Breaks, `Crate labels can no longer include capitals
Lids may no longer be omitted
Hooks must no longer touch the wheel
It is no longer safe to keep a lid
OakLid is no longer a subclass of Lid
OakLid is now an opaque type
Crates are now immutable
OakLid moved to Shed
All sieves have been extracted to separate repositories
Extract the sieve command into its own gem
Remove the sieve adapter and update the docs
Remove the sieve middleware and all its tests
Implement latches and dropped PHP 5 support
Press keyword renamed lid to latch
The mill will no longer ship a sieve binary`)
	wantImpacts(t, Note{}, "", `The wheel can no longer jam
A crate can no longer contain duplicate labels
Chart the metrics renamed in 1.2
Immutable crates load faster
Extract the lid option into a function
OakLid has been extracted
Extract the tests into a separate repository
The docs have moved to a separate repository
The sieves will be moved to a separate gem
Replace the wheel with a separate crate
Remove API and CLI tests`)
}

func TestMajorRelease(t *testing.T) {
	const newTerms = `The press now returns litres
Oil the wheel. Press() now raises LidError
OakLid is now a struct
Press() no longer considers pints
LidError extends PressError
OakLid and AshLid are replaced by Lid
Changed Press() to wrap its errors
Don't allow a nil lid
Dont allow a nil lid
Do not accept a nil lid`
	for _, release := range []string{"3.0.0", "v1.0", "3.0.0-rc1"} {
		wantImpacts(t, Note{Kind: "change", Version: release}, Breaks, newTerms)
	}
	wantImpacts(t, Note{Kind: "other", Version: "3.0.0"}, Breaks, newTerms)
	for _, release := range []string{"3.1.0", "3.0.1", "3.0.0.1", "0.0.0", "2024.0", ""} {
		wantImpacts(t, Note{Kind: "change", Version: release}, "", newTerms)
	}
	wantImpacts(t, Note{Kind: "change", Section: "Trivial/Internal Changes", Version: "3.0.0"}, "", newTerms)
	wantImpacts(t, Note{Kind: "removal", Version: "3.0.0"}, Breaks, "Remove the wooden wheel")
	wantImpacts(t, Note{Kind: "removal", Version: "3.0.0"}, "", "Remove unused imports")
	wantImpacts(t, Note{Kind: "removal", Version: "3.1.0"}, "", "Remove the wooden wheel")
	wantImpacts(t, Note{Kind: "fix", Version: "3.0.0"}, "", newTerms)
	wantImpacts(t, Note{Kind: "change", Version: "3.0.0"}, "", `The press now returns a clearer error
The press now returns an error instead of crashing
The press now returns an error instead of panicking
The press now hums
The logo is now a wheel
Press() no longer panics
Press() no longer requires a lid
The wheel no longer squeaks
The shed extends OakLid
OakLid extends the life of a crate
Lids are replaced by hand
OakLid is replaced when it rots
Changed the colour of the logo
Changed Press() to use a wheel
Changed the way that the wheel is built with setup.py
Changed internal use of OakLid
Don't squeak
docs: the press now returns litres
Warn if the press now returns litres`)
}

func TestPostponedBreak(t *testing.T) {
	wantImpacts(t, Note{Version: "2.4.0"}, Deprecates, `Pints will no longer be accepted in 2.6
Pints will no longer be accepted in Mill v3
Starting with 3.0, pints will no longer be served
The default lid will be changed to oak in the next release
Once the gate moves to beta, lids will be off, and users will need to migrate`)
	wantImpacts(t, Note{Version: "2.4.0-rc1"}, Breaks, `Pints will no longer be accepted in 2.4
Pints will no longer be accepted as of 2.3
Pints will no longer be accepted in Python 3.6
Pints will no longer be accepted in 3 places
Pints will no longer be accepted with sieve 4.1
Pints will no longer be accepted by 2.6 clients
At the next mill, users will need to migrate
In beta, users will need to migrate
Once upgraded, users will need to migrate
The lid flag has been removed and pints will no longer be accepted in 2.6
Pints will no longer be accepted in 2.6, but the lid flag has been removed
Pints will go in 2.6 and the press now defaults to litres
Pints will no longer be accepted in 2.6. The lid flag has been removed.`)
	wantImpacts(t, Note{}, Breaks, "Pints will no longer be accepted in 1.6")
	wantImpacts(t, Note{Version: "2.4.0", Urgent: true}, Deprecates, "Pints will no longer be accepted in 2.6")
}

func TestUrgentNoteThatClearsItself(t *testing.T) {
	wantImpacts(t, Note{Urgent: true}, "", "No action required; add a lid\nNo action is needed")
	wantImpacts(t, Note{Urgent: true}, Breaks, `No action required for most users. Oil the wheel.
No action required. The lid flag has been removed.
No action required. Action required if you own a press.`)
}

func TestRemovalWithItsHistory(t *testing.T) {
	removed := Note{Kind: "removal", Section: "Removed"}
	wantImpacts(t, removed, Breaks, "Removed fallback on oak. It was deprecated in 1.0.")
	wantImpacts(t, removed, Deprecates, "The lid was deprecated\nOak is old. It is deprecated.")
}
