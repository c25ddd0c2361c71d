package credit

import "strings"

// botSuffix ends the login of a GitHub app.
const botSuffix = "[bot]"

// classifyWord makes t an author or a ref, if its text is one.
func (t *token) classifyWord(text string) {
	t.text = text
	if login, ok := loginOf(strings.Trim(text, "*")); ok {
		t.kind, t.text = author, login
	} else if ref, ok := fromText(text); ok {
		t.kind, t.ref = reference, ref
	} else if ref, ok := FromURL(strings.Trim(text, "<>")); ok {
		t.kind, t.ref = reference, ref
		t.linked = true
	}
}

// classifyLink makes t an author or a ref, if its label says no more than that.
func (t *token) classifyLink(label, target string) {
	t.linked = true
	if login, ok := loginOf(label); ok {
		t.kind, t.text = author, login
		return
	}
	if linksToNamesake(label, target) {
		// The namesake may be a repository, whose name is no login.
		login, isLogin := loginOf("@" + label)
		t.text = login
		if isLogin {
			t.kind = author
		}
		return
	}
	if ref, ok := fromLink(label, target); ok {
		t.kind, t.ref = reference, ref
	}
}

// linksToNamesake recognises "[ada](https://github.com/ada)", which has no "@".
func linksToNamesake(label, target string) bool {
	path, onGitHub := strings.CutPrefix(target, "https://github.com/")
	name := strings.TrimPrefix(path, "apps/")
	return onGitHub && strings.EqualFold(name, strings.TrimSuffix(label, botSuffix))
}

// loginOf reads "@ada". Backslashes are Markdown's, as in "@ada\_l".
func loginOf(s string) (string, bool) {
	login, ok := strings.CutPrefix(s, "@")
	if !ok {
		return "", false
	}
	login = strings.ReplaceAll(login, `\`, "")
	return login, isLogin(strings.TrimSuffix(login, botSuffix))
}

// fromLink reads a link that is labelled as a ref. The target outranks the
// label, since it tells the type and the repository too.
func fromLink(label, target string) (Ref, bool) {
	name := label
	first, rest, hasSpace := strings.Cut(label, " ")
	if hasSpace && typeNamed(first) != "" {
		name = rest // "PR #12"
	}
	written, isWritten := fromText(name)
	addressed, isAddressed := FromURL(target)
	switch {
	case isAddressed && (isWritten || label == target || typeNamed(label) != "" || spellsID(name, addressed)):
		return addressed, true
	case namesMergeRequest(label):
		if isAddressed {
			return addressed, true
		}
		return mergeRequest(target)
	case isWritten:
		// A relative target means nothing once the note leaves its file.
		if strings.HasPrefix(target, "http") {
			written.URL = target
		}
		return written, true
	case isTicket(name) && strings.HasSuffix(target, name):
		return Ref{ID: name, URL: target}, true
	}
	return Ref{}, false
}

// spellsID reports whether a label is a ref's id, as "12", "mill#12" or the start of its hash.
func spellsID(label string, ref Ref) bool {
	numbered := strings.HasSuffix(label, "#"+ref.ID) || strings.HasSuffix(label, "!"+ref.ID)
	qualified := numbered && !strings.Contains(label, " ")
	shortened := ref.Type == Commit && len(label) >= shortestHash && strings.HasPrefix(ref.ID, label)
	return label == ref.ID || qualified || shortened
}
