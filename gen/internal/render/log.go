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

// logEntry is a load's row in the log, from its summary.
func (t *tables) logEntry(snapshot string) *Assignments {
	row := &Assignments{}
	add := func(name string, of model.Type, value string) { row.set(Columns{t.newColumn(name, of, 0)}, value) }
	add("load_id", model.Int64, "scd_load_id")
	add("started_at", model.Instant, "scd_now")
	add("finished_at", model.Instant, t.Dialect.Clock.Now)
	add("effective_at", model.Instant, "scd_at")
	add("is_snapshot", model.Int16, snapshot)
	add("allow_mass_delete", model.Int16, "scd_allow_mass_delete")
	for _, count := range []string{"new", "changed", "overwritten", "deleted", "unchanged"} {
		add(count+"_keys", model.Int64, "scd_"+count)
	}
	if t.Rejects != "" {
		add("max_rejects", model.Int64.OrNull(), "scd_max_rejects")
		add("rejected_rows", model.Int64.OrNull(), "scd_rejected")
	}
	if t.Undo != "" {
		add("undo_depth", model.Int64.OrNull(), "scd_undo_depth")
		add("undone_at", model.Instant.OrNull(), "NULL")
	}
	for i, logged := range t.loggedScope() {
		row.set(Columns{logged}, t.Scope[i].Name)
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
	own := t.logEntry("").Columns.without(t.loggedScope())
	return list(nonEmpty([]string{own.fetchNamed("past"), t.loggedScope().fetchAs("past", "scd_scope_")}))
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
