package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/config"
	"github.com/scdgen/scdgen/gen/internal/diag"
)

// Predecessor returns the recorded dimension that d continues, or nil: the one with its table, or else with its name.
func (d *Dimension) Predecessor(recorded []*Dimension) *Dimension {
	for _, matches := range []func(*Dimension) bool{
		func(old *Dimension) bool { return d.renaming(old.Table) == d.Table && maps.Equal(old.Schema, d.Schema) },
		func(old *Dimension) bool { return old.Name == d.Name },
	} {
		if i := slices.IndexFunc(recorded, matches); i >= 0 {
			return recorded[i]
		}
	}
	return nil
}

func (d *Dimension) renaming(name string) string { return cmp.Or(d.Migrate.Renamed[name], name) }

func (d *Dimension) column(name string) *Field {
	if i := slices.IndexFunc(d.Fields, func(f *Field) bool { return f.Column == name }); i >= 0 {
		return d.Fields[i]
	}
	return nil
}

// Renaming returns a copy of a recorded dimension under the names that d gives its tables and columns.
func (d *Dimension) Renaming(recorded *Dimension) *Dimension {
	old := *recorded
	old.Snake, old.IdentifierCase, old.Fields, old.Unmanaged = d.Snake, d.IdentifierCase, nil, map[string]config.PerDialect{}
	// An instruction that is left over from an earlier migration must not catch a name that is in use again.
	inUse := map[string]bool{}
	for _, item := range recorded.Shape("") {
		inUse[strings.TrimPrefix(item.Name, "column ")] = true
	}
	rename := func(name string) string {
		if inUse[d.renaming(name)] {
			return name
		}
		return d.renaming(name)
	}
	for _, name := range old.names() {
		*name = rename(*name)
	}
	old.Staging = d.Staging // it holds no history
	for name, sqlTypes := range recorded.Unmanaged {
		old.Unmanaged[rename(name)] = sqlTypes
	}
	for _, field := range recorded.Fields {
		f := *field
		if f.Column = rename(f.Column); f.Derived != "" {
			f.Derived = d.derivedName(&f)
		}
		if next := d.column(f.Column); next != nil {
			f.Staging = next.Staging
		}
		old.Fields = append(old.Fields, &f)
	}
	return &old
}

// Continue numbers the fields that were added after the table was made, and whose first values loads fill in.
// It also notes the staging columns that no field has any more.
func (d *Dimension) Continue(recorded *Dimension) {
	d.Leftovers = d.StagingChange(recorded).Leftovers
	old, last := d.Renaming(recorded), 0
	for _, f := range old.Fields {
		last = max(last, f.Added)
	}
	for _, f := range d.With(Type0, Type2, Type3, Type6) {
		if before := old.column(f.Column); before != nil {
			f.Added = before.Added
		} else {
			last++
			f.Added = last
		}
	}
}

// CheckChange reports what stands in the way of migrating from a recorded dimension.
func (d *Dimension) CheckChange(recorded *Dimension, diags *diag.List) {
	old := d.Renaming(recorded)
	section := fmt.Sprintf("under [dimension.%s.migrate] in scdgen.toml", d.Name)
	for _, names := range [][2]string{{old.Table, d.Table}, {old.CurrentTable, d.CurrentTable}} {
		if names[0] != names[1] && names[0] != "" && names[1] != "" {
			diags.Addf(d.Place("table"), "%s had the table %s; to rename it, write renamed.%q = %q %s", d.Name, names[0], names[0], names[1], section)
		}
	}
	if !maps.Equal(old.Schema, d.Schema) {
		diags.Addf(d.Place("schema"), "%s has moved to another schema, which not every engine can do; move it by hand, and edit scd/schema.json to match", d.Name)
	}
	if d.Surrogate == config.Sequence && (old.Sequence != d.Sequence || d.Sequence == "" && recorded.Table != d.Table) {
		diags.Addf(d.Place("sequence", "table"), "%s would draw from a new sequence, and repeat surrogates; set sequence = %q", d.Name, cmp.Or(recorded.Sequence, recorded.Table+"_seq"))
	}

	shapes := [2]map[string]string{{}, {}}
	for i, dim := range []*Dimension{old, d} {
		for _, item := range dim.Shape(everyDialect) {
			shapes[i][item.Name] = item.Definition
		}
	}
	both := maps.Clone(shapes[0])
	maps.Copy(both, shapes[1])
	for item := range both {
		was, is := shapes[0][item], shapes[1][item]
		column, isColumn := strings.CutPrefix(item, "column ")
		before, after, pos := old.column(column), d.column(column), d.Place(item)
		if was == is || strings.HasPrefix(item, "staging column") {
			continue
		}
		free, refusal := d.judgeSetting(old, item, was, is)
		if isColumn && (before != nil || after != nil) {
			free, refusal = judgeField(before, after, was != "" && is != "")
		} else if isColumn {
			free, refusal = judgeLayoutColumn(was, is)
		}
		if after != nil {
			pos = after.Pos
		}
		change := fmt.Sprintf("%s: %s goes from %q to %q", d.Name, item, cmp.Or(was, "none"), cmp.Or(is, "none"))
		orRename := ""
		if isColumn && is == "" {
			orRename = fmt.Sprintf("if it has a new name, write renamed.%q = \"NEW\" %s; otherwise ", column, section)
		}
		switch {
		case refusal != "":
			diags.Addf(pos, "%s, and %s; %sload a new table from the old one's history instead", change, refusal, orRename)
		case !free && d.Migrate.Accept[item] != cmp.Or(is, "none"):
			diags.Addf(pos, "%s; %sto accept that, write accept.%q = %q %s", change, orRename, item, cmp.Or(is, "none"), section)
		}
	}
}

