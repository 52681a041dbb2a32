// Package load reads the type declarations of Go packages.
//
// It compiles nothing and checks no function body, so stale generated code and unfinished
// work elsewhere in a package never block generation.
package load

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/scdgen/scdgen/gen/internal/diag"
)

// A Package is one package that the user asked for.
type Package struct {
	Path, Name string
	Dir        string
	ModuleDir  string
	Fset       *token.FileSet
	// Structs are the package's named struct types, in source order.
	Structs []*types.TypeName

	listed *packages.Package
	*importer
}

// Packages loads the packages that match patterns, as seen from dir.
// Those whose files are all hidden come apart: they have no output, but may hide a dimension.
// They come with an error too, since what they hide is the better explanation of it.
func Packages(dir string, patterns []string, diags *diag.List) (loaded, hidden []*Package, err error) {
	listed, err := list(dir, patterns)
	if err != nil {
		return nil, nil, err
	}
	unlisted, err := passedOver(dir, patterns, listed)
	if err != nil {
		return nil, nil, err
	}
	imp := newImporter()
	for _, pkg := range unlisted {
		hidden = append(hidden, imp.newPackage(pkg))
	}
	if len(listed) == 0 {
		return nil, hidden, fmt.Errorf("no package matches %s; run scdgen inside a Go module", strings.Join(patterns, " "))
	}
	for _, pkg := range listed {
		result := imp.newPackage(pkg)
		if len(pkg.GoFiles) == 0 && len(pkg.Errors) > 0 {
			return nil, append(hidden, result), errors.New(pkg.Errors[0].Msg)
		}
		if !isInMainModule(pkg) {
			return nil, nil, fmt.Errorf("%s is not a package of this module; name a package that you can write to", pkg.ID)
		}
		result.ModuleDir = pkg.Module.Dir
		source := imp.parse(pkg)
		for _, syntax := range source.syntaxErrors {
			diags.Addf(syntax.Pos, "%s; fix the syntax, because this file has scd tags", syntax.Msg)
		}
		if source.mentionsTag || source.embeds {
			result.Structs = structsOf(imp.check(pkg))
		}
		loaded = append(loaded, result)
	}
	return loaded, hidden, nil
}

func (imp *importer) newPackage(pkg *packages.Package) *Package {
	return &Package{Path: pkg.PkgPath, Name: pkg.Name, Dir: pkg.Dir, Fset: imp.fset, listed: pkg, importer: imp}
}

func structsOf(pkg *types.Package) []*types.TypeName {
	var structs []*types.TypeName
	for _, name := range pkg.Scope().Names() {
		if obj, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok && !obj.IsAlias() {
			if _, ok := obj.Type().Underlying().(*types.Struct); ok {
				structs = append(structs, obj)
			}
		}
	}
	slices.SortFunc(structs, func(a, b *types.TypeName) int { return int(a.Pos() - b.Pos()) })
	return structs
}

// Imports reports whether the package depends on path, or on a package below it.
func (p *Package) Imports(path string) bool {
	for dep := range packages.Postorder([]*packages.Package{p.listed}) {
		if dep.ID == path || strings.HasPrefix(dep.ID, path+"/") {
			return true
		}
	}
	return false
}

// TagPosition returns the place of a field's tag, or else of the field.
func (p *Package) TagPosition(field *types.Var) token.Position {
	if pos, ok := p.tags[field.Pos()]; ok {
		return p.Fset.Position(pos)
	}
	return p.Fset.Position(field.Pos())
}

// Doc returns the comment on a type or a field, as one line.
func (p *Package) Doc(obj types.Object) string {
	return strings.Join(strings.Fields(p.docs[obj.Pos()]), " ")
}

// source is a package's files, cut down to what a struct's type can depend on.
type source struct {
	files        []*ast.File
	mentionsTag  bool
	embeds       bool
	syntaxErrors scanner.ErrorList
}

var tagMark = []byte(`scd:`)

func (imp *importer) parse(pkg *packages.Package) *source {
	if known, ok := imp.sources[pkg.ID]; ok {
		return known
	}
	src := &source{}
	imp.sources[pkg.ID] = src
	mode := parser.SkipObjectResolution
	if pkg.Module != nil {
		mode |= parser.ParseComments
	}
	for _, name := range pkg.GoFiles {
		text, err := os.ReadFile(name)
		if err != nil {
			src.syntaxErrors.Add(token.Position{Filename: name}, err.Error())
			continue
		}
		file, err := parser.ParseFile(imp.fset, name, text, mode)
		if bytes.Contains(text, tagMark) || pkg.Module != nil && hasField(file, isTagged) {
			src.mentionsTag = true
			if list, ok := errors.AsType[scanner.ErrorList](err); ok && !imp.insideHarmlessBody(file, text, list[0]) {
				src.syntaxErrors = append(src.syntaxErrors, list[0])
			}
		}
		file.Decls = slices.DeleteFunc(file.Decls, isIrrelevant)
		src.embeds = imp.index(file) || src.embeds
		src.files = append(src.files, file)
	}
	return src
}

// insideHarmlessBody reports whether a syntax error lies in a function with no tag after it,
// where the parser's recovery cannot hide a dimension.
func (imp *importer) insideHarmlessBody(file *ast.File, text []byte, err *scanner.Error) bool {
	if bytes.Contains(text[min(err.Pos.Offset, len(text)):], tagMark) {
		return false
	}
	inFunction := false
	for _, decl := range file.Decls {
		if imp.fset.Position(decl.Pos()).Offset <= err.Pos.Offset {
			_, inFunction = decl.(*ast.FuncDecl)
		}
	}
	return inFunction
}

func isIrrelevant(decl ast.Decl) bool {
	switch decl := decl.(type) {
	case *ast.GenDecl:
		return decl.Tok == token.VAR
	case *ast.FuncDecl:
		return decl.Recv == nil || decl.Name.Name != "Value" && decl.Name.Name != "Scan"
	}
	return true
}

// index notes the tags and comments of a file's types, and reports whether any struct embeds another.
func (imp *importer) index(file *ast.File) (embeds bool) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			return false
		case *ast.GenDecl:
			for _, spec := range node.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok {
					imp.docs[spec.Name.Pos()] = spec.Doc.Text()
					if len(node.Specs) == 1 && spec.Doc == nil {
						imp.docs[spec.Name.Pos()] = node.Doc.Text()
					}
				}
			}
		case *ast.Field:
			embeds = embeds || isEmbedded(node)
			for _, name := range node.Names {
				imp.docs[name.Pos()] = node.Doc.Text() + node.Comment.Text()
				if node.Tag != nil {
					imp.tags[name.Pos()] = node.Tag.Pos()
				}
			}
		}
		return true
	})
	return embeds
}
