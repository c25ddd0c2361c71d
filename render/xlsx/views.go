package xlsx

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/render/internal/report"
)

// field is a column of a view over rows of type T.
type field[T any] struct {
	column
	value func(T) cell
}

func fieldOf[T any](header string, width float64, value func(T) cell) field[T] {
	return field[T]{column: column{header: header, width: width}, value: value}
}

func (f field[T]) styled(style int) field[T] {
	f.style = style
	return f
}

// onlyIf makes the field's column spare unless it is needed.
func (f field[T]) onlyIf(needed bool) field[T] {
	f.spare = !needed
	return f
}

// view returns a sheet that only shows rows, with a column for each field.
func view[T any](name string, rows []T, fields ...field[T]) *sheet {
	s := &sheet{name: name, rows: len(rows), optional: true, row: func(i int, cells []cell) []cell {
		for _, f := range fields {
			cells = append(cells, f.value(rows[i]))
		}
		return cells
	}}
	for _, f := range fields {
		s.columns = append(s.columns, f.column)
	}
	return s
}

// changeViews returns the sheets that each show a selection of Changes.
func (b *book) changeViews(items []report.Item) []*sheet {
	const longestHeadline = 300
	type item = report.Item
	lines := func(all []string) cell { return text(strings.Join(all, "\n")) }
	advisory := func(it item) relnotes.Advisory {
		if it.Advisory == nil {
			return relnotes.Advisory{}
		}
		return *it.Advisory
	}
	withStatus := func(status relnotes.Status) []item {
		return report.Where(items, func(it item) bool { return it.Status == status })
	}
	var (
		project       = fieldOf("Project", 22, func(it item) cell { return text(it.Release.Project) })
		status        = fieldOf("Status", 14, func(it item) cell { return text(it.Status) })
		release       = fieldOf("Release", 13, func(it item) cell { return text(it.Release.Name()) })
		kind          = fieldOf("Kind", 12, func(it item) cell { return text(it.Kind) })
		change        = fieldOf("Change", 90, func(it item) cell { return text(it.Text) })
		pull          = fieldOf("Pull request", 12, func(it item) cell { return b.link(it.RefNames(), it.Link()) })
		cves          = fieldOf("CVEs", 17, func(it item) cell { return text(report.Join(it.VulnerabilityIDs())) })
		id            = fieldOf("ID", 16, func(it item) cell { return text(it.ID) }).styled(b.styles.quiet)
		statusVersion = func(header string) field[item] {
			return fieldOf(header, 13, func(it item) cell { return text(it.StatusVersion) })
		}
		evidence = fieldOf("Evidence", 48, func(it item) cell { return text(evidenceOf(it)) })
		headline = fieldOf("Change", 70, func(it item) cell { return text(report.Headline(it.Text, longestHeadline)) })
		severity = fieldOf("Severity", 11, func(it item) cell { return text(advisory(it).Severity) })
		affected = fieldOf("Affected versions", 34, func(it item) cell { return lines(advisory(it).Affected) })
		fixed    = fieldOf("Fixed versions", 26, func(it item) cell { return lines(advisory(it).Fixed) })
		score    = fieldOf("Score", 8, func(it item) cell {
			if score := advisory(it).Score; score > 0 {
				return number(score)
			}
			return cell{}
		})
	)
	match, places := usesFields(b, noteOf)
	security := report.Where(items, func(it item) bool { return it.Security() })
	knownIssues := report.Where(items, func(it item) bool { return it.Kind == relnotes.KindKnownIssue })
	return []*sheet{
		view("Security", security,
			project, status, release, cves, severity, score, affected, fixed, match, headline, places, pull, id),
		view("Known issues", knownIssues, project, status, release, match, change, places, pull, id),
		view("Lost fixes", withStatus(relnotes.StatusLost), project.onlyIf(b.plan),
			release, statusVersion("Back in"), kind, match, change, places, pull, cves, evidence, id),
		view("Already have", withStatus(relnotes.StatusAlreadyHave), project.onlyIf(b.plan),
			release, statusVersion("You have it since"), kind, match, change, places, pull, evidence, id),
	}
}

// evidenceOf names the note that shows the change in its status's release.
func evidenceOf(it report.Item) string {
	for _, o := range it.Occurrences {
		if o.Version == it.StatusVersion {
			there := report.Item{Release: it.Release, Entry: &relnotes.Entry{Refs: o.Refs}}
			return report.Join([]string{string(o.Version), there.RefNames(), report.Place(o.Source)})
		}
	}
	if it.Security() {
		return "an advisory or a note for the same CVE names " + string(it.StatusVersion)
	}
	return "a note in " + string(it.StatusVersion) + " cites the same pull request"
}

