package render

import (
	"slices"
	"strings"
)

// The rows that one MERGE writes to the store, over the aliases of the templates.

// A Rewrite is a stored version, dim, as a load leaves it. Where holds if that differs from how it was.
type Rewrite struct {
	Assignments *Assignments
	Where       string
}

// An edit is one of the updates that other engines make in a statement of its own.
type edit struct {
	when string
	// needed narrows when to the versions that would change.
	needed string
	*Assignments
}

func copied(alias string, columns ...Columns) *Assignments {
	row := &Assignments{}
	row.add(slices.Concat(columns...), func(c Column) string { return c.source(alias) })
	return row
}

// edits lists them, the one that has the last word first.
func (s *Script) edits() (edits []edit) {
	differ := func(columns Columns) string { return "(" + indented(columns.differ("chg", "dim")) + ")" }
	is := func(actions string) string {
		if s.Timed {
			return "ver.scd_action IN (" + actions + ")"
		}
		return s.IsVersionOf("chg") + " AND chg.scd_action IN (" + actions + ")"
	}
	if s.Inferred != nil {
		edits = append(edits, edit{when: is("'complete'"), Assignments: s.Completion()})
	}
	ends := &Assignments{}
	if s.Timed {
		ends.add(slices.Concat(s.From, s.To, s.Flag), s.versionValue)
		edits = append(edits, edit{when: is("'redate', 'restart'"), Assignments: ends},
			edit{when: is("'restart'"), Assignments: copied("ver", s.StoredTime, s.Sequence, s.Carry)})
	} else {
		ends.set(s.To, s.EndStamp("run.scd_at"))
		ends.set(s.Flag, s.ClosedFlag())
		edits = append(edits, edit{when: is("'change', 'delete'"), Assignments: ends})
	}
	if len(s.CurrentOnly) > 0 {
		edits = append(edits, edit{is("'overwrite'"), differ(s.CurrentOnly), copied("chg", s.CurrentOnly)})
	}
	if len(s.KeyWide) > 0 {
		edits = append(edits, edit{"chg.scd_overwrites = 1", differ(s.KeyWide), copied("chg", s.KeyWide)})
	}
	return edits
}

// Rewritten makes all the edits at once.
func (s *Script) Rewritten() Rewrite {
	edits, row := s.edits(), &Assignments{}
	row.add(s.AllColumns, func(c Column) string {
		var whens []string
		for _, e := range edits {
			if i := slices.Index(e.Columns.names(), c.Name); i >= 0 {
				whens = append(whens, "WHEN "+e.when+" THEN "+indented(e.values[i]))
			}
		}
		switch {
		case s.Updated.Has(c):
			return s.versionValue(c)
		case whens == nil:
			return c.Of("dim")
		}
		return "CASE " + indented(strings.Join(whens, "\n")) + " ELSE " + c.Of("dim") + " END"
	})
	var conditions []string
	for _, e := range edits {
		conditions = append(conditions, strings.Join(nonEmpty([]string{e.when, e.needed}), " AND "))
	}
	return Rewrite{row, anyOf(conditions...)}
}

const nextSurrogate = "turn.scd_last_surrogate + ROW_NUMBER() OVER ()"

func (t *tables) numbered(row *Assignments, surrogate string) *Assignments {
	row.set(t.SK, surrogate)
	return row
}

// NumberedVersion is NewVersion with its surrogate.
func (s *Script) NumberedVersion() *Assignments {
	return s.numbered(s.NewVersion(), either(s.Timed, "made.scd_sk", nextSurrogate))
}

// NumberedPlaceholder is Placeholder with its surrogate.
func (t *tables) NumberedPlaceholder() *Assignments {
	return t.numbered(t.Placeholder(), nextSurrogate)
}

// Remembering is a row of the timeline, line, with the surrogate of its version.
func (t *tables) Remembering() *Assignments {
	row := copied("line", t.SeenColumns().without(t.Own("sk")))
	row.set(t.Own("sk"), "COALESCE(made.scd_sk, line.scd_sk)")
	return row
}

// Pruning is only the identity of a remembered row, which asks for its removal.
func (t *tables) Pruning() *Assignments { return copied("seen", t.Identity) }

// Rejected is a bad row, as the table of rejects keeps it.
func (t *tables) Rejected() *Assignments {
	row := &Assignments{}
	row.add(t.Store().parts["rejects"].Columns, func(c Column) string {
		if own, isOwn := map[string]string{"scd_load_id": "run.scd_load_id", "scd_cause": "bad.scd_fault"}[c.Name]; isOwn {
			return own
		}
		return c.Of("bad")
	})
	return row
}

// RedatedStore makes all the Redatings at once, and takes the next turn.
func (s *Script) RedatedStore() string {
	var assignments []string
	assign := func(column, part, value string) {
		assignments = append(assignments, column+" = CASE WHEN scd_kind = '"+part+"' THEN "+indented(value)+"\n    ELSE "+column+" END")
	}
	moved := func(r Redating, date string) string {
		// This is r.Value over an array, since an UPDATE here takes no correlated subquery.
		moves := "(SELECT array_agg(ROW(" + r.dated("scd_last_at") + ", " + r.dated("scd_at") + ")) FROM " + s.Work["moves"] + ")"
		value := "array_min(transform(filter(\n    " + moves + ",\n    move -> move[1] >= " + date + "), move -> move[2]))"
		return "CASE WHEN " + indented(r.Where) + "\n     THEN " + indented(value) + "\n     ELSE " + date + " END"
	}
	for _, r := range s.Redatings() {
		if r.Table == s.Table {
			assign(r.Column.Name, "dimension", moved(r, r.Column.Name))
		}
	}
	assign("scd_load", "loads", pack(s.Store().parts["loads"].Columns.each("scd_load", func(c Column, row string) string {
		if c.raw == "effective_at" {
			return moved(s.redating(s.Log, c, c.Of(row), asItIs), c.Of(row))
		}
		return c.Of(row)
	})))
	assign("scd_state", "state", s.NextTurn("scd_state"))
	return list(assignments)
}
