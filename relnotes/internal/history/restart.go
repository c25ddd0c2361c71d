package history

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// RestartsInFile counts for each release how often the project had started its
// numbers anew. The releases are in the order of their file, which may run
// either way. It returns nil for a project that never did.
func RestartsInFile(releases []Release) []int {
	order := indexes(releases)
	if runsNewestFirst(releases) {
		slices.Reverse(order)
	}
	return restartsIn(releases, order)
}

// RestartsByDate is RestartsInFile for releases whose order says nothing. One
// without a date goes with the version that is nearest to it.
func RestartsByDate(releases []Release) []int {
	order := slices.DeleteFunc(indexes(releases), func(i int) bool { return releases[i].Date == "" })
	slices.SortFunc(order, func(i, j int) int {
		a, b := releases[i], releases[j]
		return cmp.Or(cmp.Compare(a.Date, b.Date), version.Compare(a.Version, b.Version))
	})
	counts := restartsIn(releases, order)
	if counts == nil {
		return nil
	}
	dated := make([]version.V, len(order))
	for at, i := range order {
		dated[at] = releases[i].Version
		dated[at].Restarts = counts[i]
	}
	lines := version.LinesOf(dated)
	for i, r := range releases {
		if r.Date == "" {
			counts[i] = lines.Nearest(r.Version).Restarts
		}
	}
	return counts
}

func indexes(releases []Release) []int {
	order := make([]int, len(releases))
	for i := range order {
		order[i] = i
	}
	return order
}

// runsNewestFirst lets each pair of neighbours vote: by its dates, or else by
// its versions. Most files run newest first, so that wins a tie.
func runsNewestFirst(releases []Release) bool {
	votes := 0
	for i := 1; i < len(releases); i++ {
		above, below := releases[i-1], releases[i]
		if above.Date != "" && below.Date != "" && above.Date != below.Date {
			votes += cmp.Compare(above.Date, below.Date)
		} else {
			votes += version.Compare(above.Version, below.Version)
		}
	}
	return votes >= 0
}

// restartsIn counts the restarts of releases, given their indexes from the oldest to the newest.
//
// Only the first release of each line counts as evidence, since a patch to an
// old line may come at any time.
func restartsIn(releases []Release, oldestFirst []int) []int {
	var openers []Release
	seen := map[version.Line]bool{}
	for _, i := range oldestFirst {
		v := releases[i].Version
		if v.Epoch > 0 || v.Debian {
			return nil // such versions state their own order
		}
		if !seen[v.Line()] {
			seen[v.Line()] = true
			openers = append(openers, releases[i])
		}
	}
	// highestFrom holds the highest major number from each opener on.
	highestFrom := make([]int64, len(openers)+1)
	for i, r := range slices.Backward(openers) {
		highestFrom[i] = max(highestFrom[i+1], r.Version.Number(0))
	}
	countOf := map[version.Line]int{}
	count := 0
	before := series{majors: map[int64]bool{}}
	for i, r := range openers {
		// Numbers that come back to where they were never left: the low one was a slip, or another line.
		staysLow := i > 0 && highestFrom[i] < openers[i-1].Version.Number(0)
		if staysLow && before.endsAt(r, releases) {
			count++
			before = series{majors: map[int64]bool{}}
		}
		before.add(r)
		countOf[r.Version.Line()] = count
	}
	if count == 0 {
		return nil
	}
	counts := make([]int, len(releases))
	for i, r := range releases {
		counts[i] = countOf[r.Version.Line()]
	}
	return counts
}

// series sums up the lines that were opened since the last restart.
type series struct {
	last   Release
	majors map[int64]bool
	// lines counts them all, and calendarLines those that are named for a year.
	lines, calendarLines int
}

func (s *series) add(opener Release) {
	s.last = opener
	s.majors[opener.Version.Number(0)] = true
	s.lines++
	if namesItsYear(opener) {
		s.calendarLines++
	}
}

// endsAt reports whether next, whose numbers are lower than the last line's for good, starts a new series.
func (s *series) endsAt(next Release, all []Release) bool {
	dated := s.last.Date != "" && next.Date != ""
	if (dated && next.Date < s.last.Date) || !s.canBeFollowedBy(next.Version) {
		return false
	}
	// One year among other numbers may be a date that was taken for a version.
	leavesCalendar := namesItsYear(s.last) && (s.calendarLines > 1 || s.lines == 1)
	// Short of that, only a first version after an established series is a restart.
	startsOver := dated && s.lines > 1 && isFirstVersion(next.Version)
	if !leavesCalendar && !startsOver {
		return false
	}
	releases, oneDay := s.followers(next, all)
	if releases > 1 && oneDay {
		return false // old tags that were all published on one day
	}
	// A lone release may have a slip in its number or its date, unless it is the first that is no year.
	return releases > 1 || (leavesCalendar && s.calendarLines == s.lines)
}

// canBeFollowedBy rules out a patch or a major number that was in use, which
// belong to a parallel line, and a slip such as 204.3 after 2024.2.
func (s *series) canBeFollowedBy(v version.V) bool {
	const highestStart, highestStartAfterShortYear = 99, 9
	highest := int64(highestStart)
	if !s.last.Version.Calendar() {
		highest = highestStartAfterShortYear // 22.4 after 24.1 is an older line
	}
	opensLine := !v.Patch() || isFirstVersion(v)
	return opensLine && v.Number(0) <= highest && !s.majors[v.Number(0)]
}

// followers counts the releases from next on that stay below the series, and reports whether all share next's date.
func (s *series) followers(next Release, all []Release) (count int, oneDay bool) {
	oneDay = next.Date != ""
	for _, r := range all {
		inRange := version.Compare(r.Version, next.Version) >= 0 && r.Version.Number(0) < s.last.Version.Number(0)
		earlier := r.Date != "" && r.Date < next.Date
		if inRange && !earlier {
			count++
			oneDay = oneDay && r.Date == next.Date
		}
	}
	return count, oneDay
}

// namesItsYear recognises 2024.3, and 24.3 if it came out in 2024.
func namesItsYear(r Release) bool {
	return r.Version.Calendar() || strings.HasPrefix(r.Date, "20"+strconv.FormatInt(r.Version.Number(0), 10)+"-")
}

// isFirstVersion recognises 1.0.0, 0.1.0 and 0.0.1, and their pre-releases.
func isFirstVersion(v version.V) bool { return v.Number(0)+v.Number(1)+v.Number(2) <= 1 }
