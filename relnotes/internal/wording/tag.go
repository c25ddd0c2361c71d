package wording

import (
	"strings"
	"unicode"
)

// BracketTag takes a leading "[BUGFIX]" off a note's Markdown. The kind is
// empty if the note starts with no such tag.
func BracketTag(markdown string) (kind, rest string) {
	s, bold := strings.CutPrefix(markdown, "**")
	end := strings.IndexByte(s[:min(len(s), 20)], ']')
	if end < 2 || s[0] != '[' {
		return "", markdown
	}
	tag, rest := s[1:end], s[end+1:]
	if bold {
		var closed bool
		if rest, closed = strings.CutPrefix(rest, "**"); !closed {
			return "", markdown
		}
	}
	lower := strings.ReplaceAll(strings.ToLower(tag), " ", "")
	kind = labels[lower]
	if kind == "" && tag == strings.ToUpper(tag) {
		kind = misspelt(lower)
	}
	// "[api]" and "[build]" name a component, and "[docs](…)" is a link.
	if kind == APIChange || kind == Internal && tag != strings.ToUpper(tag) || strings.HasPrefix(rest, "(") {
		return "", markdown
	}
	if rest = strings.TrimLeft(rest, ": "); kind == "" || rest == "" {
		return "", markdown
	}
	return kind, rest
}

// misspelt recognises the usual tags through a dropped, doubled or swapped letter.
func misspelt(tag string) string {
	for _, known := range []string{"bugfix", "feature", "enhancement", "change", "security"} {
		var balance [256]int
		for i := range len(known) {
			balance[known[i]]++
		}
		for i := range len(tag) {
			balance[tag[i]]--
		}
		off := 0
		for _, n := range balance {
			off += max(n, -n)
		}
		if off <= 2 && len(tag) > 4 && tag[0] == known[0] {
			return labels[known]
		}
	}
	return ""
}

// Prefix is what a note says before its sentence starts.
type Prefix struct {
	// Kind comes from a Conventional Commits type, such as "fix".
	Kind, Scope string
	Breaking    bool
}

// ReadPrefix reads "fix(lid)!: ", "lid: ", "(lid) " and "[lid] " from a note's
// plain text. Markup around the prefix lets it be a longer phrase.
func ReadPrefix(text, markdown string) Prefix {
	text = strings.TrimLeftFunc(text, func(r rune) bool { return r == ' ' || r >= 0x2000 && !unicode.IsLetter(r) })
	if strings.HasPrefix(text, "(SEMVER-") {
		_, text, _ = strings.Cut(text, ") ")
		_, markdown, _ = strings.Cut(markdown, " ")
	}
	if text == "" {
		return Prefix{}
	}
	const longest = 100
	head := text[:min(len(text), longest)]
	marked := markdown != "" && strings.IndexByte("*_`", markdown[0]) >= 0
	if !marked && head[0] != '[' && !strings.Contains(head, ":") {
		return Prefix{}
	}
	if p, ok := conventional(text, markdown); ok {
		return p
	}
	var scope string
	switch {
	case head[0] == '[':
		scope, _, _ = strings.Cut(head[1:], "]")
	case head[0] == '(' && marked:
		scope, _, _ = strings.Cut(head[1:], ")")
	default:
		end := strings.IndexByte(head, ':')
		if end < 1 || end+1 < len(text) && text[end+1] != ' ' && text[end+1] != '\n' {
			return Prefix{}
		}
		if scope = head[:end]; strings.HasPrefix(text[end:], ":\n") && !marked && strings.Contains(scope, " ") {
			return Prefix{} // a sentence that leads into a list
		}
		if marked && !wrapsWhole(markdown, scope) {
			marked = false
		}
	}
	return Prefix{Scope: Scope(scope, marked)}
}

// wrapsWhole reports whether the markup that opens a note runs to the end of its prefix.
func wrapsWhole(markdown, prefix string) bool {
	return strings.HasPrefix(strings.TrimLeft(markdown, "*_`"), prefix)
}

func conventional(text, markdown string) (Prefix, bool) {
	end := strings.IndexAny(text[:min(len(text), 16)], "(!: ")
	if end < 1 {
		return Prefix{}, false
	}
	p := Prefix{Kind: labels[strings.ToLower(text[:end])]}
	if p.Kind == "" || p.Kind == APIChange {
		return Prefix{}, false
	}
	rest := text[end:]
	if scope, after, ok := strings.Cut(rest, ")"); ok && rest[0] == '(' {
		p.Scope, rest = scope[1:], after
	}
	rest, p.Breaking = strings.CutPrefix(rest, "!")
	if p.Scope == "" && (strings.HasPrefix(markdown, "**") || strings.HasPrefix(markdown, "`"+text[:end]+"`:")) && p.Kind != Fix && p.Kind != Feature {
		p.Scope = text[:end] // in "**deps:** bump x" the word is the component
	}
	if p.Scope == "deps" && p.Kind == Internal {
		p.Kind = Dependency
	}
	inCode := strings.HasPrefix(markdown, "`"+text[:len(text)-len(rest)]+"` ") && unicode.IsUpper(rune(text[0]))
	return p, strings.HasPrefix(rest, ":") || inCode
}

// notScopes open a sentence, not a component's name.
var notScopes = index(map[string]string{"-": "note notes warning important action breaking caution attention example todo see " +
	"experimental alpha beta stable ga x the a an this for in if when use update updated updates upgrade enable make set no urgent tip"})

// Scope returns name as a component's name, or "" if it does not look like one.
func Scope(name string, marked bool) string {
	const longest = 90
	name = strings.TrimSpace(name)
	first, _, _ := strings.Cut(name, " ")
	lower := strings.ToLower(first)
	mostSpaces := strings.Count(name, ", ") + 1
	if marked {
		mostSpaces += 2
	}
	if name == "" || len(name) > longest || strings.Count(name, " ") > mostSpaces || strings.ContainsAny(name, "\n\"#=") ||
		strings.HasPrefix(lower, "cve-") || notScopes[lower] != "" || !marked && (verbs[lower] != "" || labels[lower] != "" && lower != "api") {
		return ""
	}
	// Release tools capitalise the first letter of every note.
	if !marked && first == name && name[0] < 0x80 && name[1:] == strings.ToLower(name[1:]) {
		return lower
	}
	return name
}
