package impact

import (
	"strings"
	"testing"
)

// Each table has a note to a line.
const (
	breaking = `Remove the --lid flag
[press] Remove Oak provider
Remove Oak
Press: remove the lid option
#12 Remove press.Lid
🔥 Remove lid_size
We have removed the lid option.
Add a latch and remove the lid option
Oil the wheel; remove Lid()
Remove the unused lid flag
Remove deprecated settings from the code
Remove the log flag
Remove the lid environment variable
Drop support for pints
Drop Python 2
The mill drops support for pints
The lid option is removed.
The wooden wheel has been removed.
The v1 of the lid API was removed.
Lid option removed
The lid flag has been deprecated and removed in 2.0
Complete removal of OakLid
The lid flag is gone
If you own a press, the lid flag has been removed.
Fix the latch; the lid flag has been removed
The lid was deprecated in 1.0. The lid flag has been removed.
Rename OakLid to Lid
OakLid was renamed to Lid
OakLid renamed to Lid
Replace the lid flag with a latch
OakLid has been replaced by Latch
OakLid has moved to the shed
The mill no longer supports pints
The mill no longer has support for pints
Pints are no longer accepted
Pints will no longer be served
Pints can no longer be used
The lid label is no longer set
Pints are not accepted anymore
Pints are not supported as of 2.0
Stop serving pints
The lid now defaults to oak
Oak is now the default
Change the default lid to oak
The default lid is now oak
The default size of a crate has been increased
Lids are now shut by default
Disable lids by default
The gate is now disabled by default
Bump the minimum Go version to 1.30
MSRV is now 1.90
Increase the minimum supported version
Require Go 1.30
The mill requires Python 4.1
Ruby 5 or later is required
The press now requires a lid
Callers must now pass a lid
Users need to migrate their crates
The press now only accepts apples
The mill can only be built with Go 1.30
The press now rejects pears
Disallow pears
Change the signature of Press
The behaviour of Press has changed
This is incompatible with earlier crates
Lid is now private
Make Lid private
Unexport Lid
Press now returns litres instead of pints
Breaking: lids are deprecated
Action required: oil the wheel`

	deprecatingNotes = `Deprecate the lid
The lid is now deprecated
Mark Lid as deprecated
Lid deprecated in favor of Latch
Deprecated the lid
Lid deprecated
Deprecation of the lid
Add a deprecation warning for lids
We plan to deprecate the lid
The lid flag will be removed
The lid will be removed in 2.0
The lid may be dropped in a future release
We will remove lids in the next release
The lid is scheduled for removal
Lids are stable, with removal in 2.0
The lid will be renamed
Lids are no longer recommended
A future release will no longer accept pints
The mill will stop serving pints
The mill will require Go 1.30
The next release will raise the minimum Go version to 1.30
Deprecate Lid. OakLid has been renamed to Latch.
Action required: lids are deprecated`

	harmless = `Add a lid
Remove unused Lid()
Remove dead code
Remove the API tests
Remove dependency on oak_lid
Remove use of deprecated calls
Remove the deprecated warning
Remove the lid option from the docs
Remove OakLid from the message
Remove OakLid when it is empty
Remove the squeak
docs: remove the lid option
Rename Mill.md to Press.md
Drop OakLid
Add an option to remove OakLid
Do not remove the lid option
The lid option is not removed
Labels are removed when a crate is empty
Labels are dropped
Crates will be removed
Labels will be removed after a day
Use Latch for the lid flag, which was removed in 1.0
Fix a crash, the lid flag was removed
Warn if the lid flag is removed
Removal of OakLid is faster
Stop using deprecated calls
Add size, deprecated, and weight to crates
Skip the lid because it is deprecated
Add a way to deprecate crates
The lid is no longer deprecated
Rename OakLid to Lid, with an alias
Replace OakLid with Latch
OakLid is replaced by Latch
The press no longer panics
The press no longer accepts invalid pears
The press no longer reads twice
Wait longer, accept pints
Pints are not supported
Accept pints that are no longer served
OakLid has been replaced by Latch, but is still there
Who wants pints anymore
Pears have gone off the lid flag
The lid flag gone wrong is mended
Use the lid flag that was replaced
Stop serving pints when the press is dry
Add a default lid, which is now oak
Update the default image
Change the default log message
The beta lid is now enabled by default
Lids are shut by default
Lower the minimum Go version, now 1.10
Raise the minimum size to 3
The press no longer requires Go 1.30
The press requires 3 apples
Users no longer need to migrate
The press only accepts apples
The press rejects pears
The behaviour has not changed
Pears are incompatible with the press
Keep the key private
Press now returns an error instead of panicking
Rename OakLid to Lid (not breaking)`
)

func TestOf(t *testing.T) {
	for want, notes := range map[string]string{Breaks: breaking, Deprecates: deprecatingNotes, "": harmless} {
		for note := range strings.SplitSeq(notes, "\n") {
			if got := Of(note); got != want {
				t.Errorf("Of(%q) = %q, want %q", note, got, want)
			}
		}
	}
}

