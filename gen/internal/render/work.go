package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A work table's columns are stated once, in the SELECT that fills it:
//
//	{{.Fill "live"}}
//	{{.Select}} {{.Keep "dim" .Keys}}, COUNT(*) {{.As "keys"}}
//
// Keep, As and Compute write a column and note it. Some engines want the columns declared before the
// SELECT, so Fill and Add leave a mark, which is replaced when the whole script has been written.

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

// A draft is what one file has used so far.
type draft struct {
	tablesUsed []*WorkTable
	// selected receives the columns of the SELECT that is being written, and openings holds what each mark stands for.
	selected  *WorkTable
	openings  []func() string
	variables int
	// deferred, if not nil, collects the writes that one statement is to make together.
	deferred *[]Write
}

const markOpening = "\x03"

var workPurposes = []string{
	"run", "batch", "differences", "changes", "live", "faults", "strays", "flaws", "refused", "summary", "saved", "fresh", "lookups",
	"sifted", "rows", "keys", "known", "states", "corrections", "timeline", "versions", "existing", "links", "cutoffs", "firsts", "stale",
	"repeats", "kept", "turn", "moves", "highest",
}

func (w *WorkTable) String() string { return w.Name }

// Definitions declares the columns, loosely enough to hold bad values.
func (w *WorkTable) Definitions() string {
	return w.Columns.list(w.Columns.each("", func(c Column, _ string) string { return c.Name + " " + c.loose }))
}

// Indexed are the columns that the table is joined by.
func (w *WorkTable) Indexed() Columns {
	s := w.script
	if !w.Columns.has(s.Key[0].Name) || w.purpose == "run" || w.purpose == "summary" {
		return nil
	}
	if w.Columns.has("scd_version") && !w.Columns.has("scd_position") {
		return s.Own(s.Keys, "version")
	}
	return s.Identity.where(func(c Column) bool { return w.Columns.has(c.Name) })
}

// BatchIndex names the index on them, if this is the batch.
func (w *WorkTable) BatchIndex() string {
	return either(w.purpose == "batch", w.script.quote(w.script.workNames[w.purpose]+"_idx"), "")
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

// Planned are the columns that the table is joined or filtered by. A table of one row has none.
func (w *WorkTable) Planned() Columns {
	indexed := w.Indexed()
	if indexed == nil {
		return nil
	}
	filters := w.script.Own("sk", "action", "status", "overwrites", "repeated", "is_new", "when")
	return slices.Concat(indexed, filters.where(w.Columns.Has))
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

// Declare notes a work table that no SELECT fills. Its columns are given as for Own.
func (s *Script) Declare(purpose string, columns ...any) *WorkTable {
	table := &WorkTable{Name: s.Work[purpose], Columns: s.Own(columns...), purpose: purpose, script: s}
	if table.Name == "" {
		panic("scdgen: no work table for " + purpose)
	}
	s.tablesUsed, *s.all = append(s.tablesUsed, table), append(*s.all, table)
	return table
}

// Declared returns a work table that the script has made.
func (s *Script) Declared(purpose string) *WorkTable {
	return s.tablesUsed[slices.IndexFunc(s.tablesUsed, func(w *WorkTable) bool { return w.purpose == purpose })]
}

func (s *Script) open(table *WorkTable, opening func() string) string {
	s.selected, s.openings = table, append(s.openings, opening)
	return markOpening + strconv.Itoa(len(s.openings)-1) + markOpening
}

// Fill begins the statement that makes a work table from a query.
func (s *Script) Fill(purpose string) string {
	table := s.Declare(purpose)
	table.IsView = purpose == "batch" && s.ReadsInPlace()
	return s.open(table, func() string { return s.fragment("fill", table) })
}

// Into begins an insert into all the table's columns.
func (w *WorkTable) Into() string { return insertInto(w.Name, w.Columns) }

// Select begins that query's last SELECT.
func (s *Script) Select() string { return s.fragment("select", s.selected) }

// Add begins a statement that adds the rows of a plain SELECT to a work table.
func (s *Script) Add(purpose string) string {
	table, given := s.Declared(purpose), &WorkTable{}
	return s.open(given, func() string {
		if unknown := given.Columns.without(table.Columns); len(unknown) > 0 {
			panic(fmt.Sprintf("scdgen: %s has no column %s", table, unknown))
		}
		if slices.Equal(given.Columns.names(), table.Columns.names()) && !s.Dialect.DeclaresWorkTables {
			return "INSERT INTO " + table.Name
		}
		return insertInto(table.Name, given.Columns)
	})
}

// withOpenings replaces the marks of Fill and Add.
func (s *Script) withOpenings(text string) string {
	parts := strings.Split(text, markOpening)
	for i := 1; i < len(parts); i += 2 {
		n, _ := strconv.Atoi(parts[i]) // open wrote it
		parts[i] = s.openings[n]()
	}
	return strings.Join(parts, "")
}

func (s *Script) note(columns Columns) Columns {
	s.selected.Columns = append(s.selected.Columns, columns...)
	return columns
}

// Keep selects columns as they are. They are given as for Own.
func (s *Script) Keep(alias string, items ...any) string { return s.note(s.Own(items...)).of(alias) }

// As names the expression before it.
func (s *Script) As(column any) string { return "AS " + s.note(s.Own(column)).String() }

// Compute selects expressions under the names of their columns.
func (s *Script) Compute(row *Assignments) string {
	s.note(row.Columns)
	return row.Select()
}

// Analyze readies a work table for joins.
func (s *Script) Analyze(purpose string) string { return s.fragment("analyze", s.Declared(purpose)) }

// Only lists one work table, for the fragment "drop".
func (s *Script) Only(purpose string) WorkTables { return WorkTables{s.Declared(purpose)} }

// WorkTables are dropped together.
type WorkTables []*WorkTable

// Listed gives their names, each after a prefix.
func (tables WorkTables) Listed(prefix string) string {
	var names []string
	for _, table := range tables {
		names = append(names, prefix+table.Name)
	}
	return fillLines(names, func(int) bool { return true })
}

// Kind is TABLE or VIEW.
func (w *WorkTable) Kind() string { return either(w.IsView, "VIEW", "TABLE") }

// WorkPrefix begins the names of all work tables, where they end in the name of the run.
func (s *Script) WorkPrefix() string {
	prefix, _, _ := strings.Cut(s.workNames["batch"], "batch_$")
	return prefix
}

// WorkTables lists what the script has made beside the batch.
func (s *Script) WorkTables() WorkTables {
	return slices.DeleteFunc(slices.Clone(s.tablesUsed), func(w *WorkTable) bool { return w.purpose == "batch" })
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
