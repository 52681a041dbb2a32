package render

import (
	"slices"
	"strings"
)

func tableFor(purpose string, among []Table) (Table, bool) {
	if i := slices.IndexFunc(among, func(table Table) bool { return table.Purpose == purpose }); i >= 0 {
		return among[i], true
	}
	return Table{}, false
}

func (m *migration) compareTables() {
	allWas, allOld, allWanted := m.Was.Tables(), m.Old.Tables(), m.Tables()
	for _, was := range allWas {
		if _, stays := tableFor(was.Purpose, allWanted); stays {
			continue
		}
		if was.Purpose == "staging" { // which may now be the user's source
			m.LeftStaging = was.Name
			continue
		}
		m.OldTables = append(m.OldTables, was)
		m.touch("drop table", was.raw, "")
	}
	for _, wanted := range allWanted {
		was, existed := tableFor(wanted.Purpose, allWas)
		old, _ := tableFor(wanted.Purpose, allOld)
		switch {
		case wanted.Purpose == "staging" && (m.Dim.Adopted || m.Was.Dim.Adopted && existed):
			m.adviseOnStaging(was, old, wanted)
		case !existed:
			m.NewTables, m.NewIndexes = append(m.NewTables, wanted), append(m.NewIndexes, wanted.Indexes...)
		case wanted.Purpose == "staging":
			m.compareStaging(was, old, wanted)
		default:
			m.compareTable(was, old, wanted)
		}
	}
}

// compareTable takes the recorded table, the same under the new names, and the wanted one.
func (m *migration) compareTable(was, old, wanted Table) {
	if was.Name != old.Name {
		m.RenamedTables = append(m.RenamedTables, m.renaming(was.Name, old.Name, old.raw))
		m.touch("rename table", was.raw, "")
	}
	var altered Columns
	for i, c := range old.Columns {
		touch := func(change string) { m.touch(change, was.raw, was.Columns[i].raw) }
		if a := m.alter(old, c); was.Columns[i].Name != c.Name {
			a.Old = was.Columns[i]
			m.Renamed = append(m.Renamed, a)
			touch("rename column")
		}
		if !wanted.Columns.Has(c) && wanted.Purpose != "staging" {
			m.Dropped = append(m.Dropped, m.alter(old, c))
			touch("drop column")
		}
		if next := wanted.Columns.where(func(other Column) bool { return other.Name == c.Name }); len(next) > 0 {
			if change := m.compareColumn(wanted, c, next[0]); change != "" {
				altered = append(altered, c)
				touch(change)
			}
		}
	}
	for _, c := range wanted.Columns.without(old.Columns) {
		if m.Added = append(m.Added, m.alter(wanted, c)); !c.acceptsNull() {
			m.touch("add required column", was.raw, c.raw)
		}
	}
	m.compareIndexes(was, wanted, altered)
}

// compareColumn returns the change that a column needs, if any.
func (m *migration) compareColumn(table Table, before, c Column) (change string) {
	a := m.alter(table, c)
	a.Old, a.WasNotNull, a.TypeChanges = before, !before.acceptsNull(), before.stored != c.stored && !m.Dialect.IgnoresTypes
	if c.Scale != before.Scale && !a.TypeChanges && table.Purpose != "staging" && table.Purpose != "rejects" && !m.isEmptied(table.Name) {
		m.Rescaled = append(m.Rescaled, a)
	}
	switch {
	case !a.TypeChanges && a.NotNull == a.WasNotNull:
		return ""
	case a.NotNull && !a.WasNotNull || a.TypeChanges && c.Size < before.Size && c.Size > 0:
		m.Tightened = append(m.Tightened, a)
	default:
		m.Loosened = append(m.Loosened, a)
	}
	return either(a.TypeChanges, "retype column", "change nullability")
}

func (m *migration) compareIndexes(was, wanted Table, altered Columns) {
	stays := func(index Index, among []Index) bool {
		return slices.Contains(among, index) && !slices.ContainsFunc(altered, func(c Column) bool { return strings.Contains(index.Keys+index.Where, c.Name) })
	}
	for _, index := range was.Indexes {
		if !stays(index, wanted.Indexes) {
			if m.OldIndexes = append(m.OldIndexes, index); strings.HasPrefix(index.Keys, m.Was.Key.String()) {
				m.touch("drop key index", was.raw, m.Was.Key[0].raw)
			}
		}
	}
	for _, index := range wanted.Indexes {
		if !stays(index, was.Indexes) {
			m.NewIndexes = append(m.NewIndexes, index)
		}
	}
}

// compareWorkTables keeps those that need not change, and so their grants.
func (m *migration) compareWorkTables(was, wanted []*WorkTable) {
	among := func(tables []*WorkTable) func(*WorkTable) bool {
		return func(w *WorkTable) bool {
			return slices.ContainsFunc(tables, func(other *WorkTable) bool { return other.Name == w.Name && other.Definitions() == w.Definitions() })
		}
	}
	m.OldWorkTables = slices.DeleteFunc(slices.Clone(was), among(wanted))
	m.NewWorkTables = slices.DeleteFunc(slices.Clone(wanted), among(was))
}

// DroppedWorkTables lists, as the catalog spells them, the work tables that go or are made anew.
func (m *migration) DroppedWorkTables() []string {
	var names []string
	for _, w := range slices.Concat(m.OldWorkTables, m.NewWorkTables) {
		names = append(names, m.InCatalog(w.script.workNames[w.purpose]))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// AddedColumns are those that the dimension's own table gains.
func (m *migration) AddedColumns() Columns { return m.AllColumns.without(m.Old.AllColumns) }
