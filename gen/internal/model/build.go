package model

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/config"
	"github.com/scdgen/scdgen/gen/internal/diag"
	"github.com/scdgen/scdgen/gen/internal/load"
)

// builder reads one struct.
type builder struct {
	*Dimension
	pkg      *load.Package
	dialects []string
	defaults config.Settings
	diags    *diag.List
	// unsure is set once a field could not be read, so that its absence causes no further errors.
	unsure bool
}

// Build returns the package's dimensions. They are fit to render only if it added no diagnostic.
func Build(pkg *load.Package, all []*load.Package, cfg *config.Config, diags *diag.List) []*Dimension {
	var structs []*types.TypeName // any of which may embed one of this package
	for _, other := range all {
		structs = append(structs, other.Structs...)
	}
	var dimensions []*Dimension
	for _, obj := range pkg.Structs {
		if !hasOwnTag(obj.Type()) && !isOnlyEmbedding(obj.Type()) || isEmbeddedOnly(obj, structs) {
			continue
		}
		b := &builder{pkg: pkg, dialects: cfg.Dialects, defaults: cfg.For(""), diags: diags, Dimension: &Dimension{
			Name: obj.Name(), Snake: SnakeCase(obj.Name()), Settings: cfg.For(obj.Name()),
			Doc: pkg.Doc(obj), Pos: pkg.Fset.Position(obj.Pos()), Struct: obj,
		}}
		b.checkDeclaration()
		b.readFields(obj.Type())
		b.finishNames()
		b.checkRoles()
		b.checkLayout()
		dimensions = append(dimensions, b.Dimension)
	}
	return dimensions
}

