package plan

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/source"
)

var (
	// remote matches the start of "https://…", "github:…" and "git@host:…". A drive has only one letter.
	remote = regexp.MustCompile(`^[\w.@+-]{2,}:`)
	// bareForge matches a repository's address that was written without its scheme.
	bareForge = regexp.MustCompile(`^(github\.com|gitlab\.com|codeberg\.org)/[^/]+/`)
	// forgeProject finds OWNER/NAME in the address of a repository, or of a file in one.
	forgeProject = regexp.MustCompile(
		`(?:^github:|\b(?:github\.com|githubusercontent\.com|gitlab\.com|codeberg\.org)[/:])([\w.-]+/[\w.-]+)`)
	// notesName matches the files and folders that are named for what they hold, and not for their project.
	notesName = regexp.MustCompile(`(?i)^(change|history|news|release|docs?$|\.*$)`)
	// strongBreak and anyBreak may stand between two inputs in one cell.
	strongBreak = regexp.MustCompile(`\s*[;|,]\s+`)
	anyBreak    = regexp.MustCompile(`[;|,\s]+`)
)

// folder is where the relative inputs of a table start.
type folder string

// inputs returns those of a cell, as source.Load takes them.
func (f folder) inputs(cell string) []string {
	var inputs []string
	for line := range strings.Lines(cell) {
		for _, text := range f.split(strings.TrimSpace(line)) {
			if text != "" {
				inputs = append(inputs, f.resolve(text)...)
			}
		}
	}
	return inputs
}

// split takes a list apart. A file's name may have spaces and commas too, so what exists decides.
func (f folder) split(text string) []string {
	if f.has(text) {
		return []string{text}
	}
	isUnknown := func(part string) bool { return part != "" && !remote.MatchString(part) && !f.has(part) }
	if parts := anyBreak.Split(text, -1); !slices.ContainsFunc(parts, isUnknown) {
		return parts
	}
	return strongBreak.Split(text, -1)
}

// resolve makes an input relative to the folder, and expands a pattern as a shell would have.
func (f folder) resolve(input string) []string {
	if f.has(input) {
		return []string{f.join(input)}
	}
	if name, location := source.Split(input); name != "" && !remote.MatchString(input) {
		found := f.resolve(location)
		for i := range found {
			found[i] = name + "=" + found[i]
		}
		return found
	}
	clone, isGit := strings.CutPrefix(input, "git:")
	switch {
	case isGit && clone != "" && !strings.HasPrefix(clone, "//") && !remote.MatchString(clone):
		location, inside, hasPath := strings.Cut(clone, "#")
		if hasPath {
			inside = "#" + inside
		}
		return []string{"git:" + f.join(location) + inside}
	case input == "-" || remote.MatchString(input):
		return []string{input}
	case bareForge.MatchString(input):
		return []string{"https://" + input}
	}
	if matches, _ := filepath.Glob(f.join(input)); len(matches) > 0 { // a bad pattern is a name
		return matches
	}
	return []string{f.join(input)}
}

func (f folder) has(name string) bool {
	_, err := os.Lstat(f.join(name))
	return err == nil
}

// join also reads a path that was typed on Windows, or that starts in the user's home.
func (f folder) join(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if rest, atHome := strings.CutPrefix(name, "~/"); atHome {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if f == "." || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(string(f), name)
}

// nameOf names a row after its first input: "mill" for mill.md and for mill/CHANGELOG.md.
func nameOf(inputs []string) string {
	if len(inputs) == 0 {
		return ""
	}
	name, location := source.Split(inputs[0])
	if name != "" {
		return name
	}
	if match := forgeProject.FindStringSubmatch(location); match != nil {
		return strings.TrimSuffix(match[1], ".git")
	}
	if end := strings.IndexAny(location, "?#"); end >= 0 {
		location = location[:end]
	}
	// What stands before an address's host may be a password.
	if strings.Contains(location, "://") {
		location = location[strings.LastIndex(location, "@")+1:]
	}
	parts := strings.FieldsFunc(filepath.ToSlash(location), func(r rune) bool { return r == '/' || r == ':' })
	for i, part := range slices.Backward(parts) {
		if i == len(parts)-1 {
			part = strings.TrimSuffix(part, path.Ext(part))
		}
		if !notesName.MatchString(part) && part != "git" {
			return part
		}
	}
	return ""
}
