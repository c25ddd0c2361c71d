package prose

import (
	"slices"
	"testing"
)

func TestEveryOccasionAndAlarmHasAStem(t *testing.T) {
	for _, phrase := range slices.Concat(occasions, alarms) {
		if !hasAny(phrase, stems) {
			t.Errorf("%q has no stem, so AsksForAction would pass over it", phrase)
		}
	}
}
