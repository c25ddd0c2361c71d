package samechange

import (
	"slices"
	"strings"
	"testing"
)

// undone returns the positions of the first notes of the changes that the last note reverts.
func undone(t *testing.T, lines ...string) (positions []int32) {
	t.Helper()
	changes := link(t, Options{}, lines...)
	last := slices.IndexFunc(changes, func(c Change) bool { return slices.Contains(c.Notes, int32(len(lines)-1)) })
	for _, c := range changes {
		if slices.Contains(changes[last].Reverts, c.ID) {
			positions = append(positions, c.Notes[0])
		}
	}
	return positions
}

func TestWhatANoteReverts(t *testing.T) {
	const wheel = "1.1.0 mill: oil the water wheel weekly (Ada) | PR10 #7"
	for note, want := range map[string]bool{
		`1.1.1 Revert "fix: grease (#10)" | PR14`:                            true,
		`1.1.1 Revert "fix(mill): oil the water wheel weekly" | PR14`:        true,
		`1.1.1 [mill] Revert “Oil the water wheel weekly” (Bo)`:              true,
		`1.1.1 Revert "oil the water wheel we…`:                              true,
		`1.1.1 revert: oil the water wheel weekly`:                           true,
		`1.1.1 Stop the squeak. This reverts #10.`:                           true,
		`1.1.1 REVERTED the changes in PR #10`:                               true,
		`1.1.1 Reverts https://example.org/example/mill/pull/10`:             true,
		`1.1.1 For now #10 has been reverted`:                                true,
		`1.1.1 For now #10 is reverted`:                                      true,
		`1.1.1 For now #10 was reverted`:                                     true,
		`1.1.1 For now #9 and #10 are reverted`:                              true,
		`1.1.1 For now #9 and #10 were reverted`:                             true,
		`1.1.1 mill: oil the water wheel weekly | PR10 /Reverts`:             true,
		`1.1.1 Less oil | PR10 /Reverts`:                                     true,
		`1.1.1 mill: oil the water wheel weekly | /Reverted`:                 true,
		`1.1.0 Revert "oil the water wheel weekly" | PR14`:                   true,
		`unreleased Revert #10`:                                              true,
		`excerpt Revert #10`:                                                 false,
		`1.1.0 Revert "oil the water wheel weekly" | PR9`:                    false,
		`1.1.1 Revert "press: oil the water wheel weekly"`:                   false,
		`1.1.1 Revert "oil the water pump weekly"`:                           false,
		`1.1.1 Revert "oil the water wheel, then the pu…`:                    false,
		`1.1.1 Revert "oil the water…`:                                       false,
		`1.1.1 Partially revert #10`:                                         false,
		`1.1.1 mill: oil the water wheel weekly, partly reverted | /Reverts`: false,
		`1.1.1 This does not revert #10`:                                     false,
		`1.1.1 Since example/press#10 was reverted, wait`:                    false,
		`1.1.1 Revert some of the changes, see below. Reverts #10`:           false,
		`1.1.1 Revert to the belt that had a bug (#10)`:                      false,
		`1.1.1 Revert "Revert #10"`:                                          false,
		`1.1.1 Revert "Revert "This reverts #10""`:                           false,
		`1.1.1 Revert !10`:                                                   false,
		`1.1.1 Revert #7`:                                                    false,
		`1.1.1 Revert the new belt, which broke #10`:                         false,
		`1.1.1 Revert the new belt | PR10`:                                   false,
		`1.1.1 Less oil | PR11 /Reverts`:                                     false,
		`1.1.1 Less oil | /Reverts`:                                          false,
		`1.1.1 Revert "Revert "grease (#10)""`:                               false,
	} {
		if got := len(undone(t, wheel, note)) == 1; got != want {
			t.Errorf("%s: reverts the change is %v, want %v", note, got, want)
		}
	}
}

