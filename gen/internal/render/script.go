package render

import (
	"cmp"
	"strconv"
	"strings"
)

// A Script is what a template sees: the dimension's tables, and the state of the file being written.
type Script struct {
	*tables
	File     string
	Snapshot bool
	// IsDDL is set for a script that creates, alters or drops objects. It has no work table, and often no transaction.
	IsDDL bool
	// Infers is set for the lookups that add placeholders.
	Infers bool
	// ForGo is set where options are bound parameters, not a client's variables.
	ForGo   bool
	Options []Option
	// Work maps each purpose to its work table's name.
	Work map[string]string

	// Arguments of fragments, which take only one value. See Over, Reading and Given.
	Purpose, Rows, Condition string

	workNames map[string]string
	declared  *[]*WorkTable
	variables *int
	// all holds the work tables of every script so far.
	all *[]*WorkTable
}

// Over returns the script with the work table that has one row for each identity.
func (s Script) Over(purpose string) *Script { s.Purpose = purpose; return &s }

// Distinct names the work table that Over chose.
func (s *Script) Distinct() string { return s.Work[s.Purpose] }

// Reading returns the script with a table or subquery for a fragment to read.
func (s Script) Reading(rows string) *Script { s.Rows = rows; return &s }

// Fragment returns the text of a template, to pass to another.
func (s *Script) Fragment(name string) string { return s.fragment(name, s) }

// Raise writes the statement that fails with the column scd_refusal of a query, unless that is NULL.
func (s *Script) Raise(query string) string {
	newLine := "\n" + strings.Repeat(outdent, len("FROM "))
	return s.Reading("(" + newLine + "    " + indented(query) + newLine + ") verdict").
		Fragment(either(s.IsDDL, "raise before DDL", "raise"))
}

// Verdict is what the fragment "raise" has after FROM, at the start of a line: the query of Raise, or else the summary.
func (s *Script) Verdict() string { return cmp.Or(s.Rows, s.Work["summary"]) }

// Variable names a new variable, for an engine whose script may declare each only once.
func (s *Script) Variable(stem string) string {
	if *s.variables++; *s.variables == 1 {
		return stem
	}
	return stem + strconv.Itoa(*s.variables)
}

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
func (t *tables) ReadsInPlace() bool {
	return t.Dialect.HasTempViews && t.Forgotten == "" && t.Source != ""
}

// ComparesAllLive reports whether a snapshot stands for every current version, and each key has at most one.
func (s *Script) ComparesAllLive() bool {
	return s.Snapshot && len(s.Scope) == 0 && s.Inferred == nil && !s.Dim.Adopted
}

// JoinsFully reports whether one FULL JOIN finds a snapshot's absent keys too. Otherwise they take a second pass.
func (s *Script) JoinsFully() bool { return s.ComparesAllLive() && s.Dialect.HashesFullJoins }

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
