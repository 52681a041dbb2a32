package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/scdgen/scdgen/gen/internal/dialect"
	"github.com/scdgen/scdgen/gen/internal/model"
)

// A Column is a column of the dimension or of one of our tables, as one dialect writes it.
type Column struct {
	// Name is quoted if it has to be.
	Name string
	raw  string
	model.Type
	// field is nil for the columns that scdgen adds.
	field *model.Field
	// from names the work column that feeds this one, if that is not its namesake.
	from string

	// stored is the column's type, loose its type in work tables, and staged in the staging table.
	stored, loose, staged string
	// comment follows the column's declaration.
	comment string
	// limit is the Size, or what an index can hold.
	limit   int
	sql     *dialect.Column
	dialect *dialect.Dialect
}

// Columns is a list of columns. One that a layout may lack is a list of none or one.
type Columns []Column

func (c Column) String() string { return c.Name }

// Of qualifies the column by a table's alias.
func (c Column) Of(alias string) string {
	if alias == "" {
		return c.Name
	}
	return alias + "." + c.Name
}

// Differs compares two expressions of this column's type, with NULL as a value.
func (c Column) Differs(work, stored string) string { return c.sql.Differs.Of(work, stored) }

// FieldName is the name of the Go field.
func (c Column) FieldName() string { return c.field.Name }

// Added is the number of a field that came by migration.
func (c Column) Added() int { return c.field.Added }

func (c Column) source(alias string) string { return alias + "." + cmp.Or(c.from, c.Name) }

func (c Column) fetch(alias string) string { return c.sql.Fetch.Of(c.Of(alias)) }

// fetchAs reads columns under numbered names.
func (cs Columns) fetchAs(alias, prefix string) string {
	fetched := cs.each(alias, Column.fetch)
	for i := range fetched {
		fetched[i] += fmt.Sprintf(" AS %s%d", prefix, i+1)
	}
	return list(fetched)
}

// fetchNamed reads columns under their own names.
func (cs Columns) fetchNamed(alias string) string {
	return cs.list(cs.each(alias, func(c Column, alias string) string {
		return c.fetch(alias) + either(c.fetch(alias) == c.Of(alias), "", " AS "+c.Name)
	}))
}

func (c Column) isPII() bool { return c.field != nil && c.field.PII }

func (c Column) is(roles ...model.Role) bool {
	return c.field != nil && slices.Contains(roles, c.field.Role)
}

// newColumn works out the column's types. indexLimit is zero for a column that is not indexed.
func (t *tables) newColumn(name string, of model.Type, indexLimit int) Column {
	d := t.Dialect
	override := of.SQL.For(d.Name)
	kind := of.Kind
	if kind == model.Custom && override == "" {
		kind = model.Text
	}
	sql := d.Kinds[kind]
	if of.Padded {
		sql = d.Padded
	} else if kind == model.Text && (override != "" || t.Dim.Adopted) {
		sql = d.Adopted
	}
	c := Column{Name: t.quote(name), raw: name, Type: of, limit: of.Size, sql: &sql, dialect: d}

	size := of.Size
	if indexLimit > 0 && size == 0 && (kind == model.Text || kind == model.Bytes) {
		if c.limit = indexLimit; d.SizesKeys {
			size = indexLimit
		}
	}
	c.stored = cmp.Or(override, c.plainType(size))
	switch {
	case kind == model.Custom || of.Single:
		c.loose = c.stored
	case kind == model.Int:
		c.loose = d.Integers[2]
	case indexLimit > 0 && sql.LooseKey != "":
		c.loose = sql.LooseKey
	case sql.Loose != "":
		c.loose = sql.Loose.Of("", strconv.Itoa(of.Scale))
	default:
		c.loose = sql.Type
	}
	if c.staged = c.loose; indexLimit == 0 {
		c.loose = cmp.Or(c.finerType(), c.loose)
	}
	return c
}

// declared is what the field's sql_type can hold, which may be more than the field can.
func (c Column) declared() model.Type {
	return model.ReadSQLType(c.SQL.For(c.dialect.Name), c.dialect.Name)
}