func structOf(t types.Type) *types.Struct {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

func hasOwnTag(t types.Type) bool {
	fields := structOf(t)
	for i := range fields.NumFields() {
		if load.HasTag(fields.Tag(i)) {
			return true
		}
	}
	return false
}

// isOnlyEmbedding reports whether a struct is put together from several tagged ones, and has no
// exported field of its own. One that embeds a single dimension, or adds untagged fields, only wraps it.
func isOnlyEmbedding(t types.Type) bool {
	parts := 0
	for field := range structOf(t).Fields() {
		if field.Embedded() && structOf(field.Type()) != nil && hasOwnTag(field.Type()) {
			parts++
		} else if field.Exported() {
			return false
		}
	}
	return parts > 1 && hasKey(t)
}

// walk visits a struct's fields, and those of the untagged structs that it embeds.
func walk(t types.Type, seen []*types.Struct, visit func(field *types.Var, tag string)) {
	fields := structOf(t)
	if fields == nil || slices.Contains(seen, fields) {
		return
	}
	for i := range fields.NumFields() {
		field := fields.Field(i)
		tag, tagged := reflect.StructTag(fields.Tag(i)).Lookup("scd")
		visit(field, tag)
		if field.Embedded() && !tagged {
			walk(field.Type(), append(seen, fields), visit)
		}
	}
}

func hasKey(t types.Type) (found bool) {
	walk(t, nil, func(_ *types.Var, tag string) {
		found = found || load.IsKey(tag)
	})
	return found
}

// isEmbeddedOnly reports whether a struct has no key and is embedded in a struct that has tags.
func isEmbeddedOnly(obj *types.TypeName, structs []*types.TypeName) (embedded bool) {
	if hasKey(obj.Type()) {
		return false
	}
	for _, outer := range structs {
		if hasOwnTag(outer.Type()) || hasKey(outer.Type()) {
			walk(outer.Type(), nil, func(field *types.Var, _ string) {
				embedded = embedded || field.Embedded() && outer != obj && origin(field.Type()) == obj
			})
		}
	}
	return embedded
}

func origin(t types.Type) *types.TypeName {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

func (b *builder) checkDeclaration() {
	if !b.Struct.Exported() {
		b.diags.Addf(b.Pos, "%s has scd tags but is not exported; start its name with a capital letter", b.Name)
	}
	if b.Struct.Type().(*types.Named).TypeParams().Len() > 0 {
		b.diags.Addf(b.Pos, "%s is generic; declare a dimension without type parameters", b.Name)
	}
	if b.pkg.Name == "main" {
		b.diags.Addf(b.Pos, "%s is in package main, which generated code cannot import; move it to a package of its own", b.Name)
	}
	if output := b.pkg.Path + "/scd"; b.pkg.Imports(output) {
		b.diags.Addf(b.Pos, "the package of %s imports %s, which imports it in turn; move the code that loads to another package", b.Name, output)
	}
}

func (b *builder) readFields(t types.Type) {
	fields := structOf(t)
	for i := range fields.NumFields() {
		field, tags := fields.Field(i), reflect.StructTag(fields.Tag(i))
		tag, tagged := tags.Lookup("scd")
		switch {
		case strings.TrimSpace(tag) == "-":
		case tagged && load.IsMalformed(string(tags)):
			b.refuse(field, `has a second scd tag, which Go passes over; join them, as in scd:"type1,pii"`)
		case load.IsMalformed(string(tags)):
			b.refuse(field, `has a malformed tag; write it as scd:"type1", with double quotes and one space between tags`)
		case tagged && !field.Exported():
			b.refuse(field, `is not exported, so generated code cannot read it; start its name with a capital letter, or tag it scd:"-"`)
		case tagged:
			b.readField(field, tag, tags.Get("db"))
		case field.Embedded() && field.Type() == types.Typ[types.Invalid]:
			b.refuse(field, "has a type that does not compile; fix its declaration or its import")
		case IsPart(field, string(tags)):
			if _, isPointer := types.Unalias(field.Type()).(*types.Pointer); isPointer {
				b.refuse(field, `is embedded by pointer, which may be nil; embed it by value, or tag it scd:"-"`)
			} else {
				b.readFields(field.Type())
			}
		case field.Exported():
			b.refuse(field, `has no scd tag; add a role such as scd:"type1", or scd:"-" to leave it out`)
		}
	}
}

// IsPart reports whether a field is an embedded struct whose own fields count as the dimension's.
func IsPart(field *types.Var, tags string) bool {
	_, tagged := reflect.StructTag(tags).Lookup("scd")
	return field.Embedded() && !tagged && structOf(field.Type()) != nil && !isValue(field.Type())
}

func (b *builder) refuse(field *types.Var, causeAndFix string) {
	b.unsure = true
	b.diags.Addf(b.pkg.Fset.Position(field.Pos()), "%s.%s %s", b.Name, field.Name(), causeAndFix)
}

func (b *builder) readField(v *types.Var, tag, dbTag string) {
	if found, _, _ := types.LookupFieldOrMethod(b.Struct.Type(), true, b.Struct.Pkg(), v.Name()); found != v {
		b.refuse(v, "is hidden by another field or method of that name; rename one of them")
		return
	}
	field := &Field{Name: v.Name(), Doc: b.pkg.Doc(v), Pos: b.pkg.TagPosition(v)}
	report := func(causeAndFix string) { b.diags.Addf(field.Pos, "%s.%s %s", b.Name, field.Name, causeAndFix) }
	settings := b.Settings.Fields[field.Name]
	options, ok := ParseTag(tag, report)
	if problem := field.readGoType(v.Type(), settings.SQLType, b.served(), b.pkg.Path); problem != "" {
		b.refuse(v, problem)
		return
	}
	if !ok {
		b.unsure = true
		return
	}
	field.apply(options, dbTag, report)
	field.applySQLTypes(settings.SQLType, b.served(), func(causeAndFix string) {
		b.diags.Addf(settings.Pos, "%s.%s %s", b.Name, field.Name, causeAndFix)
	})
	if field.Kind == Decimal && field.Precision == 0 {
		field.Precision, field.Scale = MaxPrecision, defaultScale
	}
	field.Staging = settings.StagingColumn
	b.Fields = append(b.Fields, field)
}
