package engine

import (
	"fmt"
	"time"
)

// A Calendar says how the start and end columns store time. A stamp is a value of such a column:
// a wall time, held in a time.Time as if it were UTC.
type Calendar struct {
	Unit time.Duration
	Zone string
	// Inclusive says that an end is the last stamp of its version, not the first of the next.
	Inclusive bool
	// Marker is the end of an open version, or zero if that is NULL.
	Marker time.Time

	zone *time.Location
}

// Forever is the end that Go gives an open version whose stored end is NULL.
var Forever = time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)

// Load returns the calendar ready for use.
func (c Calendar) Load() (Calendar, error) {
	zone, err := time.LoadLocation(c.Zone)
	if err != nil {
		return c, fmt.Errorf(`%w; import _ "time/tzdata" where the system has no zones`, err)
	}
	c.zone = zone
	return c, nil
}

// Column describes stamps.
func (c Calendar) Column(name string) Column {
	if c.Unit == Day {
		return Column{Field: name, Name: name, Kind: Date}
	}
	return Column{Field: name, Name: name, Kind: Time, Unit: c.Unit}
}

func (c Calendar) wall(t time.Time) time.Time {
	_, offset := t.In(c.zone).Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// Stamp converts an instant as the scripts do.
func (c Calendar) Stamp(t time.Time) time.Time {
	if c.Zone == "" {
		return t.UTC().Truncate(c.Unit)
	}
	wall := c.wall(t)
	if isRepeatedHour := wall.Equal(c.wall(t.Add(-time.Hour))); isRepeatedHour && c.Unit != Day {
		return wall.Truncate(time.Hour).Add(time.Hour)
	}
	return wall.Truncate(c.Unit)
}

// Instant returns the first instant that has a stamp.
func (c Calendar) Instant(stamp time.Time) time.Time {
	if c.Zone == "" || stamp.IsZero() {
		return stamp
	}
	t := time.Date(stamp.Year(), stamp.Month(), stamp.Day(), stamp.Hour(), stamp.Minute(), stamp.Second(), stamp.Nanosecond(), c.zone)
	if earlier := t.Add(-time.Hour); !c.Stamp(earlier).Before(stamp) {
		t = earlier
	}
	return t.UTC()
}

// endless stands for a NULL end in comparisons.
var endless = Forever.AddDate(1, 0, 0)

// end returns the instant at which a version ends, or the marker if it is open.
func (c Calendar) end(stamp time.Time) time.Time {
	switch {
	case stamp.Equal(endless):
		return Forever
	case !c.Marker.IsZero() && !stamp.Before(c.Marker):
		return c.Marker
	}
	return c.Instant(stamp)
}

// TimeText writes a Time or a Date in the fixed form that engines without such types store.
func TimeText(c *Column, t time.Time) string {
	if c.Kind == Date {
		return t.Format(time.DateOnly)
	}
	return t.Format("2006-01-02 15:04:05.000000")
}
