package uses

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// mostPlaces is how many places of one name a note lists. The others are counted.
const mostPlaces = 50

// places are the first of the places that have something, and a count of the rest.
type places struct {
	listed []relnotes.Source
	more   int
	// last keeps a line that has a name twice from being counted twice.
	last relnotes.Source
}

func compareSources(a, b relnotes.Source) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
}

// add keeps the first places by file and line, so that the order of reading does not matter.
func (p *places) add(at relnotes.Source) {
	i, known := slices.BinarySearchFunc(p.listed, at, compareSources)
	if known || at == p.last {
		return
	}
	p.last = at
	if len(p.listed) == mostPlaces {
		p.more++
		if i == mostPlaces {
			return
		}
		p.listed = p.listed[:mostPlaces-1]
	}
	p.listed = slices.Insert(p.listed, i, at)
}

func (p *places) addAll(other *places) {
	*p = joinPlaces([]*places{p, other})
}

// marks holds what was found for one note. Each list of places counts once, however many of its names led there.
type marks map[markKey]map[*places]bool

type markKey struct {
	name string
	weak bool
}

func (m *marks) add(name string, v verdict, at *places) {
	key := markKey{name, v == weak}
	if *m == nil {
		*m = marks{}
	}
	if (*m)[key] == nil {
		(*m)[key] = map[*places]bool{}
	}
	(*m)[key][at] = true
}

// uses returns the sure marks first. A name that has any drops its weak ones.
func (m marks) uses() []relnotes.Use {
	keys := slices.SortedFunc(maps.Keys(m), func(a, b markKey) int {
		if a.weak == b.weak {
			return cmp.Compare(a.name, b.name)
		}
		if a.weak {
			return 1
		}
		return -1
	})
	var uses []relnotes.Use
	for _, key := range keys {
		if key.weak && m[markKey{name: key.name}] != nil {
			continue
		}
		all := joinPlaces(slices.Collect(maps.Keys(m[key])))
		for _, at := range all.listed {
			uses = append(uses, relnotes.Use{Name: key.name, Source: at, Weak: key.weak})
		}
		uses[len(uses)-1].More = all.more
	}
	return uses
}

// joinPlaces counts a place that two lists have once.
func joinPlaces(lists []*places) places {
	var all places
	for _, p := range lists {
		all.listed = append(all.listed, p.listed...)
		all.more += p.more
	}
	slices.SortFunc(all.listed, compareSources)
	all.listed = slices.Compact(all.listed)
	all.more += max(0, len(all.listed)-mostPlaces)
	all.listed = all.listed[:min(len(all.listed), mostPlaces)]
	return all
}
