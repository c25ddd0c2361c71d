package scan

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"strings"

	"github.com/gorelnotes/go-relnotes/relnotes/internal/lazy"
	"github.com/gorelnotes/go-relnotes/relnotes/uses/internal/names"
)

// goFile follows values from imported packages through one file. It goes by
// names and not by types, so that it needs neither the dependencies nor a build.
type goFile struct {
	*Scanner
	lines     *token.File
	firstLine int
	imports   map[string]string
	// allImports holds the paths outside of the standard library, with a space after each.
	allImports string
	// fields and globals hold the origins of the file's own declarations, and locals those of one function.
	fields, globals, locals map[string]origin
}

func (s *Scanner) golang(text string, firstLine int) {
	files := token.NewFileSet()
	// What has errors is still read as far as it goes.
	file, _ := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	if file == nil || len(file.Imports) == 0 {
		return
	}
	g := &goFile{
		Scanner: s, lines: files.File(file.FileStart), firstLine: firstLine,
		imports: map[string]string{}, fields: map[string]origin{}, globals: map[string]origin{},
	}
	g.readImports(file)
	if g.allImports == "" {
		return
	}
	g.locals = g.globals
	for _, d := range file.Decls {
		if _, isFunc := d.(*ast.FuncDecl); !isFunc {
			ast.Inspect(d, g.visit)
		}
	}
	for _, d := range file.Decls {
		if _, isFunc := d.(*ast.FuncDecl); isFunc {
			g.locals = map[string]origin{}
			ast.Inspect(d, g.visit)
		}
	}
}

var majorSuffix = lazy.Regexp(`[./]v\d+$`)

// WithoutMajor returns a module's path without its /v2 or .v2.
func WithoutMajor(module string) string { return majorSuffix().ReplaceAllString(module, "") }

// PackageName guesses the name of the package at an import path.
func PackageName(importPath string) string {
	name := path.Base(WithoutMajor(importPath))
	name = strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(name, "go-"), "-go"), ".go")
	return strings.ReplaceAll(name, "-", "")
}

func (g *goFile) readImports(file *ast.File) {
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, "\"`")
		if spec.Name != nil {
			g.imports[spec.Name.Name] = imported
		} else {
			g.imports[PackageName(imported)] = imported
			g.imports[path.Base(imported)] = imported // in an API's path, v1 is the package
		}
		if host, _, _ := strings.Cut(imported, "/"); strings.Contains(host, ".") {
			g.allImports += imported + " "
			h := g.hit(GoImport, imported, origin{path: imported}, spec.Pos())
			g.seeAs(imported, h)
			g.seeAs(PackageName(imported), h)
		}
	}
}

func (g *goFile) hit(role Role, name string, from origin, at token.Pos) hit {
	line := g.firstLine - 1 + g.lines.PositionFor(at, false).Line
	return hit{Sighting: Sighting{Role: role, Text: name, Origin: from.path, Type: from.typeName}, line: line}
}

func (g *goFile) visit(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.StructType:
		g.declareAll(g.fields, n.Fields)
	case *ast.FuncDecl:
		g.declareAll(g.locals, n.Recv)
	case *ast.FuncType:
		g.declareAll(g.locals, n.Params)
		g.declareAll(g.locals, n.Results)
	case *ast.ValueSpec:
		g.declareValue(n)
	case *ast.AssignStmt:
		if name, isName := n.Lhs[0].(*ast.Ident); isName && n.Tok == token.DEFINE {
			// The right side still sees a package of the same name.
			from := g.originOf(n.Rhs[0])
			for _, value := range n.Rhs {
				ast.Inspect(value, g.visit)
			}
			g.locals[name.Name] = from
			return false
		}
	case *ast.CompositeLit:
		g.literal(n)
	case *ast.SelectorExpr:
		g.selector(n)
	}
	return true
}

// declareAll leaves a package's name alone, since the declaration's own type may still need it.
func (g *goFile) declareAll(scope map[string]origin, list *ast.FieldList) {
	if list == nil {
		return
	}
	for _, field := range list.List {
		for _, name := range field.Names {
			from := g.originOfType(field.Type)
			if g.imports[name.Name] == "" || g.imports[name.Name] != from.path {
				scope[name.Name] = from
			}
		}
	}
}

func (g *goFile) declareValue(spec *ast.ValueSpec) {
	for i, name := range spec.Names {
		if spec.Type != nil {
			g.locals[name.Name] = g.originOfType(spec.Type)
		} else if i < len(spec.Values) {
			g.locals[name.Name] = g.originOf(spec.Values[i])
		}
	}
}

func (g *goFile) selector(x *ast.SelectorExpr) {
	name := x.Sel.Name
	if imported := g.packageOf(x.X); imported != "" {
		h := g.hit(GoName, name, origin{path: imported}, x.Sel.Pos())
		g.seeAs(name, h)
		// A note may write Grind* for GrindOak and its like.
		for end := 1; end <= min(len(name), longestName); end++ {
			if end == len(name) || names.IsUpper(name[end]) {
				g.seeAs(name[:end]+"*", h)
			}
		}
		return
	}
	if !x.Sel.IsExported() {
		return
	}
	h := g.hit(GoMember, name, g.originOf(x.X), x.Sel.Pos())
	if h.Origin == "" {
		h.Origin, h.Doubtful = g.allImports, true
	}
	g.seeAs(name, h)
}

// literal notes the fields that are set in mill.Config{Speed: 3}.
func (g *goFile) literal(x *ast.CompositeLit) {
	from := g.originOf(x.Type)
	for _, element := range x.Elts {
		if inner, isLiteral := element.(*ast.CompositeLit); isLiteral && inner.Type == nil {
			inner.Type = x.Type // in a list, the items leave their type out
		}
		pair, isPair := element.(*ast.KeyValueExpr)
		if !isPair || from.path == "" {
			continue
		}
		if field, isName := pair.Key.(*ast.Ident); isName {
			g.seeAs(field.Name, g.hit(GoMember, field.Name, from, field.Pos()))
		}
	}
}
