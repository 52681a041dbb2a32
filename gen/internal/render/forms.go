package render

import (
	"slices"
	"strconv"

	"github.com/scdgen/scdgen/gen/internal/dialect"
	"github.com/scdgen/scdgen/gen/internal/model"
)

// OtherForms lists the flaws of an adopted version whose text would not compare or sort as scdgen's own does.
// A value counts only where a load compares it: in the current version, and not in a carry field.
func (t *tables) OtherForms(alias string) (checks []Check) {
	if !t.Dim.Adopted {
		return nil
	}
	for _, c := range slices.Concat(t.From, t.To, t.Stored.without(t.Carry)) {
		other, ok := t.Dialect.Conversions.OtherForms[c.Kind]
		if !ok {
			continue
		}
		scale := strconv.Itoa(c.Scale)
		when, cause := other.When.Of(c.Of(alias), scale), "is not stored as "+dialect.Pattern(other.Cause).Of("", scale)
		switch {
		case c.field == nil:
			checks = append(checks, Check{when, t.Flaw(either(t.From.Has(c), "a start that ", "an end that ") + cause)})
		case c.is(model.Key, model.When, model.Sequence):
			checks = append(checks, Check{when, t.Cause(c, cause)})
		default:
			checks = append(checks, Check{t.IsCurrent(alias) + " AND (" + when + ")", t.Cause(c, cause)})
		}
	}
	return checks
}