// within is a table row in its release.
type within[T any] struct {
	project, release string
	row              *T
}

// rowsOf gathers the rows that one kind of table has in all releases.
func rowsOf[T any](c *relnotes.Changelog, table func(*relnotes.Release) []T) []within[T] {
	var rows []within[T]
	for i := range c.Releases {
		r := &c.Releases[i]
		all := table(r)
		for j := range all {
			rows = append(rows, within[T]{project: r.Project, release: r.Name(), row: &all[j]})
		}
	}
	return rows
}

// tableView is a view whose first columns name the project and the release.
func tableView[T any](name string, rows []within[T], fields ...field[within[T]]) *sheet {
	return view(name, rows, append([]field[within[T]]{
		fieldOf("Project", 22, func(w within[T]) cell { return text(w.project) }),
		fieldOf("Release", 17, func(w within[T]) cell { return text(w.release) }),
	}, fields...)...)
}

// releaseViews returns the sheets of the releases and of their tables.
func (b *book) releaseViews(c *relnotes.Changelog) []*sheet {
	type (
		dependency = within[relnotes.Dependency]
		release    = within[relnotes.Release]
		download   = within[relnotes.Download]
		image      = within[relnotes.Image]
	)
	dependencies := rowsOf(c, func(r *relnotes.Release) []relnotes.Dependency { return r.Dependencies })
	if hasUpgrades(c) {
		dependencies = nil // an upgrade shows the net change over its range, not each step
	}
	for _, row := range c.Reports() {
		u := row.Upgrade
		span := string(u.From + " → " + u.To)
		for i := range u.Dependencies {
			dependencies = append(dependencies, dependency{project: u.Project, release: span, row: &u.Dependencies[i]})
		}
	}
	releases := make([]release, len(c.Releases))
	for i := range c.Releases {
		r := &c.Releases[i]
		releases[i] = release{project: r.Project, release: r.Name(), row: r}
	}
	hasCommits := slices.ContainsFunc(c.Releases, func(r relnotes.Release) bool { return r.FromCommits })
	fromCommits := fieldOf("From commits", 10, func(r release) cell { return text(report.Yes(r.row.FromCommits)) })
	return []*sheet{
		tableView("Dependencies", dependencies,
			fieldOf("Dependency", 62, func(d dependency) cell { return text(d.row.Name) }),
			fieldOf("Change", 11, func(d dependency) cell { return text(d.row.Change) }),
			fieldOf("From", 24, func(d dependency) cell { return text(d.row.From) }),
			fieldOf("To", 24, func(d dependency) cell { return text(d.row.To) })),
		tableView("Releases", releases,
			fieldOf("Date", 12, func(r release) cell { return date(r.row.Date) }).styled(b.styles.date),
			fieldOf("Previous", 17, func(r release) cell { return text(r.row.Previous) }),
			fieldOf("Pre-release", 11, func(r release) cell { return text(report.Yes(r.row.Prerelease)) }),
			fieldOf("Yanked", 10, func(r release) cell { return text(report.Yes(r.row.Yanked)) }),
			fromCommits.onlyIf(hasCommits),
			fieldOf("Changes listed", 11, func(r release) cell { return number(float64(len(r.row.Entries))) }),
			fieldOf("Link", 17, func(r release) cell { return b.link(r.release, report.ReleaseLink(r.row)) }),
			fieldOf("Source", 44, func(r release) cell { return text(r.row.Source.String()) }).styled(b.styles.quiet)),
		tableView("Downloads", rowsOf(c, func(r *relnotes.Release) []relnotes.Download { return r.Downloads }),
			fieldOf("File", 42, func(d download) cell { return text(d.row.Name) }),
			fieldOf("Address", 68, func(d download) cell { return text(d.row.URL) }),
			fieldOf("Algorithm", 12, func(d download) cell { return text(d.row.Algorithm) }),
			fieldOf("Checksum", 66, func(d download) cell { return text(d.row.Checksum) }).styled(b.styles.mono)),
		tableView("Images", rowsOf(c, func(r *relnotes.Release) []relnotes.Image { return r.Images }),
			fieldOf("Image", 60, func(i image) cell { return text(i.row.Name) }),
			fieldOf("Architectures", 40, func(i image) cell { return text(report.Join(i.row.Architectures)) })),
	}
}
