package reference

func (b *batch) loadUntimed(key Key, one *member) {
	var last *Version
	if n := len(one.versions); n > 0 {
		last = &one.versions[n-1]
	}
	isLive := last != nil && last.Current
	end := func() { last.To, last.Current = b.stamp(b.At), false }
	if isLive && b.inScope(key) {
		b.live++
	}
	if b.rows[key] == nil {
		if isLive {
			end()
			b.lacking++
			b.counts.Deleted++
		}
		return
	}
	rows, _ := b.sift(b.rows[key], func(row Row) bool { return !row.Deleted && last != nil && !b.same(row.Values, last.Values, Fixed) })
	if rows == nil {
		return
	}

	row := rows[0]
	switch {
	case row.Deleted && isLive:
		end()
		b.counts.Deleted++
		return
	case row.Deleted:
		b.counts.Unchanged++
		return
	case !isLive:
		b.counts.New++
	case !b.same(row.Values, last.Values, Tracked, WithCurrent):
		end()
		b.counts.Changed++
	case !b.same(row.Values, last.Values, Overwritten, CurrentOnly, WithPrevious):
		b.take(&last.Values, row.Values, CurrentOnly)
		b.counts.Overwritten++
	default:
		b.counts.Unchanged++
	}

	derived := b.nulls(WithPrevious)
	if last != nil {
		derived = last.Derived
		b.take(&row.Values, last.Values, Ignored)
		for i, role := range b.Roles {
			if role == WithPrevious && row.Values[i] != last.Values[i] {
				derived[i] = last.Values[i]
			}
		}
	}
	b.take(&derived, row.Values, WithCurrent)
	if last == nil || !last.Current {
		version := Version{Values: row.Values, From: b.stamp(b.At), To: Forever, Current: true}
		if last == nil && (b.Early || b.Inferred) {
			version.From = Early
		}
		one.versions, one.placeholder = append(one.versions, version), false
	}
	for i := range one.versions {
		b.take(&one.versions[i].Values, row.Values, Overwritten, WithPrevious)
		one.versions[i].Derived = derived
	}
}
