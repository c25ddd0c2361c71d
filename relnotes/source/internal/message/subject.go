package message

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/wording"
)

// readSubject finds a change's title and number, and returns the body that is left.
func readSubject(subject string, body []string) (Change, []string) {
	re := patterns()
	c, title, byForge := readMerge(subject)
	for _, line := range body {
		if request := re.mergeRequest.FindStringSubmatch(line); request != nil {
			c.Pull, c.MergeRequest = request[1], true
			byForge = byForge || strings.HasPrefix(subject, "Merge branch ")
		}
	}
	if byForge && title == "" {
		title, body = cutTitle(body)
	}
	if title != "" && strings.Contains(subject, " from GHSA-") {
		body = append([]string{subject, ""}, body...) // it alone may name the advisory
	}
	c.Title = title
	if title == "" {
		c.Title = subject
	}
	if own := re.squashed.FindStringSubmatch(c.Title); own != nil && (c.Pull == "" || c.Pull == own[2]) {
		c.Squashed = c.Pull == "" && own[1] != "!"
		c.MergeRequest = c.MergeRequest || own[1] == "!"
		c.Pull = own[2]
		c.Title = strings.TrimSuffix(c.Title, own[0])
	}
	c.Untitled = c.Title == "" || (byForge && title == "") || onlyMerges(c.Title, byForge || c.Squashed)
	return c, body
}

// readMerge reads a subject that a forge wrote. The title is empty if the subject does not hold it.
func readMerge(subject string) (c Change, title string, ok bool) {
	for _, merge := range patterns().merges {
		match := merge.FindStringSubmatch(subject)
		if match == nil {
			continue
		}
		if i := merge.SubexpIndex("pull"); i > 0 {
			c.Pull = match[i]
		}
		if i := merge.SubexpIndex("title"); i > 0 {
			title = match[i]
		}
		return c, title, true
	}
	return c, "", false
}

// cutTitle takes a pull request's title, which is one line, off the body of its merge.
func cutTitle(body []string) (title string, rest []string) {
	start := slices.IndexFunc(body, func(line string) bool { return line != "" })
	if start < 0 || patterns().trailer.MatchString(body[start]) {
		return "", body
	}
	return strings.Join(strings.Fields(body[start]), " "), body[start+1:]
}

// onlyMerges reports whether a title says nothing of what was merged. One that
// a person gave a pull request gets the benefit of the doubt: "Merge tags of equal name".
func onlyMerges(title string, byPerson bool) bool {
	re := patterns()
	return wording.MergesBranch(title) || re.rollup.MatchString(title) || (!byPerson && re.bareMerge.MatchString(title))
}

// readBatch reads a merge by bors, whose body has each pull request's title and then its description.
func readBatch(subject string, body []string) []Change {
	re := patterns()
	if !re.batch.MatchString(subject) {
		return nil
	}
	numbers := strings.Fields(subject)[1:]
	var changes []Change
	var starts []int
	for i, line := range body {
		item := re.batchItem.FindStringSubmatch(line)
		if item != nil && slices.Contains(numbers, "#"+item[1]) {
			changes = append(changes, Change{Title: item[2], Pull: item[1]})
			starts = append(starts, i)
		}
	}
	if len(changes) < len(numbers) {
		return nil // the batch is then untitled, so that its commits are listed and none is missed
	}
	starts = append(starts, len(body))
	for i := range changes {
		changes[i].finish(body[starts[i]+1 : starts[i+1]])
	}
	return changes
}
