package credit

import (
	"strings"

	"github.com/yuin/goldmark/util"
)

// The types of a Ref.
const (
	Pull   = "pull"
	Issue  = "issue"
	Commit = "commit"
)

// Ref is a pull request, issue or commit that a note cites.
type Ref struct{ Type, Repo, ID, URL string }

// sameAs reports whether two refs of one note cite the same thing. A ref without a repository fits any.
func (r Ref) sameAs(other Ref) bool {
	return r.ID == other.ID && (r.Repo == other.Repo || r.Repo == "" || other.Repo == "")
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
	if number, ok := strings.CutPrefix(s, "!"); ok {
		return Ref{Type: Pull, ID: number}, isNumber(number)
	}
	// A word of only a to f, or a long number, is more often just that.
	return Ref{Type: Commit, ID: s}, isHash(s) && !only(s, util.IsNumeric) && !only(s, isHexLetter)
}

// numbered reads the two sides of a "#".
func numbered(prefix, number string) (Ref, bool) {
	refType := typeNamed(prefix)
	if prefix == "" || refType != "" || strings.EqualFold(prefix, "gh") {
		return Ref{Type: refType, ID: number}, isNumber(number)
	}
	// Without a slash, "Mill#12" is as likely a method or an anchor.
	isRepo := strings.Contains(prefix, "/") && only(prefix, inRepoName)
	return Ref{Repo: prefix, ID: number}, isRepo && isNumber(number)
}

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
func SplitURL(address string) (root, repo, rest string) {
	if !strings.HasPrefix(address, "https://") && !strings.HasPrefix(address, "http://") {
		return "", "", ""
	}
	_, hostAndPath, _ := strings.Cut(address, "//")
	_, path, _ := strings.Cut(hostAndPath, "/")
	repo, rest, ok := cutRepo(path)
	if !ok || !only(repo, inRepoName) {
		return "", "", ""
	}
	pathStart := len(address) - len(path)
	return address[:pathStart+len(repo)], repo, rest
}

// cutRepo cuts a path after the repository's name.
func cutRepo(path string) (repo, rest string, ok bool) {
	// GitLab's groups nest, so it marks where the name ends.
	repo, rest, ok = strings.Cut(path, "/-/")
	if ok {
		return repo, rest, true
	}
	owner, afterOwner, _ := strings.Cut(path, "/")
	name, rest, _ := strings.Cut(afterOwner, "/")
	if owner == "" || name == "" {
		return "", "", false
	}
	return path[:len(owner)+len("/")+len(name)], rest, true
}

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
func inRepoName(c byte) bool  { return inLogin(c) || c == '.' || c == '/' }

// only reports whether every byte of s is allowed.
func only(s string, allowed func(byte) bool) bool {
	for i := range len(s) {
		if !allowed(s[i]) {
			return false
		}
	}
	return true
}
