package scd

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/scdgen/scdgen/runtime/engine"
)

// What needs a database is tested in the module integration.

var codec = engine.Codec[string, string, string]{Dimension: engine.Dimension{Name: "Thing", Stem: "thing", Columns: engine.Columns{
	{Field: "UserID", Name: "user_id", Staging: "uid", Role: engine.Key}, {Field: "HomeTown", Name: "town", Role: engine.Type2},
}}}

func TestFeaturesThatAreOffNameTheirSetting(t *testing.T) {
	loader := NewLoader(nil, &codec, engine.Dialect{Driver: &engine.Driver{}, SQL: fstest.MapFS{}})
	for setting, err := range map[string]error{"undo_loads": loader.Undo(t.Context()), "pii": loader.Forget(t.Context(), "k")} {
		if !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), setting) {
			t.Errorf("got %v, want an error that names %s", err, setting)
		}
	}
}

func TestPlaceColumns(t *testing.T) {
	if places, err := placeColumns(codec.Columns, []string{"HOMETOWN", "user_id", "UID"}); err != nil || !slices.Equal(places, []int{2, 0}) {
		t.Errorf("got %v and %v", places, err)
	}
	if _, err := placeColumns(codec.Columns, []string{"uid", "town", "Town"}); err == nil || !strings.Contains(err.Error(), "two columns for the field HomeTown") {
		t.Errorf("got %v", err)
	}
}

type closedSource struct{}

func (closedSource) QueryContext(context.Context, string, ...any) (*sql.Rows, error) {
	return nil, sql.ErrConnDone
}

func TestAFailedQueryYieldsItsError(t *testing.T) {
	var all []error
	for _, err := range QueryRows(t.Context(), &codec, closedSource{}, "SELECT 1", nil) {
		all = append(all, err)
	}
	if len(all) != 1 || !errors.Is(all[0], sql.ErrConnDone) {
		t.Errorf("got %v", all)
	}
}
