package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// column is one that a plan reads, by the name under which it is written.
type column string

// The last four carry what two go.mod files give. They have no synonyms, so
// that a team's own columns are not taken for them.
const (
	nameColumn     column = "name"
	fromColumn     column = "from"
	toColumn       column = "to"
	inputColumn    column = "input"
	indirectColumn column = "indirect"
	commitsColumn  column = "untagged commits"
	skipColumn     column = "skip because"
	changeColumn   column = "go.mod change"
)

// synonyms are the names of each column as headerKey leaves them, the surest first.
var synonyms = map[column][]string{
	nameColumn: strings.Fields(`name projectname project componentname component packagename package module
		dependency library product software application app service tool`),
	fromColumn: strings.Fields(`from fromversion upgradefrom versionfrom currentversion current installedversion
		installed oldversion old runningversion running deployedversion deployed sourceversion inuse
		before now have version`),
	toColumn: strings.Fields(`to toversion upgradeto updateto versionto targetversion target newversion new
		desiredversion desired wantedversion wanted want plannedversion planned nextversion next after goal
		latestversion latest`),
	inputColumn: strings.Fields(`input changelog changelogurl changelogfile changelogpath changeloglink releasenotes
		releasenotesurl source sourceurl repository repositoryurl repo repourl git github url
		file path location link notes`),
	indirectColumn: {"indirect"},
	commitsColumn:  {"untaggedcommits"},
	skipColumn:     {"skipbecause"},
	changeColumn:   {"gomodchange"},
}

// decoration is what a header has besides its name: "From (prod)", "to_version *", "Input 2".
var decoration = regexp.MustCompile(`\(.*\)|\[.*\]|[^\pL]`)

func headerKey(text string) string { return decoration.ReplaceAllString(strings.ToLower(text), "") }

// header has the positions of each column. Only inputs may have several.
type header map[column][]int

// headerOf returns nil for a row that is no header.
func headerOf(cells []Cell) (header, error) {
	keys := make([]string, len(cells))
	for i, cell := range cells {
		first, _, _ := strings.Cut(cell.Text, "/") // "Input / URL"
		keys[i] = headerKey(first)
	}
	found := header{}
	for c, names := range synonyms {
		for _, name := range names {
			for i, key := range keys {
				if key == name || key == name+"s" {
					found[c] = append(found[c], i)
				}
			}
			if found[c] != nil {
				break
			}
		}
	}
	if found[fromColumn] == nil || found[inputColumn] == nil {
		return nil, nil
	}
	for _, c := range []column{fromColumn, toColumn} {
		if at := found[c]; len(at) > 1 {
			return nil, fmt.Errorf("the columns %q and %q could both be %q; rename one",
				cells[at[0]].Text, cells[at[1]].Text, c)
		}
	}
	if found[toColumn] == nil {
		return found, checkNoTarget(cells, keys, found)
	}
	return found, nil
}

// checkNoTarget refuses a column that looks like the target under a name that is
// not known. Every row would go to the latest release, and nobody would be told.
func checkNoTarget(cells []Cell, keys []string, found header) error {
	for i, key := range keys {
		hints := strings.Contains(key, "version") || strings.Contains(key, "target")
		if hints && !slices.Contains(found[fromColumn], i) {
			return fmt.Errorf(`there is no column "to"; if %q is that, rename it, or else add an empty one`,
				cells[i].Text)
		}
	}
	return nil
}
