package credit

import (
	"strings"

	"github.com/yuin/goldmark/util"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/forge"
)

// The types of a Ref.
const (
	Pull   = "pull"
	Issue  = "issue"
	Commit = "commit"
)

// Ref is a pull request, issue or commit that a note cites.
type Ref struct {
	Type, Repo, ID, URL string
	// MergeRequest marks GitLab's !12, which is not #12.
	MergeRequest bool
}

// sameAs reports whether two refs of one note cite the same thing. A ref without a repository fits any.
func (r Ref) sameAs(other Ref) bool {
	sameRepo := r.Repo == other.Repo || r.Repo == "" || other.Repo == ""
	return r.ID == other.ID && r.MergeRequest == other.MergeRequest && sameRepo
}

// fromText reads #12, PR#12, owner/repo#12, GH-12, !12 or a commit's hash.
func fromText(s string) (Ref, bool) {
	if sign := strings.LastIndexByte(s, '#'); sign >= 0 {
		prefix := strings.TrimSuffix(s[:sign], `\`) // Markdown may escape the sign
		return numbered(prefix, s[sign+1:])
	}
	if number, ok := cutPrefixFold(s, "gh-"); ok {
		return Ref{ID: number}, isNumber(number)
	}
	if strings.Contains(s, "!") {
		return mergeRequest(s)
	}
	// A word of only a to f, or a long number, is more often just that.
	return Ref{Type: Commit, ID: s}, isHash(s) && !only(s, util.IsNumeric) && !only(s, isHexLetter)
}

// numbered reads the two sides of a "#".
func numbered(prefix, number string) (Ref, bool) {
	refType := typeNamed(prefix)
	if prefix == "" || refType != "" || strings.EqualFold(prefix, "gh") {
		return Ref{Type: refType, ID: number, MergeRequest: namesMergeRequest(prefix)}, isNumber(number)
	}
	return Ref{Repo: prefix, ID: number}, isRepo(prefix) && isNumber(number)
}

// isRepo asks for a slash, since "Mill#12" is as likely a method or an anchor.
func isRepo(s string) bool { return strings.Contains(s, "/") && forge.IsName(s) }

// FromURL reads the address of a pull request, issue or commit on GitHub, GitLab and their like.
func FromURL(address string) (Ref, bool) {
	_, repo, rest := SplitURL(address)
	kind, id, _ := strings.Cut(rest, "/")
	if end := strings.IndexAny(id, "/#?"); end >= 0 {
		id = id[:end]
	}
	ref := Ref{Repo: repo, ID: id, URL: address}
	switch kind {
	case "pull", "pulls", "merge_requests", "pull-requests":
		ref.Type = Pull
		ref.MergeRequest = kind == "merge_requests"
	case "issues":
		ref.Type = Issue
	case "commit", "commits":
		ref.Type = Commit
		return ref, isHash(id)
	}
	return ref, ref.Type != "" && isNumber(id)
}

// SplitURL cuts an address within a repository into the repository's address,
// its name such as owner/name, and the rest. All are empty for any other address.
func SplitURL(address string) (root, repo, rest string) { return forge.Split(address) }

const (
	longestNumber = 9  // a longer one is a timestamp or the like
	shortestHash  = 7  // as git abbreviates
	longestHash   = 64 // SHA-256
)

func isNumber(s string) bool { return s != "" && len(s) <= longestNumber && only(s, util.IsNumeric) }
func isHash(s string) bool   { return len(s) >= shortestHash && len(s) <= longestHash && only(s, inHash) }
func isLogin(s string) bool  { return s != "" && only(s, inLogin) }

// isTicket recognises a tracker's key, such as OPS-12.
func isTicket(s string) bool {
	key, number, _ := strings.Cut(s, "-")
	// These number documents, which a note cites in its prose.
	isProposal := key == "KEP" || key == "RFC" || key == "PEP"
	return key != "" && only(key, isCapital) && !isProposal && isNumber(number)
}

func isCapital(c byte) bool   { return 'A' <= c && c <= 'Z' }
func isHexLetter(c byte) bool { return 'a' <= c && c <= 'f' }
func inHash(c byte) bool      { return util.IsNumeric(c) || isHexLetter(c) }
func inLogin(c byte) bool     { return util.IsAlphaNumeric(c) || c == '-' || c == '_' }

// only reports whether every byte of s is allowed.
func only(s string, allowed func(byte) bool) bool {
	for i := range len(s) {
		if !allowed(s[i]) {
			return false
		}
	}
	return true
}
