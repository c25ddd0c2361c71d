package impact

import "strings"

// The rules for what still exists, but under another name or on other terms.

var (
	announcings = set(`add adds added emit emits emitted print prints show
		issue issues raise raises log start indicate`)
	markings = set("as considered marked declared become becomes")
)

func deprecating(s *sentence, i int) verdict {
	previous := s.before(i)
	var announces bool
	switch s.at(i) {
	case "deprecation":
		opens := i <= s.start && (s.at(i+1) == "of" || s.at(i+1) == ":" || s.at(i+1) == ")")
		announces = opens || s.has(i-3, i, announcings)
	case "deprecated", "obsoleted":
		// Before a noun the word only describes it: "Stop using deprecated calls".
		stated := s.isPassive(i) || s.isForetold(i) || s.is(previous, markings)
		recalls := (s.has(i-3, i, relatives) || s.hasWord(i-4, i, "because")) && !s.hasWord(i-2, i, "now")
		follows := s.at(i+1) == "in" && strings.HasPrefix(s.at(i+2), "favo")
		ends := s.endsClause(i) && s.at(i-1) != "longer" && s.at(i-1) != ","
		acts := (s.leads(i) || s.at(previous) == "and") && s.at(i+1) != ","
		announces = !recalls && (stated || follows || ends || acts)
	default:
		announces = s.at(previous) != "to" || s.is(previous-1, plans)
	}
	if announces {
		return deprecation
	}
	return nothing
}

// keepers say that the old name still works.
var keepers = set("deprecated deprecate alias aliased still kept compatibility")

func renaming(s *sentence, i int) verdict {
	from, to := i+1, s.phraseEnd(i+1)
	// "Keyword renamed lid to latch" tells of it, where "the metrics renamed in 1.2" only recalls it.
	terse := s.at(i+1) == "to" || (s.is(i-1, surfaces) && !s.is(i+1, phraseBreaks))
	switch {
	case s.isForetold(i):
		return deprecation
	case s.isPassive(i), s.at(i) == "renamed" && terse:
		from, to = s.subject(i)
	case !s.leads(i):
		return nothing
	}
	if s.has(i, i+reach, keepers) || s.isRoutine(i) {
		return nothing
	}
	v := s.loss(from, to)
	if v == likelyBreak && (s.is(to-1, settings) || s.at(to-1) == "field") {
		return sureBreak
	}
	return v
}

var maturities = set("alpha beta ga stable")

// replacement is wary, since most of what is replaced or moved is inside the project.
func replacement(s *sentence, i int) verdict {
	graduates := s.at(i) == "moved" && s.is(i+2, maturities) // "has moved from beta to GA"
	if graduates || s.has(i-reach, i+reach, keepers) || s.isRoutine(i) {
		return nothing
	}
	if s.movesOut(i) {
		return likelyBreak
	}
	if strings.HasPrefix(s.at(i), "extract") {
		return nothing
	}
	if s.leads(i) {
		to := s.phraseEnd(i + 1)
		if s.at(i) != "moved" && s.has(i+1, to, settings) && !s.isOwnAffair(i+1, to) {
			return likelyBreak
		}
		return nothing
	}
	previous := s.at(s.before(i))
	done := previous == "been" || previous == "was" || previous == "were" || previous == "has" || previous == "have"
	terse := s.at(i) == "moved" && s.at(i+1) == "to" && i == s.start+1 // "OakLid moved to Shed"
	if (!done && !terse) || s.has(i-3, i, relatives) {
		return nothing
	}
	return min(s.loss(s.subject(i)), likelyBreak)
}

var (
	separations = set("separate standalone own external")
	// parcels are installed one by one. A "package" or a "module" may be only a folder.
	parcels = set("gem gems crate crates repository repositories repo repos")
)

// movesOut reads "The lid adapter has moved to a separate gem", which users then have to install.
func (s *sentence) movesOut(i int) bool {
	if strings.HasPrefix(s.at(i), "replace") || s.isForetold(i) {
		return false
	}
	from, to := s.subject(i)
	if s.leads(i) {
		from, to = i+1, s.phraseEnd(i+1)
	}
	apart := s.find(i, i+reach, func(w word) bool { return separations[w.text] })
	return apart >= 0 && s.has(apart+1, apart+3, parcels) && !s.isOwnAffair(from, to)
}

// burdens are what nobody misses when it is "no longer" so.
var burdens = set(`required require requires need needs needed necessary fail fails hang hangs leak leaks block blocks
	deadlock deadlocks stuck lost cause causes deprecated experimental allocates raises throws restricted limited`)

