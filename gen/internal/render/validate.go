package render

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/scdgen/scdgen/gen/internal/diag"
	"github.com/scdgen/scdgen/gen/internal/dialect"
	"github.com/scdgen/scdgen/gen/internal/model"
)

// Validate reports what a dialect cannot do for the dimensions of one package.
func Validate(dims []*model.Dimension, d *dialect.Dialect, diags *diag.List) {
	owners := map[string]*model.Dimension{}
	for _, dim := range dims {
		if !dim.Serves(d.Name) {
			continue
		}
		if !dim.Has(model.Key) || dim.ValidTo == "" && dim.CurrentFlag == "" {
			continue // the model has reported it, and no table can be worked out
		}
		t := newTables(dim, d)
		t.checkColumns(diags)
		t.checkCapabilities(diags)
		t.checkObjects(owners, diags)
	}
}

func (t *tables) checkObjects(owners map[string]*model.Dimension, diags *diag.List) {
	dim, d := t.Dim, t.Dialect
	place := dim.Place("table", "staging", "current_view", "current_table", "source", "sequence")
	var names []string
	for _, object := range t.Objects() {
		names = append(names, object.raw)
	}
	longest := slices.MaxFunc(append(names, dim.Source, t.SchemaName, t.workNames()["corrections"]), func(a, b string) int { return len(a) - len(b) })
	if len(longest) > d.MaxNameSize {
		diags.Addf(place, "%s needs the name %s, and %s allows %d bytes; shorten the name of its table or of the struct",
			dim.Name, longest, d.Title, d.MaxNameSize)
	}
	for _, name := range append([]string{dim.Table, dim.Source, t.SchemaName}, names...) {
		if _, subqueries := ownNames(); subqueries[strings.ToLower(name)] {
			diags.Addf(place, "%s needs the name %s, which scdgen uses in its scripts; choose another", dim.Name, name)
			return
		}
		if strings.ContainsAny(name, d.BarredInNames) {
			diags.Addf(place, "%s needs the name %s, and %s allows no %s in a name; choose another", dim.Name, name, d.Title, d.BarredInNames)
			return
		}
	}
	for _, name := range names {
		key := strings.ToLower(t.SchemaName + "." + name)
		switch owner := owners[key]; {
		case owner == dim || t.qualify(t.SchemaName, name) == t.Source && dim.Source != "":
			diags.Addf(place, "%s would have two objects named %s; give one of them another name in scdgen.toml", dim.Name, name)
			return
		case owner != nil:
			diags.Addf(place, "%s and %s would both have an object named %s; give one of them another table in scdgen.toml", dim.Name, owner.Name, name)
			return
		case strings.HasPrefix(strings.ToLower(name), "sqlite_") || strings.HasPrefix(name, "#"):
			diags.Addf(place, "%s would have an object named %s, a prefix that engines keep for themselves; choose another name", dim.Name, name)
			return
		}
		owners[key] = dim
	}
}

// ownNames are the names that the templates use beside the user's: those of columns, and those of subqueries in a WITH.
var ownNames = sync.OnceValues(func() (columns, subqueries map[string]bool) {
	columns, subqueries = map[string]bool{"scd_stale_": true, "scd_given_": true, "scd_scope_": true}, map[string]bool{}
	for _, path := range templatesIn("shared") {
		for _, match := range regexp.MustCompile(`(scd_[a-z_]+)( AS \()?`).FindAllStringSubmatch(readEmbedded(path), -1) {
			either(match[2] == "", columns, subqueries)[match[1]] = true
		}
	}
	maps.DeleteFunc(columns, func(name string, _ bool) bool { return subqueries[name] })
	for _, short := range slices.Concat(ownInstants, ownStamps, ownLabels, ownMessages, ownNumbers) {
		columns["scd_"+short] = true
	}
	return columns, subqueries
})

