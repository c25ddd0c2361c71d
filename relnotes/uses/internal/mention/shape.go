package mention

import (
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

// Shape is how a name is written.
type Shape int

// The shapes.
const (
	NoShape    Shape = iota
	Word             // oak, Oak
	Flag             // --oak-lid
	API              // mill.example.org/v1beta1
	APIVersion       // v1beta1
	Qualified        // example.org/oak, registry.example.org
	Dotted           // lid.oak, mill.Crank
	Capitals         // OAK_LID
	Snake            // oak_lid
	Kebab            // oak-lid
	Camel            // oakLid
	Pascal           // OakLid
	Command          // mill grind oak
)

var (
	apiVersion = lazy.Regexp(`^v\d+((alpha|beta)\d+)?$`)
	nameBytes  = lazy.Regexp(`^-{0,2}[A-Za-z_][\w./:-]*$`)
	domain     = lazy.Regexp(`^[a-z0-9.-]+\.(io|com|org|net|dev|sh|in|tech|cloud)$`)
	fileName   = lazy.Regexp(`\.(md|txt|go|ya?ml|json|toml|sh|py|js|conf|html)$`)
	// family matches mill.Grind*, which stands for all the names of a package that start so.
	family = lazy.Regexp(`^[a-z]\w*\.[A-Z]\w*\*$`)
)

func shapeOf(name string) Shape {
	const shortest, longest = 2, 200
	if strings.HasSuffix(name, "*") && family().MatchString(name) {
		name = strings.TrimSuffix(name, "*")
	}
	if len(name) < shortest || len(name) > longest || !nameBytes().MatchString(name) {
		return NoShape
	}
	first, rest, hasSlash := strings.Cut(name, "/")
	hasLower := strings.ToUpper(name) != name
	hasHump := strings.ToLower(name[1:]) != name[1:]
	isAbbreviation := len(name) <= len("e.g") && strings.Contains(name, ".")
	switch {
	case name[0] == '-' && len(strings.TrimLeft(name, "-")) > 1:
		return Flag
	case name[0] == '-':
		return NoShape
	case hasSlash && apiVersion().MatchString(rest):
		return API
	case hasSlash && strings.Contains(first, "."), domain().MatchString(name):
		return Qualified
	case hasSlash, fileName().MatchString(name), isAbbreviation:
		return NoShape
	case name[0] == 'v' && apiVersion().MatchString(name):
		return APIVersion
	case strings.Contains(name, "."):
		return dottedShape(name)
	case strings.Contains(name, "_") && !hasLower:
		return Capitals
	case strings.Contains(name, "_"):
		return Snake
	case strings.Contains(name, "-"):
		return Kebab
	case hasHump && names.IsLower(name[0]):
		return Camel
	case hasHump && hasLower:
		return Pascal
	}
	return Word
}

// dottedShape tells a path of names from a version such as v1.2 or go1.30.
func dottedShape(name string) Shape {
	last := name[strings.LastIndexByte(name, '.')+1:]
	if last == "" || last == "x" || ('0' <= last[0] && last[0] <= '9') {
		return NoShape
	}
	return Dotted
}

var (
	// subscript matches [*], {a|b}, <name> and the arguments of a call.
	subscript = lazy.Regexp(`\[[^\]]*\]?|<[^>]*>?|\{[^}]*\}?|\([^)]*\)?`)
	receiver  = lazy.Regexp(`\(\*?([\w.]+)\)\.`)
	joints    = strings.NewReplacer("::", ".", "#", ".", "..", ".")
)

// cutValue parts name=value or name:value, and writes (*Mill).Grind(), Mill::grind and lids[*].wood with dots.
func cutValue(text string) (name, value string) {
	name, value, _ = strings.Cut(text, "=")
	if strings.ContainsAny(name, "[<{(#:*$@") {
		name = receiver().ReplaceAllString(name, "$1.")
		name = joints.Replace(subscript().ReplaceAllString(name, ""))
		name = strings.TrimLeft(name, "*$@:")
		name, _, _ = strings.Cut(name, ":")
	}
	return strings.Trim(name, "./"), strings.Trim(value, `"'`)
}

var inPackage = lazy.Regexp(`^([\w.-]+(?:/[\w.-]+?)+)"?\.([A-Z][\w.]*)$`)

// cutPackage parts example.org/mill.Crank, whose path may be in quotes, into the path and the name.
func cutPackage(text string) (importPath, name string) {
	if strings.Contains(text, "/") {
		if parts := inPackage().FindStringSubmatch(text); parts != nil {
			return parts[1], parts[2]
		}
	}
	return "", text
}
