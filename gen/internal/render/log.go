package render

import (
	"slices"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// loggedScope are the log's columns for the scope of a load.
func (t *tables) loggedScope() Columns {
	var columns Columns
	for _, c := range t.Scope {
		c.Nullable, c.field = true, nil
		columns = append(columns, t.renamed(c, "scope_"+c.raw))
	}
	return columns
}

// logEntry is a load's row in the log, from its options, run, and its summary.
func (t *tables) logEntry(snapshot string) *Assignments {
	row := &Assignments{}
	add := func(name string, of model.Type, value string) { row.set(Columns{t.newColumn(name, of, 0)}, value) }
	add("load_id", model.Int64, "run.scd_load_id")
	add("started_at", model.Instant, "run.scd_now")
	add("finished_at", model.Instant, t.Dialect.Clock.Now)
	add("effective_at", model.Instant, "run.scd_at")
	add("is_snapshot", model.Int16, snapshot)
	add("allow_mass_delete", model.Int16, "run.scd_allow_mass_delete")
	for _, count := range []string{"new", "changed", "overwritten", "deleted", "unchanged"} {
		add(count+"_keys", model.Int64, "summary.scd_"+count)
	}
	if t.Rejects != "" {
		add("max_rejects", model.Int64.OrNull(), "run.scd_max_rejects")
		add("rejected_rows", model.Int64.OrNull(), "summary.scd_rejected")
	}
	if t.Undo != "" {
		add("undo_depth", model.Int64.OrNull(), "run.scd_undo_depth")
		add("undone_at", model.Instant.OrNull(), "NULL")
	}
	for i, logged := range t.loggedScope() {
		row.set(Columns{logged}, t.Scope[i].Of("run"))
	}
	return row
}

// LogEntry is this script's row in the log.
func (s *Script) LogEntry() *Assignments {
	if s.Snapshot {
		return s.logEntry("1")
	}
	return s.logEntry("0")
}

// LogReport reads a row of the log. The loader finds the columns by their names.
func (t *tables) LogReport() string {
	return list(t.logEntry("").Columns.each("past", func(c Column, alias string) string {
		if fetched := c.fetch(alias); fetched != c.Of(alias) {
			return fetched + " AS " + c.Name
		}
		return c.Of(alias)
	}))
}

// RemovedSurrogate is the column that lists what Undo has removed.
func (t *tables) RemovedSurrogate() Column { return t.newColumn("surrogate", model.Int64, 0) }

// Roles describes the fields in a few lines.
func (t *tables) Roles() []string {
	var lines []string
	describe := func(label string, columns ...Columns) {
		for chunk := range slices.Chunk(slices.Concat(columns...).names(), 8) {
			lines = append(lines, label+": "+strings.Join(chunk, ", ")+".")
		}
	}
	describe("Key", t.Keys)
	describe("Dated by", t.Moment)
	describe("New version on", t.Tracked)
	describe("Overwritten", t.Type1)
	describe("Overwritten on the current version", t.CurrentOnly)
	describe("Overwritten, keeping the previous value", t.Type3)
	describe("Fixed", t.Type0)
	describe("Carried, not compared", t.Carry)
	describe("Ended by", t.Deleted)
	return lines
}

// Reported are the columns of the summary that a load shows.
func (s *Script) Reported() Columns {
	return s.Declared("summary").Columns.without(s.Own("allow_mass_delete"))
}
