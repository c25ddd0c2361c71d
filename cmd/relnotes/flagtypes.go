package main

import (
	"errors"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/query"
)

// parameter is a flag that sets a field of a question.
type parameter struct{ query.Parameter }

func (p parameter) Type() string           { return string(p.Parameter.Type) }
func (p parameter) Set(value string) error { return p.Parameter.Set(value) }

// String gives the default, which is always the zero value.
func (p parameter) String() string {
	if p.Parameter.Type == query.Bool {
		return "false"
	}
	return ""
}

// list is a flag whose values are set apart by commas; pflag's own would choke on a quote.
type list []string

func (l *list) Type() string   { return "list" }
func (l *list) String() string { return strings.Join(*l, ",") }

func (l *list) Set(value string) error {
	*l = append(*l, query.SplitList(value)...)
	if len(*l) == 0 {
		return query.ErrEmpty
	}
	return nil
}

// size is a flag for a number of bytes, such as 64MiB.
type size int64

// unitShifts are the powers of two of the units, by their first letter.
var unitShifts = map[string]int{"": 0, "k": 10, "m": 20, "g": 30}

// sizeIn sets a limit to its default, and makes a flag of it.
func sizeIn(limit *int64, initial int64) *size {
	*limit = initial
	return (*size)(limit)
}

func (s *size) Type() string   { return "size" }
func (s *size) String() string { return strconv.FormatInt(int64(*s)>>20, 10) + "MiB" }

func (s *size) Set(value string) error {
	digits := strings.TrimRight(value, "KMGkmgiIBb ")
	// M, MB and MiB all mean the same.
	unit := strings.Trim(strings.ToLower(value[len(digits):]), "ib ")
	shift, known := unitShifts[unit]
	n, err := strconv.ParseInt(digits, 10, 32)
	if err != nil || !known || n < 1 {
		return errors.New("expected a size such as 500KiB, 64MiB or 1GiB")
	}
	*s = size(n << shift)
	return nil
}
