package model

import (
	"fmt"
	"go/types"
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/scdgen/scdgen/gen/internal/config"
)

// GoType says how generated code reaches a field's value.
type GoType struct {
	// Declared is the field's type, and Value the type inside its pointer or sql.Null wrapper.
	Declared, Value types.Type
	Pointer         bool
	// NullField names the field of a sql.Null wrapper that holds the value.
	NullField string
	Access    Access
}

// Access names the pair of methods that write and read a value in generated code.
type Access string

// The ways to reach a value.
const (
	AsText    Access = "Text"
	AsBool    Access = "Bool"
	AsInt     Access = "Int"
	AsUint    Access = "Uint"
	AsFloat32 Access = "Float32"
	AsFloat   Access = "Float"
	AsTime    Access = "Time"
	AsBytes   Access = "Bytes"
	AsUUID    Access = "UUID"
	AsValuer  Access = "Valuer"
)

var versionSuffix = regexp.MustCompile(`/v\d+$`)

// wellKnown are the Valuers that need no SQL type in the settings.
var wellKnown = map[string]Type{
	"github.com/shopspring/decimal.Decimal":     {Kind: Decimal},
	"github.com/shopspring/decimal.NullDecimal": {Kind: Decimal, Nullable: true},
	"github.com/govalues/decimal.Decimal":       {Kind: Decimal},
	"github.com/govalues/decimal.NullDecimal":   {Kind: Decimal, Nullable: true},
	"github.com/cockroachdb/apd.Decimal":        {Kind: Decimal},
	"github.com/cockroachdb/apd.NullDecimal":    {Kind: Decimal, Nullable: true},
	"github.com/google/uuid.UUID":               {Kind: UUID},
	"github.com/google/uuid.NullUUID":           {Kind: UUID, Nullable: true},
	"github.com/gofrs/uuid.UUID":                {Kind: UUID},
	"github.com/gofrs/uuid.NullUUID":            {Kind: UUID, Nullable: true},
}

func qualifiedName(t types.Type) string {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return ""
	}
	return versionSuffix.ReplaceAllString(named.Obj().Pkg().Path(), "") + "." + named.Obj().Name()
}

func hasMethod(t types.Type, name string, params, results int) bool {
	found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	method, ok := found.(*types.Func)
	return ok && method.Signature().Params().Len() == params && method.Signature().Results().Len() == results
}

func isValuer(t types.Type) bool { return hasMethod(t, "Value", 0, 2) }

// isTime also accepts a named type of time.Time, which is known by its unexported fields.
func isTime(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && fields.NumFields() > 0 && fields.Field(0).Name() == "wall" && fields.Field(0).Pkg().Path() == "time"
}

// isValue reports whether a struct type is one value, rather than a group of fields.
func isValue(t types.Type) bool { return isTime(t) || isValuer(t) && !hasOwnTag(t) }

// readGoType sets the field's type from its declaration, or returns "cause; fix".
func (f *Field) readGoType(declared types.Type, sqlTypes config.PerDialect, dialects []string, pkgPath string) string {
	f.Go = GoType{Declared: declared, Value: declared}
	if pointer, ok := declared.Underlying().(*types.Pointer); ok {
		f.Go.Pointer, f.Go.Value = true, pointer.Elem()
	} else if strings.HasPrefix(qualifiedName(declared), "database/sql.Null") {
		inner := structOf(declared).Field(0)
		f.Go.NullField, f.Go.Value = inner.Name(), inner.Type()
	}
	value := f.Go.Value
	name := types.TypeString(declared, func(p *types.Package) string { return p.Name() })
	if value.Underlying() == types.Typ[types.Invalid] {
		return "has a type that does not compile; fix its declaration or its import"
	}

	if known, ok := wellKnown[qualifiedName(value)]; ok {
		f.Type, f.Go.Access = known, AsValuer
		if known.Kind == UUID && !known.Nullable {
			f.Go.Access = AsUUID
		}
	} else if isValuer(value) {
		if !hasMethod(value, "Scan", 1, 1) {
			return fmt.Sprintf("has the type %s, which has a Value method but no Scan method; add one", name)
		}
		for _, dialect := range dialects {
			if sqlTypes.For(dialect) == "" {
				return fmt.Sprintf("has the type %s, a Valuer with no SQL type for %s; set sql_type under [dimension.<struct>.field.%s] in scdgen.toml", name, dialect, f.Name)
			}
		}
		f.Type, f.Go.Access = Type{Kind: Custom, Nullable: true}, AsValuer
	} else if f.Type, f.Go.Access = plainType(value); f.Kind == "" {
		return fmt.Sprintf(`has the type %s, which no column can hold; give it Value and Scan methods, or tag it scd:"-"`, name)
	}
	f.Nullable = f.Nullable || f.Go.Pointer || f.Go.NullField != ""
	if !Nameable(declared, pkgPath) || !Nameable(value, pkgPath) {
		return fmt.Sprintf("has the type %s, which generated code cannot name; export it, from a package that this one may import", name)
	}
	return ""
}

