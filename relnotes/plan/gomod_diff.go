package plan

import (
	"cmp"
	"go/version"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// The values of relnotes.Requirement.Change.
const (
	changeAdded      = "added"
	changeRemoved    = "removed"
	changeDowngraded = "downgraded"
	changeRaised     = "raised"
	changeReplaced   = "replaced"
	changeOmitted    = "omitted"
)

// difference is what two go.mod files differ in. Direct modules come first in both lists.
type difference struct {
	upgrades []pair
	others   []relnotes.Requirement
}

func diffGoMods(before, after *goMod) difference {
	var d difference
	d.addGoLine("go", before.goLine, after.goLine)
	d.addGoLine("toolchain", before.toolchain, after.toolchain)
	for _, p := range pairNeeds(before.needs, after.needs) {
		if p.isUpgrade() {
			d.upgrades = append(d.upgrades, p)
		}
		if change := p.change(); change != "" {
			d.others = append(d.others, p.requirement(change))
		}
	}
	d.addIdle(before, after)
	slices.SortStableFunc(d.upgrades, func(a, b pair) int { return indirectLast(a.after.indirect, b.after.indirect) })
	slices.SortStableFunc(d.others, func(a, b relnotes.Requirement) int { return indirectLast(a.Indirect, b.Indirect) })
	return d
}

// addGoLine compares the go or toolchain lines.
func (d *difference) addGoLine(name string, before, after directive) {
	asToolchain := func(line directive) string { return "go" + strings.TrimPrefix(line.value, "go") }
	order := version.Compare(asToolchain(before), asToolchain(after))
	change := changeReplaced
	switch {
	case before.value == after.value:
		return
	case before.value == "":
		change = changeAdded
	case after.value == "":
		change = changeRemoved
	case before.value == "default", after.value == "default":
		// That toolchain is whichever is installed, so it is neither higher nor lower.
	case order < 0:
		change = changeRaised
	case order > 0:
		change = changeDowngraded
	}
	d.others = append(d.others, relnotes.Requirement{
		Name: name, Change: change, From: before.value, To: after.value, Source: cmp.Or(after.source, before.source),
	})
}

// addIdle compares the replacements for modules that neither file requires.
func (d *difference) addIdle(before, after *goMod) {
	required := needsByPath(slices.Concat(before.needs, after.needs))
	all := maps.Clone(before.idle)
	maps.Copy(all, after.idle)
	for _, replaced := range slices.Sorted(maps.Keys(all)) {
		name, only, _ := strings.Cut(replaced, " ")
		from, to := before.idle[replaced].value, after.idle[replaced].value
		if from == to || required[name] != nil {
			continue
		}
		withVersion := func(value string) string { return strings.TrimSpace(only + " " + value) }
		d.others = append(d.others, relnotes.Requirement{
			Name: name, Change: changeReplaced, From: withVersion(from), To: withVersion(to),
			Indirect: true, Source: all[replaced].source,
		})
	}
}

// isUpgrade reports whether the build uses a higher version than it did.
func (p pair) isUpgrade() bool {
	if p.before == nil || p.after == nil || p.before.isLocal() || p.after.isLocal() {
		return false
	}
	return semver.Compare(p.before.built.Version, p.after.built.Version) < 0
}

// change names what must be listed, if anything. An upgrade to a fork is listed
// too, since the fork's notes do not tell how it differs from the original.
func (p pair) change() string {
	before, after := p.before, p.after
	switch {
	case before == nil:
		return changeAdded
	case after == nil:
		return changeRemoved
	case before.required == after.required && before.built == after.built:
		return ""
	case before.isLocal(), after.isLocal(), before.isReplaced() != after.isReplaced():
		return changeReplaced
	case family(before.built.Path) != family(after.built.Path):
		return changeReplaced
	case p.isUpgrade():
		return ""
	case semver.Compare(before.built.Version, after.built.Version) > 0:
		return changeDowngraded
	}
	// The version stays: a replacement holds it where it was, or only the path is new.
	return changeReplaced
}

func (p pair) requirement(change string) relnotes.Requirement {
	n := cmp.Or(p.after, p.before)
	r := relnotes.Requirement{Name: n.required.Path, Change: change, Indirect: n.indirect, Source: n.source}
	if p.before != nil {
		r.From = p.before.describe(r.Name)
	}
	if p.after != nil {
		r.To = p.after.describe(r.Name)
	}
	return r
}

// row returns an upgrade's row, which has no input yet.
func (p pair) row() Row {
	row := Row{
		Name:     p.after.required.Path,
		From:     tagVersion(p.before.built.Version),
		To:       tagVersion(p.after.built.Version),
		Indirect: p.after.indirect,
		Source:   p.after.source,
	}
	for _, v := range []string{p.before.built.Version, p.after.built.Version} {
		if !module.IsPseudoVersion(v) {
			continue
		}
		if row.Commits == nil {
			row.Commits = map[relnotes.Version]string{}
		}
		row.Commits[relnotes.Version(tagVersion(v))], _ = module.PseudoVersionRev(v) // every pseudo-version has one
	}
	return row
}

// tagVersion returns a module's version as its tag has it, less the v.
func tagVersion(v string) string {
	return strings.TrimPrefix(strings.TrimSuffix(v, "+incompatible"), "v")
}
