package due

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// time is a phrase that names a version, such as "in Mill 3.2".
type time struct {
	version string
	numbers []int64
	counted bool
	// first and last are the indexes of its preposition and of its last word.
	first, last int
	// lastRelease marks "the last release to support", which is a plan in itself.
	lastRelease bool
}

var (
	prepositions = setOf("in by with from for at of on to after until till starting beginning before prior as")
	// fillers may stand between a preposition and its version.
	fillers  = setOf("the a an version release major minor upcoming future final next of or later")
	releases = setOf("release releases version versions")
	counts   = map[string]int{"one": 1, "two": 2, "three": 3, "four": 4, "1": 1, "2": 2, "3": 3, "4": 4}
	// otherPrograms are often named with a version that may look like the project's next.
	otherPrograms = setOf(`go golang python cpython py pypy ruby rails node node.js nodejs php java jdk rust etcd docker
		containerd kubernetes k8s linux kernel openssl tls http api postgres postgresql mysql redis django
		helm npm pip`)
	// notReleases follow a number that is no release: "in v2 API", "in 1.5 seconds".
	notReleases = setOf("api apis protocol format schema seconds minutes hours days weeks months years")
)

// timeAt reads the time whose version, or whose count of releases, is at an index.
func (r reader) timeAt(words []word, i int) (time, bool) {
	if words[i].text == "last" {
		return r.lastReleaseAt(words, i)
	}
	t, ok := r.countedAt(words, i)
	if !ok {
		t, ok = namedAt(words, i)
	}
	if !ok {
		return t, false
	}
	// "We will remove it next release" needs no preposition.
	before := textAt(words, i-1)
	if words[i].text == "next" && !prepositions[before] && !fillers[before] {
		t.first = i
		return t, true
	}
	name := ""
	t.first = i - 1
	for ; t.first >= max(0, i-6); t.first-- {
		w := words[t.first]
		switch {
		case w.pause:
			return t, false
		case w.text == "of" && releases[textAt(words, t.first-1)]: // with the release of 2.0
		case w.text == "to" && textAt(words, t.first-1) == "prior":
		case w.text == "as" && textAt(words, t.first-1) != "early" && textAt(words, t.first-1) != "soon":
			return t, false
		case prepositions[w.text]:
			return r.settle(words, t, name)
		case fillers[w.text]:
		case name == "":
			name = w.written
		case !r.isNamed(name) || !r.isNamed(w.text): // only the project's own name may have several words
			return t, false
		}
	}
	return t, false
}

// settle checks that a time is the project's own, and moves "after 1.4" to the release that follows.
func (r reader) settle(words []word, t time, name string) (time, bool) {
	if name != "" && !r.isOwn(name, t) {
		return t, false
	}
	if words[t.first].text == "after" && !t.counted {
		next := r.lineAfter(version.V{Numbers: t.numbers}, 1)
		if len(t.numbers) == 1 {
			next = line(t.numbers[0]+1, 0)
		}
		t.version = next.version
		t.numbers = next.numbers
	}
	return t, true
}

// namedAt reads "1.25", "v1.25+", "8.x", "v5" or the number of "version 4".
func namedAt(words []word, i int) (time, bool) {
	text := version.TrimV(words[i].text)
	if text == "" || !isDigit(text[0]) {
		return time{}, false
	}
	plain := strings.TrimSuffix(strings.TrimSuffix(text, "+"), ".x")
	parsed, ok := version.Parse(plain)
	if !ok || strings.Trim(plain, ".0123456789") != "" {
		return time{}, false
	}
	if !words[i].pause && notReleases[textAt(words, i+1)] {
		return time{}, false
	}
	// A lone number is a count or a year, unless a v or a name makes it a version.
	if len(parsed.Numbers) == 1 && plain == words[i].text {
		before := textAt(words, i-1)
		if prepositions[before] || before == "the" || len(plain) > 3 {
			return time{}, false
		}
	}
	return time{version: plain, numbers: parsed.Numbers, last: i}, true
}