func noLonger(s *sentence, i int) verdict {
	if s.at(i-1) != "no" || s.has(i-3, i, relatives) {
		return nothing
	}
	verb := i + 1
	for verb < i+3 && (s.at(verb) == "be" || s.is(verb, adverbs)) {
		verb++
	}
	v := s.ceasing(verb)
	if s.at(i-2) == "can" && v == nothing && s.at(verb) == "used" {
		return sureBreak
	}
	if v == nothing && s.isProhibition(i, verb) {
		return likelyBreak
	}
	if v != nothing && s.at(i-2) == "will" && s.has(i-reach, i+reach, futureTimes) {
		return deprecation
	}
	return v
}

// liberties are what users do, where most verbs after "can no longer" tell of what went wrong.
var liberties = set(`include contain use call pass passed specify specified set omit omitted access accessed
	configure configured called imported override overridden`)

// isProhibition reads "Keys can no longer include capitals" and "Hooks must no longer call Press".
func (s *sentence) isProhibition(longer, verb int) bool {
	const near = 5
	modal := s.at(longer - 2)
	if modal == "must" {
		return true
	}
	return (modal == "can" || modal == "may") && s.is(verb, liberties) && !s.has(verb, verb+near, faults)
}

var futureTimes = set("future upcoming next")

// kinships end in "is no longer a subclass of Lid".
var kinships = set("subclass subclasses instance instances")

// ceasing judges the end of what the verb at i does.
func (s *sentence) ceasing(i int) verdict {
	const near = 5
	supports := strings.HasPrefix(s.at(i), "support") || (s.is(i, services) && s.at(i+1) == "support")
	switch {
	case supports:
		return sureBreak
	case s.is(i, discouraged):
		return deprecation
	case s.has(i+1, i+near, faults):
		return nothing
	case s.is(i, offers), s.has(i, i+2, kinships):
		return likelyBreak
	case s.is(i, services) && (s.has(i-near, i+near, surfaces) || s.hasWord(i, i+reach, "default")):
		return likelyBreak
	}
	return nothing
}

// notAnymore reads "is not served anymore" as "is no longer served".
func notAnymore(s *sentence, i int) verdict {
	not := s.find(s.clauseStart(i), i, func(w word) bool { return negations[w.text] })
	if not < 0 {
		return nothing
	}
	return s.ceasing(not + 1)
}

// asOf reads "Oak is not supported as of 2.0". Without the version it may never have been.
func asOf(s *sentence, i int) verdict {
	dated := s.hasWord(i, i+reach, "starting") || s.hasWord(i, i+reach, "onwards") || s.hasPair(i, "as", "of")
	if s.at(i+1) == "supported" && dated {
		return likelyBreak
	}
	return nothing
}

var stoppedOffers = set("support supporting serving accepting publishing shipping providing exporting exposing")

func stopping(s *sentence, i int) verdict {
	switch {
	case !s.is(i+1, stoppedOffers), s.has(i+2, i+6, circumstances), s.at(s.before(i)) == "to":
		return nothing
	case s.at(s.before(i)) == "will":
		return deprecation
	}
	return likelyBreak
}

var (
	switchings = set("enable enables enabled disable disables disabled set turn use")
	// trials mark what is new, so that its default changes nothing for anyone.
	trials = set("add adds added new introduce introduced introduces implement implemented experimental alpha allow")
	// graduations switch on a new feature, which takes nothing away.
	graduations = set("beta ga gate graduate graduated graduates promote promoted promotes feature")
)

func changedDefault(s *sentence, i int) verdict {
	from := s.clauseStart(i)
	end := s.phraseEnd(i)
	const near = 14
	switch {
	case s.is(s.start, trials) && s.at(i-1) != "new":
		return nothing
	case s.at(i-1) == "by":
		return s.byDefault(from, i)
	case s.is(i-1, nowOrAlways) && (s.at(i) == "defaults" || s.at(i+1) == "to" || s.at(i+1) == "the"):
		return sureBreak // "now defaults to oak"
	case s.at(i-1) == "the" && s.at(i-2) == "now":
		return likelyBreak // "oak is now the default"
	case s.isOwnAffair(i, end):
		return nothing
	}
	verb := s.find(max(from, i-4), i, func(w word) bool { return changeVerbs[w.text] })
	if verb >= 0 && s.leads(verb) {
		// "Update the default image" follows a dependency, where "Change the default port" sets a course.
		if strings.HasPrefix(s.at(verb), "up") || strings.HasPrefix(s.at(verb), "bump") {
			return nothing
		}
		return sureBreak
	}
	if i > from+3 {
		return nothing // the default is not the subject
	}
	for j := i + 1; j < min(i+near, len(s.words)); j++ {
		isNow := s.at(j) == "now" && (s.is(j-1, beVerbs) || s.at(j+1) == "is")
		changed := s.is(j, changeVerbs) && strings.HasSuffix(s.at(j), "ed") && !strings.HasPrefix(s.at(j), "up")
		if (isNow || changed) && s.asserts(j) {
			return sureBreak
		}
	}
	return nothing
}

