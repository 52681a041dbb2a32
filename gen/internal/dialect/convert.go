package dialect

import (
	"strings"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// Conversions say how values that did not come from Go become the values that Go would have sent.
type Conversions struct {
	// Foreign converts a column {x} of any type to the type {y}. It gives the exact value or NULL, and never fails.
	// For a decimal, {z} is the number of digits before the point.
	Foreign map[model.Kind]Pattern
	// Unfit holds for a value that scdgen's own staging table takes, and that a load would change or fail on.
	Unfit map[model.Kind]Pattern
	// IsSingle holds if a column {x}, which converts to the double {y}, has floats of 32 bits.
	IsSingle Pattern
	// IsDouble holds if a staged float {x} is a number at all, on an engine whose columns take anything.
	IsDouble Pattern
	// Narrow rounds a double {x}, in the normal range of floats of 32 bits, to such a float.
	// Shortest gives the shortest decimal that narrows to the same float, as a double.
	Narrow, Shortest Pattern
	// OtherForms is for an engine that stores some kinds as text. Each condition holds for a stored value {x},
	// of the scale {y}, that would not equal the same value as scdgen writes it.
	OtherForms map[model.Kind]Check
}

// PlainCast fails for a type or a value that it cannot convert.
const PlainCast Pattern = "CAST({x} AS {y})"

// The forms of text that convert, as literals of regular expressions that every engine reads alike.
// The counts keep a number within a double's range, so that reading it cannot fail.
const (
	numberForm = `'^ *[+-]?([0-9]{1,99}[.]?|[0-9]{0,99}[.][0-9]{1,99})([eE][+-]?1?[0-9]{1,2})? *$'`
	wholeForm  = `'^ *[+-]?[0-9]{1,30}([.]0*)? *$'`
	trueForm   = `'(?i)^ *(1([.]0*)?|t|true|y|yes|on) *$'`
	falseForm  = `'(?i)^ *(0([.]0*)?|f|false|n|no|off) *$'`
	uuidForm   = `'(?i)^[0-9a-f]{8}(-?[0-9a-f]{4}){4}[0-9a-f]{8}$'`

	// A time is in ISO 8601, since 01/02/2024 means one day here and another there. Its parts get a line each.
	dayForm   = `'^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])'`
	clockForm = `'([T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?'`
	zoneForm  = `'( ?(Z|UTC|[+-](0[0-9]|1[0-4])(:?[0-5][0-9])?))?)?$'`
	// Some engines take adjacent literals for one, and the others need them joined.
	timeForm       = nextLine + dayForm + nextLine + clockForm + nextLine + zoneForm
	joinedTimeForm = nextLine + dayForm + " ||" + nextLine + clockForm + " ||" + nextLine + zoneForm
	nextLine       = "\n          "
	hasZoneForm    = `':.*[ZU+-]'`
	// beyondMicroseconds matches the digits that a cast would round by.
	beyondMicroseconds = `'(?<=[.][0-9]{6})[0-9]+'`
)

// The operands of BETWEEN for what a work table's column of integers holds, and its column of unsigned ones.
const (
	int64Bounds = "-9223372036854775808 AND 9223372036854775807"
	looseBounds = "-1e30 AND 1e30"
)

// firstOf writes a CASE with a line for each branch, or two for a long one.
func firstOf(branches ...string) Pattern {
	const room = 75 // of 120 columns, less the indentation and the columns' names
	for i, branch := range branches {
		if len(branch) > room && !strings.Contains(branch, "\n") {
			branches[i] = strings.Replace(branch, " THEN ", "\n     THEN ", 1)
		}
	}
	return Pattern("CASE " + strings.Join(branches, "\n     ") + "\nEND")
}

// firstThatNarrowsBack writes Shortest, given how to round {x} to so many places after its first digit.
// Six digits always survive a float of 32 bits, and nine always tell it from its neighbours.
func firstThatNarrowsBack(single string, rounded func(places int) string) Pattern {
	var branches []string
	for places := 5; places < 8; places++ {
		branches = append(branches, "WHEN CAST("+rounded(places)+" AS "+single+")", "     = CAST({x} AS "+single+")", "THEN "+rounded(places))
	}
	return firstOf(append(branches, "ELSE "+rounded(8))...)
}

// tryWhole converts through a decimal, since a cast to an integer would round or cut.
const tryWhole = "WHEN TRY_CAST({x} AS decimal(38,18)) % 1 = 0 THEN TRY_CAST(TRY_CAST({x} AS decimal(38,18)) AS {y})"

// truthOf converts text in lower case to 1 or 0, for an engine without regular expressions or booleans.
func truthOf(text string) Pattern {
	return firstOf(
		"WHEN "+text+" IN ('1', 't', 'true', 'y', 'yes', 'on') THEN 1",
		"WHEN "+text+" IN ('0', 'f', 'false', 'n', 'no', 'off') THEN 0")
}
