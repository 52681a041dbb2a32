package render

import (
	"strings"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// Go stores a float32 as the number that it prints as: 0.1, and not 0.10000000149. So must a script.

// overflowsFloat32 holds for a finite double that would narrow to infinity.
func overflowsFloat32(value string) string {
	return "ABS(" + value + ") >= 3.4028235677973366e38 AND " + value + " / 2 <> " + value
}

// needsNarrowing reports whether a column is staged as a double, though it or its field has 32 bits.
func (t *tables) needsNarrowing(c Column) bool {
	if c.Single { // which one dialect's sql_type decides for all
		return t.hasForeignSource() || !c.declared().Single
	}
	return c.Kind == model.Float && c.field.Go.Access == model.AsFloat32
}

// storedFloat brings a double to the form that is stored. given is the source's column that it came from.
func (t *tables) storedFloat(c Column, value, given string) string {
	conversions := t.Dialect.Conversions
	var branches []string
	when := func(condition, then string) {
		separator := either(strings.Contains(then, "\n"), "\n         ", " ")
		branches = append(branches, "WHEN "+condition+" THEN"+separator+strings.ReplaceAll(then, "\n", separator))
	}
	isNormal := "ABS(" + value + ") BETWEEN 1.1754943e-38 AND 3.4028234663852886e38"
	switch {
	case t.needsNarrowing(c):
		if conversions.IsDouble != "" {
			when("NOT ("+conversions.IsDouble.Of(value)+")", value)
		}
		when("ABS("+value+") < 7e-46", "0")
		when(isNormal, either(c.Single, conversions.Narrow, conversions.Shortest).Of(value))
	case t.hasForeignSource() && conversions.IsSingle != "":
		when(conversions.IsSingle.Of(given, value)+"\n      AND "+isNormal, conversions.Shortest.Of(value))
	default:
		return value
	}
	return "CASE " + strings.Join(branches, "\n     ") + "\n     ELSE " + value + "\nEND"
}
