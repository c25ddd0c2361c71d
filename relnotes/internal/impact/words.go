package impact

import "strings"

type wordSet map[string]bool

func set(words string) wordSet {
	all := wordSet{}
	for w := range strings.FieldsSeq(words) {
		all[w] = true
	}
	return all
}

// The words that give a sentence its shape.
var (
	adverbs = set(`now also finally completely fully entirely officially formally already permanently all both
		therefore thus hence just eventually likely probably being since currently additionally hereby soft`)
	authors      = set("we we've have has this release version pr change commit")
	negations    = set("not never don't doesn't didn't won't isn't aren't wasn't cannot can't without no un")
	beVerbs      = set("is are was were been got it's")
	futures      = set("will may might would shall to could they'll it'll")
	clauseBreaks = set("; : but so")
	phraseBreaks = set(`; : , ( from in on for to as that which when if since because with by at after before so but
		of during while about where via inside around between is are was were`)
	conditions = set(`if when whenever where whether unless until while once after before could would previously
		why how despite`)
	// circumstances follow a verb that tells what the program does as it runs.
	circumstances = set(`when whenever if after before once unless until upon during while automatically correctly
		properly only twice immediately silently`)
	mendings = set(`fix fixes fixed fixing bugfix avoid avoids avoided prevent prevents prevented ensure ensures
		ensured resolve resolves resolved correct corrects corrected correctly properly handle handles previously
		restore restores restored revert reverts reverted re-add re-added reintroduce document documented clarify
		clarified mention silence suppress don't undeprecate un-deprecate undeprecated`)
	// undoings take a deprecation or a removal back.
	undoings     = set("undeprecate undeprecated un-deprecate un-deprecated restored reverted longer")
	removalVerbs = set(`remove removes removed removing removal drop drops dropped dropping delete deletes deleted
		retire retires retired`)
	additions = set("add adds added promote promotes promoted graduate graduated")
	otherWork = set(`add adds added update updates updated upgrade upgraded bump bumped introduce introduces
		introduced promote promotes promoted graduate graduated refactor deprecate deprecated rename renamed
		improve improved move moved implement implemented`)
)

// The words that tell what a sentence is about.
var (
	// surfaces are the things that users name in their code, commands and settings.
	surfaces = set(`flag flags option options api apis method methods function functions class classes field fields
		parameter parameters param params argument arguments arg args property properties attribute attributes
		setting settings config configuration command commands subcommand subcommands endpoint endpoints metric
		metrics gate gates featuregate feature features plugin plugins provider providers driver drivers adapter
		adapters backend backends middleware module modules submodule submodules package packages interface
		interfaces constant constants alias aliases annotation annotations label labels collector collectors
		exporter receiver integration syntax mode ability capability functionality directive directives hook
		hooks handler handlers macro macros trait traits type types export exports variant variants enum struct
		constructor protocol cli env environment public compatibility support binary binaries addon extension
		filter tag keyword kwarg accessor helper helpers`)
	// settings are the surfaces that only a user names, so that no chore or fix touches them unnoticed.
	settings = set("flag flags option options setting settings metric metrics")
	// outgoing marks what was kept only for its users.
	outgoing = set("deprecated long-deprecated previously-deprecated legacy support")
	// needless marks what nobody could rely on.
	needless = set(`unused dead unnecessary unneeded needless useless redundant superfluous duplicate duplicated
		duplicates extra extraneous stray spurious leftover left-over unreachable internal private stale outdated
		noisy misleading incorrect wrong erroneous bogus trailing leading excess excessive empty temporary
		accidental confusing unwanted some more`)
	// ownThings are the project's own affair, or are restrictions that nobody misses.
	ownThings = set(`test tests testing e2e doc docs documentation readme comment comments typo mention mentions
		link links section example examples badge badges ci travis workflow lint linter dependency dependencies
		dep deps dependence reliance usage usages use uses call calls reference references import imports code
		workaround workarounds hack check checks warning warnings message messages log logs logging note notes
		notice todo allocation allocations lock locks restriction restrictions limit limitation requirement need
		whitespace space spaces file files assertion assertions assert cast casts deprecation sponsor sponsors
		changelog benchmark benchmarks status overhead leak race panic crash copy pin variable variables logic
		debug output text makefile .travis.yml script scripts`)
	// ownScopes are prefixes under which nothing reaches a user.
	ownScopes = set("doc docs test tests ci e2e readme example examples website")
	// offers are what a user loses when they are "no longer" so.
	offers = set(`support supports supported accept accepts accepted serve serves served available allow allows
		allowed permit permits permitted provide provides provided export exports exported expose exposes exposed
		exist exists work works recognized recognised recognizes honored honoured honors respected respects valid
		compatible ship ships shipped publish publishes published distributed bundled bundles built offered
		offers possible implement implements inherit inherits extend extends public usable functional enabled
		default defaults follow follows validate validates load loads safe`)
	// services are what a user may have relied on, or may have suffered.
	services = set(`include includes included set sets install installs installed emit emits emitted add adds added
		create creates created generate generates generated return returns returned used takes take read reads
		populated present have has adding contain contains`)
	faults = set(`error errors panic panics crash crashes warning warnings incorrect incorrectly wrong wrongly
		invalid duplicate duplicates spurious unnecessary unnecessarily erroneously accidentally stale empty
		extra exception broken false malformed`)
	// platforms are what a user must have to run the project.
	platforms = set(`go golang python ruby node node.js nodejs php java jdk rust rustc perl .net dotnet erlang otp
		elixir swift kotlin scala rails django typescript kubernetes kernel linux windows macos android ios
		glibc openssl cmake gcc clang postgresql postgres mysql redis docker compiler`)
	changeVerbs = set(`change changes changed changing switch switches switched increase increases increased
		decrease decreased reduce reduces reduced raise raises raised lower lowers lowered bump bumps bumped
		update updates updated flip flipped upgrade upgraded adjust adjusted`)
	raisings = set(`raise raises raised raising bump bumps bumped bumping increase increases increased update updates
		updated upgrade upgraded change changed set now is new move moved require requires`)
	lowerings = set("lower lowers lowered reduce reduced decrease decreased relax relaxed loosen downgrade")
	// later names a time that has not come.
	later       = set("future release releases version versions major next upcoming soon eventually later")
	plans       = set("scheduled slated planned marked targeted pending plan plans intend intends going expected")
	discouraged = set("recommended maintained")
	orNewer     = set("later newer higher above greater least >= minimum")
	users       = set("users user callers caller you clients applications consumers implementations operators")
)
