// Package tag reads the versions and packages in a repository's tags.
//
//	tag = [prefix] [joint] ["v"] version
//
// The version may be dotted (1.2.0), a date (2024-03-05), joined by underscores
// or dashes (8_5_0), or a lone number where something announces it (v42, r42).
//
// One tag cannot tell whether its prefix is a package, so the list is judged as a whole:
//
//   - Plain words and the repository's name are no package: rel/v1.2.0, REL_16_1, orchard1.3.0.
//   - A stage is part of the version: beta-1.2.0 is 1.2.0-beta.
//   - Any other name before "@", "==" or "/" is a package, exactly as it is written.
//   - A prefix that all tags share is no package, unless it has the monorepo's form name-v1.0.0.
//   - Prefixes that follow one another in both version and time are those of one
//     project that changed its prefix. Prefixes that run side by side are packages.
package tag

import (
	"slices"
	"strings"
	"time"
)

// Tag is a tag of a repository.
type Tag struct {
	Name string
	// Time is when it was released, or zero.
	Time time.Time
}

// Release is what a tag names.
type Release struct {
	// Package is empty for a release of the repository itself.
	Package string
	// Version is empty if the tag names none.
	Version string
}

// Read returns a release for each tag. The repository is a path such as example/orchard, or empty.
func Read(tags []Tag, repository string) []Release {
	releases := make([]Release, len(tags))
	byName := map[string]*series{}
	var all []*series
	for i, t := range tags {
		p, ok := read(t.Name, repository)
		if !ok {
			continue
		}
		releases[i] = Release{Package: p.prefix, Version: p.version}
		key := strings.ToLower(p.prefix)
		if byName[key] == nil {
			byName[key] = &series{name: key}
			all = append(all, byName[key])
		}
		byName[key].add(p, t.Time)
	}
	if isOneProject(all, repository) {
		for i := range releases {
			releases[i].Package = ""
		}
	}
	return releases
}

// read splits a tag, and leaves it a prefix only if that could be a package.
func read(tag, repository string) (parts, bool) {
	p, ok := split(tag, repository)
	if !ok {
		return parts{}, false
	}
	if strings.ContainsAny(p.joint, "@=") {
		// Whatever stands here is a name, even "release" or "canary".
		if strings.EqualFold(p.prefix, baseName(repository)) {
			p.prefix = ""
		}
		return p, true
	}
	const firstYear = 1990
	word := strings.ToLower(p.prefix)
	isBuild := len(p.parsed.Numbers) == 1 || p.parsed.Number(0) >= firstYear
	switch {
	case isOwn(p.prefix, repository):
		p.prefix = ""
	case isBuild && Rolling(p.prefix) && !p.marked():
		return parts{}, false // nightly-2024-03-05 would outrank every real version
	case slices.Contains(stageWords, word):
		p.prefix = ""
		if !p.parsed.Prerelease() {
			p.version += "-" + word
		}
	}
	return p, true
}
