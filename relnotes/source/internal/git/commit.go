package git

import "time"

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
