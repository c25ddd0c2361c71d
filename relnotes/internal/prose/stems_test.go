package prose

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryOccasionAndAlarmHasAStem(t *testing.T) {
	for _, phrase := range slices.Concat(occasions, alarms) {
		if !stems.In(phrase) {
			t.Errorf("%q has no stem, so AsksForAction would pass over it", phrase)
		}
	}
}

func TestAnAlarmIsFoundWhereverItsLineBreaks(t *testing.T) {
	for _, alarm := range alarms {
		if text := strings.ReplaceAll(alarm, " ", "\n"); !AsksForAction(text, "") {
			t.Errorf("%q asks for no action", text)
		}
	}
}
