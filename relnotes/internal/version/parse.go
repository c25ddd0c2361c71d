package version

import (
	"strconv"
	"strings"

	"github.com/yuin/goldmark/util"
)

// maxDigits keeps every number inside an int64.
const maxDigits = 18

// Parse reads a whole version, with or without a leading v.
func Parse(s string) (V, bool) {
	var v V
	s = TrimV(s)
	if n := EpochLength(s); n > 0 {
		v.Epoch, _ = strconv.Atoi(s[:n-1]) // only digits, and few enough
		s = s[n:]
	}
	if isISODate(s) {
		s = strings.ReplaceAll(s, "-", ".")
	}
	s, v.Build, _ = strings.Cut(s, "+")
	var ok bool
	v.Numbers, s, ok = cutNumbers(s)
	if !ok {
		return V{}, false
	}
	for s != "" {
		if strings.IndexByte("-._~", s[0]) >= 0 {
			s = s[1:]
		}
		// A part ends where letters turn to digits, so "rc1" is two.
		n := max(span(s, util.IsNumeric), span(s, isLetter))
		if n == 0 {
			return V{}, false
		}
		v.Suffix = append(v.Suffix, strings.ToLower(s[:n]))
		s = s[n:]
	}
	return v, true
}

// cutNumbers reads the dotted numbers that s starts with.
func cutNumbers(s string) (numbers []int64, rest string, ok bool) {
	const usualNumbers = 3
	for {
		n := span(s, util.IsNumeric)
		if n == 0 || n > maxDigits {
			return nil, "", false
		}
		number, _ := strconv.ParseInt(s[:n], 10, 64) // only digits, and few enough
		if numbers == nil {
			numbers = make([]int64, 0, usualNumbers)
		}
		numbers = append(numbers, number)
		s = s[n:]
		anotherNumber := len(s) > 1 && s[0] == '.' && util.IsNumeric(s[1])
		if !anotherNumber {
			return numbers, s, true
		}
		s = s[1:]
	}
}

// EpochLength returns the length of the "1!" or "1:" that s starts with, or 0.
// After a colon it takes a dotted number, since 12:30 is a time.
func EpochLength(s string) int {
	const mostDigits = 2
	n := span(s, util.IsNumeric)
	if n == 0 || n > mostDigits || n == len(s) {
		return 0
	}
	rest := s[n+1:]
	first := span(rest, util.IsNumeric)
	dotted := first+1 < len(rest) && rest[first] == '.' && util.IsNumeric(rest[first+1])
	if first > 0 && (s[n] == '!' || (s[n] == ':' && dotted)) {
		return n + 1
	}
	return 0
}

// TrimV removes the v before a version number.
func TrimV(s string) string {
	if len(s) > 1 && (s[0] == 'v' || s[0] == 'V') && util.IsNumeric(s[1]) {
		return s[1:]
	}
	return s
}

// isISODate reports whether s has the shape of 2024-03-01, whose dashes part
// numbers and start no pre-release.
func isISODate(s string) bool {
	return len(s) == 10 && s[4] == '-' && s[7] == '-' &&
		span(s, util.IsNumeric) == 4 && span(s[5:], util.IsNumeric) == 2 && span(s[8:], util.IsNumeric) == 2
}

// span counts the bytes at the start of s that are in a class.
func span(s string, in func(byte) bool) int {
	n := 0
	for n < len(s) && in(s[n]) {
		n++
	}
	return n
}

func isLetter(c byte) bool { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') }
