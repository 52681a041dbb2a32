package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// A Script is what a template sees: the dimension's tables, and the state of the file being written.
type Script struct {
	*tables
	File     string
	Snapshot bool
	// ForGo is set where options are bound parameters, not a client's variables.
	ForGo   bool
	Options []Option
	// Work maps each purpose to its work table's name.
	Work map[string]string

	// Arguments of fragments, which take only one value. See Over, Aliased and Given.
	Purpose, Distinct, Alias, Condition string

	workNames map[string]string
	declared  *[]*WorkTable
	// all holds the work tables of every script so far.
	all *[]*WorkTable
}

// Over returns the script with the work table that has one row for each identity.
func (s Script) Over(purpose string) *Script {
	s.Purpose, s.Distinct = purpose, s.Work[purpose]
	return &s
}

// Aliased returns the script with an alias for a fragment to use.
func (s Script) Aliased(alias string) *Script { s.Alias = alias; return &s }

// Given returns the script with a condition for a fragment to use.
func (s Script) Given(condition string) *Script { s.Condition = condition; return &s }

// Forgetting returns the script with the options of Forget.
func (s Script) Forgetting() *Script { s.Options = s.keyOptions(); return &s }

// Limit ends a query after so many rows.
func (t *tables) Limit(rows int) string { return t.Dialect.Limit.Of(strconv.Itoa(rows)) }

// Null is a NULL with the type of one of our work columns.
func (t *tables) Null(short string) string { return t.Dialect.TypedNull.Of(t.Own(short)[0].loose) }

// ReadsInPlace reports whether a load reads the staging table through a view. A batch that
// has to be masked is copied instead, since no load writes to the staging table.
func (t *tables) ReadsInPlace() bool { return t.Dialect.HasTempViews && t.Forgotten == "" }

// JoinsFully reports whether one FULL JOIN finds a snapshot's absent keys too. Otherwise they take a second pass.
func (s *Script) JoinsFully() bool {
	return s.Snapshot && s.Dialect.HashesFullJoins && len(s.Scope) == 0 && s.Inferred == nil && !s.Dim.Adopted
}

// IsAbsent holds for the rows of that join that come from the dimension alone.
func (s *Script) IsAbsent() string {
	if !s.JoinsFully() {
		return ""
	}
	return s.Key[0].Of("stg") + " IS NULL AND " + s.Key[0].Of("dim") + " IS NOT NULL"
}

// EitherKey lists the keys from whichever side of that join has them.
func (s *Script) EitherKey() string {
	return list(s.Keys.each("", func(c Column, _ string) string {
		return "COALESCE(" + c.Of("stg") + ", " + c.Of("dim") + ") AS " + c.Name
	}))
}

// An Option is a value that one run of a script is given.
type Option struct {
	Name, Doc, Example string
	column             Column
}

func (t *tables) loadOptions() []Option {
	at := "when the changes happened, in UTC; by default, now"
	if t.Timed {
		at = "when a snapshot was extracted, in UTC"
	}
	options := []Option{
		{"at", at, "2024-01-31 00:00:00", t.Own("at")[0]},
		{"allow_mass_delete", "1 lets a snapshot close any number of keys", "1", t.Own("allow_mass_delete")[0]},
	}
	if t.Rejects != "" {
		options = append(options, Option{"max_rejects", "how many bad rows may be set aside", "100", t.Own("max_rejects")[0]})
	}
	for _, c := range t.Scope {
		options = append(options, Option{"scope_" + model.SnakeCase(c.field.Name), "limits the load to this value of " + c.Name, "VALUE", c})
	}
	return options
}

func (t *tables) keyOptions() []Option {
	var options []Option
	for _, c := range t.Keys {
		options = append(options, Option{"key_" + model.SnakeCase(c.field.Name), "the key's " + c.Name, "VALUE", c})
	}
	return options
}

// ExampleOption is the option that a usage line shows, or nil.
func (s *Script) ExampleOption() *Option {
	if len(s.Options) == 0 {
		return nil
	}
	return &s.Options[0]
}

func (t *tables) parameter(c Column, n int) string {
	return c.sql.Bind.Of(t.Dialect.Bound.Of(strconv.Itoa(n)), c.loose)
}

// Ask is a query of one row, made of bound parameters.
func (t *tables) Ask(items ...any) string {
	var selected []string
	for i, c := range columnsOf(items...) {
		selected = append(selected, t.parameter(c, i+1)+" AS "+c.Name)
	}
	return strings.TrimSpace("SELECT " + strings.Join(selected, ", ") + " " + t.Dialect.FromNothing)
}

// GivenOptions reads the options as they were given.
func (s *Script) GivenOptions() string {
	var selected []string
	for i, option := range s.Options {
		c := option.column
		value := c.sql.Parse.Of(s.Dialect.Unbound.Of(option.Name), c.loose)
		if s.ForGo {
			value = s.parameter(c, i+1)
		}
		selected = append(selected, value+" AS "+c.Name)
	}
	return list(selected)
}

// OptionsNeedNormal reports whether a client's text may differ from the stored form. Go's never does.
func (s *Script) OptionsNeedNormal() bool {
	return !s.ForGo && slices.ContainsFunc(s.Options, func(o Option) bool { return o.column.normal("x") != "x" })
}

// NormalOptions brings the given options to the stored form.
func (s *Script) NormalOptions(alias string) string {
	row := &Assignments{}
	for _, option := range s.Options {
		row.set(Columns{option.column}, option.column.normal(option.column.Of(alias)))
	}
	return row.Select()
}

// Now is the moment that a script reads its options.
func (s *Script) Now() string {
	if s.ForGo && s.Dialect.CoarseClock {
		return s.parameter(s.instant, len(s.Options)+1)
	}
	return s.Dialect.Clock.Now
}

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
	"existing", "links", "cutoffs", "repeats", "kept", "firsts",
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

// Declare notes a work table's columns, given as for Own, so that the script drops it at its end.
func (s *Script) Declare(purpose string, columns ...any) *WorkTable {
	table := &WorkTable{Name: s.Work[purpose], Columns: s.Own(columns...), purpose: purpose, script: s}
	if table.Name == "" {
		panic("scdgen: no work table for " + purpose)
	}
	*s.declared, *s.all = append(*s.declared, table), append(*s.all, table)
	return table
}

// BatchView is the batch where it is read in place.
func (s *Script) BatchView() *WorkTable { return &WorkTable{Name: s.Work["batch"], IsView: true} }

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

// WorkTables lists what the script has made, last first.
func (s *Script) WorkTables() []*WorkTable {
	tables := slices.Clone(*s.declared)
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
