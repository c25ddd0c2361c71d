package samechange

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestOutlinesRuleOutNoRewording(t *testing.T) {
	words := strings.Fields(`mill wheel axle press lid barrel oak ash cider apple pear crate sieve hopper stone
		water race sluice gear shaft bearing belt chute flour grain sack ladder loft beam roof door window`)
	random := rand.New(rand.NewPCG(1, 2)) //nolint:gosec // a test must repeat
	outlineOf := func(n *note) outline { return outline{sketch: n.key.Sketch, words: len(n.key.Words)} }
	rewordings, ruledOut := 0, 0
	for range 3000 {
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		end := 3 + random.IntN(16)
		texts := [][]string{words[:end], words[random.IntN(3) : end+random.IntN(12)]}
		notes := project("1.1.1 "+strings.Join(texts[0], " ")+" | @ada", "1.2.0 "+strings.Join(texts[1], " ")+" | @ada")
		a, b := prepared(notes[0], 0), prepared(notes[1], 1)
		allowed := outlinesAllowRewording(outlineOf(&a), outlineOf(&b)) && outlinesAllowRewording(outlineOf(&b), outlineOf(&a))
		reworded := isRewording(&a, &b)
		if reworded && !allowed {
			t.Fatalf("%q were ruled out", texts)
		}
		if reworded {
			rewordings++
		}
		if !allowed {
			ruledOut++
		}
	}
	if rewordings < 100 || ruledOut < 100 {
		t.Errorf("of the pairs, only %d were rewordings and %d were ruled out", rewordings, ruledOut)
	}
}

func TestACallersRuleSeesPairsThatAreNoRewording(t *testing.T) {
	always := func(_, _ int, _ Reason) Reason { return "ours" }
	lines := []string{"1.1.1 Oil the sluice gear | PR5", "1.2.0 Grease the sluice gear | PR9"}
	equal(t, grouping(link(t, Options{}, lines...)), "ab")
	equal(t, grouping(link(t, Options{Same: always}, lines...)), "aa")
}
