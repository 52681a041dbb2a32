package render

import (
	"fmt"
	"slices"
)

// A stagingChange is what a migration has to say about the staging table, beside its alterations.
type stagingChange struct {
	// LeftStaging is the table that the dimension no longer uses. It stays.
	LeftStaging string
	// StagingAdvice lists the changes that an adopted table needs, which are left to its owner.
	StagingAdvice []string
	// NewLeftovers are the columns whose fields go.
	NewLeftovers Columns
	// NeededLeftovers are those of earlier migrations that this one builds on. A table that was created since lacks them.
	NeededLeftovers []neededLeftover
}

type neededLeftover struct{ InCatalog, Refusal string }

func (m *migration) compareStaging(was, old, wanted Table) {
	change := m.Dim.StagingChange(m.Was.Dim)
	note := func(before, after Column) {
		if i := slices.IndexFunc(was.Columns, func(c Column) bool { return c.Name == before.Name }); i >= 0 {
			old.Columns[i] = after // its field goes in this very migration
			return
		}
		was.Columns, old.Columns = append(was.Columns, before), append(old.Columns, after)
		m.NeededLeftovers = append(m.NeededLeftovers, neededLeftover{
			m.InCatalog(before.raw),
			m.Literal(fmt.Sprintf("schema: the staging table lacks the leftover column %s; add it as %s", before.raw, before.loose)),
		})
	}
	for _, leftover := range change.Reused {
		c := m.newColumn(leftover.Name, leftover.OrNull(), 0)
		c.stored = c.loose
		note(c, c)
	}
	for _, leftover := range change.SetAside {
		c := m.newColumn(leftover.Name, leftover.OrNull(), 0)
		note(c, m.renamed(c, leftover.NewName))
	}
	m.NewLeftovers = old.Columns.without(wanted.Columns)

	// A column is set aside before another takes its name.
	first := len(m.Renamed)
	m.compareTable(was, old, wanted)
	rank := func(a alteration) int { return either(wanted.Columns.Has(a.Column), 1, 0) }
	slices.SortStableFunc(m.Renamed[first:], func(a, b alteration) int { return rank(a) - rank(b) })
}

// adviseOnStaging takes empty tables for was and old if there was no staging table.
func (m *migration) adviseOnStaging(was, old, wanted Table) {
	if was.Name != wanted.Name {
		m.LeftStaging, m.StagingAdvice = was.Name, []string{"create it, if it is not there, with these columns:"}
		for _, definition := range wanted.Definitions() {
			m.StagingAdvice = append(m.StagingAdvice, "  "+definition)
		}
		return
	}
	for _, c := range wanted.Columns {
		i := slices.IndexFunc(old.Columns, func(before Column) bool { return before.Name == c.Name })
		switch {
		case i < 0:
			m.StagingAdvice = append(m.StagingAdvice, "add "+c.Name+" "+c.stored)
		case was.Columns[i].Name != c.Name:
			m.StagingAdvice = append(m.StagingAdvice, "rename "+was.Columns[i].Name+" to "+c.Name)
		}
		if i >= 0 && (old.Columns[i].stored != c.stored || !old.Columns[i].Holds(c.Type)) {
			m.StagingAdvice = append(m.StagingAdvice, "widen "+c.Name+", if it cannot hold any "+m.newColumn("", c.Type, 0).stored)
		}
	}
}

// WasStaging is the recorded name of the staging table, without quotes or schema.
func (m *migration) WasStaging() string { return m.Was.Dim.Staging }