// finerType is the loose type of a column that can hold finer values than its field, or else empty.
// Stored values pass through work tables, which must not round them.
func (c Column) finerType() string {
	const unsizedScale = 18
	column := c.declared()
	if column.Kind == model.Decimal && column.Precision == 0 {
		column.Scale = unsizedScale
	}
	finer := c.dialect.Kinds[column.Kind]
	switch isNumber := c.Kind == model.Int || c.Kind == model.Uint || c.Kind == model.Decimal; {
	case isNumber && column.Scale > c.Scale && finer.Loose != "":
		return finer.Loose.Of("", strconv.Itoa(column.Scale))
	case c.Kind == model.Date && column.Kind == model.Time:
		return cmp.Or(string(finer.Loose), finer.Type)
	}
	return ""
}

func (c Column) plainType(size int) string {
	d := c.dialect
	switch {
	case c.Kind == model.Int && c.Min >= math.MinInt16 && c.Max <= math.MaxInt16:
		return d.Integers[0]
	case c.Kind == model.Int && c.Min >= math.MinInt32 && c.Max <= math.MaxInt32:
		return d.Integers[1]
	case c.Kind == model.Int:
		return d.Integers[2]
	case c.Kind == model.Time && c.Unit == time.Second && d.Clock.SecondsType != "":
		return d.Clock.SecondsType
	case c.sql.Sized == "":
	case c.Kind == model.Time:
		return c.sql.Sized.Of(map[time.Duration]string{time.Second: "0", time.Millisecond: "3", time.Microsecond: "6"}[c.Unit])
	case c.Kind == model.Decimal:
		return c.sql.Sized.Of(strconv.Itoa(c.Precision), strconv.Itoa(c.Scale))
	case size > 0 && size <= d.MaxSized:
		return c.sql.Sized.Of(strconv.Itoa(size), "", strconv.Itoa(2*size))
	}
	return c.sql.Type
}

// normal brings a staged value to the form that is stored.
func (c Column) normal(value string) string {
	value = c.sql.Normal.Of(value, strconv.Itoa(c.Scale))
	if c.Kind == model.Time {
		return c.dialect.Clock.Cut[c.Unit].Of(value)
	}
	return value
}

// emptyIsNull reports whether the engine stores this column's empty value as NULL.
func (c Column) emptyIsNull() bool {
	return c.dialect.EmptyTextIsNull && (c.Kind == model.Text || c.Kind == model.Bytes) && !c.is(model.Key, model.Sequence)
}

func (c Column) acceptsNull() bool { return c.Nullable || c.emptyIsNull() }

// longAgo is the blank time. Some engines' oldest types reach back no further.
var longAgo = time.Date(1900, 1, 1, 0, 0, 0, 0, time.UTC)

// blank is the value of a field that has none: in a placeholder, or after Forget.
func (c Column) blank() string {
	if c.acceptsNull() {
		return "NULL"
	}
	switch c.Kind {
	case model.Text:
		return "''"
	case model.Bool:
		return c.dialect.False
	case model.Time, model.Date:
		return c.timeLiteral(longAgo)
	case model.Bytes:
		return c.sql.Literal.Of("")
	case model.UUID:
		return c.sql.Literal.Of("00000000-0000-0000-0000-000000000000")
	case model.Decimal, model.Uint:
		return c.sql.Literal.Of(strconv.FormatFloat(0, 'f', c.Scale, 64))
	}
	return "0"
}

func (c Column) timeLiteral(t time.Time) string {
	if c.Kind == model.Date {
		return c.sql.Literal.Of(t.Format(time.DateOnly))
	}
	literal := c.sql.Literal.Of(t.Format(c.dialect.Clock.Layout))
	if c.stored == c.dialect.Clock.SecondsType {
		return "CAST(" + literal + " AS " + c.stored + ")"
	}
	return literal
}

// A Check is a condition that makes a row bad, and the literal that says why.
type Check struct{ When, Then string }

func (c Check) String() string { return whenThen(c.When, c.Then) }

