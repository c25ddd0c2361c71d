package relnotes

// Summary counts the changes of an upgrade report, or of any changelog. One
// change can count in several fields.
type Summary struct {
	// ActionRequired counts the urgent changes that may arrive: the new ones,
	// and those that only a pre-release on the path has.
	ActionRequired int
	// Breaks counts the breaking changes that may arrive, urgent or not.
	Breaks int
	// Due counts the older announcements that fall due.
	Due int
	// Vulnerable counts the vulnerabilities that are open or reopened, and Closed those that are closed.
	Vulnerable, Closed int
	// Security counts the security changes that may arrive, and those that are lost.
	Security int
	// Retirements counts the new removals and deprecations, whether their kind or their impact makes them so.
	Retirements int
	// Used counts the notes with a mark that is not weak, of those that may arrive, are lost or fall due.
	// UsedBreaks counts those of them that break, deprecate or fall due.
	Used, UsedBreaks int
	// APIChanges and KnownIssues count the new changes of those kinds.
	APIChanges, KnownIssues int
	// These count the changes with each status. Outside an upgrade report, every change is new.
	New, Lost, Unconfirmed, PrereleaseOnly, AlreadyHave int
}

// Summarize returns the counts that the renderers print at the head of a report.
// For a plan it adds up the rows, and so says nothing of those that are not covered.
func Summarize(c *Changelog) Summary {
	var s Summary
	for _, e := range c.Judged().Entries() {
		count := func(field *int, applies bool) {
			if applies {
				*field++
			}
		}
		count(&s.ActionRequired, ConditionActionRequired.Holds(e))
		count(&s.Breaks, ConditionBreaks.Holds(e))
		count(&s.Security, ConditionSecurity.Holds(e))
		count(&s.Used, e.Used() && (e.mayArrive() || e.Status == StatusLost))
		count(&s.UsedBreaks, ConditionUses.Holds(e))
		count(&s.Lost, ConditionLost.Holds(e))
		count(&s.Retirements, e.isNew() && e.retires())
		count(&s.APIChanges, e.isNew() && e.Kind == KindAPIChange)
		count(&s.KnownIssues, e.isNew() && e.Kind == KindKnownIssue)
		count(&s.New, e.isNew())
		count(&s.Unconfirmed, e.Status == StatusUnconfirmed)
		count(&s.PrereleaseOnly, e.Status == StatusPrereleaseOnly)
		count(&s.AlreadyHave, e.Status == StatusAlreadyHave)
	}
	for _, report := range c.Reports() {
		s.addRange(report.Upgrade)
	}
	return s
}

// addRange counts what an upgrade has besides its entries.
func (s *Summary) addRange(u *UpgradeInfo) {
	s.Due += len(u.Due)
	used := map[string]bool{} // a note with two deadlines is listed twice
	for i := range u.Due {
		if e := &u.Due[i].Entry; e.Used() {
			used[e.ID] = true
		}
	}
	s.Used += len(used)
	s.UsedBreaks += len(used)
	for _, v := range u.Vulnerabilities {
		switch v.State {
		case VulnerabilityOpen, VulnerabilityReopened:
			s.Vulnerable++
		case VulnerabilityClosed:
			s.Closed++
		}
	}
}

func (e *Entry) retires() bool {
	return e.Kind == KindRemoval || e.Kind == KindDeprecation || e.Impact == ImpactDeprecates
}

func (e *Entry) isNew() bool { return e.Status == "" || e.Status == StatusNew }

// mayArrive includes what only a pre-release has, since a reverted change costs
// a reader less than a missed one.
func (e *Entry) mayArrive() bool { return e.isNew() || e.Status == StatusPrereleaseOnly }
