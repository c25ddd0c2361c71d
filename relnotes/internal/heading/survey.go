package heading

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Survey judges each candidate by the habits of its file: the level at which
// releases stand, the names before them, and whether they are dated. Add every
// candidate first, then ask Accept about each.
type Survey struct {
	// level is where most releases stand, or 0 in a file without candidates.
	level int
	// firm counts the candidates that are releases beyond doubt, and loose the others.
	firm, loose int
	// weights sums the evidence that releases stand at each level.
	weights [block.LabelLevel + 1]int
	// names counts the versions by lower-case name.
	names  map[string]int
	series series
	// opened are the lines whose first release has a heading with all its numbers, as 1.2.0.
	opened map[version.Line]bool
	// added is the first version of the last candidate that was counted.
	added      Named
	addedLevel int
	// interleaved is set once the names take turns, as those of packages do.
	interleaved bool
	// maturity judges the "Beta" of "0.4.0 Beta".
	maturity maturity
	// last is the version whose name was counted last.
	last *Named
	// current are the versions of the last heading that was accepted.
	current      []Named
	currentLevel int
}

// A candidate weighs 1, times these factors. "1.2" may be the number of a
// chapter, and a loose candidate a topic.
const (
	threeNumbersFactor = 2
	firmFactor         = 4
)

// Add counts a candidate of the file.
func (s *Survey) Add(c Candidate, level int) {
	if len(c.Versions) == 0 {
		return
	}
	firm := c.Dated || !c.Loose
	if !firm && !c.Versions[0].dotted() {
		return // "Windows 11" is no evidence of anything
	}
	if s.names == nil {
		s.names = map[string]int{}
		s.opened = map[version.Line]bool{}
	}
	if !firm && level > s.addedLevel && c.Versions[0].Version == s.added.Version {
		return // "Security (v1.0.2)" is a section of 1.0.2
	}
	s.added, s.addedLevel = c.Versions[0], level
	s.series.add(c.Versions)
	weight := 1
	if len(c.Versions[0].Parsed.Numbers) > 2 {
		weight *= threeNumbersFactor
	}
	if firm {
		s.firm++
		weight *= firmFactor
	} else {
		s.loose++
	}
	s.weights[level] += weight
	if s.level == 0 || s.weights[level] > s.weights[s.level] {
		s.level = level
	}
	for _, v := range c.Versions {
		s.maturity.add(v)
		if len(v.Parsed.Numbers) > 2 && v.Parsed.Number(2) == 0 && !v.Parsed.Prerelease() {
			s.opened[v.Parsed.Line()] = true
		}
		if c.Dated || v.dotted() {
			s.addName(v)
		}
	}
}

func (s *Survey) addName(v Named) {
	name := strings.ToLower(v.Name)
	if s.last != nil && name != strings.ToLower(s.last.Name) {
		// A project that was renamed keeps counting down, and never returns to a name.
		renamed := s.names[name] == 0 && version.Compare(v.Parsed, s.last.Parsed) < 0
		s.interleaved = s.interleaved || !renamed
	}
	s.names[name]++
	s.last = &v
}

// HasVersions reports whether any heading of the file names a version.
func (s *Survey) HasVersions() bool { return s.level > 0 }

// Accept returns the releases that a candidate starts, if any. Give it the
// candidates in the order of the file.
func (s *Survey) Accept(c Candidate, level int) ([]Named, bool) {
	if len(c.Versions) == 0 {
		return nil, s.startsUnreleased(c, level)
	}
	if !s.starts(c, level) {
		return nil, false
	}
	versions := slices.Clone(c.Versions)
	s.maturity.settle(&versions[0])
	if len(versions) > 1 && !versions[1].Package {
		versions = s.series.own(versions)
	}
	if isOneWord(versions[0].Name) && s.interleaved && s.namesPackages() {
		versions[0].Package = true
	}
	s.current = versions
	s.currentLevel = level
	return versions, true
}

func isOneWord(name string) bool { return name != "" && !strings.Contains(name, " ") }

// namesPackages reports whether several names stand before the versions. Where
// some versions have no name, one that comes only once is more likely a title.
func (s *Survey) namesPackages() bool {
	const enough = 2
	allNamed := s.names[""] == 0
	packages := 0
	for name, count := range s.names {
		if isOneWord(name) && (count > 1 || allNamed) {
			packages++
		}
		if packages == enough {
			return true
		}
	}
	return false
}

// startsUnreleased judges a candidate without a version. One such as "Main"
// must stand exactly where the releases do.
func (s *Survey) startsUnreleased(c Candidate, level int) bool {
	if c.Loose {
		return level == s.level
	}
	return !s.HasVersions() || level <= s.level+1
}

