package emit

import (
	"go/types"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dave/jennifer/jen"

	"github.com/scdgen/scdgen/gen/internal/diag"
	"github.com/scdgen/scdgen/gen/internal/model"
)

// scopeMethod makes a type a Scope of the runtime's.
const scopeMethod = "EncodeScope"

// dimensionFile is a dimension's file in package scd, while it is being written.
type dimensionFile struct {
	Package
	*jen.File
	dim      *model.Dimension
	imported map[string]bool
}

// Dimension returns a dimension's Go file in package scd.
func (p Package) Dimension(dim *model.Dimension) File {
	f := &dimensionFile{Package: p, File: p.newFile(p.scd()), dim: dim, imported: map[string]bool{}}
	f.declareTypes()
	f.declareFunctions()
	f.declareCodec()
	f.assertUnchanged()
	return renderFile(FileName(dim), f.File)
}

// Validate reports the Go names and file names that two declarations would share.
func Validate(dims []*model.Dimension, diags *diag.List) {
	taken := map[string]string{aliasesFile: "scdgen", driverFile: "scdgen"}
	for _, name := range aliasNames() {
		taken[name] = "scdgen"
	}
	for _, dim := range dims {
		for _, name := range []string{
			FileName(dim), dim.Name + "Key", dim.Name + "Version", dim.Name + "Scope", dim.Name + "Loader", "New" + dim.Name + "Loader", "Query" + dim.Name,
		} {
			if owner, ok := taken[name]; ok {
				diags.Addf(dim.Pos, "%s needs the name %s, which %s has taken; rename the struct", dim.Name, name, owner)
				break
			}
			taken[name] = dim.Name
		}
		if slices.ContainsFunc(versionFields(dim), func(v versionField) bool { return v.name == dim.Name }) {
			diags.Addf(dim.Pos, "%s is also the name of a field of %[1]sVersion; rename the struct", dim.Name)
		}
		if slices.Contains(dim.Scope, scopeMethod) {
			diags.Addf(dim.Pos, "%s.%s is also the name of a method of %[1]sScope; rename the field", dim.Name, scopeMethod)
		}
	}
}

type versionField struct {
	name, doc string
	of        jen.Code
	// field is set for a value that is derived from one.
	field *model.Field
}

// versionFields lists what a version has beside the struct, in the order that they are read.
func versionFields(dim *model.Dimension) []versionField {
	fields := []versionField{
		{"SK", "SK is the surrogate key, or zero if the table has none.", jen.Int64(), nil},
		{"ValidFrom", "The version is valid from ValidFrom until just before ValidTo, which is the end marker while it is open.", jen.Qual("time", "Time"), nil},
		{"ValidTo", "", jen.Qual("time", "Time"), nil},
		{"IsCurrent", "", jen.Bool(), nil},
	}
	for _, f := range dim.With(model.Type3) {
		fields = append(fields, versionField{"Previous" + f.Name, "Previous" + f.Name + " is the last different " + f.Name + ", or nil.", nil, f})
	}
	for _, f := range dim.With(model.Type6) {
		fields = append(fields, versionField{"Current" + f.Name, "Current" + f.Name + " is the key's latest " + f.Name + ".", nil, f})
	}
	if dim.DurableKey != "" {
		fields = append(fields, versionField{"DurableKey", "DurableKey is the same on all versions of a key.", jen.Int64(), nil})
	}
	if dim.InferredMembers != "" {
		fields = append(fields, versionField{"IsInferred", "IsInferred marks a placeholder, whose first real row has not come yet.", jen.Bool(), nil})
	}
	return fields
}

// goType is how a derived value is held. A previous value is a pointer, unless the field can be NULL itself.
func (v versionField) goType() model.GoType {
	of := v.field.Go
	if v.field.Role == model.Type3 && !of.Pointer && of.NullField == "" && of.Access != model.AsBytes {
		of.Pointer, of.Declared = true, types.NewPointer(of.Value)
	}
	return of
}

func (f *dimensionFile) rowType() *jen.Statement { return f.typeOf(f.dim.Struct.Type()) }

func (f *dimensionFile) named(suffix string) *jen.Statement { return jen.Id(f.dim.Name + suffix) }

func (f *dimensionFile) typeArguments() []jen.Code {
	return []jen.Code{f.rowType(), f.named("Key"), f.named("Version")}
}

func (f *dimensionFile) scopeFields() []*model.Field {
	return slices.DeleteFunc(f.dim.With(model.Key), func(key *model.Field) bool { return !slices.Contains(f.dim.Scope, key.Name) })
}

func (f *dimensionFile) structOf(fields []*model.Field) jen.Code {
	return jen.StructFunc(func(g *jen.Group) {
		for _, field := range fields {
			g.Id(field.Name).Add(f.typeOf(field.Go.Declared))
		}
	})
}

func (f *dimensionFile) declareTypes() {
	name := f.dim.Name
	f.Commentf("%sLoader loads and reads the dimension %s. Its methods are those of [Loader]:", name, name)
	f.Comment("//")
	for _, line := range loaderMethods() {
		f.Comment(line)
	}
	f.Type().Add(f.named("Loader")).Op("=").Id("Loader").Types(f.typeArguments()...)

	f.Commentf("%sKey is the business key of %s.", name, name)
	f.Type().Add(f.named("Key"), f.structOf(f.dim.With(model.Key)))

	f.Commentf("%sVersion is one stored version of %s.", name, name)
	f.Type().Add(f.named("Version")).StructFunc(func(g *jen.Group) {
		g.Add(f.rowType()).Line()
		for _, field := range versionFields(f.dim) {
			if field.doc != "" {
				g.Comment(field.doc)
			}
			if field.field != nil {
				field.of = f.typeOf(field.goType().Declared)
			}
			g.Id(field.name).Add(field.of)
		}
	})

	if scope := f.scopeFields(); len(scope) > 0 {
		f.Commentf("%sScope limits a load to the keys that have these values. It goes into the field Scope of [Options].", name)
		f.Type().Add(f.named("Scope"), f.structOf(scope))
		f.Commentf("%s is for the loader.", scopeMethod)
		f.Func().Params(jen.Id("key").Add(f.named("Scope"))).Id(scopeMethod).Params().Qual(enginePath, "Scope").Block(
			jen.Return(jen.Qual(enginePath, "Scope").Add(lines(
				keyed("Dimension", jen.Op("&").Id("codecOf"+name).Dot("Dimension")),
				keyed("Write", jen.Func().Params(f.writer()).Block(f.writeAll("key", scope)...)),
			))))
	}
}

