package samechange

import "testing"

const (
	jam  = "Fix the hopper jamming on wet grain"
	long = "Fix the hopper jamming on wet grain that arrives overnight from northern farms during heavy autumn rain"
)

type verdictCase struct {
	name, older, newer string
	want               Reason
}

func checkVerdicts(t *testing.T, cases []verdictCase) {
	t.Helper()
	for _, tc := range cases {
		t.Run(tc.name, func(t *testing.T) {
			notes := project(tc.older, tc.newer)
			older, newer := prepared(notes[0], 0), prepared(notes[1], 1)
			equal(t, builtinVerdict(&older, &newer).reason, tc.want)
		})
	}
}

func TestNotesThatShareARef(t *testing.T) {
	checkVerdicts(t, []verdictCase{
		{"rewritten", "1.1.1 Guard the map | PR5 @a", "1.2.0 Resolve a crash | #5 @a", ReasonRef},
		{"rewritten, by another author", "1.1.1 Guard the map | PR5 @a", "1.2.0 Resolve a crash | PR5 @b", ""},
		{"alike, by another author", "1.1.1 Guard the map | PR5 @a", "1.2.0 Guard a list | PR5 @b", ReasonRef},
		{"a known issue and its fix", "1.1.1 " + jam + " | PR5", "1.2.0 " + jam + " | PR5 known", ""},
		{"unchanged", "1.1.1 Update the oak to 3.2 | PR5", "1.2.0 The oak is unchanged at 3.2 | PR5", ""},
		{"a follow-up", "1.1.0 Guard the map | PR5 @a", "1.2.0 Resolve a crash | PR5 @a", ""},
		{"noted again later", "1.1.0 " + jam + " | PR5", "1.2.0 " + jam + " in winter | PR5", ReasonRef},
		{"reverted later", "1.1.0 " + jam + " | PR5", "1.2.0 Revert: " + jam + " | PR5", ""},
		{"another number later", "1.1.0 Update the oak to 3.1 | PR5", "1.2.0 Update the oak to 3.2 | PR5", ""},
		{"another stage later", "1.1.0 Deprecate the crank flag | PR5", "1.2.0 Remove the crank flag | PR5", ""},
		{"one issue, two fixes", "1.1.1 Oil the wheel | #5", "1.2.0 Sand the axle | #5", ""},
		{"one issue, one fix", "1.1.1 " + jam + " | #5", "1.2.0 " + jam + " in winter | #5", ReasonRef},
		{"one issue in one release", "1.2.0 " + jam + " | #5", "1.2.0 " + jam + " in winter | #5", ""},
		{"one issue, the same words", "1.2.0 " + jam + " | #5", "1.2.0 " + jam + " | #5", ReasonRef},
		{"a cherry-pick", "1.1.1 Cherry-pick of #5, for hoppers | PR6", "1.2.0 " + jam + " | PR5", ReasonRef},
		{"a reverted cherry-pick", "1.1.1 Revert the backport of #5 | PR6", "1.2.0 " + jam + " | PR5", ""},
		{"a mere mention", "1.1.1 Follow #5, for hoppers | PR6", "1.2.0 " + jam + " | PR5", ""},
		{"one advisory", "1.1.1 CVE-2099-0001: A hole | advisory", "1.8.1 CVE-2099-0001 Leak | advisory", ReasonAdvisory},
		{"two advisories", "1.1.1 CVE-2099-0001: A hole | advisory PR5", "1.2.1 CVE-2099-0002: A hole | advisory PR5", ""},
		{"no advisory", "1.1.1 CVE-2099-0001: A hole", "1.8.1 CVE-2099-0001 Leak", ""},
	})
}

func TestNotesOfOnePullRequestInOneRelease(t *testing.T) {
	checkVerdicts(t, []verdictCase{
		{"under two headings", "1.2.0 " + jam + " in winter | PR5 /Urgent", "1.2.0 " + jam + " | PR5 /Fixed", ReasonRef},
		{"half alike", "1.2.0 " + jam + " | PR5 /Urgent", "1.2.0 Fix the hopper jamming in cold weather | PR5 /Fixed", ReasonRef},
		{"half alike, under one heading", "1.2.0 " + jam + " | PR5", "1.2.0 Fix the hopper jamming in cold weather | PR5", ""},
		{"half alike, with other refs", "1.2.0 " + jam + " | PR5 PR6 /A", "1.2.0 Fix the hopper jamming in cold weather | PR5 /B", ""},
		{"a short copy of a long note", "1.2.0 Hopper jamming | PR5 /A", "1.2.0 " + long + " | PR5 /B", ReasonRef},
		{"two components", "1.2.0 stone: Fix a crash at zero | PR5 /A (stone)", "1.2.0 sieve: Fix a crash at zero | PR5 /B (sieve)", ""},
		{"two headings' components", "1.2.0 Fix a crash at zero | PR5 /A (stone)", "1.2.0 Fix a crash at zero load | PR5 /B (sieve)", ReasonRef},
		{"one goes, one comes", "1.2.0 Deprecate the crank flag | PR5 /A", "1.2.0 Add a motor flag beside the crank | PR5 /B", ""},
		{"two kinds that retire nothing", "1.2.0 Fix the crank flag | PR5 /A", "1.2.0 Add a motor flag beside the crank | PR5 /B", ReasonRef},
	})
}

