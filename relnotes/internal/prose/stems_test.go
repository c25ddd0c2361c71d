package prose

import (
	"slices"
	"testing"
)

func TestEveryOccasionAndAlarmHasAStem(t *testing.T) {
	for _, phrase := range slices.Concat(occasions, alarms) {
		if !stems.In(phrase) {
			t.Errorf("%q has no stem, so AsksForAction would pass over it", phrase)
		}
	}
}
