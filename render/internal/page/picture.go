package page

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// picture shows a row of dots for each release line, and the upgrade's path through them.
type picture struct {
	Width, Height int
	Lines         []pictureLine
	// Path holds the points of a polyline.
	Path string
	// Description tells it in words, and HasLost and HasBetter say what the legend needs.
	Description        string
	HasLost, HasBetter bool
}

type pictureLine struct {
	Name         string
	Y, Left, End int
	Dots         []dot
}

// dot is a release, or a run of them that is left out if it has no version.
type dot struct {
	Version relnotes.Version
	X, Y    int
	// Class holds "path", "from", "better" and "lost", as they apply.
	Class, Label, Above, Below string

	onPath bool
	lost   int
}

// The picture's measures, in pixels of a wide screen. It stays legible on a phone with this many dots.
const (
	mostDots, mostLines   = 9, 6
	dotStep, lineStep     = 38, 58
	leftMargin, topMargin = 74, 30
	letterWidth           = 10
)

// newPicture returns nil where there is no way to show. whole may be nil.
func newPicture(c, whole *relnotes.Changelog) *picture {
	u := c.Upgrade
	if len(u.Path) == 0 || u.From.Line() == "" {
		return nil
	}
	dots := dotsOf(c)
	p := &picture{HasBetter: u.RecommendedTarget != "", Description: describe(c)}
	lines := linesOf(u, dots)
	for _, r := range cmp.Or(whole, &relnotes.Changelog{}).Releases {
		if r.Project == u.Project && r.Final() && dots[r.Version] == nil && slices.Contains(lines, r.Version.Line()) {
			dots[r.Version] = &dot{Version: r.Version}
		}
	}
	lines = fewerLines(lines, dots)
	left := leftMargin
	for _, name := range lines {
		left = max(left, len(name)*letterWidth+dotStep/2)
	}
	at := map[relnotes.Version]dot{}
	for i, name := range lines {
		line := newLine(name, left, topMargin+i*lineStep, dots)
		for _, d := range line.Dots {
			at[d.Version] = d
			p.HasLost = p.HasLost || d.lost > 0
		}
		p.Lines = append(p.Lines, line)
		p.Width = max(p.Width, line.End+dotStep)
	}
	p.Height = topMargin + len(lines)*lineStep - lineStep/3
	p.Path = pathThrough(slices.Concat([]relnotes.Version{u.From}, u.Path), at)
	return p
}

// pathThrough changes lines between the rows, so that it crosses no release that it does not bring.
func pathThrough(versions []relnotes.Version, at map[relnotes.Version]dot) string {
	const belowCaption = 34
	var points []string
	var last dot
	for _, v := range versions {
		d, shown := at[v]
		if !shown {
			continue
		}
		if len(points) > 0 && d.Y != last.Y {
			points = append(points, fmt.Sprintf("%d,%d %d,%[2]d", last.X, last.Y+belowCaption, d.X))
		}
		points, last = append(points, fmt.Sprintf("%d,%d", d.X, d.Y)), d
	}
	return strings.Join(points, " ")
}

// dotsOf returns the releases that a report names.
func dotsOf(c *relnotes.Changelog) map[relnotes.Version]*dot {
	u := c.Upgrade
	dots := map[relnotes.Version]*dot{}
	of := func(v relnotes.Version) *dot {
		if dots[v] == nil {
			dots[v] = &dot{Version: v}
		}
		return dots[v]
	}
	for _, v := range slices.Concat(u.Stops, u.Beside) {
		of(v)
	}
	for _, v := range u.Path {
		of(v).onPath = true
	}
	for r, e := range c.Entries() {
		if e.Status == relnotes.StatusLost {
			of(r.Version).lost++
		}
	}
	of(u.From).Below, of(u.To).Below = "from", "to"
	if u.RecommendedTarget != "" {
		of(u.RecommendedTarget).Below = "better"
	}
	return dots
}

