package engine

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAHookWithoutItsStepStopsTheScript(t *testing.T) {
	committed := false
	err := (&Session{driver: &Driver{}}).Run(t.Context(), Script{{Name: "commit"}, {Name: "renamed report"}}, Run{Hooks: map[string]func(Step) error{
		"report": func(Step) error { return ErrStop },
		"commit": func(Step) error { committed = true; return nil },
	}})
	if err == nil || !strings.Contains(err.Error(), `no step "report"`) || committed {
		t.Errorf("got the error %v, and committed = %v", err, committed)
	}
}

func TestColumnsAreReadByName(t *testing.T) {
	in := &Reader{names: []string{"SCD_NEW", "scd_changed"}}
	in.Start([]any{int64(1), int64(2)})
	if changed, added := in.Column("scd_changed").Int(), in.Column("scd_new").Int(); changed != 2 || added != 1 || in.Err() != nil {
		t.Errorf("got %d and %d, with the error %v", changed, added, in.Err())
	}
	if err := in.Column("scd_refusal").Err(); err == nil || !strings.Contains(err.Error(), "scd_refusal is not in the result") {
		t.Errorf("a missing column gives the error %v", err)
	}
}

func TestAScriptIsItsFileAndItsSection(t *testing.T) {
	d := Dialect{Driver: &Driver{}, SQL: fstest.MapFS{
		"a_load.sql": {Data: []byte("header\n-- step: one\n-- why\nA;\n\nB;\n\n-- step: two\n-- client: only\nC;\n")},
		"a_go.sql":   {Data: []byte("header\n-- step: fit\nD;\n\n-- section: load\n-- step: if one\nE;\n\n-- section: reads\n-- step: at\nF;\n")},
	}}
	for purpose, want := range map[string]Script{
		"load":  {{Name: "one", Statements: []string{"A;", "B;"}, Gate: "E;"}},
		"go":    {{Name: "fit", Statements: []string{"D;"}}},
		"reads": {{Name: "at", Statements: []string{"F;"}}},
		"undo":  nil,
	} {
		if got := d.ReadScript("a", purpose); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, want %q", purpose, got, want)
		}
	}
}