func TestNotesThatShareOnlyWords(t *testing.T) {
	checkVerdicts(t, []verdictCase{
		{"a backport", "1.1.1 " + jam + " | PR6", "1.2.0 Fixed the hopper jamming on wet grain. | PR5", ReasonBackport},
		{"too few words", "1.1.1 Fix typo | PR6", "1.2.0 Fix typo | PR5", ""},
		{"three words with refs", "1.1.1 Fix the wet hopper | PR6", "1.2.0 Fix the wet hopper | PR5", ReasonBackport},
		{"three words without", "1.1.1 Fix the wet hopper", "1.2.0 Fix the wet hopper", ""},
		{"a chore on one line", "1.1.1 " + jam + " | PR5", "1.1.2 " + jam + " | PR6", ""},
		{"landed again", "1.1.0 " + jam + " | PR5", "1.2.0 " + jam + " | PR6", ""},
		{"picked before the line's first release", "1.1.0 " + jam + " | PR6", "1.2.0 " + jam + " | PR5", ReasonBackport},
		{"picked too long after", "1.1.0 " + jam + " | PR906", "1.2.0 " + jam + " | PR5", ""},
		{"four lines apart", "1.1.1 " + jam, "1.5.0 " + jam, ReasonBackport},
		{"five lines apart", "1.1.1 " + jam, "1.6.0 " + jam, ""},
		{"close in time", "1.1.1@2024-01-01 " + jam, "1.8.0@2024-06-01 " + jam, ReasonBackport},
		{"far in time", "1.1.1@2024-01-01 " + jam, "1.2.0@2026-01-01 " + jam, ""},
		{"a pre-release and its final", "1.2.0-rc.1 Fix the wet hopper", "1.2.0 Fix the wet hopper", ReasonRepeat},
		{"two pre-releases, few words", "1.2.0-rc.1 Fix the wet hopper", "1.2.0-rc.2 Fix the wet hopper", ""},
		{"twice in a release", "1.2.0 Fix the wet hopper", "1.2.0 Fix the wet hopper", ReasonRepeat},
		{"for two components", "1.2.0 " + jam + " | /A (a)", "1.2.0 " + jam + " | /B (b)", ""},
		{"a highlight", "1.2.0 " + jam + " | /Highlights", "1.2.0 " + jam + " | /B (b)", ReasonRepeat},
		{"a known issue stays", "1.1.1 " + jam + " | known", "1.1.2 " + jam + " | known", ReasonRepeat},
		{"an excerpt", "1.1.1 " + jam, "excerpt " + jam, ReasonRepeat},
		{"an excerpt, few words", "1.1.1 Fix the wet hopper", "excerpt Fix the wet hopper", ""},
		{"unreleased", "1.1.1 " + jam, "unreleased " + jam, ""},
		{"cut off", "1.2.0 " + jam + " that arrives overni | cut", "1.2.0 " + long, ReasonCutOff},
		{"cut off, and later", "1.2.0 " + long, "1.2.0 " + jam + " that arrives overni | cut", ReasonCutOff},
		{"both cut off", "1.2.0 " + long + " | cut", "1.2.0 " + jam + " that arrives overni | cut", ReasonCutOff},
		{"cut off too early to tell", "1.2.0 Fix the hopper ja | cut", "1.2.0 " + long, ""},
		{"cut off, with its own number", "1.2.0 " + jam + " that arrives overni | cut PR5", "1.2.0 " + long + " | PR6", ""},
		{"shorter but whole", "1.2.0 " + jam + " that arrives overnight", "1.2.0 " + long, ""},
	})
}

