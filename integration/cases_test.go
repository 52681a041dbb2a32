package integration

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	ref "github.com/scdgen/scdgen/integration/reference"
)

type caseValues struct {
	Key       string
	Val, Note *string
}

func (c caseValues) values() ref.Values {
	value := func(text *string) ref.Value { return ref.Value(*cmp.Or(text, new(string(ref.Null)))) }
	return ref.Values{value(c.Val), value(c.Note)}
}

type loadCase struct {
	Name  string
	Timed bool
	Loads []struct {
		At                int
		Snapshot, Refused bool
		AllowMassDelete   bool `toml:"allow_mass_delete"`
		Rows              []struct {
			caseValues
			Time    int
			Deleted bool
		}
	}
	Want []struct {
		caseValues
		From int
		To   *int
	}
}

func readCases(t *testing.T) []loadCase {
	var file struct{ Case []loadCase }
	meta := must(toml.DecodeFile("testdata/cases.toml", &file))(t)
	equal(t, "unread keys", len(meta.Undecoded()), 0)
	return file.Case
}

func mixNamed(name string) loaders.Mix {
	return loaders.Mixes[slices.IndexFunc(loaders.Mixes, func(m loaders.Mix) bool { return m.Name == name })]
}

func (c loadCase) mix() loaders.Mix {
	return mixNamed(map[bool]string{false: "Case", true: "TimedCase"}[c.Timed])
}

// run gives each load to load, which reports whether it was refused, and compares the histories.
func (c loadCase) run(t *testing.T, load func([]ref.Row, ref.Options) error, history func(ref.Key) []ref.Version) {
	want := map[ref.Key][]ref.Version{}
	for i, step := range c.Loads {
		var rows []ref.Row
		for _, row := range step.Rows {
			rows = append(rows, ref.Row{Key: ref.Key{Code: row.Key}, Values: row.values(), Deleted: row.Deleted})
			if want[ref.Key{Code: row.Key}] = nil; c.Timed {
				rows[len(rows)-1].Time = hour(row.Time)
			}
		}
		err := load(rows, ref.Options{At: hour(step.At), Snapshot: step.Snapshot, AllowMassDelete: step.AllowMassDelete})
		if (err != nil) != step.Refused {
			t.Fatalf("load %d: error %v, want refused = %v", i+1, err, step.Refused)
		}
	}
	for _, w := range c.Want {
		version := ref.Version{Values: w.values(), From: hour(w.From), To: ref.Forever, Current: w.To == nil}
		if w.To != nil {
			version.To = hour(*w.To)
		}
		if c.Timed {
			version.Time = version.From
		}
		want[ref.Key{Code: w.Key}] = append(want[ref.Key{Code: w.Key}], version)
	}
	for key, versions := range want {
		if got := history(key); !slices.Equal(got, versions) {
			t.Errorf("key %q:\n got %v\nwant %v", key.Code, got, versions)
		}
	}
}

// empty puts a mix's tables back to how CreateSchema left them, which is quicker than making new ones.
func empty(t failer, db *engines.Database, mix loaders.Mix) {
	name := snake(mix.Name)
	table := "dim_" + name
	tables := map[string]bool{
		table + "_loads": true, table + "_seen": mix.Timed, name + "_current": mix.CurrentTable, table + "_rejects": mix.Rejects,
		table + "_forgotten": slices.Contains(mix.PII[:], true), table + "_undo": mix.UndoLoads > 0, table + "_undo_keys": mix.UndoLoads > 0,
		table + "_removed": mix.UndoLoads > 0, table + "_undo_seen": mix.UndoLoads > 0 && mix.Timed,
		table: !mix.Unknown, table + " WHERE " + name + "_sk <> -1": mix.Unknown,
	}
	for target, exists := range tables {
		if exists {
			exec(t, db, "DELETE FROM "+target)
		}
	}
}

func snake(name string) string {
	return strings.ToLower(regexp.MustCompile(`(.)([A-Z])`).ReplaceAllString(name, "${1}_$2"))
}

func versionsOf(t failer, dim loaders.Dimension, key ref.Key) (versions []ref.Version) {
	for _, stored := range must(dim.History(context.Background(), key))(t) {
		versions = append(versions, stored.Version)
	}
	return versions
}

// runOn runs the case through the Go loader.
func (c loadCase) runOn(t *testing.T, db *engines.Database) {
	dim := c.mix().Open(db.Dialect, db.DB)
	c.run(t, func(rows []ref.Row, opts ref.Options) error {
		_, _, err := dim.Load(t.Context(), rows, opts, false)
		if err != nil && refusalOf(err) == "" {
			t.Fatal(err)
		}
		return err
	}, func(key ref.Key) []ref.Version { return versionsOf(t, dim, key) })
}

func TestCases(t *testing.T) {
	onEvery(t, func(t *testing.T, db *engines.Database) {
		for _, name := range []string{"Case", "TimedCase"} {
			check(t, mixNamed(name).Open(db.Dialect, db.DB).CreateSchema(t.Context()))
		}
		for _, c := range readCases(t) {
			t.Run(c.Name, func(t *testing.T) {
				if db.Dialect == "oracle" && c.Name == "NULL is not the empty string" {
					c.Want, c.Want[0].To = c.Want[:1], nil // Oracle stores both alike
				}
				empty(t, db, c.mix())
				c.runOn(t, db)
			})
		}
	})
}

func TestReferenceModelPassesTheCases(t *testing.T) {
	for _, c := range readCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			model := ref.New(c.mix().Spec)
			c.run(t, func(rows []ref.Row, opts ref.Options) error {
				if _, refusal := model.Load(rows, opts); refusal != "" {
					return errors.New(string(refusal))
				}
				return nil
			}, model.History)
		})
	}
}
