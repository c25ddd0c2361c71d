package rst

import (
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/markup/emit"
)

// cutRole reads the ":name:`content`" that starts s. The size is 0 if there is none.
func cutRole(s string) (name, content string, size int) {
	const longestName = 50
	head, _, found := strings.Cut(s[:min(len(s), longestName)], ":`")
	name, opened := strings.CutPrefix(head, ":")
	// Intersphinx writes ":external+python:class:".
	if !found || !opened || !isName(strings.ReplaceAll(name, "+", "")) {
		return "", "", 0
	}
	start := len(head) + len(":")
	content, size = enclosed(s[start:], "`")
	if size == 0 {
		return "", "", 0
	}
	withoutDomain := name[strings.LastIndexByte(name, ':')+1:]
	return strings.ToLower(withoutDomain), emit.OneLine(content), start + size
}

// role rewrites a role. Projects define their own, and most of those name code.
func role(name, content string, apart bool) string {
	switch name {
	case "code", "literal", "samp", "file", "math", "kbd", "command", "program":
		return emit.Code(content)
	}
	title, target := cutTarget(content)
	if target == "" {
		target = content
		title = ""
	}
	if cited := citation(name, target, apart); cited != "" {
		return withTitle(title, cited)
	}
	switch name {
	case "ref", "doc", "term", "any", "numref", "download", "abbr", "dfn", "guilabel", "menuselection",
		"emphasis", "strong", "sub", "sup", "title", "pypi", "wikipedia":
		if title == "" {
			return strings.TrimLeft(content, "!~")
		}
		return title
	}
	if title == "" {
		title = objectName(content)
	}
	return emit.Code(title)
}

// withTitle keeps the words of ":issue:`the jam <12>`", and only the login of ":user:`Name <login>`".
func withTitle(title, cited string) string {
	if title == "" || strings.HasPrefix(cited, "@") || strings.HasSuffix(cited, strings.TrimPrefix(title, "#")) {
		return cited
	}
	return title + " (" + cited + ")"
}

// objectName shows a name as Sphinx does: "~mill.Wheel.turn" is "turn", and a leading "!" or "." only guides the link.
func objectName(content string) string {
	name, short := strings.CutPrefix(strings.TrimPrefix(content, "!"), "~")
	if short {
		return name[strings.LastIndexByte(name, '.')+1:]
	}
	return strings.TrimPrefix(name, ".")
}

// citation writes the numbers, people or advisories of a role as Markdown notes
// cite them. It returns "" for a role that cites nothing.
func citation(name, target string, apart bool) string {
	values := strings.Split(target, ",")
	for i, value := range values {
		values[i] = cite(name, strings.Trim(value, "!~ "), apart)
		if values[i] == "" {
			return ""
		}
	}
	return strings.Join(values, ", ")
}

func cite(name, value string, apart bool) string {
	switch name {
	case "cve", "ghsa", "cwe":
		prefix := strings.ToUpper(name) + "-"
		return prefix + strings.TrimPrefix(strings.TrimPrefix(value, prefix), name+"-")
	case "pep", "rfc":
		number, _, _ := strings.Cut(value, "#")
		return strings.ToUpper(name) + " " + number
	case "bpo": // Python's former tracker, whose numbers are not the forge's
		return "bpo-" + value
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' })
	if len(words) == 0 {
		return ""
	}
	// The last word tells the meaning of "github-issue" and "ghissue" alike.
	switch strings.TrimPrefix(strings.TrimPrefix(words[len(words)-1], "github"), "gh") {
	case "user", "author", "contributor":
		if strings.Contains(value, " ") {
			return ""
		}
		return "@" + strings.TrimPrefix(value, "@")
	case "commit", "sha", "rev":
		return "commit " + value[strings.LastIndexByte(value, '@')+1:]
	case "pr", "pull", "pullreq", "pullrequest", "request", "mr":
		return numbered("PR", value, apart)
	case "issue", "issues", "ticket", "bug":
		return numbered("issue", value, apart)
	case "": // ":gh:" is used for both
		return numbered("", value, apart)
	}
	return ""
}

// numbered writes "12", "#12" or "owner/repo#12" with its type. A credit apart
// from the prose is one word, "issue#12", which the reader takes out whole.
func numbered(kind, value string, apart bool) string {
	sign := strings.LastIndexByte(value, '#')
	repo, number := value[:max(sign, 0)], value[sign+1:]
	if !isNumber(number) {
		return ""
	}
	if kind != "" && (!apart || repo != "") {
		kind += " "
	}
	return kind + repo + "#" + number
}

// leadIns need the ref that follows them, as in "broken since :pr:`12`".
var leadIns = strings.Fields("see in of by to for from with since and or on at as via than per also " +
	"fix fixes fixed closes resolves revert reverts issue issues bug bugs ticket pr request")

// standsApart reports whether a role, given the text around it, is a credit that the reader would
// take for prose if it had two words: one that opens a note, or ends it with no punctuation before.
func standsApart(before, after string) bool {
	const near = 20
	last := strings.TrimRight(before[max(0, len(before)-near):], " \n")
	opensWithRoles := strings.HasPrefix(before, ":") && strings.HasSuffix(last, "`,")
	after = strings.TrimLeft(after, " \n,.;")
	if before == "" || opensWithRoles {
		return after == "" || after[0] == ':'
	}
	word := strings.ToLower(last[strings.LastIndexAny(last, " \n(")+1:])
	punctuated := word == "" || strings.ContainsAny(word[len(word)-1:], ".,;:!")
	if punctuated || slices.Contains(leadIns, word) {
		return false
	}
	return after == "" || after[0] == ':'
}

// splitList cuts "12, 13" or "12 backported" into its values.
func splitList(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return r == ',' || r == ' ' })
}
