package mention

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

// Noun is a kind of thing that a note may call a name.
type Noun int

// The nouns.
const (
	NoNoun Noun = iota
	FlagNoun
	Setting
	Gate
	Metric
	// Plugin is whatever is chosen by its name: a driver, a provider or a backend too.
	Plugin
	Mode
	Package
)

var nouns = func() map[string]Noun {
	all := map[string]Noun{}
	for noun, words := range map[Noun]string{
		FlagNoun: "flag argument arg cli",
		Setting: "setting option field parameter param key property directive attribute config variable " +
			"annotation label",
		Gate:   "gate feature-gate featuregate feature-flag",
		Metric: "metric counter gauge histogram",
		Plugin: "plugin plug-in driver provider provisioner backend volume middleware exporter receiver processor " +
			"collector extension adapter engine",
		Mode:    "mode proxy-mode proxier strategy algorithm",
		Package: "package module",
	} {
		for word := range strings.FieldsSeq(words) {
			all[word], all[word+"s"] = noun, noun
		}
	}
	return all
}()

func nounOf(word string) Noun { return nouns[word] }

// EndsInNoun reports whether a folded key may fit any noun.
func EndsInNoun(key string) bool {
	const shortest, longest = len("key"), len("provisioners")
	for length := shortest; length <= min(longest, len(key)); length++ {
		if nouns[key[len(key)-length:]] != NoNoun {
			return true
		}
	}
	return strings.Contains(key, "feature")
}

// Fits reports whether any of some keys ends in a noun of this kind, as enable-admission-plugins does.
func (n Noun) Fits(keys string) bool {
	for key := range strings.FieldsSeq(keys) {
		words := names.Words(key)
		if n == NoNoun || len(words) == 0 {
			continue
		}
		isFeatures := n == Gate && len(words) <= 2 && strings.HasPrefix(words[len(words)-1], "feature")
		if nouns[words[len(words)-1]] == n || isFeatures {
			return true
		}
	}
	return false
}

var (
	abbreviations = names.SetOf("e.g i.e eg ie vs cf etc")
	// adjectives may stand between a name and its noun.
	adjectives = names.SetOf("feature command line command-line config configuration environment env admission " +
		"in-tree intree storage cloud proxy api auth alpha beta scheduler scheduling spec")
	// codeNouns say what a name of source code is.
	codeNouns = names.SetOf("function functions method methods type types struct structs interface interfaces " +
		"constant constants class classes")
	// fillers may stand between a verb or a preposition and its name.
	fillers = names.SetOf("the a an its their your our this that these those new old legacy deprecated unused " +
		"existing corresponding following alpha beta stable experimental obsolete previously long already built-in " +
		"equivalent in-tree intree feature command line command-line cli environment configuration now also just " +
		"either both support function method type struct constant class")
	retireWords = names.SetOf("remove removes removed removing removal deprecate deprecates deprecated deprecating " +
		"deprecation drop drops dropped dropping delete deleted rename renames renamed renaming replace replaced " +
		"replaces obsolete no-op retired unsupported superseded → unexport unexported")
	changeWords = names.SetOf("now change changes changed default defaults must require requires required locked " +
		"disabled enabled moved switch switched instead previously updated increased reduced decreased rejected " +
		"rejects breaking ignored")
	// moveWords make what follows "to" the replacement.
	moveWords = names.SetOf("rename renames renamed renaming migrate migrated migrating move moved moves switch " +
		"switched transition change changed changes update updated promote promoted promotes graduated graduates " +
		"graduate upgrade modify from point convert converted")
	replaceWords = names.SetOf("replace replaced replaces replacing superseded")
	addWords     = names.SetOf("add adds added adding new introduce introduces introduced introducing")
	prepositions = names.SetOf("in from to with via on under within into of by for through when using than like as")
	beWords      = names.SetOf("is are was were has have been being will be now going also completely entirely " +
		"api apis resource which that marked")
	// pointers stand for the names that follow a colon.
	pointers      = names.SetOf("these following equivalent equivalents replacement replacements")
	adviceLeaders = names.SetOf("please should must can to start recommend recommended consider instead and so " +
		"just may")
)

func isCue(word string) bool {
	isVerb := retireWords[word] || changeWords[word] || addWords[word] || moveWords[word]
	return isVerb || prepositions[word] || beWords[word]
}

// retires reports whether the word at i takes something away.
func retires(tokens []token, i int) bool {
	if retireWords[tokens[i].lower] {
		return true
	}
	if i == 0 {
		return false
	}
	before, word := tokens[i-1].lower, tokens[i].lower
	return (before == "no" && word == "longer") || (before == "now" && word == "called")
}
