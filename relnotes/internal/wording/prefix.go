package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Prefix is what a note says before its sentence starts.
type Prefix struct {
	// Kind comes from a Conventional Commits type, such as "fix".
	Kind, Scope string
	Breaking    bool
}

// ReadPrefix reads "fix(lid)!: ", "lid: ", "(lid) " and "[lid] " from a note's
// plain text. Markup around the prefix lets it be a longer phrase.
func ReadPrefix(text, markdown string) Prefix {
	const longestPrefix = 100
	text = strings.TrimLeftFunc(text, isDecoration)
	// Node.js puts "(SEMVER-MINOR)" before the prefix.
	if strings.HasPrefix(text, "(SEMVER-") {
		_, text, _ = strings.Cut(text, ") ")
		_, markdown, _ = strings.Cut(markdown, " ")
	}
	head := firstBytes(text, longestPrefix)
	marked := hasAnyPrefix(markdown, "*", "_", "`")
	setOff := marked || strings.HasPrefix(head, "[") || strings.Contains(head, ":")
	if !setOff {
		return Prefix{}
	}
	if p, ok := conventional(text, markdown); ok {
		return p
	}
	switch {
	case strings.HasPrefix(head, "["):
		name, _, _ := strings.Cut(head[1:], "]")
		return Prefix{Scope: Scope(name, marked)}
	case strings.HasPrefix(head, "(") && marked: // plain parentheses hold a remark
		name, _, _ := strings.Cut(head[1:], ")")
		return Prefix{Scope: Scope(name, marked)}
	}
	name, _, found := strings.Cut(head, ":")
	if !found {
		return Prefix{}
	}
	after := text[len(name)+len(":"):]
	if after != "" && !hasAnyPrefix(after, " ", "\n") {
		return Prefix{} // "mill::Wheel", or an address
	}
	if strings.HasPrefix(after, "\n") && !marked && strings.Contains(name, " ") {
		return Prefix{} // a sentence that leads into a list
	}
	return Prefix{Scope: Scope(name, marked && wrapsWhole(markdown, name))}
}

// isDecoration reports whether r is a space, an emoji or a symbol of that sort.
func isDecoration(r rune) bool {
	const firstSymbol = 0x2000 // where Unicode's punctuation and symbols begin
	return r == ' ' || (r >= firstSymbol && !unicode.IsLetter(r))
}

// wrapsWhole reports whether the markup that opens a note runs to the end of its prefix.
func wrapsWhole(markdown, prefix string) bool {
	return strings.HasPrefix(strings.TrimLeft(markdown, "*_`"), prefix)
}

// conventional reads the "type(scope)!:" of Conventional Commits.
func conventional(text, markdown string) (Prefix, bool) {
	const longestType = 16
	end := strings.IndexAny(firstBytes(text, longestType), "(!: ")
	if end < 0 {
		return Prefix{}, false
	}
	typeName, rest := text[:end], text[end:]
	p := Prefix{Kind: labels[strings.ToLower(typeName)]}
	if p.Kind == "" || p.Kind == APIChange { // "api:" names a component
		return Prefix{}, false
	}
	scope, afterScope, closed := strings.Cut(rest[1:], ")")
	if rest[0] == '(' && closed {
		p.Scope = scope
		rest = afterScope
	}
	rest, p.Breaking = strings.CutPrefix(rest, "!")

	// In "**deps:** bump x" the word is the component too, but no component is called "fix".
	highlighted := hasAnyPrefix(markdown, "**", "`"+typeName+"`:")
	if p.Scope == "" && highlighted && p.Kind != Fix && p.Kind != Feature {
		p.Scope = typeName
	}
	// Bots write "chore(deps)" and "build(deps)".
	if p.Scope == "deps" && p.Kind == Internal {
		p.Kind = Dependency
	}
	// In "`Fix` the lid" the code span stands for the colon. In lower case it is a command's name.
	prefix := text[:len(text)-len(rest)]
	inCode := strings.HasPrefix(markdown, "`"+prefix+"` ") && unicode.IsUpper(rune(text[0]))
	return p, strings.HasPrefix(rest, ":") || inCode
}

// Scope returns name as a component's name, or "" if it does not look like one.
// A name that markup sets off, which marked says, is given more benefit of the doubt.
func Scope(name string, marked bool) string {
	name = strings.TrimSpace(name)
	firstWord, _, hasMore := strings.Cut(name, " ")
	lower := strings.ToLower(firstWord)
	if !shapedLikeName(name, marked) || opensSentence(lower, marked) {
		return ""
	}
	// Release tools capitalise the first letter of every note. Other capitals are the name's own.
	if !marked && !hasMore && name[0] < utf8.RuneSelf && name[1:] == strings.ToLower(name[1:]) {
		return lower
	}
	return name
}

// shapedLikeName accepts two words, one more for each comma of a list, and two more within markup.
func shapedLikeName(name string, marked bool) bool {
	const longest = 90
	mostSpaces := 1 + strings.Count(name, ", ")
	if marked {
		mostSpaces += 2
	}
	short := len(name) <= longest && strings.Count(name, " ") <= mostSpaces
	return name != "" && short && !strings.ContainsAny(name, "\n\"#=")
}

// opensSentence reports whether a lower-case word is prose or a label, and so starts no component's name.
func opensSentence(word string, marked bool) bool {
	switch word {
	case "note", "notes", "warning", "important", "action", "breaking", "caution", "attention", "urgent",
		"example", "todo", "see", "tip", "experimental", "alpha", "beta", "stable", "ga", "x",
		"the", "a", "an", "this", "for", "in", "if", "when", "no",
		"use", "update", "updated", "updates", "upgrade", "enable", "make", "set":
		return true
	}
	namesKind := verbs[word] != "" || (labels[word] != "" && word != "api")
	return strings.HasPrefix(word, "cve-") || (namesKind && !marked)
}
