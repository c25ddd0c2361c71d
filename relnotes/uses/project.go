package uses

import (
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/mention"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/scan"
)

// project is what is known of the one that a note belongs to.
type project struct {
	Profile
	reader mention.Reader
	// programs holds the own names of its programs. Without a profile, the project's name is the only one.
	programs names.Set
	// shortName is the folded name that a vanity import path has, such as mill for farm/go-mill.
	shortName string
}

// newProject adds the project's programs to those that files are searched for.
func newProject(name, repository string, profiles []Profile, all names.Programs) *project {
	// A plan numbers a name that several rows have, as in "mill (2)".
	name, _, _ = strings.Cut(name, " (")
	_, address, _ := strings.Cut(repository, "://")
	p := &project{programs: names.Set{}}
	isOurs := func(known string) bool { return isNamed(name, known) || isNamed(address, known) }
	for _, profile := range profiles {
		if slices.ContainsFunc(profile.Projects, isOurs) {
			p.Profile = profile
			break
		}
	}
	p.reader = mention.Reader{Programs: names.Programs{}, Commands: map[string][]string{}}
	for _, c := range p.Components {
		for _, alias := range c.Names {
			p.programs[c.Names[0]] = true
			p.reader.Commands[c.Names[0]] = c.Commands
			p.reader.Programs[names.Fold(alias)], all[names.Fold(alias)] = c.Names[0], c.Names[0]
		}
	}
	for _, known := range []string{name, address} {
		if known == "" {
			continue
		}
		p.shortName = names.Fold(scan.PackageName(known))
		if len(p.Components) == 0 && !names.IsCommon(p.shortName) {
			p.programs[p.shortName], all[p.shortName] = true, p.shortName
		}
	}
	// A module is its own row of a plan, although it may share a repository with others.
	if host, _, _ := strings.Cut(name, "/"); strings.Contains(host, ".") {
		address = name
	}
	if address != "" {
		p.ImportPaths = append(slices.Clip(p.ImportPaths), address)
	}
	return p
}

func isNamed(project, name string) bool {
	return strings.EqualFold(project, name) || strings.EqualFold(path.Base(project), name)
}

var forgeHosts = names.SetOf("github.com gitlab.com codeberg.org bitbucket.org")

// ownsImport reports whether an import path is one of the project's, in any major version.
func (p *project) ownsImport(imported string) bool {
	imported = strings.ToLower(imported)
	for _, start := range p.ImportPaths {
		start = strings.ToLower(scan.WithoutMajor(start))
		rest, starts := strings.CutPrefix(imported, start)
		if starts && (rest == "" || rest[0] == '/' || rest[0] == '.') {
			return true
		}
	}
	host, rest, _ := strings.Cut(imported, "/")
	if !strings.Contains(host, ".") || (forgeHosts[host] && len(p.ImportPaths) > 0) || p.isModule() {
		return false
	}
	// A path on the project's own domain, such as go.example.org/mill, shows only by its name.
	const deepestName = 2
	parts := strings.Split(rest, "/")
	candidates := append(strings.Split(host, "."), parts[:min(len(parts), deepestName)]...)
	return slices.ContainsFunc(candidates, func(part string) bool {
		return names.Fold(scan.PackageName(part)) == p.shortName
	})
}

// isModule reports whether the project is named by an import path that is not its repository's.
func (p *project) isModule() bool {
	return slices.ContainsFunc(p.ImportPaths, func(start string) bool {
		host, _, _ := strings.Cut(start, "/")
		return !forgeHosts[host] && len(p.APIGroups) == 0
	})
}

// ownsGroup reports whether an apiVersion is that of one of the project's own objects.
func (p *project) ownsGroup(api string) bool {
	group := path.Dir(api)
	if len(p.APIGroups) == 0 || api == "" {
		return false
	}
	return group == "." || !strings.Contains(group, ".") || slices.ContainsFunc(p.APIGroups, func(domain string) bool {
		return group == domain || strings.HasSuffix(group, "."+domain)
	})
}