var sizeUnits = map[model.Kind]string{model.Text: "characters", model.Bytes: "bytes"}

// limits lists the conditions under which a value does not fit, with their causes.
func (c Column) limits(value string) (checks []Check) {
	if !c.acceptsNull() {
		checks = append(checks, Check{value + " IS NULL", "is NULL"})
	}
	if unit := sizeUnits[c.Kind]; unit != "" && c.limit > 0 {
		checks = append(checks, Check{
			fmt.Sprintf("%s > %d", c.sql.Length.Of(value), c.limit), fmt.Sprintf("is longer than %d %s", c.limit, unit),
		})
	}
	for _, check := range c.sql.Invalid {
		if needsOwnType := strings.Contains(string(check.When), "{y}"); !needsOwnType || c.SQL.For(c.dialect.Name) != "" {
			checks = append(checks, Check{check.When.Of(value, c.stored), check.Cause})
		}
	}
	switch c.Kind {
	case model.Int:
		if c.Min != math.MinInt64 || c.Max != math.MaxInt64 {
			checks = append(checks, Check{
				fmt.Sprintf("%s NOT BETWEEN %d AND %d", value, c.Min, c.Max), fmt.Sprintf("is not between %d and %d", c.Min, c.Max),
			})
		}
	case model.Uint:
		checks = append(checks, Check{c.sql.OutOfRange.Of(value, strconv.FormatUint(math.MaxUint64, 10), "0"), "is out of range"})
	case model.Decimal:
		whole := c.Precision - c.Scale
		largest := strings.TrimSuffix(cmp.Or(strings.Repeat("9", whole), "0")+"."+strings.Repeat("9", c.Scale), ".")
		checks = append(checks, Check{
			c.sql.OutOfRange.Of(value, largest, "-"+largest), fmt.Sprintf("has more than %d digits before the point", whole),
		})
	}
	return checks
}

func (cs Columns) String() string { return strings.Join(cs.names(), ", ") }

func (cs Columns) names() []string { return cs.each("", Column.Of) }

// of lists the columns of a table.
func (cs Columns) of(alias string) string { return cs.list(cs.each(alias, Column.Of)) }

// list gives each of the user's columns a line, so that a change to one is a line of a diff. Our own share lines.
func (cs Columns) list(items []string) string {
	return fillLines(items, func(i int) bool { return cs[i].field == nil })
}

func (c Column) isValue() bool { return c.field != nil && !c.is(model.Key, model.When, model.Sequence) }

func (cs Columns) each(alias string, text func(Column, string) string) []string {
	all := make([]string, len(cs))
	for i, c := range cs {
		all[i] = text(c, alias)
	}
	return all
}

func (cs Columns) where(keep func(Column) bool) Columns {
	return slices.DeleteFunc(slices.Clone(cs), func(c Column) bool { return !keep(c) })
}

func (cs Columns) with(roles ...model.Role) Columns {
	return cs.where(func(c Column) bool { return c.is(roles...) })
}

func (cs Columns) without(others Columns) Columns {
	return cs.where(func(c Column) bool { return !others.has(c.Name) })
}

// Has reports whether the list holds a column.
func (cs Columns) Has(c Column) bool { return cs.has(c.Name) }

func (cs Columns) has(name string) bool {
	return slices.ContainsFunc(cs, func(c Column) bool { return c.Name == name })
}

func (cs Columns) same(work, stored string) string {
	return allOf(cs.each(work, func(c Column, work string) string { return c.sql.Equal.Of(c.Of(work), c.Of(stored)) })...)
}

func (cs Columns) differ(work, stored string) string {
	return anyOf(cs.each(work, func(c Column, work string) string { return c.Differs(c.source(work), c.Of(stored)) })...)
}

func (cs Columns) group(alias string) string {
	return strings.Join(cs.each(alias, func(c Column, alias string) string { return c.sql.Group.Of(c.Of(alias)) }), ", ")
}

func (cs Columns) order(alias, direction string) string {
	return strings.Join(cs.each(alias, func(c Column, alias string) string { return c.sql.Order.Of(c.Of(alias)) + direction }), ", ")
}
