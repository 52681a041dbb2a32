package emit

import (
	"go/types"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/scdgen/scdgen/gen/internal/model"
)

func (f *dimensionFile) writer() jen.Code { return jen.Id("out").Op("*").Qual(enginePath, "Writer") }

func (f *dimensionFile) declareCodec() {
	reader := jen.Id("in").Op("*").Qual(enginePath, "Reader")
	row, keys := jen.Id("row").Op("*").Add(f.rowType()), f.dim.With(model.Key)
	stored := slices.DeleteFunc(slices.Clone(f.dim.Fields), func(field *model.Field) bool { return field.Role == model.Deleted })

	version := func(name string) *jen.Statement { return jen.Id("version").Dot(name) }
	readVersion := []jen.Code{
		jen.List(version("SK"), version("ValidFrom"), version("ValidTo"), version("IsCurrent")).Op("=").Id("in").Dot("Span").Call(),
		jen.Id("row").Op(":=").Op("&").Add(version(f.dim.Name)),
	}
	readVersion = append(readVersion, f.readAll("row", stored)...)
	for _, field := range versionFields(f.dim) {
		switch {
		case field.field != nil:
			readVersion = append(readVersion, f.read(version(field.name), field.goType()))
		case field.name == "DurableKey":
			readVersion = append(readVersion, version(field.name).Op("=").Id("in").Dot("Int").Call())
		case field.name == "IsInferred":
			readVersion = append(readVersion, version(field.name).Op("=").Id("in").Dot("Bool").Call())
		}
	}

	f.Var().Id("codecOf"+f.dim.Name).Op("=").Qual(enginePath, "Codec").Types(f.typeArguments()...).Add(lines(
		keyed("Dimension", f.describe()),
		keyed("WriteRow", jen.Func().Params(f.writer(), row).Block(f.writeAll("row", f.dim.Fields)...)),
		keyed("ReadRow", jen.Func().Params(reader, row).Block(f.readAll("row", f.dim.Fields)...)),
		keyed("WriteKey", jen.Func().Params(f.writer(), jen.Id("key").Add(f.named("Key"))).Block(f.writeAll("key", keys)...)),
		keyed("ReadKey", jen.Func().Params(reader, jen.Id("key").Op("*").Add(f.named("Key"))).Block(f.readAll("key", keys)...)),
		keyed("ReadVersion", jen.Func().Params(reader, jen.Id("version").Op("*").Add(f.named("Version"))).Block(readVersion...)),
	))
}

func (f *dimensionFile) writeAll(holder string, fields []*model.Field) (statements []jen.Code) {
	for _, field := range fields {
		statements = append(statements, f.write(jen.Id(holder).Dot(field.Name), field.Go))
	}
	return statements
}

func (f *dimensionFile) readAll(holder string, fields []*model.Field) (statements []jen.Code) {
	for _, field := range fields {
		statements = append(statements, f.read(jen.Id(holder).Dot(field.Name), field.Go))
	}
	return statements
}

// wireTypes are what the methods of the engine's Writer and Reader take and give.
var wireTypes = map[model.Access]types.Type{
	model.AsText: types.Typ[types.String], model.AsBool: types.Typ[types.Bool],
	model.AsInt: types.Typ[types.Int64], model.AsUint: types.Typ[types.Uint64],
	model.AsFloat: types.Typ[types.Float64], model.AsFloat32: types.Typ[types.Float32],
}

// conversions returns the field's type and the wire's, or nils if one is assignable to the other.
func (f *dimensionFile) conversions(of model.GoType) (field, wire *jen.Statement) {
	if wireType, ok := wireTypes[of.Access]; ok && !types.Identical(wireType, of.Value) {
		return f.typeOf(of.Value), f.typeOf(wireType)
	}
	if named, ok := types.Unalias(of.Value).(*types.Named); ok && of.Access == model.AsTime && named.Obj().Pkg().Path() != "time" {
		return f.typeOf(of.Value), jen.Qual("time", "Time")
	}
	return nil, nil
}

func converted(to *jen.Statement, value jen.Code) jen.Code {
	if to == nil {
		return value
	}
	return to.Call(value)
}

func (f *dimensionFile) write(place *jen.Statement, of model.GoType) jen.Code {
	value, address := place.Clone(), jen.Op("&").Add(place.Clone())
	var isSet jen.Code
	switch {
	case of.Pointer:
		isSet, value, address = place.Clone().Op("!=").Nil(), jen.Op("*").Add(place.Clone()), jen.Op("&*").Add(place.Clone())
		if _, isPlain := types.Unalias(of.Declared).(*types.Pointer); isPlain {
			address = place.Clone()
		}
	case of.NullField != "":
		isSet, value, address = place.Clone().Dot("Valid"), value.Dot(of.NullField), address.Dot(of.NullField)
	}
	_, wire := f.conversions(of)
	argument := converted(wire, value)
	if of.Access == model.AsValuer {
		argument = address
	}
	write := jen.Id("out").Dot(string(of.Access)).Call(argument)
	if isSet == nil {
		return write
	}
	return jen.If(isSet).Block(write).Else().Block(jen.Id("out").Dot("Null").Call())
}

// read fills a place that holds the zero value.
func (f *dimensionFile) read(place *jen.Statement, of model.GoType) jen.Code {
	field, _ := f.conversions(of)
	value := converted(field, jen.Id("in").Dot(string(of.Access)).Call())
	assign := func(target *jen.Statement) jen.Code {
		if of.Access == model.AsValuer {
			return jen.Id("in").Dot("Scan").Call(jen.Op("&").Add(target))
		}
		return target.Op("=").Add(value)
	}
	notNull := jen.If(jen.Op("!").Id("in").Dot("Null").Call())
	switch {
	case of.Pointer && wireTypes[of.Access] != nil:
		return notNull.Block(place.Clone().Op("=").Qual(enginePath, "Pointer").Call(value))
	case of.Pointer:
		return notNull.Block(
			jen.Var().Id("value").Add(f.typeOf(of.Value)), assign(jen.Id("value")), place.Clone().Op("=").Op("&").Id("value"))
	case of.NullField != "":
		return notNull.Block(assign(place.Clone().Dot(of.NullField)), place.Clone().Dot("Valid").Op("=").True())
	}
	return assign(place.Clone())
}
