package model

import (
	"go/types"
	"maps"
	"slices"
	"time"
	_ "time/tzdata" // so that a zone is known on machines without a zone database

	"github.com/scdgen/scdgen/gen/internal/config"
	"github.com/scdgen/scdgen/gen/internal/diag"
)

// Limits of a dimension.
const (
	MaxFields = 400
	MaxKeys   = 12
	// MaxKeySize bounds one key or sequence field, in characters or bytes.
	MaxKeySize = 1000
)

// checkRoles refuses the mixes of roles and types that have no sound meaning.
func (b *builder) checkRoles() {
	keys := len(b.With(Key))
	switch {
	case keys == 0 && !b.unsure:
		b.diags.Addf(b.Pos, `%s has no key; tag the field that identifies a row with scd:"key"`, b.Name)
	case keys > MaxKeys:
		b.diags.Addf(b.Pos, "%s has %d key fields; the limit is %d", b.Name, keys, MaxKeys)
	}
	if len(b.Fields) > MaxFields {
		b.diags.Addf(b.Pos, "%s has %d fields; the limit is %d, so split it", b.Name, len(b.Fields), MaxFields)
	}
	for _, f := range b.Fields {
		if problem := b.roleProblem(f); problem != "" {
			b.diags.Addf(f.Pos, "%s.%s %s", b.Name, f.Name, problem)
		}
	}
	var names []string
	walk(b.Struct.Type(), nil, func(field *types.Var, _ string) { names = append(names, field.Name()) })
	for _, name := range slices.Sorted(maps.Keys(b.Settings.Fields)) {
		if b.Field(name) == nil && (!b.unsure || !slices.Contains(names, name)) {
			b.diags.Addf(b.Settings.Fields[name].Pos, "%s has no tagged field %q; %s", b.Name, name, diag.Suggest(name, fieldNames(b.Fields)))
		}
	}
}

func fieldNames(fields []*Field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return names
}

func (b *builder) roleProblem(f *Field) string {
	identifies := f.Role == Key || f.Role == Sequence
	wrapped := f.Go.Pointer || f.Go.NullField != "" || f.Nullable && wellKnown[qualifiedName(f.Go.Value)].Nullable
	switch {
	case (f.Role == When || f.Role == Sequence || f.Role == Deleted) && b.With(f.Role)[0] != f:
		return "is a second " + string(f.Role) + " field; keep one"
	case f.PII && f.Role == Key:
		return "is a key, which Forget must keep to recognise the member; use a pseudonymous id as the key, and move this value to a pii field"
	case f.PII && (f.Role == When || f.Role == Sequence || f.Role == Deleted):
		return "orders the history, so Forget cannot erase it; remove pii"
	case identifies && wrapped:
		return "is a " + string(f.Role) + ", which is never NULL; use a type that is not a pointer or a Null type"
	case identifies && f.Size > MaxKeySize:
		return "is longer than a key or sequence may be; lower its size to 1000 or less"
	case f.Role == When && f.Kind != Time && f.Kind != Date:
		return "has the role time but is not a time.Time; change its type"
	case f.Role == When && f.Kind == Date && b.TimeZone != "":
		return "is a date, which names no instant to convert to time_zone; remove the option date, or the setting"
	case f.Role == Sequence && f.Kind != Int && f.Kind != Uint && f.Kind != Text:
		return "has the role sequence but is not an integer or a string; change its type"
	case f.Role == Sequence && !b.Has(When) && !b.unsure:
		return `orders rows of one time, but no field has the role time; tag one scd:"time"`
	case f.Role == Deleted && f.Kind != Bool:
		return "has the role deleted but is not a bool; change its type"
	case f.CurrentOnly && b.Has(When):
		return "has scope=current, which cannot go with a time field: a late row would need overwritten values that are no longer kept; remove the scope, or use type2 or carry"
	}
	return ""
}

