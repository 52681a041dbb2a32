package render

import "slices"

// A viewChange is what a migration does to the view of current versions. Most often that is nothing, or to redefine it.
type viewChange struct {
	DropsView, CreatesView bool
	// RebuildsView is for a view that stays, but that the engine lets neither stand nor be redefined.
	RebuildsView, RedefinesView bool
	RenamedView                 *alteration
}

func (m *migration) compareView() {
	had, has, d := m.Was.View != "", m.View != "", m.Dialect
	renamed := had && has && m.Was.View != m.View
	touch := func(change string) { m.touch(change, m.Was.viewName(), "") }
	if renamed {
		touch("rename view")
	}
	if !had || !has || renamed && !d.RenamesViews {
		if m.DropsView, m.CreatesView = had, has; had {
			touch("drop view")
		}
		return
	}
	if renamed {
		m.RenamedView = new(m.renaming(m.Was.View, m.View, m.viewName()))
	}
	for _, t := range m.touches {
		if t.table == m.Was.Dim.Table && (t.change == "drop column" || t.change == "rename column") {
			m.touch(t.change+" of view", m.Was.viewName(), t.column)
		}
	}
	retypes := slices.ContainsFunc(slices.Concat(m.Loosened, m.Tightened).of(m.Table), func(a alteration) bool { return a.TypeChanges })
	shrinks := len(m.DroppedColumns()) > 0
	hasNewNames := renamed || m.Was.Table != m.Table || len(m.RenamedColumns()) > 0
	switch {
	case d.BindsViews && (retypes || shrinks):
		m.RebuildsView = true
		touch("drop view")
	case retypes, shrinks, hasNewNames && !d.BindsViews, len(m.AddedColumns()) > 0, m.Old.IsCurrent("") != m.IsCurrent(""):
		m.RedefinesView = true
		touch("redefine view")
	}
}

// RenamedColumns are those of the dimension's own table, and so of the view.
func (m *migration) RenamedColumns() alterations { return m.Renamed.of(m.Table) }

// DroppedColumns are those of the dimension's own table, and so of the view.
func (m *migration) DroppedColumns() Columns { return m.Old.AllColumns.without(m.AllColumns) }

// AppendedToView is the text of the view's query after the columns that it has already.
func (m *migration) AppendedToView() string {
	var text string
	for _, c := range m.AddedColumns() {
		text += ", " + c.Of("dim")
	}
	return text + " FROM " + m.Table + " dim WHERE " + m.IsCurrent("dim")
}
