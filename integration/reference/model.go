package reference

import (
	"maps"
	"slices"
	"time"
)

// A Model is one dimension.
type Model struct {
	Spec
	members   map[Key]*member
	loads     []pastLoad
	undoable  int
	forgotten map[Key]bool
}

// A member is all that is known of one key.
type member struct {
	// versions are kept for a dimension without time, and rows for one with.
	versions []Version
	rows     []Row
	// shared holds the type 0 and type 1 values of a timed key.
	shared      Values
	placeholder bool
}

type pastLoad struct {
	Options
	// before holds the keys that the load touched, as they were.
	before map[Key]*member
}

func (m *member) clone() *member {
	if m == nil {
		return &member{}
	}
	return &member{slices.Clone(m.versions), slices.Clone(m.rows), m.shared, m.placeholder}
}

// New returns an empty dimension.
func New(spec Spec) *Model {
	return &Model{Spec: spec, members: map[Key]*member{}, forgotten: map[Key]bool{}}
}

// batch is a load under way. It changes copies of the members.
type batch struct {
	*Model
	Options
	rows                  map[Key][]Row
	after                 map[Key]*member
	counts                Counts
	bad, strays, conflict bool
	lacking, live         int
}

func (b *batch) inScope(key Key) bool { return b.Tenant == 0 || key.Tenant == b.Tenant }

// Load applies a batch, or refuses it and changes nothing.
func (m *Model) Load(rows []Row, opts Options) (Counts, Refusal) {
	for _, past := range m.loads {
		overlaps := past.Tenant == 0 || opts.Tenant == 0 || past.Tenant == opts.Tenant
		if guarded := !m.Timed || past.Snapshot && opts.Snapshot; guarded && overlaps && opts.At.Before(past.At) {
			return Counts{}, OutOfOrder
		}
	}
	b := &batch{Model: m, Options: opts, rows: map[Key][]Row{}, after: map[Key]*member{}}
	for _, row := range rows {
		if row.Deleted {
			row.Values = Values{}
		} else if m.forgotten[row.Key] {
			m.erase(&row.Values)
		}
		b.strays = b.strays || !b.inScope(row.Key)
		b.rows[row.Key] = append(b.rows[row.Key], row)
	}
	keys := maps.Clone(m.members)
	for key := range b.rows {
		keys[key] = m.members[key]
	}
	for key, before := range keys {
		if b.rows[key] == nil && (!opts.Snapshot || !b.inScope(key)) {
			continue
		}
		if b.after[key] = before.clone(); m.Timed {
			b.loadTimed(key, b.after[key])
		} else {
			b.loadUntimed(key, b.after[key])
		}
	}

	switch {
	case b.strays || b.bad && b.counts.Rejected > int64(opts.MaxRejects):
		return Counts{}, BadRows
	case b.conflict:
		return Counts{}, Contradiction
	case !opts.AllowMassDelete && b.lacking > 0 && (b.lacking == b.live || b.lacking > 10 && 5*b.lacking > b.live):
		return Counts{}, MassDelete
	}
	past := pastLoad{opts, map[Key]*member{}}
	for key, after := range b.after {
		past.before[key], m.members[key] = m.members[key].clone(), after
	}
	m.loads, m.undoable = append(m.loads, past), min(m.undoable+1, m.UndoLoads)
	return b.counts, ""
}

// sift returns one row for each time and sequence, in order, and sets aside the groups for which isBad holds
// or whose rows do not fit or disagree.
func (b *batch) sift(rows []Row, isBad func(Row) bool) (good []Row, rejected bool) {
	slices.SortStableFunc(rows, compareRows)
	for len(rows) > 0 {
		n := 1
		for n < len(rows) && compareRows(rows[0], rows[n]) == 0 {
			n++
		}
		first, group := rows[0], rows[:n]
		rows = rows[n:]
		if slices.ContainsFunc(group, func(row Row) bool {
			return slices.Contains(row.Values[:], TooLong) || row.Deleted != first.Deleted ||
				!b.same(row.Values, first.Values, allRoles[:len(allRoles)-1]...)
		}) || isBad(first) {
			b.bad, rejected = true, true
			b.counts.Rejected += int64(n)
		} else {
			good = append(good, first)
		}
	}
	return good, rejected
}

func compareRows(a, b Row) int {
	if order := a.Time.Compare(b.Time); order != 0 {
		return order
	}
	return a.Sequence - b.Sequence
}

func (m *Model) erase(values *Values) {
	for i, personal := range m.PII {
		if personal && values[i] != "" {
			values[i] = Null
		}
	}
}

// Undo takes back the latest load, and reports whether there was one to take back.
func (m *Model) Undo() bool {
	if m.undoable == 0 {
		return false
	}
	last := m.loads[len(m.loads)-1]
	m.loads, m.undoable = m.loads[:len(m.loads)-1], m.undoable-1
	for key, before := range last.before {
		// A placeholder that a fact asked for after the load is none of the load's doing.
		before.placeholder = before.placeholder || m.members[key].placeholder
		m.members[key] = before
	}
	return true
}

// Infer gives a placeholder to a key that has no version.
func (m *Model) Infer(key Key) {
	if len(m.History(key)) == 0 {
		m.members[key] = m.members[key].clone()
		m.members[key].placeholder = true
	}
}

// Forget erases a key's personal values.
func (m *Model) Forget(key Key) {
	m.forgotten[key] = true
	copies := []*member{m.members[key]}
	for _, past := range m.loads {
		copies = append(copies, past.before[key])
	}
	for _, one := range slices.DeleteFunc(copies, func(one *member) bool { return one == nil }) {
		m.erase(&one.shared)
		for i := range one.versions {
			m.erase(&one.versions[i].Values)
			m.erase(&one.versions[i].Derived)
		}
		for i := range one.rows {
			m.erase(&one.rows[i].Values)
		}
	}
}

// History returns a key's versions, oldest first, as the layout shows them.
func (m *Model) History(key Key) []Version {
	one := m.members[key].clone()
	versions := one.versions
	if m.Timed {
		versions = m.derive(one)
	}
	if len(versions) == 0 && one.placeholder {
		return []Version{{
			Values: m.nulls(allRoles...), Derived: m.nulls(WithPrevious, WithCurrent), From: Early, To: Forever, Current: true, Inferred: true,
		}}
	}
	for i := range versions {
		versions[i].began = moment{}
		switch v := &versions[i]; {
		case m.NoEnd && m.NoStart:
			v.From, v.To = time.Time{}, Forever
		case m.NoEnd && i+1 < len(versions):
			v.To = versions[i+1].From
		case m.NoEnd:
			v.To = Forever
		case m.NoStart && i > 0:
			v.From = versions[i-1].To
		case m.NoStart:
			v.From = time.Time{}
		}
	}
	return versions
}

// Find returns the place in History of the version that was valid at t, or -1.
func (m *Model) Find(key Key, t time.Time) int {
	return slices.IndexFunc(m.History(key), func(v Version) bool { return !m.stamp(t).Before(v.From) && m.stamp(t).Before(v.To) })
}
