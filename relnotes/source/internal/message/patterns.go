package message

import (
	"regexp"
	"sync"
)

// grammar holds the patterns, which are compiled only if a commit is read.
type grammar struct {
	// merges match a forge's subject, with the groups "pull" and, unless the body has it, "title".
	merges []*regexp.Regexp

	batch, batchItem, mergeRequest, squashed, bareMerge, rollup *regexp.Regexp
	branchLabel, breakingType, nextPart                         *regexp.Regexp
	bullet, footer, nothing, trailer, reverts, picked, closes   *regexp.Regexp
}

var patterns = sync.OnceValue(func() *grammar {
	const hash = `([0-9a-f]{7,64})\b`
	const closing = `(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)`
	re := regexp.MustCompile
	return &grammar{
		merges: []*regexp.Regexp{
			re(`^Merge pull request ['"](?P<title>.+)['"] \([#!](?P<pull>\d+)\) from `),
			re(`^Merge (?:pull request|PR) #(?P<pull>\d+)(?:$| from \S+(?: into \S+)?$| in \S+ from )`),
			re(`^(?:Merge pull request|Merge PR|Pull request|Merge) #(?P<pull>\d+): (?P<title>.+)`),
			re(`^Merge (?:pull request from GHSA-\S+|commit from fork)$`), // an advisory's private fix
			re(`^Merged in \S+ \(pull request #(?P<pull>\d+)\)$`),
			re(`^Merged PR (?P<pull>\d+): (?P<title>.+)`),
			re(`^(?:Auto|Rollup) merge of #(?P<pull>\d+) - `),
			re(`^Merge "(?P<title>.+)"(?: into \S+)?$`),
		},
		batch:        re(`^Merge(?: #\d+)+$`),
		batchItem:    re(`^(\d+): (.+?) r=\S*(?: a=\S+)?$`),
		mergeRequest: re(`^See merge request (?:\S*!|\S+/merge_requests/)(\d+)$`),
		squashed:     re(` ?\((#|GH-|!)(\d+)\)\.?$`),
		bareMerge: re(`(?i)^(?:automatic |auto-?)?merged?(?:$| \S+$| (?:pr )?#\d| ['"]?refs/| .+ (?:into|to) \S+$|` +
			` (?:remote[- ](?:tracking )?)?(?:branch|branches|tags?|commit|pull request|in|from|with|upstream)\b)`),
		rollup: re(`^Rollup of \d+ pull requests$`),

		branchLabel: re(`(?i)^\[((?:backport|cherry-pick)[^\]]*|` +
			`(?:(?:release|stable|maint)[^\]]*?|v)?\d+\.(?:\d+|x)(?:\.[\dxz]+)?(?: backport)?)\]:? +`),
		breakingType: re(`^\w+(?:\([^)]*\))?!:|^\w+!\([^)]*\):`),

		bullet: re(`^\s*[-*+] +`),
		footer: re(`^(?:[-*] |#+ )?(?:\*\*)?(BREAKING(?:[ -]CHANGES?)?|DEPRECATED|DEPRECATION|ACTION REQUIRED|` +
			`Breaking[ -][Cc]hanges?|Action [Rr]equired)(?:\*\*)?(?::(?:\*\*)?\s*|$)`),
		nothing: re(`(?i)^(?:(?:no|nil|-)\.?$|n/?a\b|none(?:$|[.,!]| -)|no[.,] |\[ \])`),
		// The next commit of a squashed pull request, or the next question of its template.
		nextPart: re(`^(?:\* [a-z]+(?:\([^)]*\))?!?: |#{1,6} \S|<details)`),
		trailer: re(`(?i)^(?:[a-z]+(?:-[a-z\d.]+)*-(?:by|id|on|to|url|revid): |(?:refs?|cc|bug|link): |` +
			closing + `:? \S*(?:#|/)\d+|PR Close #|See merge request |-{3,}$|(?:# )?Conflicts:$|\* commit '|` +
			`Merge in \S+ from )`),
		reverts: re(`(?i)^(?:this )?reverts (?:commit ` + hash +
			`|(?:merge request |pull request |\S+/\S+?)?([#!]\d+))`),
		picked: re(`(?i)^[(\[]? ?(?:(?:cherry[- ]picked|backported) from(?: commit)?:?|upstream commit) ` + hash +
			`|^commit ` + hash + ` upstream`),
		closes: re(`(?i)^` + closing + `:? (#\d+(?:(?:,|,? and) #\d+)*)\.?$`),
	}
})
