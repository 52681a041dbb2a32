package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/scdgen/scdgen/gen/internal/config"
)

// A ShapeItem is one fact about a dimension that its tables depend on.
type ShapeItem struct{ Name, Definition string }

// Shape lists those facts, sorted by name. Reordering or renaming Go fields changes none of them.
func (d *Dimension) Shape(dialect string) []ShapeItem {
	items := map[string]string{}
	note := func(name, definition string, applies bool) {
		if applies {
			items[name] = definition
		}
	}
	for _, f := range d.Fields {
		items["column "+f.Column] = f.Describe(dialect)
		note("staging column of "+f.Column, f.Staging, f.Staging != f.Column && d.HasStaging())
	}
	for name, sqlTypes := range d.Unmanaged {
		items["column "+d.Cased(name)] = "unmanaged " + typeOn(dialect, sqlTypes)
	}
	marker := "null"
	if d.EndMarker != nil {
		marker = d.EndMarker.Format("2006-01-02 15:04:05.999999")
	}
	for name, role := range map[string]string{
		d.SurrogateColumn: d.Surrogate + " " + d.SurrogateType, d.ValidFrom: "start", d.ValidTo: "end, " + marker + " while open",
		d.CurrentFlag:   fmt.Sprintf("flag, %s %s or %s", d.FlagValues.Type, d.FlagValues.Current, d.FlagValues.Closed),
		d.CreatedColumn: "created", d.UpdatedColumn: "updated", d.DurableKey: "durable key", d.InferredMembers: "marks inferred members",
	} {
		note("column "+name, role, name != "")
	}
	note("time_type", d.TimeType, d.Unit() != time.Microsecond)
	note("time_zone", d.TimeZone, d.TimeZone != "")
	note("inclusive_end", "true", d.InclusiveEnd)
	note("current_table", d.CurrentTable, d.CurrentTable != "")
	note("current_view", cmp.Or(d.CurrentView, "false"), d.CurrentView != "" || d.NoCurrentView)
	note("staging", "false", d.Staging == "" && d.Source == "")
	note("late_window", d.LateWindow.String(), d.LateWindow > 0)
	note("rejects", "true", d.Rejects)
	note("undo_loads", "on", d.UndoLoads > 0)
	note("scope", strings.Join(d.scopeColumns(), ", "), d.Scope != nil)
	if d.UnknownMember != nil {
		items["unknown_member"] = fmt.Sprint(*d.UnknownMember)
	}
	if d.FirstValidFrom != nil {
		items["first_valid_from"] = d.FirstValidFrom.Format(time.DateTime)
	}
	var shape []ShapeItem
	for _, name := range slices.Sorted(maps.Keys(items)) {
		shape = append(shape, ShapeItem{name, items[name]})
	}
	return shape
}

// everyDialect asks for a shape that shows the SQL types of all.
const everyDialect = "*"

func typeOn(dialect string, sqlTypes config.PerDialect) string {
	if dialect == everyDialect {
		return strings.Join(slices.Compact(slices.Sorted(maps.Values(sqlTypes))), " or ")
	}
	return sqlTypes.For(dialect)
}

func (d *Dimension) scopeColumns() (columns []string) {
	for _, f := range d.With(Key) {
		if slices.Contains(d.Scope, f.Name) {
			columns = append(columns, f.Column)
		}
	}
	slices.Sort(columns)
	return columns
}

// Describe gives a field's role and type in a few words.
func (f *Field) Describe(dialect string) string {
	words := []string{string(f.Role), strings.ToLower(string(f.Kind))}
	add := func(applies bool, format string, args ...any) {
		if applies {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}
	add(f.Size > 0, "size=%d", f.Size)
	add(f.Kind == Decimal, "precision=%d scale=%d", f.Precision, f.Scale)
	add(f.Kind == Int && (f.Min != Int64.Min || f.Max != Int64.Max), "from %d to %d", f.Min, f.Max)
	add(f.Kind == Time && f.Unit != time.Microsecond, "to %s", strings.TrimPrefix(f.Unit.String(), "1"))
	add(typeOn(dialect, f.SQL) != "", "as %s", typeOn(dialect, f.SQL))
	add(f.Nullable, "or null")
	add(f.CurrentOnly, "scope=current")
	add(f.PII, "pii")
	return strings.Join(words, " ")
}