// The judges say whether a change is free of any instruction, or why it cannot be made at all.

func judgeField(before, after *Field, columnStays bool) (free bool, refusal string) {
	identifies := func(f *Field) bool { return f != nil && (f.Role == Key || f.Role == When || f.Role == Sequence) }
	switch {
	case (identifies(before) || identifies(after)) && (before == nil || after == nil || before.Role != after.Role):
		return false, "the stored versions were cut by the old keys and times"
	case before == nil || after == nil:
		if columnStays {
			return false, "a column cannot pass between a field and the layout"
		}
		return before == nil || before.Role == Deleted, ""
	case before.Kind != after.Kind || before.Padded != after.Padded || before.Single != after.Single || (before.Role == Deleted) != (after.Role == Deleted):
		return false, "stored values would have to be converted"
	case after.Scale < before.Scale || after.Unit > before.Unit:
		return false, "stored values would be rounded"
	}
	return before.Role == after.Role && before.CurrentOnly == after.CurrentOnly && (after.PII || !before.PII) && after.Holds(before.Type), ""
}

// Holds reports whether every value of another type of the same kind fits this one.
func (t Type) Holds(other Type) bool {
	return (t.Size == 0 || other.Size != 0 && other.Size <= t.Size) && t.Min <= other.Min && other.Max <= t.Max &&
		other.Precision-other.Scale <= t.Precision-t.Scale && (t.Nullable || !other.Nullable)
}

func judgeLayoutColumn(was, is string) (free bool, refusal string) {
	role := func(definition string) string {
		return strings.TrimSuffix(strings.Fields(definition + " none")[0], ",")
	}
	flagType := func(definition string) string { return strings.Fields(definition)[1] }
	switch from, to := role(was), role(is); {
	case from == "none" && slices.Contains([]string{"created", "updated", "durable", "marks", "unmanaged"}, to):
		return true, ""
	case to == "none" && slices.Contains([]string{"created", "updated", "durable", "flag", "unmanaged"}, from),
		from == "none" && to == "flag", from == "end" && to == "end", from == "unmanaged" && to == from:
		return false, ""
	case from == "flag" && to == "flag" && flagType(was) == flagType(is):
		return false, ""
	case from == "flag" && to == "flag":
		return false, "a flag keeps its type (a flag under a new name may have another)"
	}
	return false, "the stored versions depend on it"
}

func (d *Dimension) judgeSetting(old *Dimension, item, was, is string) (free bool, refusal string) {
	switch item {
	case "current_view", "staging": // neither holds history
		return true, ""
	case "rejects", "undo_loads", "current_table", "scope":
		return was == "" || item == "current_table" && is != "", ""
	case "unknown_member", "first_valid_from":
		if was == "" {
			return item == "unknown_member", ""
		}
		return false, "facts may rely on it"
	case "late_window":
		if was != "" && (is == "" || d.LateWindow > old.LateWindow) {
			return false, "the rows that a wider window needs are gone"
		}
		return false, ""
	}
	return false, "stored dates would change their meaning"
}

// IsWhole reports whether a dimension that was read from a record has what every dimension has.
func (d *Dimension) IsWhole() bool {
	return !slices.ContainsFunc(d.Fields, func(f *Field) bool { return f == nil || !slices.Contains(Kinds, f.Kind) }) &&
		d.Has(Key) && d.Table != "" && d.Unit() != 0 && (d.ValidTo != "" || d.CurrentFlag != "")
}
