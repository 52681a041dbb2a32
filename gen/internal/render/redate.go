package render

// A Redating moves one column's dates back from the future.
type Redating struct {
	Table        string
	Column       Column
	Value, Where string
	// dated makes such a date of an instant.
	dated func(instant string) string
}

// redating takes the expression for the stored date, and the function that makes such a date of an instant.
// A date moves to the earliest new time among the loads from it on, so dates keep their order.
func (s *Script) redating(table string, c Column, date string, dated func(instant string) string) Redating {
	return Redating{
		Table: table, Column: c, dated: dated,
		Value: "(SELECT MIN(" + dated("moved.scd_at") + ") FROM " + s.Work["moves"] + " moved\n WHERE " + dated("moved.scd_last_at") + " >= " + date + ")",
		Where: date + " > " + dated(s.Furthest(s.Dialect.Clock.Now)),
	}
}

// Redatings lists them. The log comes last, since it tells which dates its loads can have written.
func (s *Script) Redatings() (all []Redating) {
	add := func(table string, columns Columns, dated func(string) string) {
		for _, c := range columns {
			r := s.redating(table, c, c.Name, dated)
			r.Where = allOf(r.Where, c.Name+" <= (SELECT MAX("+dated("past.effective_at")+") FROM "+s.Log+" past)")
			all = append(all, r)
		}
	}
	for _, table := range nonEmpty([]string{s.Table, s.Undo}) {
		add(table, s.From, s.Stamp)
		add(table, s.To, s.EndStamp)
	}
	if s.CurrentTable != "" && !s.Dialect.CommitsOneStatement {
		add(s.CurrentTable, s.From, s.Stamp)
	}
	effective := s.newColumn("effective_at", s.instant.Type, 0)
	return append(all, s.redating(s.Log, effective, effective.Name, asItIs))
}

func asItIs(instant string) string { return instant }
