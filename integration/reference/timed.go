package reference

import (
	"slices"
	"time"
)

// begins reports whether a row cannot belong to the version of the row before it.
func (s *Spec) begins(before, row Row) bool {
	return before.Deleted || row.Deleted || !s.same(before.Values, row.Values, Tracked, WithCurrent)
}

// derive works out a key's versions from its rows.
func (s *Spec) derive(one *member) []Version {
	var (
		versions []Version
		latest   Values
		settled  bool // whether the open version already has a row of an earlier load
	)
	derived := s.nulls(WithPrevious)
	for i, row := range one.rows {
		if i == 0 || s.begins(one.rows[i-1], row) || row.anchored && settled {
			if n := len(versions); n > 0 && versions[n-1].Current {
				versions[n-1].To, versions[n-1].Current = s.stamp(row.Time), false
			}
			if settled = false; !row.Deleted {
				versions = append(versions, Version{
					Values: row.Values, Time: row.Time.Truncate(s.TimeUnit), Sequence: row.Sequence, From: s.stamp(row.Time), To: Forever, Current: true,
					began: moment{row.Time, row.Sequence},
				})
			}
		}
		if settled = settled || row.stored; row.Deleted {
			continue
		}
		for slot, role := range s.Roles {
			if role == WithPrevious && latest[slot] != "" && latest[slot] != row.Values[slot] {
				derived[slot] = latest[slot]
			}
		}
		latest = row.Values
	}
	s.take(&derived, latest, WithCurrent)
	for i := range versions {
		s.take(&versions[i].Values, one.shared, Fixed, Ignored, Overwritten)
		s.take(&versions[i].Values, latest, WithPrevious)
		versions[i].Derived = derived
	}
	if len(versions) > 0 && (s.Early || s.Inferred) {
		versions[0].From = Early
	}
	return versions
}

// anchor marks the rows that begin the key's versions, which stay apart even once their values are equal.
func (s *Spec) anchor(one *member) {
	versions := s.derive(one)
	for i, row := range one.rows {
		one.rows[i].stored = true
		one.rows[i].anchored = slices.ContainsFunc(versions, func(v Version) bool { return v.began == moment{row.Time, row.Sequence} })
	}
}

func isLiveRow(row Row) bool { return !row.Deleted }

func (m *member) find(row Row) (int, bool) { return slices.BinarySearchFunc(m.rows, row, compareRows) }

// stateAt returns the last row at or before t. A key with none counts as deleted.
func (m *member) stateAt(t time.Time) Row {
	state := Row{Deleted: true}
	for _, row := range m.rows {
		if !row.Time.After(t) {
			state = row
		}
	}
	return state
}

// horizon is the oldest time that the late window admits.
func (s *Spec) horizon(one *member) time.Time {
	if s.LateWindow == 0 || len(one.rows) == 0 {
		return time.Time{}
	}
	return one.rows[len(one.rows)-1].Time.Add(-s.LateWindow)
}

func (b *batch) contradicts(one *member, row Row) bool {
	i, known := one.find(row)
	return known && !one.rows[i].pruned && (one.rows[i].Deleted != row.Deleted || !b.same(one.rows[i].Values, row.Values, Tracked, WithCurrent))
}

// agreesWithHistory reports whether the stored versions already say what a row says.
func (b *batch) agreesWithHistory(versions []Version, row Row) bool {
	at := b.stamp(row.Time)
	if row.Deleted {
		return !slices.ContainsFunc(versions, func(v Version) bool { return v.From.Before(at) && at.Before(v.To) })
	}
	return slices.ContainsFunc(versions, func(v Version) bool {
		return !at.Before(v.From) && !at.After(v.To) && b.same(v.Values, row.Values, Tracked, WithCurrent)
	})
}

// lookupAgrees reports whether a lookup at the time of a snapshot finds what its row says.
func (b *batch) lookupAgrees(versions []Version, row Row) bool {
	at := b.stamp(b.At)
	i := slices.IndexFunc(versions, func(v Version) bool { return !at.Before(v.From) && at.Before(v.To) && !v.Time.After(b.At) })
	if i < 0 || row.Deleted {
		return i < 0 && row.Deleted
	}
	return b.same(versions[i].Values, row.Values, Tracked, WithCurrent)
}

