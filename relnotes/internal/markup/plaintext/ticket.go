package plaintext

import (
	"regexp"
	"strings"
	"sync"
)

var tickets = sync.OnceValue(func() (re struct{ colon, aligned, wrapped *regexp.Regexp }) {
	const numbers = `^#\d+(?:,? #?\d+)*`
	re.colon = regexp.MustCompile(numbers + `:(?: |$)`)
	re.aligned = regexp.MustCompile(numbers + `(?: \.\.)? {2,}`)
	re.wrapped = regexp.MustCompile(numbers + ` \.\.(?: |$)`)
	return re
})

// StartsWithTicket reports whether issue numbers stand in the place of a
// bullet, as in "#12: Oil the lid" and "#12 #14  Oil the lid".
func StartsWithTicket(words string) bool {
	if !strings.HasPrefix(words, "#") {
		return false
	}
	return tickets().colon.MatchString(words) || tickets().aligned.MatchString(words)
}

// markTickets makes items of the lines that start with issue numbers.
func markTickets(read []line, lines []string) {
	var bullet *line // the item with a sign that the line may be the wrapped end of
	column := 0      // where the text after aligned numbers starts most often
	uses := map[int]int{}
	for i := range read {
		l := &read[i]
		switch {
		case l.role == item && !strings.HasSuffix(l.text, ":"):
			bullet = l
		case l.role != text:
			bullet = nil
		case !StartsWithTicket(l.text):
		case bullet != nil && l.indent > bullet.indent:
		case tickets().colon.MatchString(l.text):
			l.role = item
			bullet = nil
		default:
			start := l.indent + len(tickets().aligned.FindString(l.text))
			uses[start]++
			if uses[start] > uses[column] {
				column = start
			}
		}
	}
	if column > 0 {
		markColumn(read, lines, column)
	}
}

// markColumn reads notes whose text starts at one column, with their numbers, if any, to the left of it:
//
//	#10 #11 ..
//	   #12 #14  Oil the lid, which
//	              squeaks
//	       #15  Mend the sail
//	            Sweep the floor
//
// The items get that column as their indent, so that a longer list of numbers nests nothing.
func markColumn(read []line, lines []string, column int) {
	hangs := hasHangingLine(read, column)
	moreNumbers := false
	for i := range read {
		l := &read[i]
		if l.role != text {
			moreNumbers = false
			continue
		}
		continues := moreNumbers
		moreNumbers = tickets().wrapped.MatchString(l.text)
		numbered := moreNumbers || tickets().aligned.MatchString(l.text) || hasGapBefore(lines[i], column)
		// Where wrapped lines start at the column too, only a capital shows a new note.
		startsNote := l.indent == column && (hangs || ('A' <= l.text[0] && l.text[0] <= 'Z'))
		if !startsNote && (!numbered || l.indent >= column) {
			continue
		}
		l.indent = column
		if !continues {
			l.role = item
		}
		if moreNumbers {
			l.text = strings.Replace(l.text, " ..", "", 1)
		}
	}
}

// hasHangingLine reports whether wrapped lines start to the right of the column.
func hasHangingLine(read []line, column int) bool {
	for _, l := range read {
		if l.role == text && l.indent > column {
			return true
		}
	}
	return false
}

// hasGapBefore reports whether two spaces part what starts at the column from what stands left of it.
func hasGapBefore(written string, column int) bool {
	return len(written) > column && written[column] != ' ' && strings.HasSuffix(written[:column], "  ")
}
