package upgrade

import (
	"maps"
	"slices"
)

// Dependency is a change to a library that the project uses.
type Dependency struct {
	Name string
	// Change is Added, Changed or Removed.
	Change   string
	From, To string
}

// The changes to a dependency. They are the values of relnotes.DependencyChange.
const (
	Added   = "added"
	Changed = "changed"
	Removed = "removed"
)

// pin is a library's state in one release.
type pin struct {
	used    bool
	version string
}

func (d Dependency) before() pin { return pin{used: d.Change != Added, version: d.From} }
func (d Dependency) after() pin  { return pin{used: d.Change != Removed, version: d.To} }

// NetDependencies folds the changes along the path, starting from the versions
// that FROM's own patches left. The result is sorted by name.
func (r *Route) NetDependencies() []Dependency {
	inFrom, inTo := map[string]pin{}, map[string]pin{}
	for i, p := range slices.Backward(r.points) {
		side := inTo
		if r.leftBehind(p) {
			side = inFrom
		} else if !r.delivers(p) {
			continue
		}
		for d := range r.releases[i].Dependencies {
			if _, seen := side[d.Name]; !seen {
				inFrom[d.Name], inTo[d.Name] = d.before(), d.before()
			}
			side[d.Name] = d.after()
		}
	}
	var net []Dependency
	for _, name := range slices.Sorted(maps.Keys(inFrom)) {
		switch from, to := inFrom[name], inTo[name]; {
		case from.used && to.used && from.version != to.version:
			net = append(net, Dependency{Name: name, Change: Changed, From: from.version, To: to.version})
		case to.used && !from.used:
			net = append(net, Dependency{Name: name, Change: Added, To: to.version})
		case from.used && !to.used:
			net = append(net, Dependency{Name: name, Change: Removed, From: from.version})
		}
	}
	return net
}
