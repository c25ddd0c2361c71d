package relnotes

import (
	"errors"
	"fmt"
	"strings"
)

var (
	// ErrNotChangelog matches an input that is empty, binary, in a markup that
	// cannot be read, or without any release or entry.
	ErrNotChangelog = errors.New("not a changelog")
	// ErrInvalid matches a request that is wrong whatever the input holds, or
	// that names a kind, project or format that does not exist.
	ErrInvalid = errors.New("invalid request")
	// ErrNewerFormat matches a document, state or workbook that a later release wrote.
	ErrNewerFormat = errors.New("written by a newer build")
	// ErrSeveralProjects matches an upgrade whose input has more than one
	// project. It also matches ErrInvalid.
	ErrSeveralProjects = invalid("an upgrade is for one project")
)

// matchingError has a message of its own and still matches a sentinel.
type matchingError struct {
	sentinel error
	message  string
}

func (e matchingError) Error() string { return e.message }
func (e matchingError) Unwrap() error { return e.sentinel }

func invalid(message string) error { return matchingError{ErrInvalid, message} }

// InputError is a failure to read an input, with its place.
type InputError struct {
	Source Source
	Err    error
}

// Error returns "file:line: cause".
func (e *InputError) Error() string { return e.Source.prefix(fmt.Sprint(e.Err)) }

// Unwrap returns the cause.
func (e *InputError) Unwrap() error { return e.Err }

// LimitError reports input or output past a limit.
type LimitError struct {
	// Limit names the limit as its option is named, such as "MaxMarkdownBytes".
	Limit string
	// Max is the value that was passed.
	Max int64
}

// Error names the limit and its value.
func (e *LimitError) Error() string {
	const mebibyte = 1 << 20
	if strings.HasSuffix(e.Limit, "Bytes") && e.Max%mebibyte == 0 {
		return fmt.Sprintf("over the limit of %d MiB (%s)", e.Max/mebibyte, e.Limit)
	}
	return fmt.Sprintf("over the limit of %d (%s)", e.Max, e.Limit)
}

// VersionError reports a version that no input has.
type VersionError struct {
	// Version is what was asked for.
	Version string
	// Nearest are the known versions around it.
	Nearest []Version
	// Unread is a line that looks like the version's heading and was not understood, if there is one.
	Unread Source
	// Cause tells why the input may lack the version, such as a shallow clone. It may be empty.
	Cause string
}

// Error lists the nearest known versions.
func (e *VersionError) Error() string {
	if e.Unread != (Source{}) {
		return fmt.Sprintf("unknown version %q: %s looks like its heading, but was not understood", e.Version, e.Unread)
	}
	cause := ""
	if e.Cause != "" {
		cause = "; " + e.Cause
	}
	if len(e.Nearest) == 0 {
		return fmt.Sprintf("unknown version %q: the input has no released version%s", e.Version, cause)
	}
	return fmt.Sprintf("unknown version %q; the nearest known are %s%s", e.Version, join(e.Nearest), cause)
}

// GapError reports final releases that an upgrade passes through and the input lacks.
type GapError struct {
	// Missing names each release, or a whole line as "1.26.x".
	Missing []string
}

// Error names what is missing.
func (e *GapError) Error() string {
	return "the input lacks " + join(e.Missing) + ", so the report would be incomplete"
}

func join[S ~string](items []S) string {
	var b strings.Builder
	for i, item := range items {
		if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(string(item))
	}
	return b.String()
}