// countedAt reads "next major release", "next minor" or "two releases".
func (r reader) countedAt(words []word, i int) (time, bool) {
	count := counts[words[i].text]
	next := words[i].text == "next"
	if next {
		count = 1
	}
	if count == 0 {
		return time{}, false
	}
	last := i
	if r.isNamed(textAt(words, last+1)) {
		last++
	}
	size := textAt(words, last+1)
	if size == "major" || size == "minor" || size == "feature" {
		last++
	} else if !releases[textAt(words, last+1)] {
		return time{}, false
	}
	if releases[textAt(words, last+1)] {
		last++
	}
	if textAt(words, last+1) == "of" && otherPrograms[textAt(words, last+2)] && !r.isNamed(textAt(words, last+2)) {
		return time{}, false
	}
	t := r.lineAfter(r.announced, count)
	if size == "major" {
		t = line(r.announced.Number(0)+int64(count), 0)
	}
	t.counted = true
	t.last = last
	// In "the next release, v1.9" the note has done the counting.
	spelt := wordsAfter(words, last)
	if len(spelt) > 0 {
		named, ok := namedAt(spelt, 0)
		if ok {
			t.version, t.numbers = named.version, named.numbers
		}
	}
	return t, true
}

func wordsAfter(words []word, i int) []word { return words[min(i+1, len(words)):] }

// lastReleaseAt reads "this is the last release to support", which is due in the line that follows.
func (r reader) lastReleaseAt(words []word, i int) (time, bool) {
	rest := wordsAfter(words, i)
	rest = rest[:min(5, len(rest))]
	ofRelease := releases[textAt(rest, 0)] || releases[textAt(rest, 1)]
	supports := slices.ContainsFunc(rest, func(w word) bool { return strings.HasPrefix(w.text, "support") })
	verb := textAt(words, i-2)
	if !ofRelease || !supports || (verb != "is" && verb != "be") {
		return time{}, false
	}
	last := r.announced
	for j := max(0, i-5); j < i; j++ {
		named, ok := namedAt(words, j)
		if ok {
			last = version.V{Numbers: named.numbers}
		}
	}
	t := r.lineAfter(last, 1)
	if textAt(rest, 0) == "major" || len(last.Numbers) == 1 {
		t = line(last.Number(0)+1, 0)
	}
	t.counted = true
	t.lastRelease = true
	return t, true
}

// lineAfter counts release lines on from v. It follows those that exist, so that 3.0 may be the next after 2.3.
func (r reader) lineAfter(v version.V, count int) time {
	at, found := slices.BinarySearchFunc(r.Lines, v, func(l version.Line, v version.V) int {
		return cmp.Or(cmp.Compare(l.Major, v.Number(0)), cmp.Compare(l.Minor, v.Number(1)))
	})
	if found && at+count < len(r.Lines) {
		return line(r.Lines[at+count].Major, r.Lines[at+count].Minor)
	}
	return line(v.Number(0), v.Number(1)+int64(count))
}

func line(major, minor int64) time {
	return time{version: fmt.Sprintf("%d.%d", major, minor), numbers: []int64{major, minor}}
}

// isOwn decides whether the version after a name is the project's.
func (r reader) isOwn(name string, t time) bool {
	lower := strings.ToLower(name)
	if r.isNamed(lower) {
		return true
	}
	if otherPrograms[lower] || t.counted {
		return false
	}
	// A name in lower case may be one of the project's commands, and any name
	// may be the project's if that is unsure. The version must then be a near one.
	if r.Sure && name != lower {
		return false
	}
	v := version.V{Numbers: t.numbers}
	if v.Number(0) == r.announced.Number(0) {
		return v.Number(1) <= r.announced.Number(1)+4
	}
	return v.Number(0) == r.announced.Number(0)+1 && v.Number(1) == 0
}

// NamedIn reports whether text has the project's name before a version, as in "Mill 3.2".
func (p Project) NamedIn(text string) bool {
	before := ""
	for field := range strings.FieldsSeq(text) {
		if isDigit(field[0]) && p.isNamed(before) {
			return true
		}
		before = field
	}
	return false
}

// isNamed reports whether name is the project's, a part of it such as
// "commander" of commander.js, or its short form in the manner of k8s.
func (p Project) isNamed(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(p.Names, func(whole string) bool { return isPartOf(name, strings.ToLower(whole)) })
}

func isPartOf(name, whole string) bool {
	for part := range strings.FieldsFuncSeq(whole, func(c rune) bool { return strings.ContainsRune("/+-_. ", c) }) {
		// The go of go-mill and of mill.go is the language.
		if otherPrograms[part] && !strings.HasSuffix("/"+whole, "/"+part) && !strings.HasSuffix(whole, "+"+part) {
			continue
		}
		if name == part || name == part[:1]+strconv.Itoa(len(part)-2)+part[len(part)-1:] {
			return true
		}
	}
	return name != "" && (name == whole || strings.HasSuffix(whole, "/"+name))
}
