package emit

import (
	"go/types"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// localNames are the identifiers that a dimension's file uses, which a package name must not be.
var localNames = []string{
	"in", "out", "row", "key", "version", "value", "ctx", "db", "query", "args", "dialect", "engine", "context", "iter", "scd", runtimeName,
}

// qualified names a declaration of another package. Jennifer knows neither real package names nor local variables.
func (f *dimensionFile) qualified(obj *types.TypeName, args *types.TypeList) *jen.Statement {
	pkg := obj.Pkg()
	if pkg == nil {
		return jen.Id(obj.Name())
	}
	if !f.imported[pkg.Path()] {
		f.imported[pkg.Path()] = true
		if slices.Contains(localNames, pkg.Name()) || slices.Contains(aliasNames(), pkg.Name()) {
			f.ImportAlias(pkg.Path(), pkg.Name()+"pkg")
		} else {
			f.ImportName(pkg.Path(), pkg.Name())
		}
	}
	name := jen.Qual(pkg.Path(), obj.Name())
	if args.Len() > 0 {
		name.TypesFunc(func(g *jen.Group) {
			for arg := range args.Types() {
				g.Add(f.typeOf(arg))
			}
		})
	}
	return name
}

// typeOf writes a type that is model.Nameable.
func (f *dimensionFile) typeOf(t types.Type) *jen.Statement {
	switch t := t.(type) {
	case *types.Pointer:
		return jen.Op("*").Add(f.typeOf(t.Elem()))
	case *types.Slice:
		return jen.Index().Add(f.typeOf(t.Elem()))
	case *types.Array:
		return jen.Index(untyped(t.Len())).Add(f.typeOf(t.Elem()))
	case *types.Map:
		return jen.Map(f.typeOf(t.Key())).Add(f.typeOf(t.Elem()))
	case *types.Alias:
		if !model.Visible(t.Obj(), t.TypeArgs(), f.UserPath) {
			return f.typeOf(t.Rhs())
		}
		return f.qualified(t.Obj(), t.TypeArgs())
	case *types.Named:
		return f.qualified(t.Obj(), t.TypeArgs())
	}
	return jen.Id(t.(*types.Basic).Name())
}

// assertUnchanged makes the file fail to compile once the struct has changed. A struct is assignable
// only to one with the same fields and tags. Where that one cannot be written, the fields' types are pinned.
func (f *dimensionFile) assertUnchanged() {
	var assertions []jen.Code
	pinFields := false
	var assert func(t types.Type, place *jen.Statement)
	assert = func(t types.Type, place *jen.Statement) {
		fields := t.Underlying().(*types.Struct)
		if twin, ok := f.twinOf(fields); ok {
			assertions = append(assertions, jen.Var().Id("_").Add(twin).Op("=").Add(place))
		} else {
			pinFields = true
		}
		for i := range fields.NumFields() {
			if field := fields.Field(i); model.IsPart(field, fields.Tag(i)) && field.Exported() {
				assert(field.Type(), place.Clone().Dot(field.Name()))
			}
		}
	}
	assert(f.dim.Struct.Type(), jen.Id("row"))
	for _, field := range f.dim.Fields {
		if pinFields {
			assertions = append(assertions, jen.Var().Id("_").Op("*").Add(f.typeOf(field.Go.Declared)).Op("=").Op("&").Id("row").Dot(field.Name))
		}
	}
	f.Commentf("A compile error here means that %s has changed. Run go generate.", f.dim.Name)
	f.Func().Id("_").Params(jen.Id("row").Add(f.rowType())).Block(assertions...)
}

func (f *dimensionFile) twinOf(fields *types.Struct) (jen.Code, bool) {
	for field := range fields.Fields() {
		if !field.Exported() || !model.Nameable(field.Type(), f.UserPath) {
			return nil, false
		}
	}
	return jen.StructFunc(func(g *jen.Group) {
		for i := range fields.NumFields() {
			field, tag := fields.Field(i), fields.Tag(i)
			line := g.Null()
			if !field.Embedded() {
				line.Id(field.Name())
			}
			if line.Add(f.typeOf(field.Type())); strconv.CanBackquote(tag) && tag != "" {
				line.Id("`" + tag + "`")
			} else if tag != "" {
				line.Lit(tag)
			}
		}
	}), true
}
