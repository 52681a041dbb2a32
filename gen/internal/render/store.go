package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/model"
	"github.com/scdgen/scdgen/runtime/engine"
)

// Where one statement is all that commits at once, every table that a load writes is a view of one table, the store.

// A Store is that table.
type Store struct {
	Table
	// Partitioning lists the columns that it is partitioned by, as literals.
	Partitioning string
	// parts are the tables that it holds, by their purposes, which are also the values of scd_kind.
	parts map[string]Table
}

// packed names the store's one column for a part that has no fields. They would crowd it otherwise.
var packed = map[string]string{"state": "scd_state", "loads": "scd_load"}

// Store lays out the store.
func (t *tables) Store() *Store {
	if t.store != nil {
		return t.store
	}
	kind := t.text("scd_kind", 16)
	store := &Store{
		Table: t.newTable(t.sideName("store"), "store", "All that a load writes. scd_kind says which view a row belongs to.", Columns{kind}),
		parts: map[string]Table{}, Partitioning: t.Literal(kind.raw),
	}
	for _, flag := range t.Flag { // so that a load reads no closed version to classify
		store.Partitioning += ", " + t.Literal(strings.ToLower(flag.Name))
	}
	for _, part := range t.Tables() {
		switch part.Purpose {
		case "staging", "shape", "current rows":
			continue
		}
		store.parts[part.Purpose] = part
		if name := packed[part.Purpose]; name != "" {
			row := t.newColumn(name, model.Type{Kind: model.Custom, Nullable: true}, 0)
			row.stored = "ROW(\n    " + strings.Join(aligned(part.Columns, func(c Column) string { return c.stored }), ",\n    ") + "\n)"
			store.Columns = append(store.Columns, row)
			continue
		}
		for _, c := range part.Columns {
			if c = t.inStore(part.Purpose, c); !store.Columns.Has(c) {
				store.Columns = append(store.Columns, c)
			}
		}
	}
	t.store = store
	return store
}

// inStore returns the store's column for one of a part. A field shares the dimension's column where it can.
func (t *tables) inStore(part string, c Column) Column {
	shares := slices.ContainsFunc(t.AllColumns, func(own Column) bool { return own.Name == c.Name && own.stored == c.stored })
	if part != "dimension" && c.field != nil && (!shares || t.Moment.Has(c)) {
		c = t.renamed(c, "scd_"+part+"_"+c.raw)
	}
	c.Nullable, c.from = true, ""
	return c
}

// A View shows one part of the store, dim.
type View struct{ Name, Select, Where string }

// ViewOf returns the view that stands for a table, or nil if it is a real one.
func (t *tables) ViewOf(table Table) *View {
	part, where := table.Purpose, ""
	if part == "current rows" {
		part, where = "dimension", allOf(t.IsCurrent("dim"), t.NotUnknown("dim"))
	}
	if _, held := t.Store().parts[part]; !held {
		return nil
	}
	row := &Assignments{}
	row.add(table.Columns, func(c Column) string {
		if name := packed[part]; name != "" {
			return c.Of("dim." + name)
		}
		return t.inStore(part, c).Of("dim")
	})
	return &View{table.Name, row.Select(), allOf("dim.scd_kind = "+t.Literal(part), where)}
}

// StoreRow selects a row of a part as a row of the store. Neighbouring NULLs share a line.
func (t *tables) StoreRow(part string, row *Assignments) string {
	values := map[string]string{"scd_kind": t.Literal(part)}
	for i, c := range row.Columns {
		values[t.inStore(part, c).Name] = row.values[i]
	}
	if name := packed[part]; name != "" {
		values = map[string]string{"scd_kind": t.Literal(part), name: pack(row.values)}
	}
	var lines []string
	for _, c := range t.Store().Columns {
		switch value := values[c.Name]; {
		case value != "":
			lines = append(lines, value)
		case strings.HasPrefix(lines[len(lines)-1], "NULL"):
			lines[len(lines)-1] += ", NULL"
		default:
			lines = append(lines, "NULL")
		}
	}
	return "SELECT " + indented(list(lines))
}

func pack(values []string) string { return "ROW(" + indented(list(values)) + ")" }

// SameStoreRow matches two rows of the store. Equalities let the engine join by a hash, so NULLs are replaced.
func (t *tables) SameStoreRow(stored, given string) string {
	conditions := []string{stored + ".scd_kind = " + given + ".scd_kind"}
	equal := func(c Column) {
		c.Nullable = false
		conditions = append(conditions, "COALESCE("+c.Of(stored)+", "+c.blank()+") = COALESCE("+c.Of(given)+", "+c.blank()+")")
	}
	equal(t.SK[0])
	if t.Timed {
		for _, c := range t.Identity {
			equal(t.inStore("seen", c))
		}
	}
	// The log and the rejects are only added to.
	return allOf(append(conditions, stored+".scd_kind IN ('dimension', 'state'"+either(t.Timed, ", 'seen'", "")+")")...)
}

// SameStoredKey matches a key to its rows in the store, whichever part they belong to.
func (t *tables) SameStoredKey(work, stored string) string {
	condition := t.Keys.same(work, stored)
	if t.Unknown != "" {
		condition = allOf(condition, t.SK[0].Differs(t.SK[0].Of(stored), t.Unknown))
	}
	var asRejected []string
	for _, c := range t.Store().parts["rejects"].Columns.with(model.Key) {
		asRejected = append(asRejected, c.Of(work)+" = "+t.inStore("rejects", c).Of(stored))
	}
	if rejected := allOf(asRejected...); t.Rejects != "" && rejected != t.Keys.same(work, stored) {
		return anyOf(indented(condition), indented(rejected))
	}
	return condition
}

// state fills the state row, by the names of its columns. The others keep the values of old.
func (t *tables) state(old string, values map[string]string) *Assignments {
	row := &Assignments{}
	row.add(t.Store().parts["state"].Columns, func(c Column) string { return either(values[c.raw] != "", values[c.raw], c.Of(old)) })
	return row
}

// FirstState selects the state row of an empty dimension.
func (t *tables) FirstState() string {
	return t.StoreRow("state", t.state("", map[string]string{
		"format": strconv.Itoa(Format), "fingerprint": t.Literal(t.Fingerprint()), "turn": "0", "last_surrogate": "0", "last_durable_key": "0",
	}))
}

// NextTurn is a stored state with nothing changed but its turn.
func (t *tables) NextTurn(state string) string {
	return pack(t.state(state, map[string]string{"turn": state + ".turn + 1"}).values)
}

// Overtaken is the refusal of a run that has lost its turn.
func (t *tables) Overtaken() string {
	return t.Literal(engine.RefusedRival.Because("another load has committed since this one began"))
}
