package samechange

import "testing"

func TestPairCopies(t *testing.T) {
	const none = NoPartner
	for _, tc := range []struct {
		name         string
		base, others []string
		imported     bool
		want         []int
	}{
		{"equal, each once", []string{"Oil", "Wax"}, []string{"Wax", "Oil", "Oil"}, false, []int{1, 0, none}},
		{"the same heading first", []string{"Oil | /A", "Oil | /B"}, []string{"Oil | /B", "Oil | /C"}, false, []int{1, 0}},
		{"one without its credit", []string{"Oil | PR5"}, []string{"Oil"}, false, []int{0}},
		{"two pull requests", []string{"Oil | PR5"}, []string{"Oil | PR6"}, false, []int{none}},
		{"longer, with the ref", []string{jam + " | PR5"}, []string{long + " | #5"}, false, []int{0}},
		{"longer, without", []string{jam}, []string{long}, false, []int{none}},
		{"rewritten", []string{"Oil | PR5"}, []string{"Wax | PR5"}, false, []int{none}},
		{"rewritten, in an import", []string{"Oil | PR5"}, []string{"Wax | PR5"}, true, []int{0}},
		{"an import's issue", []string{"Oil | #5"}, []string{"Wax | #5"}, true, []int{none}},
		{"a revert", []string{jam + " | PR5"}, []string{"Revert: " + jam + " | PR5"}, false, []int{none}},
		{"two components", []string{"a: " + long + " | PR5 (a)"}, []string{"b: " + long + " | PR5 (b)"}, false, []int{none}},
		{"a partner is taken once", []string{jam + " | PR5", jam + " today | PR5"}, []string{long + " | PR5", "Oil"}, false, []int{0, none}},
		{"the most alike wins", []string{jam + " | PR5"}, []string{long + " | PR5", jam + " today | PR5"}, false, []int{none, 0}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			equal(t, PairCopies("", writtenAll(tc.base...), writtenAll(tc.others...), tc.imported), tc.want)
		})
	}
}

func TestRecognise(t *testing.T) {
	const other = "Sand the axle | gone"
	for _, tc := range []struct {
		name, was, is string
		// The answers for a release that has shipped, and for one that has not.
		shipped, pending bool
	}{
		{"rewritten under its ref", "Oil | PR5", "Wax | PR5", true, false},
		{"reworded under its ref", jam + " | PR5", "Fix the hopper jamming | PR5", true, true},
		{"a corrected number", "Oil | PR5", "Oil | PR6", true, false},
		{"another number and other words", jam + " | PR5", jam + " today | PR6", false, false},
		{"a word more", jam, jam + " today", true, true},
		{"half alike", jam, "Fix the hopper jamming in cold weather", true, false},
		{"one for one", jam, "The hopper is wider", true, false},
		{"nothing of substance in common", jam, "Fix a typo", false, false},
		{"a vulnerability is news", "Fix the hopper jamming", "Fix the hopper jamming for CVE-2099-0001", false, false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			was, is := writtenAll(other, tc.was), writtenAll(tc.is)
			got := []bool{Recognise("", was, is, true)[0] == 1, Recognise("", was, is, false)[0] == 1}
			equal(t, got, []bool{tc.shipped, tc.pending})
		})
	}
}

func TestRecogniseGuessesOnlyOneForOne(t *testing.T) {
	was, is := writtenAll(jam, "Sand the axle"), writtenAll("The hopper is wider", "An axle of oak wood")
	equal(t, Recognise("", was, is, true), []int{NoPartner, NoPartner})
	was, is = writtenAll(jam, "Oil | PR5", "Wax | PR7"), writtenAll("Fix the hopper jamming in cold weather", "Oil | PR6", "Tar")
	equal(t, Recognise("", was, is, true), []int{0, 1, NoPartner})
}

func TestPhrasesCoverThePartsOfANote(t *testing.T) {
	var p Phrases
	p.Add("1.2.0 - " + jam + " - Oil the wheel")
	equal(t, []bool{p.Cover(jam), p.Cover("Oiled wheels"), p.Cover("Oil the hopper"), p.Cover(long), p.Cover("Oil")}, []bool{true, true, false, false, false})
}
