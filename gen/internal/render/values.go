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

// Completion is what the first real row changes in a placeholder.
func (s *Script) Completion() *Assignments {
	kept := slices.Concat(s.SK, s.Keys, s.Durable, s.Unmanaged, s.Created)
	if !s.Timed {
		kept = slices.Concat(kept, s.From, s.To, s.Flag)
	}
	row := &Assignments{}
	row.add(s.AllColumns.without(kept), s.versionValue)
	return row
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
func (t *tables) Probed() Columns { return t.Plain(t.AllColumns.without(slices.Concat(t.SK, t.From))) }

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
			return "CASE WHEN " + t.UnlessWaiting(t.IsReal("dim"), "chg", c) + " THEN " + c.Of("dim") + " ELSE " + c.Of("chg") + " END"
		}
		return c.Of("chg")
	})
	for i, c := range t.Type3 {
		row.set(t.Previous[i:i+1], "CASE WHEN NOT ("+t.IsReal("dim")+") THEN NULL\n     WHEN "+t.UnlessWaiting(c.Differs(c.Of("chg"), c.Of("dim")), "chg", c)+
			" THEN "+c.Of("dim")+"\n     ELSE "+t.Previous[i].Of("dim")+"\nEND")
	}
	row.add(t.Unmanaged, func(c Column) string { return c.Of("dim") })
	return row
}

// Latest is the values of a key's latest row in a timed load.
func (t *tables) Latest() *Assignments {
	row := &Assignments{}
	row.add(t.Compared, func(c Column) string {
		switch c.field.Role {
		case model.Type0:
			return c.Of("touched")
		case model.Type1:
			return "CASE WHEN offer.scd_wins IS NULL THEN " + c.Of("dim") + " ELSE " + c.Of("offer") + " END"
		}
		return c.Of("latest")
	})
	for i, c := range t.Type3 {
		previous := t.Previous[i]
		row.set(Columns{previous}, "CASE WHEN "+c.Differs(c.Of("latest"), previous.Of("latest"))+
			" THEN "+previous.Of("latest")+" ELSE "+previous.Of("dim")+" END")
	}
	return row
}

// LatestDiffers holds if Latest has other values than dim, in a column that all versions share.
func (t *tables) LatestDiffers() string {
	latest := t.Latest()
	return anyOf(t.KeyWide.each("dim", func(c Column, dim string) string {
		return c.Differs(latest.values[slices.Index(latest.Columns.names(), cmp.Or(c.from, c.Name))], c.Of(dim))
	})...)
}

// Rechecked lists the columns of a row that has duplicates, marked to be compared with them.
func (t *tables) Rechecked(alias string, columns Columns) string {
	row := &Assignments{}
	row.add(columns, func(c Column) string {
		if c.Name == "scd_recheck" {
			return "1"
		}
		return c.Of(alias)
	})
	return row.Select()
}

// Touch sets the audit column of updates, in a statement that does not join the load's row.
func (s *Script) Touch() string {
	if s.Updated == nil {
		return ""
	}
	return s.Updated.String() + " = (SELECT " + s.stampAs(s.audit, "run.scd_now") + " FROM " + s.Work["load"] + " run)"
}
