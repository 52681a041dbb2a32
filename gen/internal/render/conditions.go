package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/config"
	"github.com/scdgen/scdgen/gen/internal/model"
)

// Conditions on rows. One that a dimension has no need of is empty, and allOf and anyOf skip it.

// Literal quotes text.
func (t *tables) Literal(text string) string { return t.Dialect.Literal(text) }

func (t *tables) flagLiteral(value string) string {
	switch t.Dim.FlagValues.Type {
	case config.TextFlag:
		return t.Literal(value)
	case config.BoolFlag:
		return map[string]string{"true": t.Dialect.True, "false": t.Dialect.False}[value]
	}
	return value
}

// CurrentFlag is the flag's value on a current version.
func (t *tables) CurrentFlag() string { return t.flagLiteral(t.Dim.FlagValues.Current) }

// ClosedFlag is the flag's value on a closed version.
func (t *tables) ClosedFlag() string { return t.flagLiteral(t.Dim.FlagValues.Closed) }

// FlagOf turns 1 and 0 into the flag's values.
func (t *tables) FlagOf(open string) string {
	return "CASE WHEN " + open + " = 1 THEN " + t.CurrentFlag() + " ELSE " + t.ClosedFlag() + " END"
}

// IsCurrent holds for a key's current version.
func (t *tables) IsCurrent(alias string) string {
	if t.Flag == nil {
		return t.IsOpen(alias)
	}
	return t.Flag[0].Of(alias) + " = " + t.CurrentFlag()
}

func (t *tables) isSet(flag Columns, alias, value string) string {
	if len(flag) == 0 {
		return ""
	}
	return flag[0].Of(alias) + " = " + value
}

// IsDeleted holds for a staged row that ends its key.
func (t *tables) IsDeleted(alias string) string { return t.isSet(t.Deleted, alias, t.Dialect.True) }

// IsInferred holds for a placeholder.
func (t *tables) IsInferred(alias string) string { return t.isSet(t.Inferred, alias, t.Dialect.True) }

// NotInferred holds for any other version.
func (t *tables) NotInferred(alias string) string {
	return t.isSet(t.Inferred, alias, t.Dialect.False)
}

// NotUnknown holds for all but the unknown member.
func (t *tables) NotUnknown(alias string) string {
	if t.Unknown == "" {
		return ""
	}
	return t.SK[0].Of(alias) + " <> " + t.Unknown
}

// FromSource holds for the versions that came from the source.
func (t *tables) FromSource(alias string) string {
	return allOf(t.NotUnknown(alias), t.NotInferred(alias))
}

// FoundVersion holds if an outer join found a version that came from the source.
func (t *tables) FoundVersion(alias string) string {
	return strings.Join(nonEmpty([]string{t.Key[0].Of(alias) + " IS NOT NULL", t.NotInferred(alias)}), " AND ")
}

// Joins matches a work row to the versions of its key.
func (t *tables) Joins(work, stored string) string {
	return allOf(t.Keys.same(work, stored), t.NotUnknown(stored))
}

// IsVersionOf matches a change to the version that it found. Without a surrogate it matches them all.
func (t *tables) IsVersionOf(change string) string {
	if t.SK == nil {
		return t.Joins(change, "dim")
	}
	return t.SK[0].Of("dim") + " = " + change + ".scd_sk"
}

// InScope holds for the keys that the load, whose alias is run, is about.
func (t *tables) InScope(alias string) string {
	return allOf(t.Scope.each(alias, func(c Column, alias string) string {
		return "(" + c.Of("run") + " IS NULL OR " + c.sql.Equal.Of(c.Of("run"), c.Of(alias)) + ")"
	})...)
}

// LastLoadTime is the latest time of the logged loads that this one may not precede.
func (t *tables) LastLoadTime() string {
	var conditions []string
	if t.Timed {
		conditions = append(conditions, "past.is_snapshot = 1")
	}
	if t.Undo != "" {
		conditions = append(conditions, "past.undone_at IS NULL")
	}
	for i, logged := range t.loggedScope() {
		asked := t.Scope[i].Of("opt")
		conditions = append(conditions,
			"("+asked+" IS NULL OR "+logged.Of("past")+" IS NULL OR "+logged.sql.Equal.Of(asked, logged.Of("past"))+")")
	}
	where := either(conditions == nil, "", "\n WHERE "+indented(allOf(conditions...)))
	return indented("(SELECT MAX(past.effective_at) FROM " + t.Log + " past" + where + ")")
}