var nowOrAlways = set("now always")

// byDefault judges "Lids are now off by default", whose last word is at i.
func (s *sentence) byDefault(from, i int) verdict {
	switch {
	case s.has(from, i+reach, graduations) && !s.hasWord(from, i, "disabled"), s.has(from, i, trials):
		return nothing
	case s.hasWord(from, i, "now"), s.hasWord(from, i, "changed"), s.is(s.start, switchings):
		return likelyBreak
	}
	return nothing
}

var versionWords = set("version versions supported required requirement")

func minimum(s *sentence, i int) verdict {
	const near = 6
	from := s.clauseStart(i)
	ofVersion := s.at(i) == "msrv" || s.has(i-2, i+near, platforms) || s.has(i+1, i+near, versionWords)
	raised := s.has(from, i+2*near, raisings) && (s.hasVersion(from, i+reach) || s.has(from, i, changeVerbs))
	switch {
	case !ofVersion, !raised, s.has(from, i+2*near, lowerings), s.is(s.start, trials):
		return nothing
	case s.hasWord(from, i+2*near, "will") && s.has(from, i+reach, futureTimes):
		return deprecation
	}
	return sureBreak
}

func requirement(s *sentence, i int) verdict {
	const near = 6
	from, to := i+1, i+near
	if s.isPassive(i) {
		from, to = s.clauseStart(i), i
	}
	now := s.at(i-1) == "now" || s.at(i+1) == "now"
	bounded := s.has(from, to, platforms) || s.has(from, to+2, orNewer) || now
	ofVersion := s.hasVersion(from, to) && bounded
	switch {
	case s.has(i-2, i, relatives), s.at(i-1) == "longer":
		return nothing
	case ofVersion && s.at(i-1) == "will":
		return deprecation
	case ofVersion && (now || s.leads(i) || s.isPassive(i)):
		return sureBreak
	case now, ofVersion && s.at(i) == "requires":
		return likelyBreak
	}
	return nothing
}

var adaptings = set("update updated adjust adjusted migrate migrated switch changed upgrade upgraded explicitly")

// duty reads "Callers must now pass a lid" and "Users need to migrate".
func duty(s *sentence, i int) verdict {
	now := s.hasWord(i-1, i+4, "now")
	adapts := s.has(i-3, i, users) && s.has(i+1, i+4, adaptings)
	if s.at(i-1) != "longer" && (now || adapts) {
		return likelyBreak
	}
	return nothing
}

var narrowed = set("support supports supported accept accepts accepted allow allows allowed available")

// narrowing reads "now only accepts oak" and "can only be built with Go 1.30".
func narrowing(s *sentence, i int) verdict {
	now := s.hasWord(i-2, i+2, "now") && (s.is(i+1, narrowed) || s.is(i-1, narrowed))
	built := s.at(i+2) == "built" && s.hasVersion(i, i+reach)
	if now || built {
		return likelyBreak
	}
	return nothing
}

func refusal(s *sentence, i int) verdict {
	if s.at(i-1) == "now" || (strings.HasPrefix(s.at(i), "disallow") && i == s.start) {
		return likelyBreak
	}
	return nothing
}

// changedContract reads "Change the signature of Press" and "Its behaviour has changed".
func changedContract(s *sentence, i int) verdict {
	const near = 6
	leading := strings.HasPrefix(s.at(s.start), "change") && i < s.start+near
	if leading || (s.hasWord(i+1, i+near, "changed") && !s.has(i+1, i+near, negations)) {
		return likelyBreak
	}
	return nothing
}

var earlier = set("previous older earlier prior existing backward backwards change")

func incompatibility(s *sentence, i int) verdict {
	if s.has(i-3, i, beVerbs) && s.has(i-1, i+4, earlier) {
		return sureBreak
	}
	return nothing
}

var makings = set("make makes made")

// hiding reads "Lid is now private", "Lid is now an opaque type" and "Make Lid private".
func hiding(s *sentence, i int) verdict {
	made := s.is(s.start, makings) && s.endsClause(i)
	now := s.at(i-1) == "now" || (s.at(i-2) == "now" && (s.at(i-1) == "a" || s.at(i-1) == "an"))
	if now || s.at(i-1) == "made" || made || (i == s.start && strings.HasPrefix(s.at(i), "unexport")) {
		return likelyBreak
	}
	return nothing
}

var results = set("returns return takes take expects expect raises raise throws throw exits yields")

// otherResult reads "Press now returns litres instead of pints".
func otherResult(s *sentence, i int) verdict {
	now := s.find(s.clauseStart(i), i, func(w word) bool { return w.text == "now" })
	failedBefore := s.has(i+1, i+5, faults) || strings.HasSuffix(s.at(i+2), "ing")
	if now >= 0 && s.is(now+1, results) && !failedBefore {
		return likelyBreak
	}
	return nothing
}
