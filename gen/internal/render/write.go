package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Templates state a write by its parts, and each dialect spells it in its own way:
//
//	{{.Update .Table "dim" (using .Work.changes "chg") (on ...) (when ...) (set "chg" .Type1)}}

// A Write is an update or a delete of the rows that match a source's, or an insert.
type Write struct {
	Target, Alias string
	// Source is a table or a subquery, with its alias. For an insert it is the text from FROM on.
	Source   string
	On, When string
	// Set is empty for a delete, and Alias for an insert.
	Set Assignments
	// FromDimension says that the source is the large side of the join.
	FromDimension bool
}

// The clauses of a Write.
type (
	using struct{ table, alias string }
	on    string
	when  string
)

func (s *Script) matching(target, alias string, clauses []any) Write {
	w := Write{Target: target, Alias: alias}
	for _, clause := range clauses {
		switch clause := clause.(type) {
		case using:
			w.Source, w.FromDimension = clause.table+" "+clause.alias, clause.table == s.Table
		case on:
			w.On = string(clause)
		case when:
			w.When = string(clause)
		case *Assignments:
			w.Set.Columns, w.Set.values = append(w.Set.Columns, clause.Columns...), append(w.Set.values, clause.values...)
		default:
			panic(fmt.Sprintf("scdgen: %#v is no clause of a write", clause))
		}
	}
	return w
}

// spell returns a write's statement, unless it is to a stored table and has to wait for the commit.
func (s *Script) spell(fragment string, w Write) string {
	if s.deferred == nil || slices.Contains(slices.Collect(maps.Values(s.Work)), w.Target) {
		return s.fragment(fragment, w)
	}
	*s.deferred = append(*s.deferred, w)
	return s.fragment("deferred", w)
}

// Apply runs a template that writes the stored tables. Where one statement is all that commits,
// its writes are only collected, and the fragment "commit writes" makes them.
func (s *Script) Apply(name string) string {
	if !s.Dialect.CommitsOneStatement {
		return s.Fragment(name)
	}
	s.deferred = new([]Write)
	defer func() { s.deferred = nil }()
	return s.Fragment(name) + "\n" + s.Fragment("commit writes")
}

// Update sets columns of the target's rows that match the source's.
func (s *Script) Update(target, alias string, clauses ...any) string {
	return s.spell("update", s.matching(target, alias, clauses))
}

// Delete removes them.
func (s *Script) Delete(target, alias string, clauses ...any) string {
	return s.spell("delete", s.matching(target, alias, clauses))
}

// Insert adds a row for each that a query finds. from is the query's text from FROM on.
func (s *Script) Insert(target string, row *Assignments, from string) string {
	return s.spell("insert", Write{Target: target, Source: strings.TrimRight(from, "\n"), Set: *row})
}

// Into is the first part of an insert.
func (w Write) Into() string { return insertInto(w.Target, w.Set.Columns) }

func insertInto(table string, columns Columns) string {
	if short := "INSERT INTO " + table + " (" + columns.String() + ")"; len(short) <= lineWidth && !slices.ContainsFunc(columns, Column.isValue) {
		return short
	}
	return "INSERT INTO " + table + " (\n    " + indented(columns.of("")) + "\n)"
}

// Assigned lists the assignments of an update, with the target's alias if the engine needs one.
func (w Write) Assigned(alias string) string { return w.Set.assigned(alias) }

// Assignments pair columns with the expressions that fill them.
type Assignments struct {
	Columns Columns
	values  []string
}

func (a *Assignments) add(columns Columns, value func(Column) string) *Assignments {
	for _, c := range columns {
		text := value(c)
		c.from = ""
		a.Columns, a.values = append(a.Columns, c), append(a.values, text)
	}
	return a
}

func (a *Assignments) set(columns Columns, value string) *Assignments {
	return a.add(columns, func(Column) string { return value })
}

// copied gives each column the value of its namesake.
func copied(alias string, columns Columns) *Assignments {
	return new(Assignments).add(columns, func(c Column) string { return c.Of(alias) })
}

// valueOf returns the expression for a column, or "".
func (a *Assignments) valueOf(name string) string {
	if i := slices.Index(a.Columns.names(), name); i >= 0 {
		return a.values[i]
	}
	return ""
}

// Values lists the expressions.
func (a Assignments) Values() string { return a.Columns.list(a.values) }

// Select lists the expressions, each under its column's name.
func (a *Assignments) Select() string {
	items := slices.Clone(a.values)
	for i, c := range a.Columns {
		if _, name, _ := strings.Cut(items[i], "."); name != c.Name || strings.HasPrefix(items[i], "CASE ") {
			items[i] += " AS " + c.Name
		}
	}
	return a.Columns.list(items)
}

func (a *Assignments) assigned(alias string) string {
	items := a.Columns.each(alias, Column.Of)
	for i := range items {
		items[i] += " = " + indented(a.values[i])
	}
	return a.Columns.list(items)
}

func (a *Assignments) String() string { return a.assigned("") }
