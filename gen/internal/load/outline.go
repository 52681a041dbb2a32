package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// An outline is what all of a folder's files declare, those that Go hides included.
type outline struct {
	// types and valueMethods are by the name of the type.
	types, valueMethods map[string][]*declaration
	// strays are structs with a key that are declared as a variable, or inside a function.
	strays []*ast.Ident
	// clauses are the names that the files give the package.
	clauses []string
}

// A declaration is one type, or the method Value of one.
type declaration struct {
	name *ast.Ident
	spec *ast.TypeSpec // nil for a method
	file *ast.File
	// hidden is nil if Go builds the file.
	hidden *hiding
	// needed is set once a dimension is known to be built from the type.
	needed bool
}

func visibleOf(declarations []*declaration) *declaration {
	if i := slices.IndexFunc(declarations, func(d *declaration) bool { return d.hidden == nil }); i >= 0 {
		return declarations[i]
	}
	return nil
}

// outline is empty for a package that the user cannot edit.
func (imp *importer) outline(pkg *packages.Package) *outline {
	if known, ok := imp.outlines[pkg.ID]; ok {
		return known
	}
	o := &outline{types: map[string][]*declaration{}, valueMethods: map[string][]*declaration{}}
	imp.outlines[pkg.ID] = o
	// go list names no module for a folder in which it sees no Go file at all.
	if isUnseen := pkg.Module == nil && len(pkg.GoFiles) == 0; !isUnseen && !isInMainModule(pkg) {
		return o
	}
	for _, path := range goFilesIn(pkg.Dir) {
		// What the parser recovers from a broken file is enough here.
		if file, _ := parser.ParseFile(imp.fset, path, nil, parser.SkipObjectResolution|parser.ParseComments); file != nil {
			o.add(file, hidingOf(pkg, path, file))
		}
	}
	return o
}

func (o *outline) add(file *ast.File, hidden *hiding) {
	o.clauses = append(o.clauses, file.Name.Name)
	mayStray := hidden == nil && !ast.IsGenerated(file)
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		isTopLevel := len(stack) == 2 // the file, and the declaration that holds the node
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Name.Name == "Value" && node.Recv.NumFields() == 1 {
				receiver := firstName(node.Recv.List[0].Type)
				o.valueMethods[receiver] = append(o.valueMethods[receiver], &declaration{name: node.Name, hidden: hidden})
			}
		case *ast.TypeSpec:
			if isTopLevel {
				o.types[node.Name.Name] = append(o.types[node.Name.Name], &declaration{name: node.Name, spec: node, file: file, hidden: hidden})
			} else if mayStray && hasField(node, isKeyField) {
				o.strays = append(o.strays, node.Name)
			}
		case *ast.ValueSpec:
			if mayStray && isTopLevel && node.Names[0].IsExported() && node.Type != nil && hasField(node.Type, isKeyField) {
				o.strays = append(o.strays, node.Names[0])
			}
		}
		return true
	})
}

func firstName(expr ast.Expr) string {
	for node := range ast.Preorder(expr) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// isPlainStruct reports whether the type is declared as "type Name struct".
func (d *declaration) isPlainStruct() bool {
	_, isStruct := ast.Unparen(d.spec.Type).(*ast.StructType)
	return isStruct && d.spec.Assign == token.NoPos
}

// references visits the names that a type is built from, each with the package that may declare it.
// Of a struct's fields, it follows those that pass the test.
func (imp *importer) references(pkg *packages.Package, d *declaration, follows func(*ast.Field) bool, visit func(*packages.Package, string)) {
	visitImport := func(qualifier, name string) {
		for _, spec := range d.file.Imports {
			dep := pkg.Imports[importPath(spec)]
			if dep != nil && (spec.Name != nil && spec.Name.Name == qualifier || spec.Name == nil && slices.Contains(imp.outline(dep).clauses, qualifier)) {
				visit(dep, name)
			}
		}
	}
	var inspect func(ast.Node) bool
	inspect = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			if follows(node) {
				ast.Inspect(node.Type, inspect)
			}
		case *ast.SelectorExpr:
			visitImport(firstName(node.X), node.Sel.Name)
		case *ast.Ident:
			visit(pkg, node.Name)
			visitImport(".", node.Name)
		case *ast.FuncType, *ast.InterfaceType:
		default:
			return true
		}
		return false
	}
	ast.Inspect(d.spec.Type, inspect)
}