// MaxDeleteShare is the setting, as a literal.
func (t *tables) MaxDeleteShare() string {
	return strconv.FormatFloat(t.Dim.MaxDeleteShare, 'f', -1, 64)
}

// Furthest is the latest instant that max_future allows.
func (t *tables) Furthest(now string) string {
	return t.Dialect.Clock.AddSeconds.Of(now, strconv.Itoa(int(t.Dim.MaxFuture.Seconds())))
}

// TooFarAhead is the cause for a time beyond that.
func (t *tables) TooFarAhead() string {
	span := strings.Replace(t.Dim.MaxFuture.String(), "h0m0s", "h", 1)
	return "is more than " + span + ` ahead; if that is meant, set max_future = "none"`
}

// ChecksSurrogates reports whether the engine's next surrogate may be one that is taken.
func (t *tables) ChecksSurrogates() bool { return t.Dim.Adopted && t.SK != nil }

// TopSurrogate is the highest one that is stored.
func (t *tables) TopSurrogate() string {
	return "(SELECT MAX(" + t.SK.String() + ") FROM " + t.Table + ")"
}

// Cause is the literal that blames a column's field. The loader splits it at the first colon.
func (t *tables) Cause(column any, cause string) string {
	c := columnsOf(column)[0]
	name := "DurableKey"
	if c.field != nil {
		name = c.field.Name
	}
	return t.Literal(name + ": " + cause)
}

// Flaw is the literal for a fault of a key's history, which blames no field.
func (t *tables) Flaw(what string) string { return t.Literal(": " + what) }

// Checks lists what makes a staged value of the columns bad.
func (t *tables) Checks(alias string, items ...any) []Check {
	var checks []Check
	for _, c := range columnsOf(items...) {
		limits := c.limits(c.Of(alias))
		if c.is(model.When) {
			limits = append(limits,
				Check{c.Of(alias) + " <= " + t.StartOfTime(), "is the zero time"},
				Check{c.Of(alias) + " >= " + t.timeLimit(), "is not before the end marker"})
		}
		for _, limit := range limits {
			checks = append(checks, Check{limit.When, t.Cause(c, limit.Then)})
		}
	}
	return checks
}

// FailsChecks holds if a value of the columns is bad.
func (t *tables) FailsChecks(alias string, items ...any) string {
	var conditions []string
	for _, check := range t.Checks(alias, items...) {
		conditions = append(conditions, check.When)
	}
	return anyOf(conditions...)
}

// DiffersFrom compares one of our values with a column that the layout may lack.
func (t *tables) DiffersFrom(value, alias string, column Columns) string {
	return anyOf(column.each(alias, func(c Column, alias string) string {
		if !c.Nullable && !t.Dim.Adopted {
			return value + " <> " + c.Of(alias)
		}
		return c.Differs(value, c.Of(alias))
	})...)
}

// Contradicts holds if a staged row, item, has another value than the remembered one, seen.
// A field does not count in a row from before it was added.
func (t *tables) Contradicts(c Column) string {
	differs := c.Differs(c.Of("item"), c.Of("seen"))
	if !t.AddedFields.Has(c) {
		return differs
	}
	return allOf(differs, "NOT "+t.isUnfilled("item", c, "waiting.scd_since >= "+t.Time[0].Of("item")))
}

func (t *tables) isUnfilled(alias string, c Column, condition string) string {
	return indented(fmt.Sprintf("EXISTS (SELECT 1 FROM %s waiting\n        WHERE %s)", t.Unfilled,
		indented(allOf(t.Keys.same(alias, "waiting"), fmt.Sprintf("waiting.scd_field = %d AND %s", c.Added(), condition)))))
}

// Waits holds if a key has yet to get its first value of a field that a migration added. It is empty for any other field.
func (t *tables) Waits(alias string, c Column) string {
	if !t.AddedFields.Has(c) {
		return ""
	}
	return t.isUnfilled(alias, c, "waiting.scd_waiting = 1")
}