func (t *tables) checkColumns(diags *diag.List) {
	dim, d := t.Dim, t.Dialect
	workColumns, _ := ownNames()
	var staged Columns
	for _, c := range t.Fields {
		staged = append(staged, t.stagingColumn(c))
	}
	if !dim.HasStaging() {
		staged = nil // two fields may well read one column of the user's table
	}
	// The layout's columns come first, so that a clash is reported at the field.
	layout := t.AllColumns.where(func(c Column) bool { return c.field == nil })
	for _, columns := range []Columns{slices.Concat(layout, t.AllColumns.without(layout), t.Fields.where(func(c Column) bool {
		return c.is(model.Deleted) || layout.has(c.Name)
	})), staged, t.loggedScope()} {
		seen := map[string]bool{}
		for _, c := range columns {
			who, pos, fix := dim.Name, dim.Pos, "name it otherwise in scdgen.toml"
			if c.field != nil {
				who, pos, fix = who+"."+c.field.Name, c.field.Pos, "add the option column=OTHER_NAME"
			}
			switch name := strings.ToLower(c.raw); {
			case seen[name]:
				diags.Addf(pos, "%s needs the column %s, which is taken; %s", who, c.raw, fix)
			case workColumns[strings.TrimRight(name, "0123456789")], d.CommitsOneStatement && strings.HasPrefix(name, "scd_"):
				diags.Addf(pos, "%s needs the column %s, a name that scdgen uses in its work tables; %s", who, c.raw, fix)
			case slices.Contains(d.SystemColumns, name):
				diags.Addf(pos, "%s needs the column %s, a name that %s keeps for itself; %s", who, c.raw, d.Title, fix)
			case len(c.raw) > d.MaxNameSize:
				diags.Addf(pos, "%s needs the column %s, and %s allows %d bytes; %s", who, c.raw, d.Title, d.MaxNameSize, fix)
			case strings.ContainsAny(c.raw, d.BarredInNames):
				diags.Addf(pos, "%s needs the column %s, and %s allows no %s in a name; %s", who, c.raw, d.Title, d.BarredInNames, fix)
			}
			seen[strings.ToLower(c.raw)] = true
		}
	}
}

func (t *tables) checkCapabilities(diags *diag.List) {
	dim, d := t.Dim, t.Dialect
	refuseIf := func(wrong bool, causeAndFix string, settings ...string) {
		if wrong {
			diags.Addf(dim.Place(settings...), "%s %s", dim.Name, strings.ReplaceAll(causeAndFix, "ENGINE", d.Title))
		}
	}
	refuseIf(dim.TimeZone != "" && d.Clock.ToZone == "", "has a time_zone, and ENGINE knows no zones; remove the setting or the dialect", "time_zone")
	refuseIf(dim.TimeZone != "" && d.UsesWindowsZones && dim.WindowsTimeZone == "",
		`has a time_zone, which ENGINE knows by another name; add one such as windows_time_zone = "W. Europe Standard Time"`, "time_zone")
	refuseIf(dim.UniqueCurrent && (!d.HasIndexes || !t.indexesExactly(t.Keys) || t.Unknown != "" && d.BarsIdentityInIndex),
		"has unique_current, which ENGINE cannot index for these keys; remove the setting", "unique_current")
	refuseIf(t.keyLimit() < 1, "has keys too long for an index on ENGINE; lower their sizes")
	refuseIf(t.Unknown != "" && slices.ContainsFunc(t.Identity, func(c Column) bool { return c.Kind == model.Custom }),
		"has a key of a custom type, for which scdgen knows no value to give the unknown member; remove the setting", "unknown_member")
	if skip := `, or add skip_dialects = ["` + d.Name + `"]`; d.CommitsOneStatement {
		refuseIf(dim.Adopted, "is adopted, and ENGINE cannot commit to an existing table and its log at once; copy its rows into a new dimension"+skip, "adopted")
		refuseIf(dim.UndoLoads > 0, "has undo_loads, which ENGINE does not keep; remove the setting and roll back to an Iceberg snapshot instead"+skip, "undo_loads")
		refuseIf(t.SK == nil, "has no surrogate, by which the one MERGE of ENGINE finds a version; keep the surrogate"+skip, "surrogate")
		refuseIf(t.Timed && slices.ContainsFunc(t.Keys, func(c Column) bool { return c.Kind == model.Custom }),
			"has a time field and a key of a custom type, by which ENGINE cannot find a remembered row; use a plain type"+skip)
	}
	for _, c := range t.Stored {
		if d.BarsLOBs && c.Size > d.MaxSized && c.SQL.For(d.Name) == "" {
			diags.Addf(c.field.Pos, "%s.%s has a size that %s holds only in a LOB, which it cannot compare; lower it to %d",
				dim.Name, c.field.Name, d.Title, d.MaxSized)
		}
	}
}
