package credit

import "strings"

// The types of a Ref.
const (
	Pull   = "pull"
	Issue  = "issue"
	Commit = "commit"
)

// Ref is a pull request, issue or commit that a note cites.
type Ref struct{ Type, Repo, ID, URL string }

const shortestHash = 7

// typeWords say what the unlinked number after them is.
var typeWords = map[string]string{
	"pr": Pull, "prs": Pull, "pull": Pull, "request": Pull, "mr": Pull,
	"issue": Issue, "issues": Issue, "commit": Commit,
}

// written reads #12, GH-12, !12, owner/repo#12 or a commit's hash.
func written(s string) (Ref, bool) {
	if hash := strings.LastIndexByte(s, '#'); hash >= 0 {
		repo := strings.TrimSuffix(s[:hash], `\`)
		ref := Ref{Repo: repo, ID: s[hash+1:]}
		if kind := typeWords[strings.ToLower(repo)]; kind != "" || strings.EqualFold(repo, "gh") {
			ref.Type, ref.Repo = kind, ""
		}
		return ref, isNumber(ref.ID) && (ref.Repo == "" || strings.Contains(repo, "/") && only(repo, letters|digits|dashes|paths))
	}
	switch {
	case len(s) > 3 && strings.EqualFold(s[:3], "gh-"):
		return Ref{ID: s[3:]}, isNumber(s[3:])
	case strings.HasPrefix(s, "!"):
		return Ref{Type: Pull, ID: s[1:]}, isNumber(s[1:])
	}
	// A word of only a to f, or a long number, is more often just that.
	return Ref{Type: Commit, ID: s}, isHash(s) && !only(s, digits) && !only(s, letters)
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
	path, ok := strings.CutPrefix(address, "https://")
	if !ok {
		if path, ok = strings.CutPrefix(address, "http://"); !ok {
			return "", "", ""
		}
	}
	_, path, _ = strings.Cut(path, "/")
	repo, rest, ok = strings.Cut(path, "/-/")
	if !ok {
		owner, after, _ := strings.Cut(path, "/")
		name, after, _ := strings.Cut(after, "/")
		if owner == "" || name == "" {
			return "", "", ""
		}
		repo, rest = path[:len(owner)+1+len(name)], after
	}
	if !only(repo, letters|digits|dashes|paths) {
		return "", "", ""
	}
	return address[:len(address)-len(path)+len(repo)], repo, rest
}

func isNumber(s string) bool { return s != "" && len(s) < 10 && only(s, digits) }

func isHash(s string) bool {
	return len(s) >= shortestHash && len(s) <= 64 && only(s, digits|hexLetters)
}

// isTicket recognises a tracker's key, such as OPS-12.
func isTicket(s string) bool {
	key, number, _ := strings.Cut(s, "-")
	return isNumber(number) && key != "" && only(key, letters) && key == strings.ToUpper(key) && key != "KEP" && key != "RFC" && key != "PEP"
}

type class uint8

const (
	letters class = 1 << iota
	hexLetters
	digits
	dashes
	paths
)

var classes = func() (table [256]class) {
	for chars, c := range map[string]class{
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ": letters,
		"abcdef": hexLetters, "0123456789": digits, "-_": dashes, "./": paths,
	} {
		for i := range len(chars) {
			table[chars[i]] |= c
		}
	}
	return table
}()

func only(s string, allowed class) bool {
	for i := range len(s) {
		if classes[s[i]]&allowed == 0 {
			return false
		}
	}
	return true
}