// linesOf returns the lines in the order in which the upgrade meets them.
func linesOf(u *relnotes.UpgradeInfo, dots map[relnotes.Version]*dot) []string {
	var earlier []relnotes.Version
	for v, d := range dots {
		if d.lost > 0 && v.Line() != u.From.Line() {
			earlier = append(earlier, v)
		}
	}
	slices.SortFunc(earlier, relnotes.Version.Compare)
	var lines []string
	targets := []relnotes.Version{u.To, u.RecommendedTarget}
	for _, v := range slices.Concat(earlier, []relnotes.Version{u.From}, u.Path, targets) {
		if line := v.Line(); line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// fewerLines puts "" for each run of lines that is left out. A line with a caption or a loss always stays.
func fewerLines(lines []string, dots map[relnotes.Version]*dot) []string {
	if len(lines) <= mostLines {
		return lines
	}
	tells := map[string]bool{}
	for v, d := range dots {
		tells[v.Line()] = tells[v.Line()] || d.Below != "" || d.lost > 0
	}
	kept := slices.Clone(lines)
	for i := mostLines/2 - 1; i < len(lines)-mostLines/2; i++ {
		kept[i] = labelIf(tells[lines[i]], lines[i])
	}
	return slices.Compact(kept)
}

// newLine lays out a line. The one without a name stands for those that are left out.
func newLine(name string, left, y int, dots map[relnotes.Version]*dot) pictureLine {
	line := pictureLine{Name: cmp.Or(name, "⋮"), Y: y, Left: left, End: left}
	var all []dot
	for v, d := range dots {
		if name != "" && v.Line() == name {
			all = append(all, *d)
		}
	}
	slices.SortFunc(all, func(a, b dot) int {
		return cmp.Or(a.Version.Compare(b.Version), cmp.Compare(a.Version, b.Version))
	})
	for i, d := range shortened(all) {
		d.X, d.Y = left+i*dotStep, y
		d.dress(name)
		line.Dots, line.End = append(line.Dots, d), d.X
	}
	return line
}

// shortened keeps the dots that tell something, and as many others as fit. Each run of the rest becomes one gap.
func shortened(all []dot) []dot {
	for _, keeps := range []func(i int) bool{
		func(int) bool { return true },
		func(i int) bool { return isEdge(all, i) || all[i].lost > 0 || i < 2 },
		func(i int) bool { return isEdge(all, i) || all[i].lost > 0 },
	} {
		if kept := withGaps(all, keeps); len(kept) <= mostDots {
			return kept
		}
	}
	return withGaps(all, func(i int) bool { return isEdge(all, i) })
}

// isEdge reports whether a dot ends its line or a stretch of the path, or has a caption.
func isEdge(all []dot, i int) bool {
	if i == 0 || i == len(all)-1 || all[i].Below != "" {
		return true
	}
	return all[i].onPath && (!all[i-1].onPath || !all[i+1].onPath)
}

// withGaps gives a gap the losses of the releases that it hides.
func withGaps(all []dot, keeps func(i int) bool) []dot {
	var kept []dot
	for i, d := range all {
		switch {
		case keeps(i) || (i > 0 && i < len(all)-1 && keeps(i-1) && keeps(i+1)):
			kept = append(kept, d)
		case len(kept) > 0 && kept[len(kept)-1].Version == "":
			kept[len(kept)-1].lost += d.lost
		default:
			kept = append(kept, dot{lost: d.lost})
		}
	}
	return kept
}

var stagePattern = regexp.MustCompile(`(?i)(rc|[a-z])[a-z]*[.-]?(\d*)`)

// labelOf returns what tells a release from the others of its line, in the few letters that a dot holds.
func labelOf(v relnotes.Version, line string) string {
	const longest = len("4.10")
	// The line's name may be spelled otherwise, as 24.4 is for 24.04.1, so its parts are counted.
	rest := strings.TrimLeft(string(v), "vV")
	for range strings.SplitSeq(line, ".") {
		rest = strings.TrimPrefix(strings.TrimLeft(rest, "0123456789"), ".")
	}
	label := cmp.Or(rest, "0")
	if stage := stagePattern.FindStringSubmatch(label); stage != nil && v.Prerelease() {
		label = stage[1] + stage[2]
	}
	if len(label) > longest || v == "" {
		return "…"
	}
	return label
}

func (d *dot) dress(line string) {
	d.Label = labelOf(d.Version, line)
	d.Class = strings.Join([]string{labelIf(d.onPath, "path"), d.Below, labelIf(d.lost > 0, "lost")}, " ")
	if d.lost > 0 {
		d.Above = "−" + strconv.Itoa(d.lost)
	}
}

func describe(c *relnotes.Changelog) string {
	u := c.Upgrade
	text := fmt.Sprintf("The path from %s to %s brings %s.", u.From, u.To, report.Count(len(u.Path), "release"))
	if lost := relnotes.Summarize(c).Lost; lost > 0 {
		text += fmt.Sprintf(" It loses %d of the fixes that you have.", lost)
	}
	if u.RecommendedTarget != "" {
		text += fmt.Sprintf(" %s is a better target.", u.RecommendedTarget)
	}
	return text
}
