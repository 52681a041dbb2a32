package render

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/scdgen/scdgen/gen/internal/config"
	"github.com/scdgen/scdgen/gen/internal/dialect"
	"github.com/scdgen/scdgen/gen/internal/model"
)

// tables holds the names and column lists of one dimension in one dialect. A table or column
// that the dimension does not have is empty.
type tables struct {
	Dim     *model.Dimension
	Dialect *dialect.Dialect
	lib     *library
	Timed   bool

	// SchemaName is Schema without quotes.
	Schema, SchemaName string

	Table, View, Source, CurrentTable string
	State, Shape, Log, Seen           string
	Rejects, Forgotten, Unfilled      string
	Undo, UndoKeys, UndoSeen, Removed string
	// Unknown is the surrogate of the unknown member.
	Unknown string

	// Fields are the columns of a batch, and Stored those that the dimension has. They differ in the
	// deleted flag, and in the time, which a batch has to the microsecond.
	Fields, Stored Columns
	// Key is the first of the Keys. Identity tells one row from another: the Keys, and the Moment if any.
	Key, Keys, Moment, Identity         Columns
	Time, StoredTime, Sequence, Deleted Columns
	// Values are the rest of the Fields.
	Values Columns

	Type0, Strict       Columns // Strict are the Type0 that refuse a change
	Type1, CurrentOnly  Columns // by their scope
	Type3, Previous     Columns
	Type6, Type6Current Columns
	Tracked, Carry      Columns // Tracked are types 2 and 6
	// Overwritten change without a new version, and Compared are all that a load looks at.
	Overwritten, Compared Columns
	// KeyWide are written to every version of a key.
	KeyWide Columns
	// Remembered are kept for every row of a timed dimension.
	Remembered Columns
	Scope      Columns
	// AddedFields came by migration. Loads fill in their first values.
	AddedFields Columns

	SK, From, To, Flag, Created, Updated, Durable, Inferred, Unmanaged Columns
	// AllColumns are those of the dimension, and Managed those that loads look after.
	AllColumns, Managed Columns

	// stamp has the type of the start and end columns, and instant that of times in our own tables.
	stamp, instant, audit Column
	// store is laid out when it is first asked for.
	store *Store
}

func newTables(dim *model.Dimension, d *dialect.Dialect) *tables {
	t := &tables{Dim: dim, Dialect: d, lib: libraries[d.Name](), Timed: dim.Has(model.When)}
	t.nameTables()
	t.listFields()
	t.listLayout()
	return t
}

var plainName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)

// quote leaves a name bare where the engine reads it as it is meant. A name in one letter case is
// meant as hand-written SQL would mean it on engines that fold to upper case.
func (t *tables) quote(name string) string {
	d := t.Dialect
	plain, folded := plainName.MatchString(name), name
	if d.Fold != nil {
		folded = d.Fold(name)
	}
	if plain && name == strings.ToLower(name) {
		if !t.lib.reserved[name] {
			return name
		}
		name = folded
	} else if plain && name == folded && !t.lib.reserved[strings.ToLower(name)] {
		return name
	}
	return d.Quote[0] + strings.ReplaceAll(name, d.Quote[1], d.Quote[1]+d.Quote[1]) + d.Quote[1]
}

func (t *tables) qualify(schema, name string) string {
	if schema == "" || !t.Dialect.HasSchemas {
		return t.quote(name)
	}
	return t.quote(t.Dim.Cased(schema)) + "." + t.quote(name)
}

// sideName is the name of an object that belongs to the dimension's table.
func (t *tables) sideName(suffix string) string { return t.Dim.Cased(t.Dim.Table + "_" + suffix) }

func (t *tables) viewName() string { return cmp.Or(t.Dim.CurrentView, t.sideName("current")) }

func (t *tables) nameTables() {
	dim := t.Dim
	if t.Dialect.HasSchemas {
		t.SchemaName = dim.Cased(dim.Schema.For(t.Dialect.Name))
	}
	if t.SchemaName != "" {
		t.Schema = t.quote(t.SchemaName)
	}
	side := func(suffix string, wanted bool) string {
		if !wanted {
			return ""
		}
		return t.qualify(t.SchemaName, t.sideName(suffix))
	}
	undo := dim.UndoLoads > 0
	t.Table, t.State, t.Shape, t.Log = t.qualify(t.SchemaName, dim.Table), side("state", true), side("shape", true), side("loads", true)
	t.Seen, t.Rejects, t.Forgotten = side("seen", t.Timed), side("rejects", dim.Rejects), side("forgotten", dim.HasPII())
	t.Undo, t.UndoKeys, t.Removed = side("undo", undo), side("undo_keys", undo), side("removed", undo)
	t.UndoSeen = side("undo_seen", undo && t.Timed)
	if dim.HasStaging() {
		t.Source = t.qualify(t.SchemaName, dim.Staging)
	} else if dim.Source != "" {
		t.Source = t.qualify(cmp.Or(dim.SourceSchema.For(t.Dialect.Name), t.SchemaName), dim.Source)
	}
	if !dim.NoCurrentView {
		t.View = t.qualify(t.SchemaName, t.viewName())
	}
	if dim.CurrentTable != "" {
		t.CurrentTable = t.qualify(t.SchemaName, dim.CurrentTable)
	}
	if dim.UnknownMember != nil {
		t.Unknown = strconv.FormatInt(*dim.UnknownMember, 10)
	}
}

