package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// A WorkTable lives for one run of a script.
type WorkTable struct {
	Name    string
	Columns Columns
	IsView  bool
	// IsUpdated is there for the fragment "table options", which real tables share.
	IsUpdated bool

	purpose string
	script  *Script
}

var workPurposes = []string{
	"load", "batch", "batch_keys", "differences", "changes", "absent", "live", "faults", "strays", "flaws", "causes", "refused",
	"summary", "saved", "fresh", "lookups", "sifted", "rows", "keys", "known", "states", "corrections", "timeline", "versions",
	"existing", "links", "cutoffs", "repeats", "kept", "firsts", "stale", "turn", "moves", "highest",
}

func (w *WorkTable) String() string { return w.Name }

// Definitions declares the columns, loosely enough to hold bad values.
func (w *WorkTable) Definitions() string {
	return list(aligned(w.Columns, func(c Column) string { return c.loose }))
}

// Indexed are the columns that the table is joined by.
func (w *WorkTable) Indexed() Columns {
	s := w.script
	if !w.Columns.has(s.Key[0].Name) || w.purpose == "load" {
		return nil
	}
	if w.Columns.has("scd_version") && !w.Columns.has("scd_position") {
		return s.Own(s.Keys, "version")
	}
	return s.Identity.where(func(c Column) bool { return w.Columns.has(c.Name) })
}

// IndexName names the index on them.
func (w *WorkTable) IndexName() string { return w.script.quote(w.script.workNames[w.purpose] + "_idx") }

// NameLiterals are the names of the table and of its index, as text.
func (w *WorkTable) NameLiterals() string {
	name := w.script.workNames[w.purpose]
	return w.script.Literal(name) + ", " + w.script.Literal(name+"_idx")
}

// IndexPrefixes lists them for an engine that indexes only the start of a long value.
func (w *WorkTable) IndexPrefixes() string {
	return strings.Join(w.Indexed().each("", func(c Column, _ string) string {
		if c.loose == c.sql.LooseKey {
			return fmt.Sprintf("%s(%d)", c.Name, c.limit)
		}
		return c.Name
	}), ", ")
}

// Planned are the columns whose statistics a planner needs.
func (w *WorkTable) Planned() Columns {
	return slices.Concat(w.Indexed(), w.Columns.where(func(c Column) bool {
		return c.field == nil && c.Kind != model.Custom && c.Name != "scd_version"
	}))
}

// Parameters lists a bound parameter for each column.
func (w *WorkTable) Parameters() string {
	var parameters []string
	for i, c := range w.Columns {
		parameters = append(parameters, w.script.parameter(c, i+1))
	}
	return list(parameters)
}

// Elements converts the texts of an array, one for each column.
func (w *WorkTable) Elements(array string) string {
	var elements []string
	for i, c := range w.Columns {
		elements = append(elements, c.sql.Bind.Of(fmt.Sprintf("%s[%d]", array, i+1), c.loose))
	}
	return list(elements)
}

// Declare notes a work table's columns, given as for Own, so that the script drops it at its end.
func (s *Script) Declare(purpose string, columns ...any) *WorkTable {
	table := &WorkTable{Name: s.Work[purpose], Columns: s.Own(columns...), purpose: purpose, script: s}
	if table.Name == "" {
		panic("scdgen: no work table for " + purpose)
	}
	*s.declared, *s.all = append(*s.declared, table), append(*s.all, table)
	return table
}

// Batch is the batch that a script makes of the staging table.
func (s *Script) Batch() *WorkTable {
	return &WorkTable{Name: s.Work["batch"], IsView: s.ReadsInPlace()}
}

// WorkPrefix begins the names of all work tables.
func (s *Script) WorkPrefix() string {
	prefix, _, _ := strings.Cut(s.workNames["batch_keys"], "batch_keys_$")
	return prefix
}

// Declared returns a work table that the script has declared.
func (s *Script) Declared(purpose string) *WorkTable {
	return (*s.declared)[slices.IndexFunc(*s.declared, func(w *WorkTable) bool { return w.purpose == purpose })]
}

// Fill declares a work table and begins the statement that fills it. A SELECT of those columns follows.
func (s *Script) Fill(purpose string, columns ...any) string {
	return s.fragment("fill", s.Declare(purpose, columns...))
}

// Add begins a statement that adds rows to a work table: to the given columns, or else to all.
func (s *Script) Add(purpose string, columns ...any) string {
	table := s.Declared(purpose)
	if len(columns) == 0 {
		columns = []any{table.Columns}
	}
	return "INSERT INTO " + table.Name + " (\n    " + strings.Join(s.Own(columns...).names(), ",\n    ") + "\n)"
}

// Analyze readies a work table for joins.
func (s *Script) Analyze(purpose string) string { return s.fragment("analyze", s.Declared(purpose)) }

func (s *Script) fragment(name string, data any) string { return s.lib.execute(name, data) }

// WorkTables lists what the script has made beside the batch, last first.
func (s *Script) WorkTables() []*WorkTable {
	tables := slices.DeleteFunc(slices.Clone(*s.declared), func(w *WorkTable) bool { return w.purpose == "batch" })
	slices.Reverse(tables)
	return tables
}

// AllWorkTables lists the work tables of all scripts, each with every column that any script gives it.
func (s *Script) AllWorkTables() []*WorkTable {
	var merged []*WorkTable
	for _, table := range *s.all {
		if i := slices.IndexFunc(merged, func(w *WorkTable) bool { return w.Name == table.Name }); i >= 0 {
			merged[i].Columns = slices.Concat(merged[i].Columns, table.Columns.without(merged[i].Columns))
		} else {
			merged = append(merged, new(*table))
		}
	}
	return merged
}