func (b *batch) loadTimed(key Key, one *member) {
	before, horizon := b.derive(one), b.horizon(one)
	isStale := func(row Row) bool {
		i, known := one.find(row)
		return row.Time.Before(horizon) && (!known || one.rows[i].pruned)
	}
	if b.Snapshot && b.inScope(key) && !one.stateAt(b.At).Deleted && !one.stateAt(b.At).pruned {
		b.live++
	}

	all := b.rows[key]
	rows, rejected := b.sift(all, func(row Row) bool { return !b.Snapshot && b.contradicts(one, row) })
	if first := slices.IndexFunc(rows, isLiveRow); len(before) == 0 && first >= 0 {
		b.take(&one.shared, rows[first].Values, Fixed, Ignored, Overwritten)
	}
	rows = slices.DeleteFunc(rows, func(row Row) bool {
		bad := !row.Deleted && !b.same(row.Values, one.shared, Fixed) || !b.Snapshot && isStale(row) && !b.agreesWithHistory(before, row)
		for _, twin := range all {
			if bad && compareRows(row, twin) == 0 {
				b.bad, rejected = true, true
				b.counts.Rejected++
			}
		}
		return bad
	})

	taken := slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return isStale(row) || b.contradicts(one, row) })
	for _, row := range taken {
		if i, known := one.find(row); !known {
			one.rows = slices.Insert(one.rows, i, row)
		}
	}
	for _, row := range taken {
		if i, _ := one.find(row); !row.Deleted && !slices.ContainsFunc(one.rows[i+1:], isLiveRow) {
			b.take(&one.shared, row.Values, Overwritten)
		}
	}
	if b.Snapshot && !rejected {
		last := Row{Key: key, Time: b.At, Deleted: true}
		if len(rows) > 0 {
			last = rows[len(rows)-1]
		} else if b.Sequence != "" {
			last.Sequence = -1 // before any row of the source at that time
		}
		if !b.At.Before(horizon) {
			b.correct(one, last, len(all) == 0)
		} else if !last.Time.After(b.At) && !b.lookupAgrees(before, last) {
			b.conflict = true
		}
	}
	b.prune(one)
	b.anchor(one)
	b.count(before, b.derive(one), len(all) > 0 && !rejected)
	one.placeholder = one.placeholder && !slices.ContainsFunc(one.rows, isLiveRow)
}

// correct makes the key's state at the time of a snapshot that of its last row in the batch.
func (b *batch) correct(one *member, last Row, absent bool) {
	if last.Time.After(b.At) {
		return
	}
	state := one.stateAt(b.At)
	overtaken := len(one.rows) > 0 && one.rows[len(one.rows)-1].Time.After(b.At)
	differs := state.Deleted != last.Deleted || !b.same(state.Values, last.Values, Tracked, WithCurrent)
	if !last.Deleted && (!overtaken || !slices.ContainsFunc(one.rows, isLiveRow)) {
		b.take(&one.shared, last.Values, Overwritten)
	}
	if differs && absent {
		b.lacking++
	}
	switch {
	case state.Time.Equal(b.At):
		b.conflict = b.conflict || differs
	case differs || !overtaken && !b.same(state.Values, last.Values, WithPrevious):
		last.Time = b.At
		i, _ := one.find(last)
		one.rows = slices.Insert(one.rows, i, last)
	}
}

// prune marks the rows that the late window lets go. The model still derives versions from them.
func (b *batch) prune(one *member) {
	var cutoff time.Time
	for _, row := range one.rows {
		if !row.Deleted && row.Time.Before(b.horizon(one)) {
			cutoff = row.Time
		}
	}
	for i := range one.rows {
		one.rows[i].pruned = one.rows[i].Time.Before(cutoff)
	}
}

func (b *batch) count(before, after []Version, countsAsUnchanged bool) {
	isLive := func(versions []Version) bool { return len(versions) > 0 && versions[len(versions)-1].Current }
	sameHistory := slices.EqualFunc(before, after, func(x, y Version) bool {
		return x.From.Equal(y.From) && x.To.Equal(y.To) && x.began == y.began
	})
	switch {
	case isLive(after) && !isLive(before), len(before) == 0 && len(after) > 0:
		b.counts.New++
	case isLive(before) && !isLive(after):
		b.counts.Deleted++
	case !sameHistory:
		b.counts.Changed++
	case !slices.Equal(before, after):
		b.counts.Overwritten++
	case countsAsUnchanged:
		b.counts.Unchanged++
	}
}

// IsLate reports whether a row is older than one that is already known for its key.
func (m *Model) IsLate(row Row) bool {
	one := m.members[row.Key].clone()
	i, known := one.find(row)
	return !known && i < len(one.rows)
}

// Remembered returns how many rows the dimension has to keep.
func (m *Model) Remembered() (count int) {
	for _, one := range m.members {
		for _, row := range one.rows {
			if !row.pruned {
				count++
			}
		}
	}
	return count
}
