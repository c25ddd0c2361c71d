package scan

import (
	"path"
	"slices"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

// node is a key with what stands under it, an item of a list, or a command.
type node struct {
	parent *node
	// key is empty for an item and for a command.
	key   string
	value string
	// muted is set under a key that holds prose or definitions, and top on the root of an embedded text.
	muted, top bool
	// object is set once a key within tells what the node is.
	object *object
}

// object is what an API object, a container or a command says of itself.
type object struct {
	api, kind string
	apis      int
	// program is the executable, and commands the plain words after it.
	program, commands string
	// image is set on a container, even if a template hides its name.
	image string
}

func (n *node) child(key string) *node { return &node{parent: n, key: key, muted: n.muted} }

func (n *node) facts() *object {
	if n.object == nil {
		n.object = &object{}
	}
	return n.object
}

const (
	// deepestLook bounds the walk to the root, which hostile nesting would make long.
	deepestLook = 64
	// deepestNesting bounds the open lists and mappings. What is deeper is read as standing beside the deepest.
	deepestNesting = 1000
)

// field returns the node of the key that n is, or whose list it is an item of.
func (n *node) field() *node {
	for range deepestLook {
		if n.key != "" || n.parent == nil || n.top {
			break
		}
		n = n.parent
	}
	return n
}

// place fills in the context of a hit.
func (s *Scanner) place(h *hit) {
	const mostKeys = 4
	var keys []string
	for n, depth := h.in, 0; n != nil && depth < deepestLook; n, depth = n.parent, depth+1 {
		if n.key != "" && len(keys) < mostKeys {
			keys = append(keys, s.asContext(n.key))
		}
		if o := n.object; h.API == "" && o != nil && o.api != "" && (o.kind != "" || h.Role == API) {
			h.API, h.Kind = o.api, o.kind
			h.Configures = s.hint(o.api+" "+o.kind) != ""
			h.Doubtful = (h.Role == API || h.Role == Kind) && (o.apis > 1 || s.adapts)
		}
		if n.top {
			break
		}
	}
	slices.Reverse(keys)
	h.Path = strings.Join(keys, "") + h.Path
	for _, value := range s.Wanted[h.Key] {
		if h.own != nil && strings.Contains(strings.ToLower(h.own.value), value) {
			h.Values += value + " "
		}
	}
	s.findOwner(h)
}

func (s *Scanner) asContext(key string) string {
	key = key[strings.LastIndexByte(key, '.')+1:]
	s.folded = names.AppendFold(s.folded[:0], key)
	if s.Tells(string(s.folded)) {
		return key + " "
	}
	return "* "
}

// findOwner goes outward until something names a program. A command or a container settles it.
func (s *Scanner) findOwner(h *hit) {
	for n, depth := h.in, 0; n != nil && depth < deepestLook; n, depth = n.parent, depth+1 {
		if o := n.object; o != nil {
			if h.Commands == "" {
				h.Commands = o.commands
			}
			// The rest of a container, such as its ports, is the platform's and not its program's.
			runs := o.image == "" || h.Role == Flag || isWithinRun(h.in, n)
			if runs && s.ownerOfProgram(h, o) {
				return
			}
			if h.Owner = s.hint(o.api + " " + o.kind); h.Owner != "" {
				return
			}
		}
		if h.Owner = s.hint(n.key); h.Owner != "" {
			h.Foreign, h.UnderOwner = false, depth == 0
			return
		}
	}
	if h.Owner = s.fileOwner; h.Owner != "" {
		h.Foreign = false
	}
}

// ownerOfFile returns the known program that a file's name mentions, or else the nearest folder's.
func (s *Scanner) ownerOfFile(file string) string {
	for _, part := range slices.Backward(strings.Split(file, "/")) {
		if owner := s.hint(part); owner != "" {
			return owner
		}
	}
	return ""
}

// isWithinRun reports whether n lies under the command, the arguments or the environment of a container.
func isWithinRun(n, container *node) bool {
	for range deepestLook {
		if n == nil || n == container {
			break
		}
		if n.parent == container {
			key := strings.ToLower(n.key)
			return key == "" || commandKeys[key] || environmentKeys[key] || holdsFlags(key)
		}
		n = n.parent
	}
	return false
}

// ownerOfProgram reports whether a command or an image settles whose a hit is.
func (s *Scanner) ownerOfProgram(h *hit, o *object) bool {
	image, _, _ := strings.Cut(path.Base(o.image), ":")
	for _, name := range []string{path.Base(o.program), image} {
		switch {
		case name == ".":
		case strings.Contains(name, placeholder):
			// A variable hides the program, but its own name may tell.
			if h.Owner = s.hint(name); h.Owner != "" {
				return true
			}
			h.Foreign = h.Foreign || o.image != ""
		default:
			h.Owner = s.Programs.Named(name)
			h.Foreign = h.Owner == ""
			if !h.Foreign {
				return true
			}
		}
	}
	return h.Foreign && !strings.Contains(o.program+image, placeholder)
}

// hint returns the known program that a key or a file's name mentions, or "".
func (s *Scanner) hint(text string) string {
	const mostRemembered = 4096
	program, known := s.hints[text]
	if !known {
		if s.hints == nil || len(s.hints) >= mostRemembered {
			s.hints = map[string]string{}
		}
		program = s.Programs.Within(names.Words(text))
		s.hints[strings.Clone(text)] = program
	}
	return program
}