func TestPlaceOfNote(t *testing.T) {
	for _, tt := range []struct {
		note Note
		want string
	}{
		{Note{Text: "The oak lid", Kind: "removal"}, Breaks},
		{Note{Text: "Unused imports", Kind: "removal"}, ""},
		{Note{Text: "No description", Kind: "removal"}, ""},
		{Note{Text: "Remove the squeak", Kind: "removal"}, ""},
		{Note{Text: "Remove the wheel", Kind: "removal", Section: "Removed"}, Breaks},
		{Note{Text: "The oak lid", Kind: "deprecation"}, Deprecates},
		{Note{Text: "The lid flag is removed", Kind: "deprecation"}, Breaks},
		{Note{Text: "Remove the squeak", Kind: "deprecation"}, ""},
		{Note{Text: "Various docs improvements", Kind: "deprecation"}, ""},
		{Note{Text: "The mill has added a lid", Kind: "deprecation"}, ""},
		{Note{Text: "The lid is no longer deprecated", Kind: "deprecation"}, ""},
		{Note{Text: "Remove OakLid", Kind: "fix"}, ""},
		{Note{Text: "Remove OakLid", Kind: "internal"}, ""},
		{Note{Text: "Remove OakLid", Kind: "dependency"}, ""},
		{Note{Text: "Remove OakLid", Kind: "performance"}, ""},
		{Note{Text: "Remove the lid option", Kind: "fix"}, Breaks},
		{Note{Text: "Rename the lid field", Kind: "fix"}, Breaks},
		{Note{Text: "OakLid has been removed", Kind: "fix"}, Breaks},
		{Note{Text: "Require Go 1.30", Kind: "dependency"}, Breaks},
		{Note{Text: "Drop support for pints", Kind: "internal"}, Breaks},
		{Note{Text: "Drop support for pints", Kind: "documentation"}, ""},
		{Note{Text: "Drop support for pints", Kind: "test"}, ""},
		{Note{Text: "Drop support for pints", Kind: "known-issue", Urgent: true}, ""},
		{Note{Text: "Deprecate lids", Section: "Breaking changes", Urgent: true}, Breaks},
		{Note{Text: "Deprecate lids", Section: "Urgent upgrade notes", Urgent: true}, Deprecates},
	} {
		if got := tt.note.Impact(); got != tt.want {
			t.Errorf("%+v has the impact %q, want %q", tt.note, got, tt.want)
		}
	}
}

func TestKeySentence(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "",
		"Oil it, e.g. in v1.2. Then rest.": "Oil it, e.g. in v1.2.",
		"Need oil ver. 2 now. Rest.":       "Need oil ver. 2 now.",
		"Oil it. OakLid is idle. Removed in oak.lid/v2 completely.":               "OakLid is idle. Removed in oak.lid/v2 completely.",
		"Removal of several APIs\n\nSee oak_lid. They are OakLid and ElmLid. Ok.": "Removal of several APIs. They are OakLid and ElmLid.",
		"Several flags are removed. These are --a and --b.":                       "Several flags are removed. These are --a and --b.",
		"Several uses of --c are removed. See --a and --b.":                       "Several uses of --c are removed.",
		"Oil wheels etc. and lids etc. Rest.":                                     "Oil wheels etc. and lids etc.",
		"Oil the\nwheel\n\nThen rest.":                                            "Oil the wheel",
		"Oil the wheel\n- Then rest":                                              "Oil the wheel",
		"press: add a latch. Remove OakLid. Ok.":                                  "press: Remove OakLid.",
		"[press] Add a latch. Remove OakLid.":                                     "[press] Remove OakLid.",
		"Add a latch. Remove OakLid.":                                             "Remove OakLid.",
		"Lid is old. It will be removed in 2.0.":                                  "Lid is old. It will be removed in 2.0.",
		"Lid is old. The flag is deprecated.":                                     "Lid is old. The flag is deprecated.",
		"Add a latch. Action required: oil it.":                                   "Action required: oil it.",
		"ACTION REQUIRED:\nOil it. Then rest.":                                    "ACTION REQUIRED: Oil it.",
		"These flags are removed:\n\n1. --a. Old.\n   more\n2. --b\n\nRest.\n- c": "These flags are removed: --a; --b",
		"Oil the following.\n- a\n- b\n- c\n- d\n- e":                             "Oil the following. a; b; c; d; e",
		"Oil:\n- a\n- b\n- c\n- d\n- e\n- f\n- g":                                 "Oil: a; b; c; d; e; and 2 more",
		"Oil:\n" + strings.Repeat("a ", 17):                                       "Oil:" + strings.Repeat(" a", 16) + "…",
	} {
		if got := KeySentence(text); got != want {
			t.Errorf("KeySentence(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCarries(t *testing.T) {
	const to = "Oil the wheel of the mill."
	for from, want := range map[string]bool{
		"Remove the dry mode":               true,
		"Oil it. Then rest.":                true,
		to + " Remove the lid flag.":        true,
		"Remove OakLid at last. " + to:      false,
		"Add a latch. Remove OakLid. " + to: false,
		to + "\n- Remove OakLid at last":    false,
	} {
		if got := Carries(from, to); got != want {
			t.Errorf("Carries(%q) = %v, want %v", from, got, want)
		}
	}
}

func FuzzNote(f *testing.F) {
	for note := range strings.SplitSeq(breaking, "\n") {
		f.Add(note)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Note{Text: text, Kind: "removal"}.Impact()
		Carries(text, "")
		if key := KeySentence(text); strings.Contains(key, "\n") {
			t.Errorf("KeySentence(%q) = %q, which has several lines", text, key)
		}
	})
}

func TestAGraduationIsNoMove(t *testing.T) {
	for text, want := range map[string]string{
		"Oil it. The OakLid feature has moved from beta to GA.": "Oil it.",
		"Oil it. The OakLid feature has moved to the shed.":     "The OakLid feature has moved to the shed.",
	} {
		if got := KeySentence(text); got != want {
			t.Errorf("KeySentence(%q) = %q, want %q", text, got, want)
		}
	}
}
