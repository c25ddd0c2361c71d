package samechange

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
)

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// cutLabel takes "[press]", "fix(press):" or "mill, press:" off the start of a line.
// The label is empty if there is none.
func cutLabel(line string) (label, rest string) {
	const longestTag, longestLabel = 100, 40
	if strings.HasPrefix(line, "[") {
		end := strings.IndexByte(line[:min(len(line), longestTag)], ']') + 1
		return line[:end], strings.TrimSpace(line[end:])
	}
	label, _, found := strings.Cut(line[:min(len(line), longestLabel)], ": ")
	if !found || strings.Count(label, " ") > strings.Count(label, ", ") {
		return "", line
	}
	return label, strings.TrimSpace(line[len(label)+1:])
}

// subject is a note's first line in the parts that a commit's subject has.
// Tools rewrite the labels, and append credits, but keep the words.
type subject struct{ labels, words string }

func subjectOf(text string) subject {
	line := firstLine(text)
	words := line
	for {
		label, rest := cutLabel(words)
		if label == "" || strings.EqualFold(label, "revert") {
			return subject{labels: line[:len(line)-len(words)], words: words}
		}
		words = rest
	}
}

// opening is how a subject's words start, in lower-case letters and digits.
type opening [8]byte

func (s subject) opening() opening {
	var o opening
	filled := 0
	for i := 0; i < len(s.words) && filled < len(o) && s.words[i] != '('; i++ {
		c := s.words[i]
		if c >= '0' && c != '`' { // most punctuation lies below the digits
			o[filled] = c | ('a' - 'A')
			filled++
		}
	}
	return o
}

// quotes reports whether s repeats the subject of a note.
func (s subject) quotes(n *note) bool {
	other := subjectOf(n.Text)
	return s.wordsFit(other) && s.labelsFit(other)
}

// wordsFit reports whether s has the other's words, or their start if it was shortened.
func (s subject) wordsFit(other subject) bool {
	start, shortened := strings.CutSuffix(s.words, "…")
	if shortened {
		return len(textkey.New(start).Words) >= fewestWords && strings.HasPrefix(other.words, start)
	}
	own, theirs := withoutCredits(s.words), withoutCredits(other.words)
	const leeway = 16 // for markup and stop words
	if max(len(own)-len(theirs), len(theirs)-len(own)) > leeway {
		return false
	}
	key := textkey.New(own)
	return len(key.Words) > 1 && key.Sequence == textkey.New(theirs).Sequence
}

// commitTypes are the labels that a changelog turns into headings.
var commitTypes = textkey.New("fix feat perf refactor chore docs style test build ci")

// labelsFit keeps "mill: oil the wheel" from passing for "press: oil the wheel".
func (s subject) labelsFit(other subject) bool {
	own, theirs := textkey.New(s.labels).Only(commitTypes), textkey.New(other.labels).Only(commitTypes)
	if len(own) == 0 || len(theirs) == 0 {
		return true
	}
	return !slices.ContainsFunc(own, func(w textkey.Word) bool { return !slices.Contains(theirs, w) })
}

// withoutCredits drops the brackets that end a subject, as in "Oil the wheel (#10) (Ada)".
func withoutCredits(words string) string {
	for strings.HasSuffix(words, ")") {
		start := strings.LastIndex(words, " (")
		if start < 0 {
			break
		}
		words = words[:start]
	}
	return words
}

// pointerWords only send the reader elsewhere.
var pointerWords = textkey.New("see also same as above below backport cherry pick picked includes bug fix fixes " +
	"change changes from pr pull request issue version release note notes none details")

// SaysNothing reports whether a note does not tell what changed, as "Backport of #12" does not.
func SaysNothing(text string) bool {
	const longest = 60
	if len(text) > longest {
		return false
	}
	key := textkey.New(text)
	tells := func(w textkey.Word) bool { return w.Class() != textkey.Number }
	return len(key.Words) < 2 || !slices.ContainsFunc(key.Only(pointerWords), tells)
}
