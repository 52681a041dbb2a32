package render

import (
	"strconv"
	"time"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// Loads reckon in instants. A stamp is an instant as the start and end columns store it:
// in the dimension's zone, and cut to its precision.

func (t *tables) zone() string {
	if t.Dialect.UsesWindowsZones {
		return t.Literal(t.Dim.WindowsTimeZone)
	}
	return t.Literal(t.Dim.TimeZone)
}

func (t *tables) stampAs(c Column, instant string) string {
	clock := t.Dialect.Clock
	if t.Dim.TimeZone == "" {
		return clock.Cut[c.Unit].Of(instant)
	}
	local := clock.ToZone.Of(instant, t.zone())
	if c.Unit != model.Day {
		// When the clocks go back, the repeated hour counts as the moment it ends, so stamps keep their order.
		anHourBefore := clock.ToZone.Of(clock.AddSeconds.Of(instant, "-3600"), t.zone())
		hourEnd := clock.AddSeconds.Of(clock.Cut[time.Hour].Of(local), "3600")
		local = "CASE WHEN " + local + " = " + anHourBefore + " THEN " + hourEnd + " ELSE " + local + " END"
	}
	return clock.Cut[c.Unit].Of(local)
}

// Stamp is the start of a version that begins at an instant.
func (t *tables) Stamp(instant string) string { return t.stampAs(t.stamp, instant) }

// Unstamp is the first instant that has a stamp.
func (t *tables) Unstamp(stamp string) string {
	switch clock := t.Dialect.Clock; {
	case t.Dim.TimeZone != "":
		return clock.FromZone.Of(stamp, t.zone())
	case t.stamp.Unit == model.Day:
		return clock.DateToInstant.Of(stamp)
	}
	return stamp
}

// StartStamp is Stamp, except for a key's first version if those start early.
func (t *tables) StartStamp(instant, isFirst string) string {
	stamp := t.Stamp(instant)
	if t.Dim.FirstValidFrom == nil {
		return stamp
	}
	early := t.stamp.timeLiteral(*t.Dim.FirstValidFrom)
	return "CASE WHEN " + isFirst + " AND " + stamp + " > " + early + "\n     THEN " + early + " ELSE " + stamp + " END"
}

// EndStamp is the end of a version that stops at an instant.
func (t *tables) EndStamp(instant string) string { return t.EndFor(t.Stamp(instant)) }

// EndFor is the end of the version before one that starts at a stamp.
func (t *tables) EndFor(start string) string { return t.shiftInclusive(start, -1) }

// StartAfter is the start of the version after one that ends at a stamp.
func (t *tables) StartAfter(end string) string { return t.shiftInclusive(end, 1) }

func (t *tables) shiftInclusive(stamp string, ticks int) string {
	switch clock := t.Dialect.Clock; {
	case !t.Dim.InclusiveEnd:
		return stamp
	case t.stamp.Unit == model.Day:
		return clock.AddDays.Of(stamp, strconv.Itoa(ticks))
	case t.stamp.Unit == time.Second:
		return clock.AddSeconds.Of(stamp, strconv.Itoa(ticks))
	default:
		return clock.AddMicroseconds.Of(stamp, strconv.Itoa(ticks*int(t.stamp.Unit.Microseconds())))
	}
}

// VersionTime is the time of a version, ver, as the dimension's own time column stores it.
func (t *tables) VersionTime() *Assignments {
	return new(Assignments).add(t.StoredTime, func(c Column) string { return t.Dialect.Clock.Cut[c.Unit].Of(c.Of("ver")) })
}

// BeforeWindow is an instant less the late window.
func (t *tables) BeforeWindow(instant string) string {
	return t.Dialect.Clock.AddSeconds.Of(instant, strconv.Itoa(-int(t.Dim.LateWindow.Seconds())))
}

var lastInstant = time.Date(9999, 12, 31, 23, 59, 59, 999999000, time.UTC)

// StartOfTime is the earliest instant, which is Go's zero time.
func (t *tables) StartOfTime() string { return t.instant.timeLiteral(time.Time{}) }

// EndOfTime is the latest instant.
func (t *tables) EndOfTime() string { return t.instant.timeLiteral(lastInstant) }

// LastStamp is the latest stamp.
func (t *tables) LastStamp() string { return t.stamp.timeLiteral(lastInstant.Truncate(t.stamp.Unit)) }

// timeLimit is the first instant that is too late to date a change.
func (t *tables) timeLimit() string {
	limit := lastInstant.Truncate(model.Day)
	if t.Dim.EndMarker != nil && t.To != nil {
		limit = *t.Dim.EndMarker
	}
	if t.Dim.TimeZone != "" {
		limit = limit.Add(-model.Day)
	}
	return t.instant.timeLiteral(limit)
}

// IsBadAt holds for an instant that cannot date a load.
func (t *tables) IsBadAt(instant string) string {
	conditions := []string{instant + " >= " + t.timeLimit()}
	for _, check := range t.instant.sql.Invalid {
		conditions = append(conditions, check.When.Of(instant))
	}
	return anyOf(conditions...)
}

// EndMarker is the end of an open version.
func (t *tables) EndMarker() string {
	if t.Dim.EndMarker == nil {
		return t.Dialect.TypedNull.Of(t.stamp.stored)
	}
	return t.stamp.timeLiteral(*t.Dim.EndMarker)
}

// IsOpen holds for a version that has not ended.
func (t *tables) IsOpen(alias string) string {
	if t.Dim.EndMarker == nil {
		return t.To[0].Of(alias) + " IS NULL"
	}
	return t.To[0].Of(alias) + " = " + t.comparedStamp(*t.Dim.EndMarker)
}

// comparedStamp is a literal to compare a start or an end with, in any session.
func (t *tables) comparedStamp(stamp time.Time) string {
	if either := t.Dialect.Clock.EitherLiteral; either != "" && t.Dim.Adopted {
		return either.Of(stamp.Format("2006-01-02 15:04:05.999999"))
	}
	return t.stamp.timeLiteral(stamp)
}

// HasOtherMarker holds for an end that another loader meant as "open".
func (t *tables) HasOtherMarker(alias string) string {
	if !t.Dim.Adopted || t.To == nil {
		return ""
	}
	end := t.To[0].Of(alias)
	farOff := end + " >= " + t.comparedStamp(time.Date(2099, 1, 1, 0, 0, 0, 0, time.UTC))
	if t.Dim.EndMarker == nil {
		return farOff
	}
	return end + " IS NULL OR " + farOff + " AND " + end + " <> " + t.comparedStamp(*t.Dim.EndMarker)
}

func (t *tables) endIs(alias, operator, stamp string) string {
	return t.orOpen(alias, t.To[0].Of(alias)+" "+operator+" "+stamp)
}

func (t *tables) orOpen(alias, condition string) string {
	if t.Dim.EndMarker == nil {
		return "(" + t.IsOpen(alias) + " OR " + condition + ")"
	}
	return condition
}

// Covers holds for the version, of the fragment "spans", that is valid at a stamp.
// Reads run under the session's own time zone, which must not come into it.
func (t *tables) Covers(alias, stamp string) string {
	is := func(bound, operator string) string {
		if epoch := t.Dialect.Clock.Epoch; t.Dim.Adopted {
			return epoch.Of(bound) + " " + operator + " " + epoch.Of(stamp)
		}
		return bound + " " + operator + " " + stamp
	}
	derived := func(bound, operator string) string { return "(" + bound + " IS NULL OR " + is(bound, operator) + ")" }
	started := derived(alias+".scd_from", "<=")
	if t.From != nil {
		started = is(t.From[0].Of(alias), "<=")
	}
	switch {
	case t.To == nil:
		return allOf(started, derived(alias+".scd_to", ">"))
	case t.Dim.InclusiveEnd:
		return allOf(started, t.orOpen(alias, is(t.To[0].Of(alias), ">=")))
	}
	return allOf(started, t.orOpen(alias, is(t.To[0].Of(alias), ">")))
}

// Touches holds for every version that may be valid at an instant, given that stamps are coarser.
func (t *tables) Touches(alias, instant string) string {
	return allOf(t.From[0].Of(alias)+" <= "+t.Stamp(instant), t.endIs(alias, ">=", t.EndStamp(instant)))
}

// Surrounds holds for a version that is sure to be valid both before and after an instant.
func (t *tables) Surrounds(alias, instant string) string {
	return t.From[0].Of(alias) + " < " + t.Stamp(instant) + " AND " + t.endIs(alias, ">", t.EndStamp(instant))
}

func (t *tables) fetchBound(alias string, own, other Columns, derived string) string {
	switch {
	case own != nil:
		return own[0].fetch(alias)
	case other != nil:
		return t.Own(derived)[0].fetch(alias)
	}
	return t.Dialect.TypedNull.Of(t.stamp.stored)
}

// FetchStart reads the start of a version of the fragment "spans".
func (t *tables) FetchStart(alias string) string { return t.fetchBound(alias, t.From, t.To, "from") }

// FetchEnd reads its end.
func (t *tables) FetchEnd(alias string) string { return t.fetchBound(alias, t.To, t.From, "to") }

// TouchAt sets the audit column of updates, if there is one.
func (t *tables) TouchAt(now string) *Assignments {
	return new(Assignments).set(t.Updated, t.stampAs(t.audit, now))
}

// Later is the later of two instants, of which the first may be NULL.
func (t *tables) Later(a, b string) string {
	return "CASE WHEN " + a + " > " + b + "\n     THEN " + a + " ELSE " + b + " END"
}
