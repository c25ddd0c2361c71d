package wording

import "strings"

// BracketTag takes a leading "[BUGFIX]" off a note's Markdown. The kind is
// empty if the note starts with no such tag.
func BracketTag(markdown string) (kind, rest string) {
	tag, rest, found := cutTag(markdown)
	// "[docs](…)" is a link.
	if !found || strings.HasPrefix(rest, "(") {
		return "", markdown
	}
	kind = kindOfTag(tag)
	rest = strings.TrimLeft(rest, ": ")
	if kind == "" || rest == "" {
		return "", markdown
	}
	return kind, rest
}

// cutTag cuts "[tag]" or "**[tag]**" off the start of markdown.
func cutTag(markdown string) (tag, rest string, found bool) {
	const longestTag = 20 // with its brackets
	s, bold := strings.CutPrefix(markdown, "**")
	end := strings.IndexByte(firstBytes(s, longestTag), ']')
	if end < 0 || s[0] != '[' {
		return "", "", false
	}
	tag, rest = s[1:end], s[end+1:]
	if bold {
		rest, found = strings.CutPrefix(rest, "**")
		return tag, rest, found
	}
	return tag, rest, true
}

// kindOfTag returns the kind that the text of a tag names, or "".
func kindOfTag(tag string) string {
	word := strings.ReplaceAll(strings.ToLower(tag), " ", "")
	capitals := tag == strings.ToUpper(tag)
	kind := labels[word]
	switch {
	case kind == "" && capitals:
		return kindOfMisspelt(word)
	case kind == APIChange || (kind == Internal && !capitals): // "[api]" and "[build]" name a component
		return ""
	}
	return kind
}

// kindOfMisspelt recognises the usual tags through a dropped, doubled or swapped letter.
func kindOfMisspelt(word string) string {
	const (
		shortest     = 5 // a shorter word is too easily another
		mostMistakes = 2 // a wrong letter counts twice: one is missing and one is extra
	)
	for _, known := range []string{"bugfix", "feature", "enhancement", "change", "security"} {
		if len(word) >= shortest && word[0] == known[0] && unsharedLetters(word, known) <= mostMistakes {
			return labels[known]
		}
	}
	return ""
}

// unsharedLetters counts the letters that one word has and the other lacks, in whatever order.
func unsharedLetters(a, b string) int {
	var surplus [256]int
	for i := range len(a) {
		surplus[a[i]]++
	}
	for i := range len(b) {
		surplus[b[i]]--
	}
	count := 0
	for _, n := range surplus {
		count += max(n, -n)
	}
	return count
}
