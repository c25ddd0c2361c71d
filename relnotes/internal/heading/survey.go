package heading

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/block"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// Survey judges each candidate by the habits of its file: the level at which
// releases stand, the names before them, and whether they are dated.
type Survey struct {
	// level is where most releases stand, or 0 in a file without candidates.
	level int
	// firm counts the candidates that are releases beyond doubt.
	firm, loose int
	weights     [block.LabelLevel + 1]int
	names       map[string]int
	majors      map[int64]int
	// interleaved is set once the names take turns, as those of packages do.
	interleaved bool
	last        *Named
	// current are the versions of the last release heading.
	current      []Named
	currentLevel int
}

// Add counts a candidate of the file.
func (s *Survey) Add(c Candidate, level int) {
	if len(c.Versions) == 0 || c.Loose && !c.Dated && len(c.Versions[0].Parsed.Numbers) == 1 {
		return
	}
	if s.names == nil {
		s.names, s.majors = map[string]int{}, map[int64]int{}
	}
	weight := 1
	if len(c.Versions[0].Parsed.Numbers) > 2 {
		weight = 2
	}
	if c.Dated || !c.Loose {
		s.firm++
		weight *= 4
	} else {
		s.loose++
	}
	s.weights[level] += weight
	if s.level == 0 || s.weights[level] > s.weights[s.level] {
		s.level = level
	}
	for _, v := range c.Versions {
		s.majors[v.Parsed.Number(0)]++
		name := strings.ToLower(v.Name)
		if c.Dated || len(v.Parsed.Numbers) > 1 {
			// A project that was renamed keeps counting down, and never returns to a name.
			if s.last != nil && name != strings.ToLower(s.last.Name) && (s.names[name] > 0 || version.Compare(v.Parsed, s.last.Parsed) >= 0) {
				s.interleaved = true
			}
			s.names[name]++
			s.last = &v
		}
	}
}

// HasVersions reports whether any heading of the file names a version.
func (s *Survey) HasVersions() bool { return s.level > 0 }

// Accept returns the releases that a candidate starts, if any. Give it the
// candidates in the order of the file.
func (s *Survey) Accept(c Candidate, level int) ([]Named, bool) {
	if len(c.Versions) == 0 {
		sure := s.level == 0 || level <= s.level+1
		return nil, !c.Loose && sure || level == s.level
	}
	if !s.starts(c, level) {
		return nil, false
	}
	versions := slices.Clone(c.Versions)
	if len(versions) > 1 && !versions[1].Package {
		// Of two numbers for one release, take the series that the file follows.
		versions = []Named{slices.MaxFunc(versions, func(a, b Named) int {
			return s.majors[a.Parsed.Number(0)] - s.majors[b.Parsed.Number(0)]
		})}
	}
	if first := &versions[0]; first.Name != "" && !strings.Contains(first.Name, " ") && s.interleaved && s.namesPackages() {
		first.Package = true
	}
	s.current, s.currentLevel = versions, level
	return versions, true
}

// namesPackages reports whether several names recur before the versions.
func (s *Survey) namesPackages() bool {
	const enough = 2
	recurring := 0
	for name, count := range s.names {
		if name != "" && !strings.Contains(name, " ") && (count > 1 || s.names[""] == 0) {
			if recurring++; recurring == enough {
				return true
			}
		}
	}
	return false
}

func (s *Survey) starts(c Candidate, level int) bool {
	v := c.Versions[0]
	parts := len(v.Parsed.Numbers)
	nested := level > s.level
	if nested && v.Package {
		return c.Dated || s.weights[level] > s.weights[s.level]/4
	}
	if s.repeatsCurrent(v) && (level > s.currentLevel || c.Loose && !c.Dated) {
		return false
	}
	switch {
	case c.Dated:
		return !c.Loose || !nested || s.names[strings.ToLower(v.Name)] > 1
	case c.Loose && v.Name != "" && s.names[strings.ToLower(v.Name)] > 2 && (level <= s.level || s.firm == 0):
		return true // the name that the file's releases go by
	case parts == 1:
		return !c.Loose && level == s.level
	case !c.Loose && parts == 2:
		// Above the releases, "1.2" only groups those of its line.
		return level == s.level || level == s.level+1 && s.weights[level] > s.weights[s.level]/4
	case !c.Loose:
		return level <= s.level+1 || level == block.LabelLevel && s.weights[level] > 16 || s.weights[level] > s.weights[s.level]/4
	case nested:
		return false
	case parts == 2:
		return level == s.level && s.firm == 0 && s.loose > 1
	}
	return level == s.level || s.firm == 0
}

// repeatsCurrent reports whether v is the release being read, or its line.
func (s *Survey) repeatsCurrent(v Named) bool {
	return slices.ContainsFunc(s.current, func(current Named) bool {
		if v.Name != "" && current.Name != "" && !strings.EqualFold(v.Name, current.Name) {
			return false
		}
		return v.Parsed.Key() == current.Parsed.Key() ||
			len(v.Parsed.Numbers) < len(current.Parsed.Numbers) && v.Parsed.Line() == current.Parsed.Line()
	})
}