func plainType(t types.Type) (Type, Access) {
	if isTime(t) {
		return Type{Kind: Time, Unit: time.Microsecond}, AsTime
	}
	if slice, ok := t.Underlying().(*types.Slice); ok && types.Identical(slice.Elem(), types.Typ[types.Byte]) {
		return Type{Kind: Bytes, Nullable: true}, AsBytes
	}
	basic, ok := t.Underlying().(*types.Basic)
	if !ok {
		return Type{}, ""
	}
	switch basic.Kind() {
	case types.String:
		return Type{Kind: Text}, AsText
	case types.Bool:
		return Type{Kind: Bool}, AsBool
	case types.Float32:
		return Type{Kind: Float}, AsFloat32
	case types.Float64:
		return Type{Kind: Float}, AsFloat
	case types.Uint, types.Uint64, types.Uintptr:
		return Type{Kind: Uint}, AsUint
	}
	integer, ok := map[types.BasicKind]Type{
		types.Int: Int64, types.Int64: Int64, types.Int32: Int32, types.Int16: Int16,
		types.Int8:   {Kind: Int, Min: math.MinInt8, Max: math.MaxInt8},
		types.Uint8:  {Kind: Int, Max: math.MaxUint8},
		types.Uint16: {Kind: Int, Max: math.MaxUint16},
		types.Uint32: {Kind: Int, Max: math.MaxUint32},
	}[basic.Kind()]
	if !ok {
		return Type{}, ""
	}
	return integer, AsInt
}

// Nameable reports whether code in a folder below the package at pkgPath can write the type down.
func Nameable(t types.Type, pkgPath string) bool {
	switch t := t.(type) {
	case *types.Basic:
		return t.Kind() != types.Invalid && t.Kind() != types.UnsafePointer
	case *types.Map:
		return Nameable(t.Key(), pkgPath) && Nameable(t.Elem(), pkgPath)
	case *types.Pointer, *types.Slice, *types.Array:
		return Nameable(t.(interface{ Elem() types.Type }).Elem(), pkgPath)
	case *types.Alias:
		return Visible(t.Obj(), t.TypeArgs(), pkgPath) || Nameable(t.Rhs(), pkgPath)
	case *types.Named:
		return Visible(t.Obj(), t.TypeArgs(), pkgPath)
	}
	return false
}

// Visible is Nameable for a declared name.
func Visible(obj *types.TypeName, args *types.TypeList, pkgPath string) bool {
	for arg := range args.Types() {
		if !Nameable(arg, pkgPath) {
			return false
		}
	}
	if obj.Pkg() == nil {
		return true
	}
	path := obj.Pkg().Path() + "/"
	if i := strings.LastIndex(path, "/internal/"); i >= 0 && !strings.HasPrefix(pkgPath+"/", path[:i+1]) {
		return false
	}
	return obj.Exported() && obj.Pkg().Path() != "reflect"
}
