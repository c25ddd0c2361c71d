package impact

import "strings"

// nextSentence returns the first sentence of a text, and what follows it.
// A line that is only wrapped ends no sentence.
func nextSentence(text string) (first, rest string) {
	text = strings.TrimLeft(text, " \t\r\n")
	for i := range len(text) {
		if text[i] == '.' && endsSentence(text[:i], text[i+1:]) {
			return text[:i+1], text[i+1:]
		}
		if text[i] == '\n' && endsBlock(text[:i], text[i+1:]) {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

var abbreviations = set("e.g i.e eg ie vs cf etc incl approx resp ver")

// endsSentence reports whether the full stop between two texts ends a sentence.
func endsSentence(before, after string) bool {
	if after == "" || (after[0] != ' ' && after[0] != '\n') {
		return false
	}
	last := before[strings.LastIndexAny(before, " \n(")+1:]
	if last == "etc" {
		return len(after) > 1 && !isLower(after[1])
	}
	numbersItem := len(before) <= 2 && strings.Trim(before, digits) == ""
	return !numbersItem && !abbreviations[strings.ToLower(last)] && !strings.HasSuffix(last, "..")
}

// endsBlock reports whether the line break between two texts is more than the wrapping of a line.
func endsBlock(before, after string) bool {
	_, isItem := cutBullet(after)
	return isItem || after == "" || after[0] == '\n' || strings.HasSuffix(before, ":")
}

// cutBullet returns a text without the bullet or the number that makes it an item of a list.
func cutBullet(text string) (rest string, found bool) {
	text = strings.TrimLeft(text, " \t")
	if strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "* ") {
		return text[len("- "):], true
	}
	afterNumber := strings.TrimLeft(text, digits)
	if afterNumber != text && strings.HasPrefix(afterNumber, ". ") {
		return afterNumber[len(". "):], true
	}
	return text, false
}

const digits = "0123456789"

func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return isLower(c | ' ') }
