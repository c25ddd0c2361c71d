package plan

import (
	"fmt"
	"strings"
)

// checkNumbers refuses a version that a spreadsheet kept as a number, if the
// notes show that it may have lost a zero on the way.
func (a *answer) checkNumbers() error {
	for _, r := range a.notes.Releases {
		major, rest, _ := strings.Cut(strings.TrimPrefix(string(r.Version), "v"), ".")
		minor := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
		line := major + "." + minor
		// "1.10" and "1.100" are both kept as 1.1.
		kept := strings.TrimRight(line, "0")
		switch {
		case a.FromIsNumber && line != a.From && kept == a.From:
			return lostZero("from", a.From, line)
		case a.ToIsNumber && line != a.To && kept == a.To:
			return lostZero("to", a.To, line)
		// As a target, 2.0 is one line, and 2 is the whole major version.
		case a.ToIsNumber && major == a.To && strings.Trim(minor, "0") != "":
			return lostZero("to", a.To, major+".0")
		}
	}
	return nil
}

func lostZero(column, kept, typed string) error {
	return fmt.Errorf("%q is the number %s, which may have been typed as %s; write v%s or v%s",
		column, kept, typed, kept, typed)
}