func (f *dimensionFile) declareFunctions() {
	name, codec := f.dim.Name, jen.Op("&").Id("codecOf"+f.dim.Name)
	f.Commentf("Query%s streams the result of a query as rows for LoadSeq. It finds each field's column by name.", name)
	f.Func().Id("Query"+name).Params(
		jen.Id("ctx").Qual("context", "Context"), jen.Id("db").Id("Querier"), jen.Id("query").String(), jen.Id("args").Op("...").Any(),
	).Qual("iter", "Seq2").Types(f.rowType(), jen.Error()).Block(
		jen.Return(jen.Qual(runtimePath, "QueryRows").Call(jen.Id("ctx"), codec, jen.Id("db"), jen.Id("query"), jen.Id("args"))))

	f.Commentf("New%sLoader is for the package of each dialect. Call New%s there.", name, name)
	f.Func().Id("New"+name+"Loader").Params(
		jen.Id("db").Op("*").Qual("database/sql", "DB"), jen.Id("dialect").Qual(enginePath, "Dialect"),
	).Op("*").Add(f.named("Loader")).Block(
		jen.Return(jen.Qual(runtimePath, "NewLoader").Call(jen.Id("db"), codec, jen.Id("dialect")))).Line()
}

func (f *dimensionFile) describe() jen.Code {
	dim := f.dim
	var columns []jen.Code
	for _, field := range dim.Fields {
		columns = append(columns, f.describeField(field))
	}
	calendar := []jen.Code{keyed("Unit", f.duration(dim.Unit()))}
	if dim.TimeZone != "" {
		calendar = append(calendar, keyed("Zone", jen.Lit(dim.TimeZone)))
	}
	if dim.InclusiveEnd {
		calendar = append(calendar, keyed("Inclusive", jen.True()))
	}
	if t := dim.EndMarker; t != nil && dim.ValidTo != "" {
		calendar = append(calendar, keyed("Marker", jen.Qual("time", "Date").Call(
			jen.Lit(t.Year()), jen.Lit(int(t.Month())), jen.Lit(t.Day()), jen.Lit(t.Hour()), jen.Lit(t.Minute()), jen.Lit(t.Second()),
			jen.Lit(t.Nanosecond()), jen.Qual("time", "UTC"))))
	}
	elements := []jen.Code{
		keyed("Name", jen.Lit(dim.Name)),
		keyed("Stem", jen.Lit(dim.Snake)),
		keyed("Columns", jen.Qual(enginePath, "Columns").Add(lines(columns...))),
		keyed("Calendar", jen.Qual(enginePath, "Calendar").Values(calendar...)),
	}
	if dim.UnknownMember != nil {
		elements = append(elements, keyed("Unknown", jen.Lit(int(*dim.UnknownMember))))
	}
	if dim.Rejects {
		elements = append(elements, keyed("Rejects", jen.True()))
	}
	if !dim.HasStaging() && dim.Source == "" {
		elements = append(elements, keyed("NoStaging", jen.True()))
	}
	return jen.Qual(enginePath, "Dimension").Add(lines(elements...))
}

func (f *dimensionFile) describeField(field *model.Field) jen.Code {
	role := strings.ToUpper(string(field.Role[:1])) + string(field.Role[1:])
	if field.Role == model.When {
		role = "When"
	}
	return jen.ValuesFunc(func(g *jen.Group) {
		add := func(applies bool, name string, value jen.Code) {
			if applies {
				g.Add(keyed(name, value))
			}
		}
		isNarrow := field.Kind == model.Int && (field.Min != model.Int64.Min || field.Max != model.Int64.Max)
		add(true, "Field", jen.Lit(field.Name))
		add(true, "Name", jen.Lit(field.Column))
		add(field.Staging != field.Column, "Staging", jen.Lit(field.Staging))
		add(true, "Role", jen.Qual(enginePath, role))
		add(true, "Kind", jen.Qual(enginePath, string(field.Kind)))
		add(isNarrow, "Min", untyped(field.Min))
		add(isNarrow, "Max", untyped(field.Max))
		add(field.Kind == model.Decimal, "Precision", jen.Lit(field.Precision))
		add(field.Kind == model.Decimal, "Scale", jen.Lit(field.Scale))
		add(field.Kind == model.Time, "Unit", f.duration(field.Unit))
		add(field.Padded, "Padded", jen.True())
		add(field.Single, "Single", jen.True())
		add(field.PII, "PII", jen.True())
		add(slices.Contains(f.dim.Scope, field.Name), "InScope", jen.True())
	})
}

func untyped(n int64) jen.Code { return jen.Id(strconv.FormatInt(n, 10)) }

func (f *dimensionFile) duration(unit time.Duration) jen.Code {
	if unit == model.Day {
		return jen.Qual(enginePath, "Day")
	}
	return jen.Qual("time", map[time.Duration]string{time.Second: "Second", time.Millisecond: "Millisecond", time.Microsecond: "Microsecond"}[unit])
}
