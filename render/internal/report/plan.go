package report

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// NotCovered marks a row of a plan that could not be answered.
const NotCovered = "NOT COVERED"

// Overview sums up one row of a plan.
type Overview struct {
	// Report is the row's own upgrade report.
	Report   *relnotes.Changelog
	Project  string
	From, To relnotes.Version
	Indirect bool
	// Error says why the row is not covered. Its counts then mean nothing, and must not be shown.
	Error string
	// Breaks counts the changes that are urgent or breaking, each once, and the removals that fall due.
	Breaks int
	// Lost counts the lost fixes, and New the new changes.
	Lost, New int
	// Open, Closed and Unconfirmed count vulnerabilities. Open includes those that are reopened.
	Open, Closed, Unconfirmed int
	// Security counts the security changes, whether or not they name a vulnerability.
	Security int
	// Marked counts the notes that affect the user's files, and WeaklyMarked those that may.
	Marked, WeaklyMarked int
	// Recommended is a better target than To, if there is one.
	Recommended relnotes.Version
	// Trust says in a few words what the counts rest on, such as "notes, tags".
	Trust string
	// Weak is set if the counts may miss changes, so that a zero is no all-clear.
	Weak bool
}

// Overviews returns one for each row of a plan, in its order, but with the direct rows before the indirect ones.
func Overviews(c *relnotes.Changelog) []Overview {
	var direct, indirect []Overview
	// The diagnostic does not say whose input it was, so no row's zero is safe.
	partial := hasCode(c, relnotes.CodeFiltered)
	for _, row := range c.Reports() {
		o := overviewOf(row, partial)
		if o.Indirect {
			indirect = append(indirect, o)
		} else {
			direct = append(direct, o)
		}
	}
	return append(direct, indirect...)
}

func overviewOf(c *relnotes.Changelog, partial bool) Overview {
	u := c.Upgrade
	o := Overview{Report: c, Project: u.Project, From: u.From, To: targetOf(u), Indirect: u.Indirect, Error: u.Error}
	if u.Error != "" {
		o.Trust, o.Weak = NotCovered, true
		return o
	}
	s := relnotes.Summarize(c)
	o.Breaks = s.ActionRequired + otherBreaks(c) + s.Due
	o.Lost, o.New = s.Lost, s.New
	o.Open, o.Closed, o.Security = s.Vulnerable, s.Closed, s.Security
	sure, weak := markedNotes(c)
	o.Marked, o.WeaklyMarked = len(sure), len(weak)
	o.Recommended = u.RecommendedTarget
	o.Unconfirmed = len(vulnerabilityPoints(u, relnotes.VulnerabilityUnconfirmed))
	o.Trust, o.Weak = trustOf(c), blindSpot(c) != ""
	switch {
	case c.Filtered:
		o.Trust, o.Weak = o.Trust+", filtered", true
	case partial:
		o.Trust, o.Weak = o.Trust+", maybe filtered", true
	case listsNothing(c):
		o.Trust, o.Weak = o.Trust+", nothing listed", true
	}
	if o.Breaks == 0 && crossesMajor(u) {
		o.Trust += ", new major"
	}
	return o
}

// listsNothing reports whether there are releases on the path, but not a word on what they change.
func listsNothing(c *relnotes.Changelog) bool {
	for range c.Entries() {
		return false
	}
	return len(c.Upgrade.Path) > 0 && len(c.Upgrade.Dependencies) == 0 && len(ProseOnly(c)) == 0
}

// NeedsReview reports whether a row that is covered has anything for an agenda.
func (o Overview) NeedsReview() bool {
	if o.Error != "" {
		return false
	}
	u := o.Report.Upgrade
	found := o.Breaks+o.Lost+o.Open+o.Closed+o.Security+o.Marked+o.WeaklyMarked+len(u.Guides) > 0
	return found || o.Recommended != "" || len(Doubts(o.Report)) > 0 || crossesMajor(u) || targetYanked(o.Report)
}

// Vulnerabilities writes the counts as "1 open, 2 closed", or "0".
func (o Overview) Vulnerabilities() string {
	counts := []string{ifAny(o.Open, "open"), ifAny(o.Closed, "closed"), ifAny(o.Unconfirmed, "unconfirmed")}
	return cmp.Or(Join(counts), "0")
}

// Reason says why the row is not covered, and where the plan has it.
func (o Overview) Reason() string { return failure(o.Report.Upgrade) }

func failure(u *relnotes.UpgradeInfo) string {
	if place := Place(u.Row); place != "" && !strings.Contains(u.Error, place) {
		return OneLine(u.Error + " (" + place + ")")
	}
	return OneLine(u.Error)
}

// ifAny writes "2 open", and nothing for zero.
func ifAny(n int, word string) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n) + " " + word
}

// trustOf says where the changes come from, where the path comes from, and what is missing.
func trustOf(c *relnotes.Changelog) string {
	u := c.Upgrade
	words := "notes"
	if onlyCommits(u) {
		words = "commits"
	} else if len(u.FromCommits) > 0 {
		words = "notes and commits"
	}
	path := "guessed path"
	if u.ByTags {
		path = Join([]string{"tags", ifAny(len(u.Untagged), "untagged")})
	}
	return Join([]string{
		words, path, ifAny(len(ProseOnly(c)), "prose-only"),
		ifAny(len(u.Missing), "missing"), ifAny(len(u.Unread), "unread"),
	})
}