func TestRewordedBackports(t *testing.T) {
	const same = ReasonRewordedBackport
	const tail = ", since otherwise belts slip, motors overheat badly, fuses blow"
	checkVerdicts(t, []verdictCase{
		{"a word more", "1.1.1 " + jam + " | @a", "1.2.0 " + jam + " deliveries | @a", same},
		{"a word fewer", "1.1.1 " + jam + " deliveries | PR6", "1.2.0 " + jam + " | PR5", same},
		{"a word more, unrelated", "1.1.1 " + jam, "1.2.0 " + jam + " deliveries", ""},
		{"a word more in a long note", "1.1.1 " + long, "1.2.0 " + long + " storms", same},
		{"a repeated word more", "1.1.1 " + jam + " | @a", "1.2.0 Sticky: " + jam + ", sticky | @a", same},
		{"a number more", "1.1.1 " + jam + " | @a", "1.2.0 " + jam + " 7 | @a", ""},
		{"a revert", "1.1.1 Revert: " + long + " | @a", "1.2.0 " + long + " | @a", ""},
		{"a sentence after", "1.1.1 " + long + " | @a", "1.2.0 " + long + tail + " | @a", same},
		{"a sentence before", "1.1.1 Belts slip, motors overheat badly, fuses blow: " + long + " | @a", "1.2.0 " + long + " | @a", same},
		{"a sentence after, unrelated", "1.1.1 " + long, "1.2.0 " + long + tail, ""},
		{"a sentence after, and a typo", "1.1.1 " + long + " showers | @a", "1.2.0 " + long + " shoewrs" + tail + " | @a", ""},
		{"a sentence after, and its own line", "1.1.1 " + long + " 1.1 | @a", "1.2.0 " + long + tail + " | @a", ""},
		{"too few words in common", "1.1.1 Oil wheel 1.1 | @a", "1.2.0 Oil wheel 1.2 | @a", ""},
		{"four slips", "1.1.1 " + long + " barrow willow pillow tallow | @a", "1.2.0 " + long + " barorw wilolw pilolw talolw | @a", ""},
		{"another word", "1.1.1 " + jam + " External chute | @a", "1.2.0 " + jam + " Internal chute | @a", ""},
		{"another word in a long note", "1.1.1 " + long + " storms | @a", "1.2.0 " + long + " floods | @a", ""},
		{"another version", "1.1.1 Update the oak library to 3.2 | @a", "1.2.0 Update the oak library to 3.3 | @a", ""},
		{"the other direction", "1.1.1 " + jam + " from 7 to 9 | @a", "1.2.0 " + jam + " from 9 to 7 | @a", ""},
		{"its own line", "1.1.1 Mill 1.1.x is built with Oak 3.2", "1.2.1 Mill 1.2.x is built with Oak 3.2", same},
		{"another line", "1.1.1 Mill 1.1 is built with Oak 3.2", "1.2.1 Mill 1.7 is built with Oak 3.2", ""},
		{"its own patch, in a long note", "1.1.1 " + long + " since 1.1.0", "1.2.1 " + long + " since 1.2.0", same},
		{"a component numbered alike", "1.1.1 " + jam + " with 1.1.0", "1.2.1 " + jam + " with 1.2.0", ""},
		{"a dropped letter", "1.1.1 " + jam + " unsatisfied | @a", "1.2.0 " + jam + " unsatsfied | @a", same},
		{"a dropped letter, unrelated", "1.1.1 " + jam + " unsatisfied", "1.2.0 " + jam + " unsatsfied", ""},
		{"swapped letters", "1.1.1 " + jam + " barrow | @a", "1.2.0 " + jam + " barorw | @a", same},
		{"a short word", "1.1.1 " + jam + " silo | @a", "1.2.0 " + jam + " slio | @a", ""},
		{"a first letter", "1.1.1 " + jam + " symmetric | @a", "1.2.0 " + jam + " asymmetric | @a", ""},
		{"digits are no typo", "1.1.1 " + long + " v1beta1 1.1 | @a", "1.2.0 " + long + " v1betal v1bta1 | @a", ""},
		{"one word as two", "1.1.1 " + jam + " millstone | @a", "1.2.0 " + jam + " mill stone | @a", same},
		{"two words as one", "1.1.1 " + jam + " mill stone | @a", "1.2.0 " + jam + " millstone | @a", same},
		{"a turning word as two", "1.1.1 " + jam + " without | @a", "1.2.0 " + jam + " wit hout | @a", ""},
	})
}

func TestTypos(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"barrows", "barows"}: true, {"barows", "Barrows"}: true, {"barrow", "barorw"}: true,
		{"barrow", "barrows"}: false, {"barrow", "borrow"}: false, {"barrow", "abrrow"}: false, {"silo", "slio"}: false,
	} {
		if got := isTypo(pair[0], pair[1]); got != want {
			t.Errorf("%v: got %v", pair, got)
		}
	}
}

func TestRefs(t *testing.T) {
	const mill = "https://example.org/example/mill"
	own, moved, foreign := Ref{ID: "5"}, Ref{Type: pull, Repo: "former/Mill", ID: "5"}, Ref{Repo: "example/oak", ID: "9"}
	hash, longer := Ref{Type: commit, ID: "1234567"}, Ref{Type: commit, ID: "1234567abc"}
	equal(t, []bool{own.IsOwn(mill), moved.IsOwn(mill), foreign.IsOwn(mill), foreign.IsOwn("")}, []bool{true, true, false, true})
	equal(t, []string{moved.Identity(mill), foreign.Identity(mill)}, []string{"5", "example/oak#9"})
	equal(t, []bool{own.Key(mill).is(moved.Key(mill)), hash.Key(mill) == longer.Key(mill)}, []bool{true, true})
	equal(t, foreign.Key(mill).is(Ref{ID: "9"}.Key(mill)), false)
	equal(t, []int{own.OwnPull(mill), foreign.OwnPull(mill), hash.OwnPull(mill), Ref{Type: issue, ID: "8"}.OwnPull(mill)}, []int{5, 0, 0, 0})
}