// starts judges a candidate with a version. The less its own text proves, the
// closer it must keep to the habits of the file.
func (s *Survey) starts(c Candidate, level int) bool {
	v := c.Versions[0]
	nested := level > s.level
	if nested && v.Package {
		// Inside a release, a stray "mill@1.2.0" heads the notes of a dependency.
		return c.Dated || s.isCommon(level)
	}
	if s.followsItsPatches(c, level) {
		return true
	}
	doubtful := c.Loose && !c.Dated
	if s.repeatsCurrent(v) && (level > s.currentLevel || doubtful) {
		return false // "What's new in 1.2" inside 1.2.0
	}
	switch {
	case doubtful:
		return s.startsLoose(v, level) || s.slippedDown(c, level)
	case c.Dated:
		nameRecurs := s.names[strings.ToLower(v.Name)] > 1
		return !c.Loose || !nested || nameRecurs
	}
	return s.startsPlain(v, level)
}

// followsItsPatches recognises the "Mill 1.2" that comes after "Mill 1.2.1" in a file
// without a 1.2.0. It is that release, since a heading that groups a line stands before it.
func (s *Survey) followsItsPatches(c Candidate, level int) bool {
	v := c.Versions[0]
	if len(v.Parsed.Numbers) != 2 || level > s.currentLevel || !s.isNamedAsCurrent(c) {
		return false
	}
	patch := s.current[0].Parsed
	return patch.Line() == v.Parsed.Line() && patch.Number(2) > 0 && !s.opened[patch.Line()]
}

// slippedDown recognises a "Mill 1.2.0" that is worded as the releases are, but stands one level too deep.
func (s *Survey) slippedDown(c Candidate, level int) bool {
	return level == s.level+1 && len(c.Versions[0].Parsed.Numbers) > 2 && s.isNamedAsCurrent(c)
}

// isNamedAsCurrent reports whether c has the name of the release being read, and no other words.
func (s *Survey) isNamedAsCurrent(c Candidate) bool {
	return len(s.current) > 0 && !c.runsOn && strings.EqualFold(c.Versions[0].Name, s.current[0].Name)
}

// startsPlain judges a heading that holds a version and nothing else, not even a date.
func (s *Survey) startsPlain(v Named, level int) bool {
	const twoReleases = 2 * threeNumbersFactor * firmFactor
	switch len(v.Parsed.Numbers) {
	case 1:
		return level == s.level
	case 2:
		// Above the releases, "1.2" only groups those of its line.
		return level == s.level || (level == s.level+1 && s.isCommon(level))
	}
	// Many files put patches one level down, or keep their oldest releases as plain lines.
	oldStyle := level == block.LabelLevel && s.weights[level] > twoReleases
	return level <= s.level+1 || oldStyle || s.isCommon(level)
}

// startsLoose judges an undated heading with other words beside its version.
func (s *Survey) startsLoose(v Named, level int) bool {
	nested := level > s.level
	noneFirm := s.firm == 0
	usualName := v.Name != "" && s.names[strings.ToLower(v.Name)] > 2
	switch {
	case usualName && (!nested || noneFirm):
		return true // the name that the file's releases go by
	case nested, !v.dotted():
		return false
	case len(v.Parsed.Numbers) == 2:
		// "Python 3.12" is a topic, unless the file has several like it and nothing better.
		return level == s.level && noneFirm && s.loose > 1
	}
	return level == s.level || noneFirm
}

// isCommon reports whether a level has over a quarter of the weight of the usual one.
func (s *Survey) isCommon(level int) bool { return s.weights[level] > s.weights[s.level]/4 }

// repeatsCurrent reports whether v is the release being read, or its line.
func (s *Survey) repeatsCurrent(v Named) bool {
	return slices.ContainsFunc(s.current, func(current Named) bool {
		if v.Name != "" && current.Name != "" && !strings.EqualFold(v.Name, current.Name) {
			return false
		}
		// Three numbers name no line: 1.2.3 after 1.2.3.1 is a release.
		shorter := len(v.Parsed.Numbers) <= 2 && len(v.Parsed.Numbers) < len(current.Parsed.Numbers)
		// "2.0 Beta 1" below 2.0.0 is a release of its own, and not the name of the line.
		namesLine := shorter && !v.Parsed.Prerelease() && v.Parsed.Line() == current.Parsed.Line()
		return namesLine || v.Parsed.Key() == current.Parsed.Key()
	})
}
