package render

import (
	"cmp"
	"slices"

	"github.com/scdgen/scdgen/gen/internal/config"
	"github.com/scdgen/scdgen/gen/internal/model"
)

// The rows that scripts write, as columns paired with expressions over the aliases of the templates.

// VersionAlias is the work table that has one row for each version to write. chg has one for each key.
func (s *Script) VersionAlias() string {
	if s.Timed {
		return "ver"
	}
	return "chg"
}

func (t *tables) usesSequence() bool {
	return t.Dim.Surrogate == config.Sequence && t.Dialect.HasSequences
}

// MakesSequence reports whether surrogates come from a sequence that is scdgen's, and not one that the settings name.
func (t *tables) MakesSequence() bool { return t.usesSequence() && t.Dim.Sequence == "" }

// HasIdentity reports whether the engine numbers new versions by itself.
func (t *tables) HasIdentity() bool { return t.SK != nil && !t.usesSequence() }

func (t *tables) nextValue() string {
	name := t.qualify(t.SchemaName, t.sequenceName())
	return t.Dialect.NextValue.Of(name, t.Literal(name))
}

// row fills the dimension's columns in their order. It leaves out those for which value gives "".
func (t *tables) row(value func(Column) string) *Assignments {
	row := &Assignments{}
	for _, c := range t.AllColumns {
		text := value(c)
		if text == "" && t.SK.has(c.Name) && t.usesSequence() {
			text = t.nextValue()
		}
		if text != "" {
			row.set(Columns{c}, text)
		}
	}
	return row
}

func (s *Script) versionValue(c Column) string {
	switch name := c.Name; {
	case s.SK.has(name):
		return ""
	case s.From.has(name) && !s.Timed:
		return s.StartStamp("run.scd_at", "chg.scd_first = 1")
	case s.To.has(name) && !s.Timed:
		return s.EndMarker()
	case s.Flag.has(name) && !s.Timed:
		return s.CurrentFlag()
	case s.From.has(name):
		return "ver.scd_from"
	case s.To.has(name):
		return "ver.scd_to"
	case s.Flag.has(name):
		return s.FlagOf("ver.scd_open")
	case s.Inferred.has(name):
		return s.Dialect.False
	case s.Created.has(name), s.Updated.has(name):
		return s.stampAs(s.audit, "run.scd_now")
	case s.KeyWide.has(name), s.Type0.has(name), s.Durable.has(name):
		return c.source("chg")
	}
	return c.Of(s.VersionAlias())
}

// NewVersion is a version that a load adds.
func (s *Script) NewVersion() *Assignments { return s.row(s.versionValue) }

// Completion is what the row of VersionAlias changes in a placeholder.
func (s *Script) Completion() *Assignments {
	kept := slices.Concat(s.SK, s.Keys, s.Durable, s.Unmanaged, s.Created, s.Updated)
	elsewhere := either(s.Timed, slices.Concat(s.KeyWide, s.Type0), slices.Concat(s.From, s.To, s.Flag))
	return new(Assignments).add(s.AllColumns.without(kept).without(elsewhere), s.versionValue)
}

func (t *tables) blankRow(inferred string, identify func(Column) string) *Assignments {
	return t.row(func(c Column) string {
		switch name := c.Name; {
		case t.SK.has(name), t.Durable.has(name), t.Keys.has(name):
			return identify(c)
		case t.Unmanaged.has(name):
			return ""
		case t.From.has(name) && t.Dim.FirstValidFrom != nil:
			return c.timeLiteral(*t.Dim.FirstValidFrom)
		case t.To.has(name):
			return t.EndMarker()
		case t.Flag.has(name):
			return t.CurrentFlag()
		case t.Inferred.has(name):
			return inferred
		case t.Created.has(name), t.Updated.has(name):
			return t.stampAs(t.audit, t.Dialect.Clock.Now)
		case t.Sequence.has(name) && c.Kind == model.Text:
			return "'?'"
		}
		return c.blank()
	})
}

// Placeholder is an inferred member.
func (t *tables) Placeholder() *Assignments {
	return t.blankRow(t.Dialect.True, func(c Column) string {
		if t.SK.has(c.Name) {
			return ""
		}
		return c.Of("chg")
	})
}

