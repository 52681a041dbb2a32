package render

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/scdgen/scdgen/runtime/engine"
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
	*draft
	// all holds the work tables of every script so far.
	all *[]*WorkTable
}

// Over returns the script with the work table that has one row for each identity.
func (s Script) Over(purpose string) *Script { s.Purpose = purpose; return &s }

// Items names the work table that Over chose.
func (s *Script) Items() string { return s.Work[s.Purpose] }

// Reading returns the script with a table or subquery for a fragment to read.
func (s Script) Reading(rows string) *Script { s.Rows = rows; return &s }

// Fragment returns the text of a template, to pass to another.
func (s *Script) Fragment(name string) string { return s.fragment(name, s) }

func (s *Script) fragment(name string, data any) string { return s.lib.execute(name, data) }

// Refuse is a guard: the branch of a CASE that gives the reason for a refusal. It skips the parts of the message that are not text.
func (s *Script) Refuse(condition string, code engine.Refusal, message ...any) string {
	if !slices.Contains(engine.Refusals, code) {
		panic("scdgen: the loader knows no refusal " + code)
	}
	return whenThen(strings.TrimSuffix(condition, "\n"), s.Literal(code.Because(strings.Join(texts(message), ""))))
}

// Section returns the script for a section of the file for Go.
func (s Script) Section(purpose string) *Script {
	s.tablesUsed, s.ForGo, s.Snapshot, s.Infers = nil, false, purpose == "snapshot", purpose == "infer"
	return &s
}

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
	s.variables++
	return stem + either(s.variables == 1, "", strconv.Itoa(s.variables))
}

// Given returns the script with a condition for a fragment to use.
func (s Script) Given(condition string) *Script { s.Condition = condition; return &s }

// Forgetting returns the script with the options of Forget.
func (s Script) Forgetting() *Script { s.Options = s.keyOptions(); return &s }

// Limit ends a query after so many rows.
func (t *tables) Limit(rows int) string { return t.Dialect.Limit.Of(strconv.Itoa(rows)) }

// Join joins a work table to a stored one, which may be far larger.
func (t *tables) Join() string { return cmp.Or(t.Dialect.JoinInOrder, "JOIN") }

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

// EitherKey is the key from whichever side of that join has it.
func (s *Script) EitherKey() *Assignments {
	return new(Assignments).add(s.Keys, func(c Column) string { return "COALESCE(" + c.Of("stg") + ", " + c.Of("dim") + ")" })
}

// Differences is the purpose of the work table for the rows that differ. Unless they inherit values, they are the changes.
func (t *tables) Differences() string { return either(t.Inherits(), "differences", "changes") }

// DatedChanges is the changes, each with the times of the load.
func (s *Script) DatedChanges() string {
	return "(SELECT chg.*, run.scd_at" + either(s.Updated != nil, ", run.scd_now AS scd_started\n", "") + " FROM " + s.Work["changes"] + " chg CROSS JOIN " + s.Work["run"] + " run)"
}

// VersionsToWrite is the work table of VersionAlias.
func (s *Script) VersionsToWrite() string { return s.Work[either(s.Timed, "versions", "changes")] }

// FindsByTime reports whether a fact can look up a surrogate.
func (t *tables) FindsByTime() bool { return t.SK != nil && (t.From != nil || t.To != nil) }
