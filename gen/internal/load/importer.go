package load

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/packages"
)

// importer type-checks declarations from source. It follows only the imports that a field of
// a dimension could reach, which spares it most of the standard library.
type importer struct {
	fset     *token.FileSet
	sources  map[string]*source
	outlines map[string]*outline
	checked  map[string]*types.Package
	tags     map[token.Pos]token.Pos
	docs     map[token.Pos]string
}

func newImporter() *importer {
	return &importer{
		fset:     token.NewFileSet(),
		sources:  map[string]*source{},
		outlines: map[string]*outline{},
		checked:  map[string]*types.Package{},
		tags:     map[token.Pos]token.Pos{},
		docs:     map[token.Pos]string{},
	}
}

type importFunc func(path string) (*types.Package, error)

func (f importFunc) Import(path string) (*types.Package, error) { return f(path) }

func (imp *importer) check(pkg *packages.Package) *types.Package {
	if known, ok := imp.checked[pkg.ID]; ok {
		return known
	}
	checked := types.NewPackage(pkg.PkgPath, pkg.Name)
	imp.checked[pkg.ID] = checked
	files := imp.parse(pkg).files
	needed := neededImports(pkg, files)
	config := &types.Config{
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		// An error that matters shows as a field of invalid type, and is reported there.
		Error: func(error) {},
		Importer: importFunc(func(path string) (*types.Package, error) {
			if !needed[path] {
				return nil, fmt.Errorf("%s is not needed", path)
			}
			return imp.check(pkg.Imports[path]), nil
		}),
	}
	_ = types.NewChecker(config, imp.fset, checked, nil).Files(files)
	return checked
}

// neededImports returns the paths that type declarations refer to outside unexported fields.
func neededImports(pkg *packages.Package, files []*ast.File) map[string]bool {
	needed := map[string]bool{}
	for _, file := range files {
		used := map[string]bool{".": true}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl, *ast.FuncType, *ast.InterfaceType:
				return false
			case *ast.Field:
				return len(node.Names) != 1 || node.Names[0].IsExported()
			case *ast.SelectorExpr:
				if name, ok := node.X.(*ast.Ident); ok {
					used[name.Name] = true
				}
			}
			return true
		})
		for _, spec := range file.Imports {
			path := importPath(spec)
			if dep, ok := pkg.Imports[path]; ok && dep.Name != "" {
				name := dep.Name
				if spec.Name != nil {
					name = spec.Name.Name
				}
				needed[path] = needed[path] || used[name]
			}
		}
	}
	return needed
}
