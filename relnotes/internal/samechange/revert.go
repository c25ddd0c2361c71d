package samechange

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/phrase"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/textkey"
)

// revert is what a note says of a change that it undoes.
type revert struct {
	// named are the numbers and commits that it gives as reverted.
	named []RefKey
	// words may be those of the undone note, or are empty.
	words string
	// listed marks a note under a heading such as "Reverts", which may repeat the undone note as it was.
	listed bool
	// depth counts the reverts in `Revert "Revert "Oil the wheel""`. It is 0
	// unless quotes or a heading make sure that the whole note is a revert.
	depth int
}

const (
	refPattern = `(?:#|\bGH-|!|https?://\S+/(?:pull|issues|merge_requests|commit)/)[0-9a-f]+\b|\b[0-9a-f]{7,40}\b`
	refFillers = `(?:(?:the|of|in|from|by|made|changes?|fix|commits?|prs?|mr|pull|requests?)\s+)*`
	refList    = `\[?(?:` + refPattern + `)\]?(?:(?:,|,? and| &) \[?(?:` + refPattern + `)\]?)*`
)

var (
	anyRef = lazy.Regexp(`(?i)` + refPattern)
	// A number further from the verb is as often the bug that the change caused, or a change that is undone in part.
	revertsRefs     = lazy.Regexp(`(?i)\brevert(?:s|ed|ing)?:?\s+` + refFillers + `(` + refList + `)`)
	refsAreReverted = lazy.Regexp(`(?i)(` + refList + `) (?:is|are|was|were|has been|have been) reverted`)
	openingVerb     = lazy.Regexp(`(?i)^(?:this )?revert(?:s|ed|ing)?\b:?\s*`)
	// hedge ends the words before a revert that leaves the change, or some of it, in place.
	hedge = lazy.Regexp(`(?i)(?:\b(?:partial|partially|partly|not|never|will|may|to|parts? of)|n't) $`)
	// inPart follows such a revert's verb, or opens its note.
	inPart = lazy.Regexp(`(?i)\b(?:partial(?:ly)? revert|partly revert|revert\w* (?:parts?|some|most) of)`)
	// ownNumber ends the subject of a squashed commit.
	ownNumber = lazy.Regexp(`\((#\d+)\)$`)
)

// IsRevertsHeading reports whether the last of a path of headings, joined by " / ", lists reverts.
func IsRevertsHeading(section string) bool {
	if !revertHeading.In(section) {
		return false
	}
	headings := strings.Split(strings.ToLower(section), " / ")
	words := strings.FieldsFunc(headings[len(headings)-1], func(r rune) bool { return !unicode.IsLetter(r) })
	words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"changes", "commits", "code", "rewind"}, word) // the last is an emoji's name
	})
	return len(words) == 1 && slices.Contains([]string{"revert", "reverts", "reverted"}, words[0])
}

// These spare nearly all notes the patterns.
var (
	revertHeading = phrase.NewSet("revert")
	revertVerb    = textkey.New("revert").Words[0]
	revertPassive = phrase.NewSet("is reverted", "are reverted", "was reverted", "were reverted", "been reverted")
)

// readRevert returns what a note says that it undoes, or nil.
func readRevert(n *Note, key textkey.Key) *revert {
	listed := IsRevertsHeading(n.Section)
	if !listed && !key.Has(revertVerb) {
		return nil
	}
	r := &revert{listed: listed, named: namedAsReverted(n.Text)}
	r.words, r.depth = undoneWords(n.Text)
	if listed && r.words == "" {
		r.words = firstLine(n.Text)
	}
	if listed {
		r.depth = max(r.depth, 1)
	}
	if r.depth > 0 && afterRevertVerb(r.words) != "" {
		r.named = nil // they are what the quoted revert undid
	}
	if own := ownNumber().FindStringSubmatch(r.words); own != nil && r.depth > 0 {
		r.named = append(r.named, refKeys(own[1])...)
	}
	if inPart().MatchString(firstLine(n.Text)) {
		return &revert{depth: r.depth} // the rest of the change stands
	}
	if r.words == "" && len(r.named) == 0 {
		return nil
	}
	return r
}

// undoneWords returns what follows a note's opening "Revert", and how many
// reverts quote each other there.
func undoneWords(text string) (words string, depth int) {
	const deepest = 8
	words = afterRevertVerb(firstLine(text))
	for rest := words; depth < deepest; depth++ {
		quoted, isQuoted := unquote(rest)
		if !isQuoted {
			break
		}
		if depth == 0 {
			words = quoted
		}
		rest = afterRevertVerb(quoted)
	}
	return words, depth
}

// afterRevertVerb returns the rest of a line that opens with "Revert", after any labels, or "".
func afterRevertVerb(line string) string {
	for !openingVerb().MatchString(line) {
		label, rest := cutLabel(line)
		if label == "" {
			return ""
		}
		line = rest
	}
	return line[len(openingVerb().FindString(line)):]
}

// unquote returns the words in the quotes that open text. A quoted subject may
// hold quotes of its own, and one that was shortened has lost its last.
func unquote(text string) (string, bool) {
	for _, marks := range [][2]string{{`"`, `"`}, {"“", "”"}, {"'", "'"}} {
		inside, found := strings.CutPrefix(text, marks[0])
		if !found {
			continue
		}
		if end := strings.LastIndex(inside, marks[1]); end >= 0 {
			inside = inside[:end]
		}
		return inside, true
	}
	return "", false
}

// namedAsReverted returns the refs in "This reverts #10" and "#10 was reverted".
func namedAsReverted(text string) []RefKey {
	const longestHedge = len(" partially ")
	var named []RefKey
	patterns := []*regexp.Regexp{revertsRefs()}
	if revertPassive.In(text) {
		patterns = append(patterns, refsAreReverted())
	}
	for _, pattern := range patterns {
		for _, at := range pattern.FindAllStringSubmatchIndex(text, mostRefs) {
			before := text[max(0, at[0]-longestHedge):at[0]]
			// A number that hangs on a word is another repository's, as in "example/press#10".
			attached := before != "" && unicode.IsLetter(rune(before[len(before)-1]))
			if !attached && !hedge().MatchString(before) {
				named = append(named, refKeys(text[at[2]:at[3]])...)
			}
		}
	}
	return named
}

// refKeys reads a list of the project's own refs.
func refKeys(list string) []RefKey {
	var keys []RefKey
	for _, written := range anyRef().FindAllString(list, mostRefs) {
		start := strings.LastIndexAny(written, "#-!/") + 1
		ref := Ref{ID: written[start:]}
		ref.MergeRequest = written[0] == '!' || strings.Contains(written, "/merge_requests/")
		if start == 0 || strings.Contains(written, "/commit/") {
			ref.Type = commit
		}
		keys = append(keys, ref.Key(""))
	}
	return keys
}

// names reports whether r gives one of a note's refs as reverted.
func (r *revert) names(n *note) bool {
	return r != nil && slices.ContainsFunc(r.named, n.cites)
}

// opposed reports whether one note may undo the other, so that they are two
// changes however many words and refs they share.
func opposed(a, b *note) bool {
	if a.revert == nil && b.revert == nil {
		return false
	}
	if a.revert != nil && b.revert != nil {
		// Two notes of one revert may word it differently.
		return max(a.revert.depth, 1) != max(b.revert.depth, 1)
	}
	if a.revert == nil {
		a, b = b, a
	}
	return a.revert.depth > 0 || a.revert.names(b)
}

func (n *note) cites(ref RefKey) bool { return slices.ContainsFunc(n.refs, ref.is) }
