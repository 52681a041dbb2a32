package integration

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

func TestAdoptedTextInAnotherFormIsAFault(t *testing.T) {
	const start, end = "'2024-03-01 00:00:00.000000'", "'2037-12-31 00:00:00.000000'"
	for rentType, problems := range map[string][]string{
		"decimal(6,2)": {"", "a start that is not stored as", "an end that is not stored as", "is not stored as 2024-01-31", ""},
		"TEXT":         {"", "a start that is not stored as", "an end that is not stored as", "is not stored as 2024-01-31", "is not stored as plain digits with 2 places"},
	} {
		db := newDatabase(t, engines.SQLite)
		exec(t, db, "CREATE TABLE dim_tenancy (tenancy_sk INTEGER PRIMARY KEY, id int, since date, rent "+rentType+", changed_at datetime, valid_from datetime, valid_to datetime)")
		for id, values := range []string{
			"'2024-03-01', '10.50', " + start + ", " + end, "NULL, NULL, '2024-03-01T00:00:00Z', " + end, "NULL, NULL, " + start + ", '2037-12-31'",
			"'2024-03-01 00:00', NULL, " + start + ", " + end, "NULL, '10.5', " + start + ", " + end,
		} {
			exec(t, db, fmt.Sprintf("INSERT INTO dim_tenancy (id, changed_at, since, rent, valid_from, valid_to) VALUES (%d, %s, %s)", id, start, values))
		}
		dim, faults := create(t, db, loaders.Tenancy), map[int32]string{}
		for _, fault := range must(dim.Verify(t.Context()))(t) {
			faults[fault.Key.ID] = fault.Problem
		}
		for id, problem := range problems {
			_, err := dim.Load(t.Context(), []fixtures.Tenancy{{ID: int32(id), Rent: new(decimal.NewFromInt(1)), Time: hour(1)}}, scd.Options{})
			if fault := faults[int32(id)]; problem == "" {
				equal(t, "the fault of a sound key", fault, "")
				check(t, err)
			} else {
				equal(t, fmt.Sprintf("%q says %q", fault, problem), strings.Contains(fault, problem), true)
				wantError(t, err, scd.ErrBadRows, problem)
			}
		}
	}
}