// UnlessWaiting narrows a condition to the keys that have had their first value of a field.
func (t *tables) UnlessWaiting(condition, alias string, c Column) string {
	if !t.AddedFields.Has(c) {
		return condition
	}
	return indented(allOf(condition, "NOT "+t.Waits(alias, c)))
}

// Filled are the added columns whose first values no other step would write to the stored versions.
func (t *tables) Filled() Columns { return t.AddedFields.without(t.Type3) }

// Fills reports whether the first value of an added field goes into the stored versions.
func (t *tables) Fills(c Column) bool { return t.Dim.NewFields != "version" || !t.Tracked.Has(c) }

// FirstDifference blames the first of the columns on which two rows differ.
func (t *tables) FirstDifference(work, stored, cause string, items ...any) string {
	whens := columnsOf(items...).each(work, func(c Column, work string) string {
		return whenThen(c.Differs(c.Of(work), c.Of(stored)), t.Cause(c, cause))
	})
	return "CASE " + indented(strings.Join(whens, "\n")) + "\nEND"
}

// ByTime is the window over a key's rows, in their order.
func (t *tables) ByTime(alias string) []string {
	return []string{t.ByKey(alias), "ORDER BY " + t.Moment.order(alias, "")}
}

// ByKey is the window over all of a key's rows.
func (t *tables) ByKey(alias string) string { return "PARTITION BY " + t.Keys.group(alias) }

// SoFar is ByTime, up to the row itself.
func (t *tables) SoFar(alias string) []string {
	return append(t.ByTime(alias), "ROWS UNBOUNDED PRECEDING")
}

// DiffersFromPrevious compares a value with that of the row before.
func (t *tables) DiffersFromPrevious(c Column) string {
	previous := "LAG(" + c.Name + ") " + over(t.ByTime("")...)
	return c.Differs(c.Name, either(len(c.Differs(c.Name, previous)) > lineWidth, "\n", "")+previous)
}

// versionOrder sorts a key's versions. Those of zero length share their start with the next.
func (t *tables) versionOrder(alias string) []string {
	isCurrent := "CASE WHEN " + t.IsCurrent(alias) + " THEN 1 ELSE 0 END"
	order := slices.Concat(t.From.each(alias, Column.Of), []string{isCurrent}, t.To.each(alias, Column.Of))
	for _, c := range slices.Concat(t.StoredTime, t.Sequence, t.SK) {
		order = append(order, c.sql.Order.Of(c.Of(alias)))
	}
	return order
}

// OldestFirst is the ORDER BY list of a key's versions.
func (t *tables) OldestFirst(alias string) string { return strings.Join(t.versionOrder(alias), ", ") }

// NewestFirst is its reverse.
func (t *tables) NewestFirst(alias string) string {
	return strings.Join(t.versionOrder(alias), " DESC, ") + " DESC"
}

func (t *tables) neighbour(function, alias string, column any) string {
	return function + "(" + columnsOf(column)[0].Of(alias) + ") OVER (" + t.ByKey(alias) + " ORDER BY " + t.OldestFirst(alias) + ")"
}

// Next is a column of the key's following version.
func (t *tables) Next(alias string, column any) string { return t.neighbour("LEAD", alias, column) }

// NextSpanning is the start of the key's following version, among those of more than zero length, which overlap nothing.
func (t *tables) NextSpanning(alias string) string {
	from := t.From[0].Of(alias)
	return "LEAD(" + from + ") OVER (\n    " + t.ByKey(alias) +
		", CASE WHEN " + t.To[0].Of(alias) + " = " + t.EndFor(from) + " THEN 1 ELSE 0 END\n    ORDER BY " + t.OldestFirst(alias) + ")"
}

// Before is a column of the key's preceding version.
func (t *tables) Before(alias string, column any) string { return t.neighbour("LAG", alias, column) }

// LowestSequence sorts before every real sequence. It is for the deletes that scdgen makes up.
func (t *tables) LowestSequence() string {
	if len(t.Sequence) == 0 {
		return ""
	}
	switch c := t.Sequence[0]; {
	case c.Kind == model.Text && t.Dialect.EmptyTextIsNull:
		return "' '"
	case c.Kind == model.Uint:
		return c.sql.Literal.Of("-1")
	default:
		return cmp.Or(map[model.Kind]string{model.Text: "''"}[c.Kind], "-9223372036854775807")
	}
}
