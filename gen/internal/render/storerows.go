package render

import (
	"slices"
	"strings"
)

// The writes that a script has deferred become the rows of one MERGE into the store.

// A StoreBranch selects some of those rows. From is the rest of its query.
type StoreBranch struct{ Doc, Select, From string }

// deferredTo returns the updates of a table, and its other writes.
func (s *Script) deferredTo(table string) (updates, others []Write) {
	for _, w := range *s.deferred {
		if isUpdate := w.Alias != "" && w.Set.Columns != nil; w.Target == table && isUpdate {
			updates = append(updates, w)
		} else if w.Target == table {
			others = append(others, w)
		}
	}
	return updates, others
}

func (w Write) applies() string { return indented(allOf(w.On, w.When)) }

// updated is a stored row as the updates leave it. A later one has the last word.
func updated(alias string, columns Columns, updates []Write) *Assignments {
	return new(Assignments).add(columns, func(c Column) string {
		var branches []string
		for _, w := range slices.Backward(updates) {
			if value := w.Set.valueOf(c.Name); value != "" {
				branches = append(branches, whenThen(w.applies(), indented(value)))
			}
		}
		if branches == nil {
			return c.Of(alias)
		}
		return "CASE " + indented(strings.Join(branches, "\n")+"\nELSE "+c.Of(alias)) + "\nEND"
	})
}

// StoreBranches lists the rows for all deferred writes but those to the state.
func (s *Script) StoreBranches() (branches []StoreBranch) {
	for _, part := range []string{"dimension", "seen", "rejects", "loads"} {
		table := s.Store().parts[part]
		add := func(doc string, row *Assignments, from string) {
			branches = append(branches, StoreBranch{doc + " " + table.Name, s.StoreRow(part, row), from})
		}
		joined := func(w Write) string {
			return "FROM " + indented(w.Source) + "\nJOIN " + w.Target + " " + w.Alias + "\n  ON " + w.applies()
		}
		updates, others := s.deferredTo(table.Name)
		if updates != nil && part == "dimension" { // a version may take several, and a MERGE writes it once
			var conditions []string
			for _, w := range updates {
				conditions = append(conditions, w.applies())
			}
			add("Changed rows of", updated("dim", table.Columns, updates), s.Given(anyOf(conditions...)).Fragment("changed versions"))
		} else if updates != nil {
			add("Changed rows of", updated(updates[0].Alias, table.Columns, updates), joined(updates[0]))
		}
		for _, w := range others {
			switch {
			case w.Alias != "":
				add("Only the identity of the rows to remove from", copied(w.Alias, s.Identity), joined(w))
			case part == "dimension":
				add("New rows of", w.Set.set(s.SK, either(s.Timed && !s.Infers, "ver.scd_sk", s.SurrogateAfterLast("ROW_NUMBER() OVER ()"))), w.Source)
			default:
				add("New rows of", &w.Set, w.Source)
			}
		}
	}
	return branches
}

// SurrogateAfterLast is the surrogate that lies so far beyond the last one given out.
func (s *Script) SurrogateAfterLast(distance string) string {
	return "(SELECT scd_last_surrogate FROM " + s.Work["turn"] + ") + " + distance
}

// NextState is the state row after the commit. It fails if the run has lost its turn.
func (s *Script) NextState() StoreBranch {
	updates, _ := s.deferredTo(s.State)
	_, inserts := s.deferredTo(s.Table)
	row, from := updated("state", s.StateTable().Columns, updates), "FROM "+s.State+" state\nCROSS JOIN "+s.Work["turn"]+" turn"
	for _, w := range updates {
		from += "\nCROSS JOIN " + w.Source
	}
	return StoreBranch{From: from, Select: s.StoreRow("state", s.state("state", map[string]string{
		"turn":             "CASE WHEN state.turn = turn.scd_turn THEN state.turn + 1\n     ELSE fail(" + s.Overtaken() + ") END",
		"last_surrogate":   "state.last_surrogate + (" + indented("SELECT COUNT(*)\n"+inserts[0].Source) + ")",
		"last_durable_key": row.valueOf("last_durable_key"),
	}))}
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
