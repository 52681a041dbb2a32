package model

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Leftover is a staging column whose field is gone. It stays, since the user's jobs may still fill it.
type Leftover struct {
	Name string
	Type
}

// A StagingChange says what a migration does with the staging columns that have no field.
type StagingChange struct {
	// Leftovers are those that the table has afterwards.
	Leftovers []Leftover
	// Reused go to a new field of the same name and kind.
	Reused []Leftover
	// SetAside hold the name that another field needs, so they are renamed.
	SetAside []RenamedLeftover
}

// A RenamedLeftover has its old name, and NewName.
type RenamedLeftover struct {
	Leftover
	NewName string
}

// AltersStaging reports whether migrations look after the staging table that a recorded dimension had.
func (d *Dimension) AltersStaging(recorded *Dimension) bool {
	return recorded.HasStaging() && d.HasStaging() && !recorded.Adopted && !d.Adopted
}

// StagingChange compares the staging table with a recorded dimension's.
func (d *Dimension) StagingChange(recorded *Dimension) (change StagingChange) {
	if !d.AltersStaging(recorded) {
		return change
	}
	old, spare := d.Renaming(recorded), slices.Clone(recorded.Leftovers)
	for _, f := range old.Fields {
		if d.column(f.Column) == nil {
			spare = append(spare, Leftover{f.Staging, f.Type})
		}
	}
	taken := map[string]bool{}
	for _, f := range slices.Concat(recorded.Fields, d.Fields) {
		taken[strings.ToLower(f.Staging)] = true
	}
	for _, column := range spare {
		taken[strings.ToLower(column.Name)] = true
	}
	for _, column := range spare {
		i := slices.IndexFunc(d.Fields, func(f *Field) bool { return strings.EqualFold(f.Staging, column.Name) })
		if i >= 0 && old.column(d.Fields[i].Column) == nil && column.suits(d.Fields[i]) {
			change.Reused = append(change.Reused, column)
			continue
		}
		if i >= 0 {
			renamed := RenamedLeftover{column, d.Cased(freeName(column.Name, taken))}
			change.SetAside, column.Name = append(change.SetAside, renamed), renamed.NewName
		}
		change.Leftovers = append(change.Leftovers, column)
	}
	return change
}

// suits reports whether the field would be given the same staging column. Sizes do not count there.
func (l Leftover) suits(f *Field) bool {
	return l.Name == f.Staging && l.Kind == f.Kind && l.Scale == f.Scale && l.Padded == f.Padded && l.Single == f.Single &&
		maps.Equal(l.SQL, f.SQL)
}

// freeName numbers a name, and takes it.
func freeName(name string, taken map[string]bool) string {
	const room = 54 // with the suffix, every engine's names hold it
	stem := strings.ToValidUTF8(name[:min(len(name), room)], "") + "_old"
	for n := 1; ; n++ {
		if next := stem + strconv.Itoa(n); !taken[strings.ToLower(next)] {
			taken[strings.ToLower(next)] = true
			return next
		}
	}
}
