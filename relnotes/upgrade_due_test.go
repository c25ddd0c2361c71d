package relnotes_test

import (
	"fmt"
	"testing"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

const millDeadlines = `# Changelog

## 2.0.0

- The crank will be removed in 2.1.

## 1.3.0

- The removal of --oak-lid is postponed to 2.0.

## 1.2.0

- Oil the wheel.

## 1.1.0

### Deprecated

- The sieve will be removed in the next major release. ([#7](https://github.com/orchard/mill/pull/7))
- The --oak-lid flag will be removed in 1.2.
- The hopper will be ignored in 1.2, and will be removed in 1.3.
- The chute is deprecated. ([#9](https://github.com/orchard/mill/pull/9))

### To be removed in 1.3

- The bell.

## 1.1.0-rc.1

- The old sieve, of all things, will be removed in the next major release. ([#7](https://github.com/orchard/mill/pull/7))
- The chute is deprecated and will be removed in 1.2. ([#9](https://github.com/orchard/mill/pull/9))
- The sack will be removed in 1.2.

## 1.0.0

- Build the mill.
`

func TestUpgradeDue(t *testing.T) {
	const hopper = "The hopper will be ignored in 1.2, and will be removed in 1.3."
	for _, c := range []struct {
		from, to string
		want     []string
	}{
		{"1.0.0", "2.0.0", nil},
		{"1.1.0", "1.2.0", []string{
			"1.2 1.1.0-rc.1 0 The sack will be removed in 1.2.",
			"1.2 1.1.0 0 The --oak-lid flag will be removed in 1.2.",
			"1.2 1.1.0 0 " + hopper,
		}},
		{"1.2.0", "2.0.0", []string{
			"1.3 1.1.0 0 " + hopper,
			"1.3 1.1.0 0 To be removed in 1.3: The bell.",
			"2.0 1.1.0 2 The sieve will be removed in the next major release.",
			"2.0 1.1.0 0 The removal of --oak-lid is postponed to 2.0.",
		}},
		{"1.3.0", "2.0.0", []string{
			"2.0 1.1.0 2 The sieve will be removed in the next major release.",
			"2.0 1.3.0 0 The removal of --oak-lid is postponed to 2.0.",
		}},
	} {
		report := must(relnotes.Upgrade(t.Context(), parse(t, millDeadlines), c.from, c.to, nil))(t)
		var got []string
		for _, d := range report.Upgrade.Due {
			got = append(got, fmt.Sprintf("%s %s %d %s", d.Version, d.Announced, len(d.Entry.Occurrences), d.Sentence))
		}
		equal(t, got, c.want)
	}
}
