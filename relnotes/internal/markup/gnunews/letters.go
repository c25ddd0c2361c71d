package gnunews

import (
	"cmp"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/version"
)

// markLetterPatches gives the releases the scheme in which 3.2a follows 3.2, if the file shows that it does.
func markLetterPatches(titles []title) {
	if !lettersFollow(titles) {
		return
	}
	for i := range titles {
		titles[i].Scheme = "letters"
	}
}

// lettersFollow weighs what the titles say ("from 3.2 to 3.2a") and on which side of 3.2 the file puts 3.2a.
func lettersFollow(titles []title) bool {
	places := map[string]int{}
	for i, t := range titles {
		places[t.Version] = i
	}
	votes := 0
	newer := newerSide(titles)
	for i, t := range titles {
		bare, lettered := cutLetter(t.Version)
		place, listed := places[bare]
		switch {
		case !lettered:
		case t.Previous == bare:
			votes++
		case listed:
			votes += newer * cmp.Compare(i, place)
		}
	}
	return votes > 0
}

// cutLetter returns the 3.2 of 3.2a. With three numbers, a letter is a patch under the usual rules.
func cutLetter(written string) (bare string, ok bool) {
	bare = strings.TrimRight(written, "abcdefghijklmnopqrstuvwxyz")
	return bare, len(bare) == len(written)-1 && strings.Count(bare, ".") == 1
}

// newerSide is -1 if the numbers mostly fall down the file, +1 if they rise, and 0 if it does not show.
func newerSide(titles []title) int {
	rises := 0
	var above version.V
	for _, t := range titles {
		v, ok := version.Parse(t.Version)
		if !ok {
			continue
		}
		v.Suffix = nil
		if above.Numbers != nil {
			rises += cmp.Compare(version.Compare(v, above), 0)
		}
		above = v
	}
	return cmp.Compare(rises, 0)
}
