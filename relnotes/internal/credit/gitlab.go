package credit

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/forge"
	"github.com/gorelnotes/go-relnotes/relnotes/internal/inline"
)

// mergeRequest reads !12 and group/project!12.
func mergeRequest(s string) (Ref, bool) {
	repo, number, _ := strings.Cut(s, "!")
	repo = strings.TrimSuffix(repo, `\`) // Markdown may escape the sign
	ref := Ref{Type: Pull, Repo: repo, ID: number, MergeRequest: true}
	return ref, isNumber(number) && (repo == "" || isRepo(repo))
}

// namesMergeRequest reports whether a link's label is the words for one.
func namesMergeRequest(label string) bool {
	return strings.EqualFold(label, "merge request") || strings.EqualFold(label, "mr")
}

// takeGenerated reads what GitLab generates, where the note's words link to its commit:
//
//	[Oil the wheel](group/mill@a1b2c3d) by @ada ([merge request](group/mill!12))
func (n *Note) takeGenerated() bool {
	label, target, size := inline.Link(n.Markdown)
	commit, ok := generatedCommit(target)
	if !ok || spellsID(strings.Trim(label, "`"), commit) {
		return false
	}
	s := n.Markdown
	var credit []token
	by := next(s, size)
	name := next(s, by.end)
	if by.says("by") && name.kind == author {
		credit = append(credit, name)
		size = name.end
	}
	if bracket := next(s, size); bracket.is("(") {
		end, tokens := group(s, bracket.start)
		credit = append(credit, tokens...)
		size = max(size, end)
	}
	// With no credit after it, the link may be only the first words of a sentence.
	if len(credit) == 0 && size < len(s) && !strings.HasPrefix(s[size:], " **") {
		return false
	}
	n.add(credit, "")
	n.addRef(commit)
	n.Markdown = label + s[size:]
	return true
}

// generatedCommit reads group/project@hash, or the address of a commit on GitLab.
func generatedCommit(target string) (Ref, bool) {
	if ref, ok := FromURL(target); ok {
		onGitLab := strings.Contains(target, "/-/") || forge.ByHost(target) == forge.GitLab
		return ref, ref.Type == Commit && onGitLab
	}
	// The repository is the changelog's own, so the ref need not name it.
	repo, hash, _ := strings.Cut(target, "@")
	return Ref{Type: Commit, ID: hash}, isRepo(repo) && isHash(hash)
}

// takeBeforeName reads "Oil the wheel. !12 (Ada Miller)". A name is no login, so it stays in the text.
func (n *Note) takeBeforeName() {
	s := n.Markdown
	stop := strings.LastIndex(s, ". !")
	if stop < 0 {
		return
	}
	t := next(s, stop+len("."))
	if t.kind == reference && lastOpening(s) == t.end+len(" ") {
		n.addRef(t.ref)
		n.Markdown = s[:stop+len(".")] + s[t.end:]
	}
}