// keyLimit shares what an index can hold among the key and sequence fields that have no size.
// It is below one if those with a size already take too much.
func (t *tables) keyLimit() int {
	budget, unsized := t.Dialect.KeyBudget, 0
	for _, f := range t.Dim.With(model.Key, model.Sequence) {
		switch {
		case f.Kind == model.UUID:
			budget -= 36
		case f.Kind != model.Text && f.Kind != model.Bytes:
		case f.Size == 0:
			unsized++
		default:
			budget -= f.Size
		}
	}
	if t.Dialect.KeyBudget == 0 || !t.Dialect.SizesKeys && budget < 100*unsized+1 {
		return model.MaxKeySize
	}
	return min((budget+1-min(unsized, 1))/max(unsized, 1), model.MaxKeySize)
}

func (t *tables) fieldColumn(f *model.Field, name string, of model.Type) Column {
	limit := 0
	switch f.Role {
	case model.Key, model.Sequence:
		limit, of.Nullable = max(t.keyLimit(), 1), false
	case model.When:
		of.Nullable = false
	default:
		of.Nullable = of.Nullable || of.Kind == model.Custom || f.Role == model.Deleted || f.PII && !t.Dim.Adopted
	}
	c := t.newColumn(name, of, limit)
	c.field = f
	return c
}

func (t *tables) listFields() {
	for _, f := range t.Dim.Fields {
		c := t.fieldColumn(f, f.Column, f.Type)
		if f.Role != model.Deleted {
			t.Stored = append(t.Stored, c)
			t.Managed = append(t.Managed, c)
		}
		switch f.Role {
		case model.When:
			c = t.fieldColumn(f, f.Column, model.Instant)
		case model.Type3:
			t.Previous = append(t.Previous, t.fieldColumn(f, f.Derived, f.OrNull()))
			t.Managed = append(t.Managed, t.Previous[len(t.Previous)-1])
		case model.Type6:
			current := t.fieldColumn(f, f.Derived, f.Type)
			current.from = c.Name
			t.Type6Current, t.Managed = append(t.Type6Current, current), append(t.Managed, current)
		}
		t.Fields = append(t.Fields, c)
	}
	all := t.Fields
	t.Keys, t.Time, t.Sequence, t.Deleted = all.with(model.Key), all.with(model.When), all.with(model.Sequence), all.with(model.Deleted)
	t.Key, t.StoredTime, t.Moment = t.Keys[:1], t.Stored.with(model.When), slices.Concat(t.Time, t.Sequence)
	t.Identity = slices.Concat(t.Keys, t.Moment)
	t.Values = all.without(t.Identity).without(t.Deleted)

	t.Type0, t.Type3, t.Type6 = all.with(model.Type0), all.with(model.Type3), all.with(model.Type6)
	t.Strict = t.Type0.where(func(c Column) bool { return !c.field.IgnoreChange })
	t.CurrentOnly = all.where(func(c Column) bool { return c.field.CurrentOnly })
	t.Type1 = all.with(model.Type1).without(t.CurrentOnly)
	t.Tracked, t.Carry = all.with(model.Type2, model.Type6), all.with(model.Carry)
	t.Overwritten, t.Compared = all.with(model.Type1, model.Type3), t.Values.without(t.Carry)
	t.KeyWide = slices.Concat(t.Type1, t.Type3, t.Previous, t.Type6Current)
	t.Remembered = all.with(model.Type2, model.Type6, model.Type3, model.Carry)
	// A store is never migrated, so it has had all its fields from the start.
	if t.AddedFields = all.where(func(c Column) bool { return c.field.Added > 0 && !t.Dialect.CommitsOneStatement }); len(t.AddedFields) > 0 {
		t.Unfilled = t.qualify(t.SchemaName, t.sideName("unfilled"))
	}
	t.Scope = t.Keys.where(func(c Column) bool { return slices.Contains(t.Dim.Scope, c.field.Name) })
}

