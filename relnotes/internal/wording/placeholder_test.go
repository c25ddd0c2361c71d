package wording

import "testing"

func TestAReleaseWithNothingNew(t *testing.T) {
	checkPredicate(t, Placeholder,
		[]string{"Skipped.", "No changes since 1.2.0-rc1.", "No changes since version 1.2", "No changes since the last release"},
		[]string{"Skipped the lid", "No changes since 1.2 but the lid", "No changes since harvest", "1.2"})
}
