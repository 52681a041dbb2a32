package render

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// A Table is one that the schema script creates.
type Table struct {
	Name, Purpose, Doc string
	Columns            Columns
	PrimaryKey         Columns
	Indexes            []Index
	Check              string
	// IsUpdated marks the table whose rows loads change in place.
	IsUpdated bool

	raw string
	// generated is the declaration of the surrogate, where the engine numbers it.
	generated string
}

// An Index belongs to a Table.
type Index struct {
	Name, Qualified, Table string
	Keys, Where            string
	Unique                 bool
	raw                    string
}

func (t Table) String() string { return t.Name }

func (i Index) String() string { return i.Name }

// Definitions declares the columns.
func (t Table) Definitions() []string { return aligned(t.Columns, t.definition) }

func (t Table) definition(c Column) string {
	switch {
	case t.generated != "" && c.Name == t.Columns[0].Name:
		return t.generated + c.comment
	case c.acceptsNull():
		return c.stored + c.comment
	}
	return c.stored + " NOT NULL" + c.comment
}

func aligned(columns Columns, definition func(Column) string) []string {
	width := 0
	for _, c := range columns {
		width = max(width, utf8.RuneCountInString(c.Name))
	}
	return columns.each("", func(c Column, _ string) string {
		return c.Name + strings.Repeat(" ", 1+width-utf8.RuneCountInString(c.Name)) + definition(c)
	})
}

func nullable(columns ...Columns) Columns {
	all := slices.Concat(columns...)
	for i := range all {
		all[i].Nullable = true
	}
	return all
}

func (t *tables) sequenceName() string { return cmp.Or(t.Dim.Sequence, t.sideName("seq")) }

// Sequences lists the sequence of the surrogate, if it has one.
func (t *tables) Sequences() []string {
	if t.usesSequence() || t.HasIdentity() && t.Dialect.IdentityIsSequence {
		return []string{t.qualify(t.SchemaName, t.sequenceName())}
	}
	return nil
}

// SeenColumns are the columns of the remembered rows.
func (t *tables) SeenColumns() Columns {
	identity := slices.Clone(t.Identity)
	if last := &identity[len(identity)-1]; last.is(model.Sequence) && last.Kind != model.Text {
		last.stored = last.loose // for LowestSequence
	}
	return slices.Concat(identity, nullable(t.Remembered), Columns{t.newColumn("scd_deleted", model.Int16, 0)}, nullable(t.Own("sk")))
}

// UndoTables lists the tables that hold what Undo needs.
func (t *tables) UndoTables() []string { return nonEmpty([]string{t.UndoKeys, t.Undo, t.UndoSeen}) }

// A Copy is a side table that holds values of pii fields.
type Copy struct {
	Table      string
	Columns    Columns
	HasDeletes bool
}

// Copies lists them.
func (t *tables) Copies() []Copy {
	return slices.DeleteFunc([]Copy{
		{t.Seen, t.Remembered, true}, {t.Rejects, t.Fields, false}, {t.Undo, t.Managed, false}, {t.UndoSeen, t.Remembered, true},
	}, func(c Copy) bool { return c.Table == "" || !slices.ContainsFunc(c.Columns, Column.isPII) })
}

// indexesExactly reports whether a unique index on the columns would tell apart all that a load does.
func (t *tables) indexesExactly(columns Columns) bool {
	return !t.Dialect.PadsText || !slices.ContainsFunc(columns, func(c Column) bool {
		return (c.Kind == model.Text || c.Kind == model.Bytes) && !c.Padded
	})
}

func (t *tables) newTable(name, purpose, doc string, columns ...Columns) Table {
	return Table{Name: t.qualify(t.SchemaName, name), raw: name, Purpose: purpose, Doc: doc, Columns: slices.Concat(columns...)}
}

func (t *tables) index(table *Table, suffix, keys string) *Index {
	name := t.Dim.Cased(table.raw + "_" + suffix)
	index := Index{Name: t.quote(name), Qualified: t.qualify(t.SchemaName, name), raw: name, Table: table.Name, Keys: keys}
	if !t.Dialect.HasIndexes {
		return &index
	}
	table.Indexes = append(table.Indexes, index)
	return &table.Indexes[len(table.Indexes)-1]
}

// keyed gives a side table its primary key, or a plain index where a unique one would not be exact.
func (t *tables) keyed(table Table, key Columns) Table {
	if t.Dialect.HasIndexes && t.indexesExactly(key) {
		table.PrimaryKey = key
	} else {
		t.index(&table, "idx", key.String())
	}
	return table
}

