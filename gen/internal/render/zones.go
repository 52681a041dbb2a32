package render

import (
	"math"
	"slices"
	"strconv"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// A load sets the session's zone to UTC. Reads run under the session's own, which must not come into them,
// though a column that scdgen did not choose the type of may have a zone or not.

func (t *tables) mayHaveZone(c Column) bool {
	isTime := c.Kind == model.Time || c.Kind == model.Date
	return isTime && (t.Dim.Adopted || c.declared().Kind == model.Time)
}

// MayHaveZones reports whether the dimension may have such a column.
func (t *tables) MayHaveZones() bool {
	return t.Dim.Adopted || slices.ContainsFunc(t.Stored, t.mayHaveZone)
}

// UTCHint follows the SELECT of a read, if the engine needs one.
func (t *tables) UTCHint() string { return either(t.MayHaveZones(), t.Dialect.Clock.UTCHint, "") }

// Finds is Joins for a read.
func (t *tables) Finds(asked, stored string) string {
	epoch := t.Dialect.Clock.Epoch
	return allOf(append(t.Keys.each(asked, func(c Column, asked string) string {
		if epoch != "" && t.mayHaveZone(c) {
			return epoch.Of(c.Of(asked)) + " = " + epoch.Of(c.Of(stored))
		}
		return c.sql.Equal.Of(c.Of(asked), c.Of(stored))
	}), t.NotUnknown(stored))...)
}

// FactStamp is Stamp for a time in the user's own table, which is in UTC if it has no zone.
func (t *tables) FactStamp(occurred string) string {
	clock := t.Dialect.Clock
	instant := clock.Instant.Of(occurred)
	if clock.InstantsAreZoned && t.Dim.TimeZone == "" && t.stamp.Unit == model.Day {
		instant = clock.ToZone.Of(instant, t.Literal("UTC"))
	}
	return t.Stamp(instant)
}

// IsCurrentInView is IsCurrent without the help of UTCHint. The columns that need the hint end in 2038.
func (t *tables) IsCurrentInView(alias string) string {
	equals, marker := t.Dialect.Clock.ZonedEquals, t.Dim.EndMarker
	if equals == "" || !t.Dim.Adopted || t.Flag != nil || marker == nil || marker.Unix() > math.MaxInt32 {
		return t.IsCurrent(alias)
	}
	seconds := strconv.FormatFloat(float64(marker.UnixMicro())/1e6, 'f', -1, 64)
	return anyOf(t.IsCurrent(alias), equals.Of(t.To[0].Of(alias), seconds))
}