// checkLayout refuses the settings that contradict each other, or cannot hold the roles.
func (b *builder) checkLayout() {
	noSurrogate, timed := b.SurrogateColumn == "", b.Has(When)
	refuseIf := func(wrong bool, causeAndFix string, settings ...string) {
		if wrong {
			b.diags.Addf(b.Place(settings...), "%s %s", b.Name, causeAndFix)
		}
	}
	refuseIf(b.ValidTo == "" && b.CurrentFlag == "",
		"has neither an end column nor a flag, so nothing tells its current row; keep valid_to or current_flag", "valid_to")
	refuseIf(noSurrogate && b.ValidFrom == "" && b.ValidTo == "",
		"has no surrogate and no dates, so nothing orders its versions; keep one of them", "surrogate")
	refuseIf(timed && (b.ValidFrom == "" || b.ValidTo == ""),
		"has a time field, and a late row can be placed only between a start and an end; keep valid_from and valid_to", "valid_from", "valid_to")
	refuseIf(timed && noSurrogate,
		"has a time field, and remembered rows point at their version by its surrogate; keep the surrogate, or make the field carry", "surrogate")
	refuseIf(b.Sequence != "" && b.Surrogate != config.Sequence,
		`names a sequence but does not use one; set surrogate = "sequence", or remove the name`, "sequence")
	refuseIf(b.InclusiveEnd && b.ValidTo == "", "has inclusive_end but no end column; remove one setting", "inclusive_end")
	refuseIf(b.LateWindow > 0 && !timed && !b.unsure && b.ownsSetting("late_window"),
		`has a late_window but no time field, so no row can be late; remove it, or tag a field scd:"time"`, "late_window")
	refuseIf(noSurrogate && (b.UnknownMember != nil || b.InferredMembers != ""),
		"has no surrogate for facts to point at, so it can have no unknown or inferred members; keep the surrogate", "unknown_member", "inferred_members")
	refuseIf(noSurrogate && b.UndoLoads > 0,
		"has no surrogate to tell the versions that a load added, so it cannot undo one; keep the surrogate, or remove undo_loads", "undo_loads")
	refuseIf(b.FirstValidFrom != nil && b.ValidFrom == "",
		"has no start column to begin early; keep valid_from", "first_valid_from", "inferred_members")
	refuseIf(b.SourceSchema != nil && b.Source == "", "has a source_schema but no source; name the source", "source_schema")
	refuseIf(b.WindowsTimeZone != "" && b.TimeZone == "", "has a windows_time_zone but no time_zone; set both", "windows_time_zone")
	for key, t := range map[string]*time.Time{"end_marker": b.EndMarker, "first_valid_from": b.FirstValidFrom} {
		refuseIf(t != nil && !t.Equal(t.Truncate(b.Unit())), "has a value of "+key+" that is finer than its time_type; shorten it", key)
	}
	refuseIf(b.EndMarker != nil && b.FirstValidFrom != nil && !b.FirstValidFrom.Before(*b.EndMarker),
		"starts its first versions after they end; set first_valid_from before end_marker", "first_valid_from", "end_marker")
	if b.TimeZone != "" {
		zone, err := time.LoadLocation(b.TimeZone)
		refuseIf(err != nil || b.TimeZone == "Local", `has an unknown time_zone; write a name such as "Europe/Berlin"`, "time_zone")
		refuseIf(err == nil && b.Unit() != Day && !repeatsWholeHours(zone),
			`has a time_zone whose clocks go back by other than one whole hour, which would disorder its versions; use UTC, or time_type = "date"`, "time_zone")
	}
	keys := fieldNames(b.With(Key))
	for i, name := range b.Scope {
		refuseIf(!slices.Contains(keys, name) && !b.unsure, "has "+name+" in its scope, which is not a key field; "+diag.Suggest(name, keys), "scope")
		refuseIf(slices.Index(b.Scope, name) != i, "has "+name+" in its scope twice; keep one", "scope")
	}
	for column, sqlTypes := range b.Unmanaged {
		for _, dialect := range b.served() {
			refuseIf(sqlTypes.For(dialect) == "", "has no "+dialect+" type for the unmanaged column "+column+"; add one", "unmanaged")
		}
	}
	if !timed {
		b.LateWindow = 0
	}
}

// served lists the dialects that the dimension is generated for.
func (b *builder) served() []string {
	return slices.DeleteFunc(slices.Clone(b.dialects), func(name string) bool { return !b.Serves(name) })
}

// ownsSetting reports whether the dimension's own table gives a setting, rather than [defaults].
func (b *builder) ownsSetting(key string) bool { return b.Places[key] != b.defaults.Places[key] }

// repeatsWholeHours reports whether the zone's clocks only ever go back from one full hour to the one before.
func repeatsWholeHours(zone *time.Location) bool {
	for t := time.Date(2024, 1, 1, 0, 0, 0, 0, zone); t.Year() < 2026; {
		_, change := t.ZoneBounds()
		if change.IsZero() {
			break
		}
		_, before := t.Zone()
		_, after := change.Zone()
		if after < before && (before-after != 3600 || change.Minute() != 0) {
			return false
		}
		t = change
	}
	return true
}