func TestWhichOfSeveralIsReverted(t *testing.T) {
	for _, tc := range []struct {
		notes string
		want  []int32
	}{
		{"1.1.1 Oil the wheel | PR10; 1.2.0 Revert #10", nil},
		{"1.1.0 Oil the wheel | PR10 known; 1.2.0 Revert #10", nil},
		{"1.1.0 Oil the wheel | PR10 PR11; 1.2.0 Revert #10", nil},
		{"1.1.0 Oil the wheel | #9 PR10; 1.2.0 Revert #10", []int32{0}},
		{"1.1.0 Oil the wheel (backport #10) | PR11; 1.2.0 Revert #10", []int32{0}},
		{"1.1.0 Oil the wheel | PR10; 1.1.0 Sweep the loft | PR11; 1.2.0 Reverts #10 and #11", []int32{0, 1}},
		{"1.1.0 Oil the wheel | PR10; 1.1.1 Oil the wheel | PR11; 1.1.2 Revert \"Oil the wheel\"", []int32{1}},
		{"1.1.0 Oil the wheel | PR10; 1.1.1 Oil the wheel | PR11; 1.1.2 Oil the wheel | PR10 /Reverts", []int32{0}},
		{"1.1.0 Oil the wheel | PR10; 1.1.0 Sweep the loft | PR10; 1.1.1 Loft: no sweeping | PR10 /Reverts", []int32{1}},
		{"1.1.0 Oil the wheel | PR10; 1.1.1 Revert \"Oil the wheel\"; 1.1.2 Revert \"Revert \"Oil the wheel\"\"", []int32{1}},
		{"1.1.0 Oil the wheel | PR10; 1.1.1 Undo it. Reverts #10 | #10; 1.1.2 Revert #10 | PR12", []int32{0}},
		{"1.1.0 Oil the wheel | PR10 /Reverts; 1.1.1 Oil the wheel | PR11 /Reverts", nil},
		{"1.1.0 Oil the wheel; 1.1.1 Revert \"Oil the wheel well()\"", nil},
		{"1.1.0 Call oil_wheel(); 1.1.1 Revert \"Call oil_wheel()\"", []int32{0}},
		{"1.1.0 Tidy; 1.1.1 Revert \"Tidy\"", nil},
	} {
		if got := undone(t, strings.Split(tc.notes, "; ")...); !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %v, want %v", tc.notes, got, tc.want)
		}
	}
}

