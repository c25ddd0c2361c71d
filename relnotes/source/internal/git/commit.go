package git

import (
	"context"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Commit is a commit with its message.
type Commit struct {
	ID string
	// Merge is set if it has several parents.
	Merge bool
	// Time is the committer's.
	Time time.Time
	// Message is the whole message, subject first.
	Message string
}

// Commits returns the commits that the names lead to, by those names. A name that leads to none has no key.
func (r *Repository) Commits(ctx context.Context, names []string) (map[string]Commit, error) {
	found, err := r.objects(ctx, names)
	if err != nil {
		return nil, err
	}
	commits := make(map[string]Commit, len(found))
	for name, o := range found {
		commits[name] = readCommit(o)
	}
	return commits, nil
}

func readCommit(o object) Commit {
	header, message, _ := strings.Cut(string(o.data), "\n\n")
	c := Commit{ID: o.id, Message: asUTF8(message), Merge: strings.Count(header, "\nparent ") > 1}
	for line := range strings.Lines(header) {
		if strings.HasPrefix(line, "committer ") {
			c.Time = readTime(line[strings.LastIndex(line, ">")+1:])
		}
	}
	return c
}

// asUTF8 takes a message that is not UTF-8 for Latin-1, as git does.
func asUTF8(message string) string {
	if utf8.ValidString(message) {
		return message
	}
	letters := make([]rune, len(message))
	for i := range len(message) {
		letters[i] = rune(message[i])
	}
	return string(letters)
}

// readTime reads "1700000000 +0100". It returns zero for anything else.
func readTime(raw string) time.Time {
	seconds, offset, _ := strings.Cut(strings.TrimSpace(raw), " ")
	unix, err := strconv.ParseInt(seconds, 10, 64)
	if err != nil || unix <= 0 {
		return time.Time{}
	}
	zone, _ := time.Parse("-0700", offset) // a faulty one gives UTC
	return time.Unix(unix, 0).In(zone.Location())
}
