package inline

import (
	"cmp"
	"strings"
)

// Links resolves the reference links of one file. Each use gets a copy of its
// definition, so a long one with many uses must not be copied without end.
type Links struct {
	// Refused counts the uses that were left as written for lack of room.
	Refused int

	targets map[string]string
	// room is how many bytes of long targets may still be copied.
	room int
}

// NewLinks takes the targets of a file of size bytes, by their names in lower case.
func NewLinks(targets map[string]string, size int) *Links {
	const least, perByte = 64 << 10, 8
	return &Links{targets: targets, room: least + perByte*size}
}

// Resolve turns reference links into inline links, so that a note keeps its links when it leaves its file.
func (l *Links) Resolve(s string) string {
	if len(l.targets) == 0 || !strings.Contains(s, "[") {
		return s
	}
	return Rewrite(s, '[', func(at int) (string, int) {
		rest := s[at:min(len(s), at+longestLink)]
		if _, _, size := Link(rest); size > 0 {
			return rest[:size], size // an inline link stays as it is
		}
		size := closing(rest, '[', ']') + 1
		if size == 0 {
			return "", 0
		}
		label := rest[:size]
		name := label[1 : size-1]
		// "[label][name]" names its definition; "[label][]" and "[label]" go by the label.
		nameEnd := closing(rest[size:], '[', ']')
		if nameEnd > 0 {
			name = cmp.Or(rest[size+1:size+nameEnd], name)
			size += nameEnd + 1
		}
		target, ok := l.targets[strings.ToLower(name)]
		if !ok || !l.pay(target) {
			return "", 0
		}
		return label + "(" + target + ")", size
	})
}

// pay reports whether there is room for another copy of target.
func (l *Links) pay(target string) bool {
	// An ordinary address is free, so one long definition does not cost the others their links.
	const longestFree = 128
	if len(target) <= longestFree {
		return true
	}
	if len(target) > l.room {
		l.Refused++
		return false
	}
	l.room -= len(target)
	return true
}
