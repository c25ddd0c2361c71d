package gitnotes

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/layout"
	"github.com/gorelnotes/go-relnotes/relnotes/source/internal/git"
)

// project is a repository, or one package of it.
type project struct {
	*reader
	name string
	// folder holds its code and its notes. It is empty for the whole repository.
	folder string
	// chosen is the file or folder of notes that the user named, if any.
	chosen string
	// pkg is the package that its tags name, and tags are those, oldest version first.
	pkg  string
	tags []tagged
	notes
}

// projectAt returns the project that a path means: a package's folder, or a file or folder of notes.
func (r *reader) projectAt(target string) *project {
	p := &project{reader: r, folder: target}
	if target != "" && r.holdsOnlyNotes(target) {
		p.chosen = target
		p.folder = folderOf(target)
		for p.folder != "" && layout.HoldsNotes(path.Base(p.folder)) {
			p.folder = folderOf(p.folder)
		}
		folders := strings.Split(p.folder, "/")
		if manual := slices.IndexFunc(folders, layout.IsOwnFolder); manual >= 0 {
			p.folder = path.Join(folders[:manual]...)
		}
	}
	p.name = cmp.Or(r.Parse.Project, path.Join(r.Name, p.folder))
	return p
}

// holdsOnlyNotes tells a file or a folder of notes from the folder of a package.
func (r *reader) holdsOnlyNotes(target string) bool {
	if slices.ContainsFunc(r.head, func(f git.File) bool { return f.Path == target }) {
		return true
	}
	if _, isPackage := r.packageOf(target); isPackage {
		return false
	}
	files, numbered := 0, 0
	for _, f := range r.head {
		if folderOf(f.Path) == target {
			files++
			if layout.NamedForVersion(path.Base(f.Path)) {
				numbered++
			}
		}
	}
	return layout.HoldsNotes(path.Base(target)) || 2*numbered > files
}

// projects returns what is to be read, and tells of the packages that are left out.
func (r *reader) projects(ctx context.Context) ([]*project, []relnotes.Diagnostic, error) {
	if r.Path == "" {
		r.Path = r.namedPackage()
	}
	pkg, isPackage := r.packageOf(r.Path)
	exists := slices.ContainsFunc(r.head, func(f git.File) bool { return leadsTo(r.Path, f.Path) })
	if r.Path != "" && !exists && len(r.Commits) == 0 {
		if !isPackage {
			return nil, nil, fmt.Errorf("%s: %w", r.Path, errNoPath)
		}
		if err := r.locate(ctx, pkg); err != nil {
			return nil, nil, err
		}
	}
	whole := r.projectAt(r.Path)
	hasNotes, err := whole.chooseTags(ctx)
	if err != nil || r.Path != "" {
		return []*project{whole}, nil, err
	}
	folders := r.packageFolders()
	if hasNotes || r.hasOwnReleases() || len(folders) == 0 {
		return []*project{whole}, r.leftOut(whole, folders), nil
	}
	var all []*project
	if r.series[""] != nil {
		all = append(all, whole)
	}
	for _, folder := range folders {
		p := r.projectAt(folder)
		p.name = whole.name + "/" + folder
		if p.pkg, isPackage = r.packageOf(folder); isPackage {
			p.tags = r.series[p.pkg]
		}
		all = append(all, p)
	}
	return all, nil, nil
}

// namedPackage returns the package that the caller's name for the project means, or "". Without it a
// plan's row "@farm/press" would get the repository's own releases, under the package's name.
func (r *reader) namedPackage() string {
	name := r.Parse.Project
	if name == "" || strings.EqualFold(name, path.Base(r.Name)) {
		return ""
	}
	hasWanted := func(pkg string) bool {
		return slices.ContainsFunc(r.series[pkg], func(t tagged) bool { return r.isWanted(&t) })
	}
	for _, pkg := range slices.Sorted(maps.Keys(r.series)) {
		// The name may match by chance, which shows where only the repository has the versions that are asked for.
		if strings.EqualFold(pkg, name) && (hasWanted(pkg) || !hasWanted("")) {
			return pkg
		}
	}
	return ""
}

// packageFolders returns the folders that have a changelog, or for which tags are named.
func (r *reader) packageFolders() []string {
	found := map[string]bool{}
	for _, f := range r.head {
		folder := folderOf(f.Path)
		if folder != "" && (layout.RankOf(f.Path) == layout.RankPackage || r.series[folder] != nil) {
			found[folder] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// leftOut names the packages that have both notes and tags of their own, since a report does not cover them.
func (r *reader) leftOut(whole *project, folders []string) []relnotes.Diagnostic {
	folders = slices.DeleteFunc(folders, func(folder string) bool {
		pkg, isPackage := r.packageOf(folder)
		return !isPackage || pkg == whole.pkg || len(r.projectAt(folder).setsAmong(r.head, "")) == 0
	})
	if len(folders) == 0 {
		return nil
	}
	message := fmt.Sprintf("packages with notes and tags of their own are left out (%d); to read one, add #%s",
		len(folders), folders[0])
	return []relnotes.Diagnostic{r.diagnostic(relnotes.CodeSkipped, message)}
}

// chooseTags gives the project the series of tags that is named for it, or else the one
// that fits its notes best. It reports whether the default branch has such notes.
func (p *project) chooseTags(ctx context.Context) (hasNotes bool, err error) {
	if pkg, named := p.packageOf(p.folder); named {
		p.pkg, p.tags = pkg, p.series[pkg]
		return true, nil
	}
	noted, err := p.notedVersions(ctx)
	if err != nil {
		return false, err
	}
	fit := func(pkg string) int {
		count := 0
		for _, t := range p.series[pkg] {
			if noted[t.key()] {
				count++
			}
		}
		return count
	}
	// Packages that are released together all fit, so one must fit far better than the repository's own tags.
	if names := slices.Sorted(maps.Keys(p.series)); len(names) > 0 && p.folder == "" {
		best := slices.MaxFunc(names, func(a, b string) int {
			return cmp.Or(fit(a)-fit(b), len(p.series[a])-len(p.series[b]))
		})
		if p.series[""] == nil || fit(best) > 2*fit("") {
			p.pkg = best
		}
	}
	// A subfolder may count on its own, and then shares a few numbers by chance.
	if p.folder == "" || 2*fit("") >= len(noted) {
		p.tags = p.series[p.pkg]
	}
	return len(noted) > 0, nil
}

// notedVersions returns the versions in the likeliest notes of the default branch that have any.
func (p *project) notedVersions(ctx context.Context) (map[string]bool, error) {
	noted := map[string]bool{}
	for _, set := range p.setsAmong(p.head, "") {
		if err := p.parse(ctx, set.files, p.name); err != nil {
			return nil, err
		}
		for _, r := range p.join(set).Releases {
			if r.Version != "" && !r.Unreleased {
				noted[keyOf(r.Version)] = true
			}
		}
		if len(noted) > 0 {
			break
		}
	}
	return noted, nil
}
