package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/gorelnotes/go-relnotes/relnotes"
)

// The titles of the sections of marked notes.
const (
	UsedTitle = "Affects your files"
	WeakTitle = "May affect your files"
)

// briefPlaces is how many places of a name a brief report lists.
const briefPlaces = 3

// markedNote is a note with a mark, which the upgrade brings, loses or makes due.
type markedNote struct {
	Item
	// dues are the deadlines of a note that falls due.
	dues []*relnotes.Due
}

// markedNotes returns those with a sure mark and those with only weak ones, each with the gravest first.
func markedNotes(c *relnotes.Changelog) (sure, weak []markedNote) {
	if c.Uses == nil {
		return nil, nil
	}
	concerns := func(it Item) bool {
		moves := it.Arrives() || it.Status == relnotes.StatusPrereleaseOnly || it.Status == relnotes.StatusLost
		return moves && len(it.Uses) > 0
	}
	notes := markedDues(c)
	for _, it := range oldestFirst(Where(Items(c), concerns)) {
		notes = append(notes, markedNote{Item: it})
	}
	slices.SortStableFunc(notes, func(a, b markedNote) int { return cmp.Compare(a.gravity(), b.gravity()) })
	for _, n := range notes {
		if n.Used() {
			sure = append(sure, n)
		} else {
			weak = append(weak, n)
		}
	}
	return sure, weak
}

// markedDues has each note once, however many deadlines it names.
func markedDues(c *relnotes.Changelog) []markedNote {
	if c.Upgrade == nil {
		return nil
	}
	var notes []markedNote
	for i := range c.Upgrade.Due {
		due := &c.Upgrade.Due[i]
		if len(due.Entry.Uses) == 0 {
			continue
		}
		at := slices.IndexFunc(notes, func(n markedNote) bool { return n.ID == due.Entry.ID && n.Text == due.Entry.Text })
		if at < 0 {
			at, notes = len(notes), append(notes, markedNote{Item: DueItem(c, due)})
		}
		notes[at].dues = append(notes[at].dues, due)
	}
	return notes
}

// gravity is what a marked note means for the reader. The gravest is the lowest.
type gravity int

const (
	needsAction gravity = iota
	breaking
	fallsDue
	isLost
	retiring
	harmless
)

var gravityWords = [...]string{
	needsAction: "action required", breaking: "breaking", isLost: "lost", retiring: "removal or deprecation",
	harmless: "",
}

func (n markedNote) gravity() gravity {
	switch {
	case len(n.dues) > 0:
		return fallsDue
	case n.Status == relnotes.StatusLost:
		return isLost
	case n.ActionRequired:
		return needsAction
	case n.Impact == relnotes.ImpactBreaks:
		return breaking
	case n.retires():
		return retiring
	}
	return harmless
}

// point tells the note by the sentences that have the marked names.
func (n markedNote) point(mostPlaces int) Point {
	p := changePoint(n.Item)
	p.Marks = Marks(n.Entry, mostPlaces)
	ownMarks := slices.DeleteFunc(slices.Clone(p.Marks), func(m Mark) bool { return m.Weak && n.Used() })
	if mostPlaces != AllPlaces {
		p.Marks = ownMarks
	}
	key := n.KeySentence()
	p.Remark = Join([]string{n.Release.Name(), gravityWords[n.gravity()], n.Evidence()})
	if len(n.dues) > 0 {
		var deadlines []string
		for _, due := range n.dues {
			deadlines = append(deadlines, string(due.Version))
		}
		key = cmp.Or(n.dues[0].Sentence, key)
		p.Remark = "announced in " + n.Release.Name() + ", due in " + inWords(slices.Compact(deadlines))
	}
	p.Text = sentencesWith(n.Text, key, ownMarks)
	return p
}

// MarkedSections lead a report: the notes with a sure mark, then those with only weak ones. They repeat
// notes and take none away, so every other section and count is as it would be without marks.
func MarkedSections(c *relnotes.Changelog) []Section {
	sure, weak := markedNotes(c)
	return markedSections(sure, weak, AllPlaces)
}

// briefMarkedSections have a few places of each name, and only count the weak marks on harmless notes.
func briefMarkedSections(c *relnotes.Changelog) []Section {
	sure, weak := markedNotes(c)
	sections := markedSections(sure, weak, briefPlaces)
	grave := slices.IndexFunc(weak, func(n markedNote) bool { return n.gravity() == harmless })
	if grave < 0 {
		return sections
	}
	s := &sections[len(sections)-1]
	left := len(weak) - grave
	text := countAs(left, "note that tells of no break is", "notes that tell of no break are") + " in the full report"
	s.Points, s.omitted = append(s.Points[:grave], Point{Text: text}), left-1
	return sections
}

func markedSections(sure, weak []markedNote, mostPlaces int) []Section {
	var sections []Section
	add := func(s Section, notes []markedNote) {
		for _, n := range notes {
			s.Points = append(s.Points, n.point(mostPlaces))
		}
		if len(notes) > 0 {
			sections = append(sections, s)
		}
	}
	add(Section{Title: UsedTitle, Urgent: true, Help: "Each is also counted in its usual place below."}, sure)
	add(Section{Title: WeakTitle, Help: "These matches are weak: the name may mean something else in your files."}, weak)
	return sections
}

// NewBrief returns the agenda of an upgrade report, led by its marked notes.
func NewBrief(c *relnotes.Changelog, items []Item) Agenda {
	a := NewAgenda(c, items)
	a.Topics = append(briefMarkedSections(c), a.Topics...)
	return a
}

// markedCount writes "3", or "3 (and 2 weak)".
func markedCount(sure, weak int) string {
	if weak == 0 {
		return strconv.Itoa(sure)
	}
	return fmt.Sprintf("%d (and %d weak)", sure, weak)
}

// markedFacts count the marked notes, if any file was read that could have marked one.
func markedFacts(c *relnotes.Changelog) []Fact {
	if c.Uses == nil || c.Uses.Files == 0 {
		return nil
	}
	sure, weak := markedNotes(c)
	return []Fact{{Label: UsedTitle, Value: markedCount(len(sure), len(weak)), Urgent: len(sure) > 0}}
}

// markedVerdict is the verdict's sentence on the marks, or "". It is urgent if one is sure, or if nothing was read.
func markedVerdict(info *relnotes.UsesInfo, sure, weak int) (sentence string, urgent bool) {
	switch {
	case info == nil:
		return "", false
	case sure > 0:
		return countAs(sure, "note affects", "notes affect") + " your files.", true
	case weak > 0:
		return Count(weak, "note") + " may affect your files.", false
	case info.Files == 0:
		return "None of your files was read.", true
	}
	return "No note was matched to your files.", false
}

// withMarks adds the sentence on the marks to a verdict.
func (f Fact) withMarks(info *relnotes.UsesInfo, sure, weak int) Fact {
	if sentence, urgent := markedVerdict(info, sure, weak); sentence != "" {
		f.Value += " " + sentence
		f.Urgent = f.Urgent || urgent
	}
	return f
}

// WithoutFiles drops the fact on the user's files from those of a row, since its plan has it once.
func WithoutFiles(facts []Fact) []Fact {
	return slices.DeleteFunc(facts, func(f Fact) bool { return f.Label == FilesLabel })
}