// UnknownRow is the unknown member. Its key means nothing: it is told from real ones by its surrogate.
func (t *tables) UnknownRow() *Assignments {
	return t.blankRow(t.Dialect.False, func(c Column) string {
		switch {
		case c.field == nil:
			return t.Unknown
		case c.Kind == model.Text:
			return "'?'"
		case c.Kind == model.Bytes:
			return c.sql.Literal.Of("00")
		}
		return c.blank()
	})
}

// Probed are the columns that a probe copies from a stored version.
func (t *tables) Probed() Columns { return t.AllColumns.without(slices.Concat(t.SK, t.From)) }

// ProbeRow is that copy, as a new version.
func (t *tables) ProbeRow() *Assignments {
	return t.row(func(c Column) string {
		switch {
		case t.SK.Has(c):
			return ""
		case t.From.Has(c):
			return t.Stamp("chg.scd_now")
		}
		return c.Of("chg")
	})
}

// Inheritance is the values of an untimed change, chg, given the key's last version, dim.
func (t *tables) Inheritance() *Assignments {
	row := &Assignments{}
	row.add(t.Values, func(c Column) string {
		if c.is(model.Type0) {
			return "CASE WHEN " + t.UnlessWaiting(t.FoundVersion("dim"), "chg", c) + " THEN " + c.Of("dim") + " ELSE " + c.Of("chg") + " END"
		}
		return c.Of("chg")
	})
	for i, c := range t.Type3 {
		row.set(t.Previous[i:i+1], "CASE WHEN NOT ("+t.FoundVersion("dim")+") THEN NULL\n     WHEN "+t.UnlessWaiting(c.Differs(c.Of("chg"), c.Of("dim")), "chg", c)+
			" THEN "+c.Of("dim")+"\n     ELSE "+t.Previous[i].Of("dim")+"\nEND")
	}
	row.add(t.Unmanaged, func(c Column) string { return c.Of("dim") })
	return row
}

// Latest is the values of a key's latest row in a timed load.
func (s *Script) Latest() *Assignments {
	row := &Assignments{}
	row.add(s.Compared, func(c Column) string {
		switch c.field.Role {
		case model.Type0:
			return c.Of("touched")
		case model.Type1:
			return "CASE WHEN " + s.offered() + " IS NULL THEN " + c.Of("dim") + " ELSE " + c.Of("offer") + " END"
		}
		return c.Of("latest")
	})
	for i, c := range s.Type3 {
		previous := s.Previous[i]
		row.set(Columns{previous}, "CASE WHEN "+c.Differs(c.Of("latest"), previous.Of("latest"))+
			" THEN "+previous.Of("latest")+" ELSE "+previous.Of("dim")+" END")
	}
	return row
}

// LatestDiffers holds if Latest has other values than dim, in a column that all versions share.
func (s *Script) LatestDiffers() string {
	latest := s.Latest()
	return anyOf(s.KeyWide.each("dim", func(c Column, dim string) string {
		if s.Type1.Has(c) {
			return s.offered() + " IS NOT NULL AND " + c.Differs(c.Of("offer"), c.Of(dim))
		}
		return c.Differs(latest.valueOf(cmp.Or(c.from, c.Name)), c.Of(dim))
	})...)
}

// offered is NULL unless the batch has the key's latest type 1 values.
func (s *Script) offered() string { return either(s.Snapshot, "offer.scd_wins", "offer.scd_status") }

// Touch sets the audit column of updates, in a statement that does not join the load's row.
func (s *Script) Touch() *Assignments {
	return new(Assignments).set(s.Updated, "(SELECT "+s.stampAs(s.audit, "scd_now")+" FROM "+s.Work["run"]+")")
}

// Remembering is a row of the timeline, line, with the surrogate of its version, ver.
func (t *tables) Remembering() *Assignments {
	return copied("line", t.SeenColumns().without(t.Own("sk"))).set(t.Own("sk"), "ver.scd_sk")
}

// Rejected is a bad row, as the table of rejects keeps it.
func (t *tables) Rejected() *Assignments {
	row := copied("run", t.Own("load_id")).set(t.Own("cause"), "bad.scd_fault")
	return row.add(t.table("rejects").Columns.without(row.Columns), func(c Column) string { return c.Of("bad") })
}

// Repeated is a row of Items, item, marked as one that has duplicates.
func (s *Script) Repeated() *Assignments {
	return new(Assignments).add(s.Declared(s.Purpose).Columns, func(c Column) string {
		return either(c.Name == "scd_repeated", "1", c.Of("item"))
	})
}