func (t *tables) listLayout() {
	dim := t.Dim
	optional := func(name string, of model.Type) Columns {
		if name == "" {
			return nil
		}
		return Columns{t.newColumn(name, of, 0)}
	}
	timeColumn := func(unit time.Duration) Column {
		c := t.newColumn("", model.Type{Kind: model.Time, Unit: unit}, 0)
		if unit == model.Day {
			c = t.newColumn("", model.Type{Kind: model.Date, Unit: unit}, 0)
		} else if dim.TimeZone != "" {
			c.stored = cmp.Or(t.Dialect.Clock.LocalType, c.stored)
		}
		c.loose = c.stored
		return c
	}
	like := func(name string, kind Column, nullable bool) Columns {
		if name == "" {
			return nil
		}
		kind.Nullable = nullable
		return Columns{t.renamed(kind, name)}
	}
	t.instant, t.stamp = t.newColumn("", model.Instant, 0), timeColumn(dim.Unit())
	if t.audit = t.stamp; dim.Unit() == model.Day {
		t.audit = timeColumn(time.Microsecond)
	}

	t.SK = optional(dim.SurrogateColumn, map[string]model.Type{"int64": model.Int64, "int32": model.Int32}[dim.SurrogateType])
	t.From, t.To = like(dim.ValidFrom, t.stamp, false), like(dim.ValidTo, t.stamp, dim.EndMarker == nil)
	t.Created, t.Updated = like(dim.CreatedColumn, t.audit, false), like(dim.UpdatedColumn, t.audit, false)
	t.Durable, t.Inferred = optional(dim.DurableKey, model.Int64), optional(dim.InferredMembers, model.Type{Kind: model.Bool})
	flag := dim.FlagValues
	t.Flag = optional(dim.CurrentFlag, map[config.FlagType]model.Type{
		config.BoolFlag: {Kind: model.Bool},
		config.IntFlag:  model.Int16,
		config.TextFlag: {Kind: model.Text, Size: max(utf8.RuneCountInString(flag.Current), utf8.RuneCountInString(flag.Closed))},
	}[flag.Type])
	for _, name := range slices.Sorted(maps.Keys(dim.Unmanaged)) {
		t.Unmanaged = append(t.Unmanaged, t.newColumn(dim.Cased(name), model.Type{Kind: model.Custom, Nullable: true, SQL: dim.Unmanaged[name]}, 0))
	}
	fields, trailer := t.Managed, slices.Concat(t.From, t.To, t.Flag, t.Inferred, t.Created, t.Updated)
	t.Managed = slices.Concat(t.SK, t.Durable, fields, trailer)
	t.AllColumns = slices.Concat(t.SK, t.Durable, fields, t.Unmanaged, trailer)
}

func (t *tables) renamed(c Column, name string) Column {
	c.Name, c.raw, c.from = t.quote(name), name, ""
	return c
}

// text is a column for our own messages and labels.
func (t *tables) text(name string, size int) Column {
	c := t.newColumn(name, model.Type{Kind: model.Text, Size: size}, 0)
	c.loose = c.stored
	return c
}

// Inherits reports whether a new version needs anything from the key's earlier ones.
func (t *tables) Inherits() bool {
	return len(t.Type0)+len(t.Type3)+len(t.Durable)+len(t.Unmanaged) > 0 || t.Dim.FirstValidFrom != nil
}

// OverwrittenTogether splits KeyWide into the columns of each statement. A column store pays for every column that one sets.
func (t *tables) OverwrittenTogether() []Columns {
	if t.Dialect.IsColumnar {
		return slices.Collect(slices.Chunk(t.KeyWide, 1))
	}
	return []Columns{t.KeyWide}
}

// StaleCounts has a count for each of KeyWide.
func (t *tables) StaleCounts() (counts Columns) {
	for i := range t.KeyWide {
		counts = append(counts, t.newColumn("scd_stale_"+strconv.Itoa(i), model.Int64, 0))
	}
	return counts
}

// CurrentValues are the columns of the table of current rows, beside the keys.
func (t *tables) CurrentValues() Columns {
	return t.Managed.without(slices.Concat(t.Keys, t.To, t.Flag, t.Created, t.Updated))
}

// Restored are the columns that Undo puts back.
func (t *tables) Restored() Columns { return t.Managed.without(slices.Concat(t.SK, t.Keys)) }

// Uniform are the columns that all versions of a key agree on.
func (t *tables) Uniform() Columns { return slices.Concat(t.KeyWide, t.Durable) }

// Previewed are the columns whose changes a dry run shows.
func (t *tables) Previewed() Columns { return t.Compared }

// Comparable are the values of one version that the engine is sure to compare.
func (t *tables) Comparable() Columns {
	return slices.Concat(t.Tracked, t.Carry.where(func(c Column) bool { return c.Kind != model.Custom }))
}

// TimeIsExact reports whether the dimension's own time column tells its versions apart.
func (t *tables) TimeIsExact() bool { return t.StoredTime[0].Unit == time.Microsecond }