// inertComment keeps text from ending a comment, or from needing an escape.
var inertComment = strings.NewReplacer("*/", "* /", "/*", "/ *", `\`, "∖")

func (t *tables) dimensionTable() Table {
	d := t.Dialect
	table := t.newTable(t.Dim.Table, "dimension", "One row for each version of a key.", t.AllColumns)
	table.IsUpdated, table.PrimaryKey = true, t.SK
	for i, c := range table.Columns {
		if text := inertComment.Replace(t.Describe(c)); d.InlineComment != "" {
			table.Columns[i].comment = " " + d.InlineComment.Of(text, t.Literal(text))
		}
	}
	switch {
	case !t.HasIdentity(), d.CommitsOneStatement:
	case d.IdentityIsSequence:
		table.generated = t.SK[0].stored + " DEFAULT " + t.nextValue()
	default:
		if table.generated = d.Identity.Of(t.SK[0].stored); d.IdentityIsPrimaryKey {
			table.PrimaryKey = nil
		}
	}

	// No column that a close changes is in this index, so that a close need not touch it.
	versions := slices.Concat(t.Keys, t.From)
	if t.Timed && (t.stamp.Unit != time.Microsecond || t.Dim.TimeZone != "") {
		versions = append(versions, t.StoredTime...)
	}
	t.index(&table, "key_idx", slices.Concat(versions, t.Sequence).String())

	isCurrent := strings.Join(nonEmpty([]string{t.IsCurrent(""), t.NotUnknown("")}), " AND ")
	switch {
	case d.HasPartialIndexes && (d.IndexesCurrent || t.Dim.UniqueCurrent):
		index := t.index(&table, "current_idx", t.Keys.String())
		index.Where, index.Unique = isCurrent, t.Dim.UniqueCurrent || !t.Dim.Adopted && t.indexesExactly(t.Keys)
	case t.Dim.UniqueCurrent:
		t.index(&table, "current_idx", strings.Join(t.Keys.each("", func(c Column, _ string) string {
			return "(CASE WHEN " + isCurrent + " THEN " + c.Name + " END)"
		}), ", ")).Unique = true
	}
	if marker := slices.Concat(t.Flag, t.To)[0]; d.IndexesCurrent && !d.HasPartialIndexes {
		t.index(&table, "open_idx", append(slices.Clone(t.Keys), marker).String())
	}
	return table
}

// Tables lists what the schema script creates, in order.
func (t *tables) Tables() []Table {
	all := []Table{t.dimensionTable()}
	side := func(suffix, doc string, columns ...Columns) Table {
		return t.newTable(t.sideName(suffix), strings.ReplaceAll(suffix, "_", " "), doc, columns...)
	}
	column := func(name string, of model.Type) Columns { return Columns{t.newColumn(name, of, 0)} }

	if t.Dim.HasStaging() {
		staging := t.newTable(t.Dim.Staging, "staging", "Fill this for a script or for LoadStaged. It takes any value; a load checks them.")
		for _, c := range t.Fields {
			staging.Columns = append(staging.Columns, t.stagingColumn(c))
		}
		all = append(all, staging)
	}
	if t.CurrentTable != "" {
		all = append(all, t.keyed(t.newTable(t.Dim.CurrentTable, "current rows", "One row for each live key.", t.Keys, t.CurrentValues()), t.Keys))
	}
	if t.Timed {
		seen := side("seen", "Every row loaded, so that a late one finds its place.", t.SeenColumns())
		seen.Check = "scd_deleted = 1 OR scd_sk IS NOT NULL"
		all = append(all, t.keyed(seen, t.Identity))
	}

	state := side("state", "One row: the format of these tables, a digest of their shape, and a counter to lock.",
		column("format", model.Int16), Columns{t.text("fingerprint", 64)}, column("turn", model.Int64))
	if state.PrimaryKey = state.Columns[1:2]; !t.Dialect.HasIndexes {
		state.PrimaryKey = nil
	}
	if t.Dialect.CommitsOneStatement {
		state.Columns = append(state.Columns, column("last_surrogate", model.Int64)...)
	}
	if t.Durable != nil {
		state.Columns = append(state.Columns, column("last_durable_key", model.Int64)...)
	}
	shape := side("shape", "What the tables were made for, so that a loader can say how it differs.",
		Columns{t.text("item", 300), t.text("definition", 1000)})
	log := side("loads", "One row for each committed load.", t.logEntry("").Columns)
	log.PrimaryKey = log.Columns[:1]
	if t.Timed {
		t.index(&log, "idx", "is_snapshot, effective_at")
	} else {
		t.index(&log, "idx", "effective_at")
	}
	all = append(all, state, t.keyed(shape, shape.Columns[:1]), log)

	loadID := t.Own("load_id")
	if t.Rejects != "" {
		values := nullable(t.Fields)
		for i := range values {
			values[i].stored = values[i].loose
		}
		rejects := side("rejects", "Bad rows that loads have set aside.", loadID, t.Own("cause"), values)
		t.index(&rejects, "idx", loadID.String())
		all = append(all, rejects)
	}
	if t.Unfilled != "" {
		unfilled := side("unfilled", "For each field that a migration added: the keys that were there before it.", t.Keys, t.Own("field", "waiting"))
		if t.Timed {
			unfilled.Columns = append(unfilled.Columns, t.Own("since")...)
		}
		all = append(all, t.keyed(unfilled, t.Own(t.Keys, "field")))
	}
	if t.Forgotten != "" {
		all = append(all, t.keyed(side("forgotten", "The keys whose personal values are erased.", t.Keys), t.Keys))
	}
	if t.Undo != "" {
		removed := side("removed", "The surrogates that undone loads had added.", column("load_id", model.Int64), Columns{t.RemovedSurrogate()})
		all = append(all,
			t.keyed(side("undo_keys", "The keys that recent loads touched.", loadID, t.Keys), slices.Concat(loadID, t.Keys)),
			t.keyed(side("undo", "Their versions before each load.", loadID, t.SK, t.Keys, nullable(t.Restored())), slices.Concat(loadID, t.SK)),
			t.keyed(removed, removed.Columns))
	}
	if t.UndoSeen != "" {
		all = append(all, t.keyed(side("undo_seen", "Their remembered rows before each load.", loadID, t.SeenColumns()), slices.Concat(loadID, t.Identity)))
	}
	return all
}
