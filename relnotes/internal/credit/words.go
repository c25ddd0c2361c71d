package credit

import "strings"

// closingWords lead to an issue that the change settles.
const closingWords = "closes close closed fixes fix fixed resolves resolve resolved"

var (
	closers = set(closingWords)
	// joiners may stand between the refs and authors of a credit.
	joiners = set("by in and via from to thanks thank you contributed reported ref refs " +
		"pr prs pull request mr issue issues commit " + closingWords)
	// connectives join parts of a credit but never start one.
	connectives = set("in and to from you request")
	// needy words leave a sentence unfinished without the ref that follows them.
	needy = set("of in by to see for with from since than and or on at as after before like via per the a " +
		"revert reverts reverted reverting fix fixes fixed fixing close closes resolve resolves address addresses " +
		"issue issues bug pr prs request commit regression debian ubuntu bz supersedes replaces " +
		"backport cherry-pick cherrypick")
	// subjects name what the number after them is.
	subjects = set("issue issues bug request see")
	// passives take "by @name" into their own sentence.
	passives = set("reported found suggested requested inspired discovered used provided caused")
	// verbs make the ref before them the subject of a sentence.
	verbs = set("is was has had introduced caused broke")
	// leadTypes may open a leading credit.
	leadTypes = set("issue pr bug")
	// leadJoiners may continue a leading credit.
	leadJoiners = set("thanks and")
)

// typeWords say what the unlinked number after them is.
var typeWords = map[string]string{
	"pr": Pull, "prs": Pull, "pull": Pull, "request": Pull, "mr": Pull,
	"issue": Issue, "issues": Issue, "commit": Commit,
}

// typeNamed returns the type of ref that a word such as "PR" names, or "".
func typeNamed(text string) string { return typeWords[strings.ToLower(text)] }

func set(words string) map[string]bool {
	m := map[string]bool{}
	for _, w := range strings.Fields(words) {
		m[w] = true
	}
	return m
}
