package scan

import (
	"go/ast"
	"strings"
)

// origin is the package that a value comes from, and its type if that is known.
type origin struct{ path, typeName string }

// own is the origin of a value whose type the file's own package declares.
var own = origin{path: "."}

func (g *goFile) originOfType(e ast.Expr) origin {
	if from := g.originOf(e); from.path != "" {
		return from
	}
	return own
}

// packageOf returns the import path that an expression names, or "".
func (g *goFile) packageOf(e ast.Expr) string {
	name, isName := e.(*ast.Ident)
	if !isName {
		return ""
	}
	if _, shadowed := g.locals[name.Name]; shadowed {
		return ""
	}
	return g.imports[name.Name]
}

// originOf returns the zero origin where the file does not show one.
func (g *goFile) originOf(e ast.Expr) origin {
	for range deepestLook {
		switch x := e.(type) {
		case *ast.Ident:
			if from, isLocal := g.locals[x.Name]; isLocal {
				return from
			}
			return g.globals[x.Name]
		case *ast.SelectorExpr:
			return g.originOfSelector(x)
		case *ast.CallExpr:
			// NewMill gives a Mill. Of any other function, only the package is known.
			from := g.originOf(x.Fun)
			typeName, makes := strings.CutPrefix(from.typeName, "New")
			if !makes {
				typeName = ""
			}
			return origin{from.path, typeName}
		case *ast.CompositeLit:
			return g.originOfType(x.Type)
		case *ast.StarExpr:
			e = x.X
		case *ast.UnaryExpr:
			e = x.X
		case *ast.ParenExpr:
			e = x.X
		case *ast.IndexExpr:
			e = x.X
		case *ast.ArrayType:
			e = x.Elt
		case *ast.TypeAssertExpr:
			e = x.Type
		}
	}
	return origin{}
}

func (g *goFile) originOfSelector(x *ast.SelectorExpr) origin {
	if imported := g.packageOf(x.X); imported != "" {
		return origin{imported, x.Sel.Name}
	}
	if g.depth >= deepestLook {
		return origin{}
	}
	g.depth++
	defer func() { g.depth-- }()
	if from := g.originOf(x.X); from.path != "" && from.path != own.path {
		return origin{path: from.path}
	}
	return g.fields[x.Sel.Name]
}
