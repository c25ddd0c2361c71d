package version

import (
	"cmp"
	"slices"
)

// Span is what a typed version stands for among a project's versions. Its ends
// differ where several fit, as 1.2.0+5 and 1.2.0+6 do for "1.2.0".
type Span struct{ Low, High V }

// Has reports whether v lies in the span.
func (s Span) Has(v V) bool { return Compare(s.Low, v) <= 0 && Compare(v, s.High) <= 0 }

// Place finds what a user means by a version. One may leave out the build,
// Debian's revision and the epoch. A version that the project never had is
// placed among those whose numbers are nearest. Place fails only for text that is no version.
func Place(typed string, known []V) (Span, bool) {
	asText, validText := Read(typed, Setting{})
	asDebian, validDebian := Read(typed, Setting{Debian: true})
	asLettered, _ := Read(typed, Setting{Letters: true})
	// beside reads the typed version in the setting of a known one.
	beside := func(other V) (V, bool) {
		v, valid := asText, validText
		if other.Letters {
			v = asLettered
		}
		if other.Debian {
			v, valid = asDebian, validDebian
		}
		v.Restarts = other.Restarts
		return v, valid
	}
	var fitting, readable []V
	for _, other := range known {
		v, valid := beside(other)
		switch {
		case !valid:
			continue
		case Compare(v, other) == 0:
			return Span{Low: other, High: other}, true
		case v.abbreviates(other):
			fitting = append(fitting, other)
		}
		readable = append(readable, other)
	}
	if len(fitting) > 0 {
		return Span{Low: slices.MinFunc(fitting, Compare), High: slices.MaxFunc(fitting, Compare)}, true
	}
	if len(readable) == 0 {
		return Span{Low: asText, High: asText}, validText
	}
	v, _ := beside(readable[0])
	neighbour := LinesOf(readable).Nearest(v)
	v, _ = beside(neighbour)
	// A year among numbers that were started anew belongs to the time before them.
	if v.Calendar() && !neighbour.Calendar() {
		v.Restarts = max(0, v.Restarts-1)
	} else {
		v.Epoch = cmp.Or(v.Epoch, neighbour.Epoch)
	}
	return Span{Low: v, High: v}, true
}

// abbreviates reports whether full is v with the epoch, the build or the revision that v leaves out.
func (v V) abbreviates(full V) bool {
	v.Epoch = cmp.Or(v.Epoch, full.Epoch)
	v.Build = cmp.Or(v.Build, full.Build)
	if v.Debian && v.revision == "" {
		v.revision = full.revision
		full.upstream = withoutRepack(full.upstream)
		v.upstream = withoutRepack(v.upstream)
	}
	return Compare(v, full) == 0
}

// Lines holds a version for each pair of first numbers, to find the nearest in little time.
type Lines []V

// LinesOf indexes versions. Of two lines with the same numbers it keeps that of the newer series.
func LinesOf(versions []V) Lines {
	lines := slices.Clone(versions)
	slices.SortFunc(lines, func(a, b V) int { return cmp.Or(compareLines(a, b), Compare(b, a)) })
	return slices.CompactFunc(lines, func(a, b V) bool { return compareLines(a, b) == 0 })
}

func compareLines(a, b V) int {
	return cmp.Or(cmp.Compare(a.Number(0), b.Number(0)), cmp.Compare(a.Number(1), b.Number(1)))
}

// Nearest returns a version of v's line, or else of the major version that is nearest. There must be one.
func (l Lines) Nearest(v V) V {
	at, found := slices.BinarySearchFunc(l, v, compareLines)
	if found {
		return l[at]
	}
	below, above := l[max(at-1, 0)], l[min(at, len(l)-1)]
	if above.Number(0)-v.Number(0) < v.Number(0)-below.Number(0) {
		return above
	}
	return below
}
