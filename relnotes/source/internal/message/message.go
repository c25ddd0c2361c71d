// Package message reads what a commit's message tells someone who upgrades.
//
// A message is a subject, a body, and trailers. A forge that merges a pull
// request writes a subject of its own, and puts the title elsewhere:
//
//	GitHub     Merge pull request #12 from ada/lid ¶ TITLE
//	GitLab     Merge branch 'lid' into 'main' ¶ TITLE ¶ See merge request example/mill!12
//	Bitbucket  Merged in lid (pull request #12) ¶ TITLE   or   Pull request #12: TITLE
//	Gitea      Merge pull request 'TITLE' (#12) from lid into main
//	Azure      Merged PR 12: TITLE
//	Gerrit     Merge "TITLE" into main
//	bors       Merge #12 #13 ¶ 12: TITLE r=ada ¶ 13: TITLE r=ada
//	homu       Auto merge of #12 - ada:lid, r=bo ¶ TITLE
//	squashed   TITLE (#12)
//
// Of the body, only what warns is kept: footers such as BREAKING CHANGE, the
// passages that name a vulnerability, and the commits that were reverted.
package message

import (
	"regexp"
	"slices"
	"strings"
)

// Change is one change that a commit makes.
type Change struct {
	// Title is plain text on one line. It is empty only if the message is.
	Title string
	// Untitled is set if Title only says that something was merged.
	Untitled bool
	// Pull is the number of the pull request, or empty.
	Pull string
	// MergeRequest is set if Pull is GitLab's !12.
	MergeRequest bool
	// Squashed is set if Pull only ended the subject, where some write an issue's number.
	Squashed bool
	// Branch is the label of a backport, such as the release-1.2 of "[release-1.2] Oil the wheel".
	Branch string
	// Details are the passages of the body that are kept, as plain text.
	Details []string
	// Breaking and Deprecates are set by a "!" after the type, or by a footer.
	Breaking, Deprecates bool
	// Picked are the commits that this one was cherry-picked from, the original first.
	Picked []string
	// Closes are the numbers of the issues that its trailers close.
	Closes []string
}

// Read returns the changes of a message: one, or several where bors merged a batch.
func Read(message string) []Change {
	subject, body := cutSubject(clean(message))
	if batch := readBatch(subject, body); batch != nil {
		return batch
	}
	c, body := readSubject(subject, body)
	c.finish(body)
	return []Change{c}
}

// finish reads what is the same for every forge: the title's marks, and the body.
func (c *Change) finish(body []string) {
	re := patterns()
	if label := re.branchLabel.FindStringSubmatch(c.Title); label != nil {
		c.Branch = label[1]
		c.Title = c.Title[len(label[0]):]
	}
	c.Breaking = re.breakingType.MatchString(c.Title)
	c.readBody(body)
}

// clean makes lines of valid text, whatever program wrote the message.
func clean(message string) []string {
	message = strings.ToValidUTF8(message, "\uFFFD")
	message = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\uFFFD").Replace(message)
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return lines
}

// cutSubject takes the first paragraph off the lines. A subject that was wrapped
// is joined, but not a body that follows it without a blank line.
func cutSubject(lines []string) (subject string, body []string) {
	const mostLines = 3
	start := slices.IndexFunc(lines, func(line string) bool { return line != "" })
	if start < 0 {
		return "", nil
	}
	lines = lines[start:]
	end := slices.Index(lines, "")
	if end < 0 {
		end = len(lines)
	}
	if end > mostLines || slices.ContainsFunc(lines[1:end], startsAnew) {
		end = 1
	}
	return strings.Join(strings.Fields(strings.Join(lines[:end], " ")), " "), lines[end:]
}

// startsAnew reports whether a line cannot be the rest of the sentence above it.
func startsAnew(line string) bool {
	re := patterns()
	return matchesAny(line, re.bullet, re.footer, re.trailer, re.reverts, re.picked)
}

func matchesAny(line string, all ...*regexp.Regexp) bool {
	return slices.ContainsFunc(all, func(pattern *regexp.Regexp) bool { return pattern.MatchString(line) })
}