func linkNotes(t *testing.T, notes []Note) []Change {
	t.Helper()
	changes, err := Link(t.Context(), "mill", len(notes), func(i int) Note { return notes[i] }, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

func TestChangeLandsAgainAfterItsRevert(t *testing.T) {
	const oil = "1.1.0 Oil the big wheel"
	equal(t, link(t, Options{}, oil, `1.1.0 Revert "Oil the big wheel"`, oil)[1].Reverts, nil)
	equal(t, undone(t, oil, oil, `1.1.0 Revert "Oil the big wheel"`), []int32{0})
}

func TestCommits(t *testing.T) {
	committed := func(first, second string, hashes ...string) []Change {
		notes := project(first, second)
		for i, hash := range hashes {
			notes[i].Refs = append(notes[i].Refs, Ref{Type: commit, ID: hash})
		}
		return linkNotes(t, notes)
	}
	const oil = " Oil the big wheel | PR10"
	changes := committed("1.1.0"+oil, "1.1.1 This reverts commit 1a2b3c4d5e.", "1a2b3c4")
	equal(t, changes[1].Reverts, []string{changes[0].ID})
	equal(t, grouping(committed("1.1.0"+oil, "1.1.1"+oil, "1a2b3c4", "2b3c4d5")), "ab")
	equal(t, grouping(committed("1.1.0"+oil, "1.1.1"+oil, "1a2b3c4", "1a2b3c4")), "aa")
	equal(t, grouping(committed("1.1.0"+oil, "1.1.1"+oil, "1a2b3c4")), "aa")
	equal(t, grouping(committed("1.1.1"+oil, "1.2.1"+oil, "1a2b3c4", "2b3c4d5")), "aa")
	equal(t, grouping(committed("1.1.0-rc.1"+oil, "1.1.0"+oil, "1a2b3c4", "2b3c4d5")), "aa")
}

func TestNotesThatStayApart(t *testing.T) {
	for notes, want := range map[string]string{
		"1.1.0 Oil the wheel | PR10; 1.1.1 Oil the wheel | PR10 /Reverts":                                  "ab",
		"1.1.0-rc.1 Oil the wheel | PR10; 1.1.0 Revert \"Oil the wheel\" | PR10":                           "ab",
		"1.1.0-rc.1 Oil the wheel | PR10; 1.1.0 Revert #10 | PR10":                                         "ab",
		"1.1.0-rc.1 Go back to oil | PR10; 1.1.0 Revert to oil | PR10":                                     "aa",
		"1.1.0-rc.1 Oil the wheel | PR10 /Reverts; 1.1.0 Revert \"Oil the wheel\" | PR10":                  "aa",
		"1.1.1 Merge branch v1.0 into v1.1 | PR10; 1.2.1 Merge branch v1.0 into v1.2 | PR11":               "ab",
		"1.1.1 Prepare the next release candidate | PR10; 1.2.1 Prepare the next release candidate | PR11": "ab",
		"1.1.1 Merge small sacks into large ones | PR10; 1.2.1 Merge small sacks into large ones | PR11":   "aa",
		"1.1.0 Remove the old package mill/wheel | PR10; 1.2.0 Remove the old package mill/stone | PR10":   "ab",
		"1.1.0 Remove the old package mill/wheel | PR10; 1.2.0 Drop the old package mill/wheel | PR10":     "aa",
		"1.1.0-rc.1 Oil the wheel | PR10; 1.1.0 Oil the wheel (easy to revert) | PR10 /Fixed":              "aa",
		"1.1.0 Rename add_crate at last; 1.1.0 Rename add_crates at last":                                  "ab",
		"1.1.0 Rename add_crate at last; 1.1.0 Rename add_crate at last.":                                  "aa",
		"1.1.0 cellar/gate: Weigh big crates | PR10 (cellar/gate) /New; " +
			"1.1.0 cellar/gate: Sort labels on wooden crates | PR10 (cellar/gate) /Mended": "ab",
	} {
		if got := grouping(link(t, Options{}, strings.Split(notes, "; ")...)); got != want {
			t.Errorf("%s: got %s, want %s", notes, got, want)
		}
	}
}

func TestTwoKindsOfOnePullRequestAreTwoChanges(t *testing.T) {
	for kinds, want := range map[[2]string]string{
		{"feature", "fix"}: "ab", {"", "fix"}: "aa", {"fix", ""}: "aa", {"fix", "fix"}: "aa",
	} {
		notes := project("1.1.0 Warn of stale flour early | PR10 /A", "1.1.0 Warn of stale flour by its true age | PR10 /B")
		notes[0].Kind, notes[1].Kind = kinds[0], kinds[1]
		equal(t, grouping(linkNotes(t, notes)), want)
	}
}

func TestRevertIsNoCopyOfItsChange(t *testing.T) {
	was, is := writtenAll("Oil the wheel | PR10 /Fixed"), writtenAll("Oil the wheel | PR10 /Reverts")
	equal(t, PairCopies("", was, is, false), []int{NoPartner})
	equal(t, PairCopies("", writtenAll("Oil the wheel | PR10"), is, false), []int{0})
	equal(t, Recognise("", was, is, false), []int{NoPartner})
	equal(t, Recognise("", was, is, true), []int{0})
	equal(t, Recognise("", was, append(is, was...), true), []int{NoPartner, 0})
}

func TestRevertsHeading(t *testing.T) {
	for section, want := range map[string]bool{
		"⏪ Reverts": true, "Mill / Reverted changes": true, "Reverts / Mill": false, "How to revert": false, "Reverter": false,
	} {
		equal(t, IsRevertsHeading(section), want)
	}
}

func TestSaysNothing(t *testing.T) {
	for text, want := range map[string]bool{
		"Contributed": true, "Backport of #12": true, "Includes bug fix from 1.2.3": true, "Fix typo": false,
	} {
		equal(t, SaysNothing(text), want)
	}
}
