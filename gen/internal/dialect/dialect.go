// Package dialect describes each engine as data. What data cannot say is a fragment in templates/<name>.
package dialect

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// A Pattern is SQL text with the holes {x}, {y} and {z}. The empty pattern stands for "{x}".
type Pattern string

// Of fills the holes, in one pass, so that a value is never taken for a hole.
func (p Pattern) Of(values ...string) string {
	if p == "" {
		return values[0]
	}
	var filled strings.Builder
	for rest := string(p); ; {
		before, after, found := strings.Cut(rest, "{")
		filled.WriteString(before)
		if !found {
			return filled.String()
		}
		if hole := after[0] - 'x'; hole < 3 {
			filled.WriteString(values[hole])
			rest = after[len("x}"):]
		} else { // a count in a regular expression
			filled.WriteByte('{')
			rest = after
		}
	}
}

// A Dialect says what an engine can do, and how it spells it.
type Dialect struct {
	// Name is the value in scdgen.toml, the package and the folder of templates.
	Name  string
	Title string

	Quote [2]string
	// Fold is what the engine does to an unquoted name; nil if it ignores case either way.
	Fold func(string) string
	// MaxNameSize is in bytes.
	MaxNameSize   int
	SystemColumns []string

	HasSchemas        bool
	HasSequences      bool
	HasIndexes        bool
	HasPartialIndexes bool
	HashesFullJoins   bool
	IsColumnar        bool
	// HasTempViews lets a load read the staging table in place.
	HasTempViews bool
	// IndexesCurrent says that an index on the current rows pays for itself.
	IndexesCurrent bool
	// DeclaresWorkTables is for engines where making a table would commit: the schema makes them.
	DeclaresWorkTables bool
	// IdentityIsSequence is for engines whose only generated key is a sequence as the default.
	IdentityIsSequence bool
	// IdentityIsPrimaryKey says that Identity declares the primary key too.
	IdentityIsPrimaryKey bool
	EmptyTextIsNull      bool
	// CommitsOneStatement is for engines without transactions, locks or temporary tables. See render.Store.
	CommitsOneStatement bool
	// BarredInNames lists characters that even a quoted name cannot hold.
	BarredInNames string
	// BarsLOBs says that no size may pass MaxSized.
	BarsLOBs bool
	// BarsIdentityInIndex says that an indexed expression cannot mention the surrogate.
	BarsIdentityInIndex bool
	// BindsViews says that a view follows renames, and that the columns it reads cannot be retyped or dropped.
	BindsViews bool
	// RenamesViews says that a view can be renamed without dropping it.
	RenamesViews bool
	// IgnoresTypes says that a column takes any value, whatever its declared type.
	IgnoresTypes bool
	// CommitsDDL says that a migration cannot be one transaction.
	CommitsDDL bool
	HasGrants  bool
	// PadsText says that a unique index takes 'a' and 'a ' for one value.
	PadsText bool
	// UsesWindowsZones says that the engine knows time zones by their Windows names.
	UsesWindowsZones bool
	// CoarseClock says that the engine runs in the loader's process, whose clock is finer than its own.
	CoarseClock bool

	// KeyBudget is how many characters of text one index entry can hold.
	KeyBudget int
	// SizesKeys says that an indexed column must be declared with a size.
	SizesKeys bool
	// MaxSized is the largest size that a sized type takes. Beyond it the unsized type is used.
	MaxSized int

	// WorkName is a work table's name, from the struct's or table's name {x} and its purpose {y}.
	WorkName Pattern
	// Identity declares a generated key of type {x}.
	Identity Pattern
	// NextValue draws from a sequence, given as a name {x} and as text {y}.
	NextValue Pattern
	// Unbound reads the option {x} that a client has set, and Bound is the placeholder numbered {x}.
	Unbound, Bound Pattern
	// InlineComment describes a column inside CREATE TABLE, given as plain text {x} and as a literal {y}.
	// It is empty where COMMENT ON does that.
	InlineComment Pattern
	// BatchEnd follows each statement of a migration, where a later one cannot be compiled with an earlier.
	BatchEnd string
	// Catalog lists the columns of the table {x} as "scd|name|type|YES" or "NO", for whether they take NULL.
	// It is empty where no table can be adopted.
	Catalog Pattern
	// Tools are the migration tools that can run this dialect's statements.
	Tools []string
	// JoinInOrder, if set, is the JOIN that keeps a planner without statistics from starting at the right-hand table.
	JoinInOrder string
	// FromNothing completes a SELECT that reads no table.
	FromNothing string
	Limit       Pattern
	// TypedNull is a NULL of type {x}.
	TypedNull   Pattern
	True, False string
	// Literal quotes text.
	Literal func(string) string

	// Integers are the types of 16, 32 and 64 bits.
	Integers [3]string
	Clock    Clock
	// Common holds what Kinds leave empty.
	Common Column
	Kinds  map[model.Kind]Column
	// Padded overrides the Text column for CHAR, and Adopted for tables whose collation is unknown.
	Padded, Adopted Column
	Conversions     Conversions
}

// Clock is the arithmetic of times. An instant is a UTC time with microseconds.
type Clock struct {
	Now string
	// Layout formats a time for its literal.
	Layout string
	// Cut truncates an instant to a unit; a day gives a date.
	Cut           map[time.Duration]Pattern
	DateToInstant Pattern
	// The Add patterns shift {x} by {y}.
	AddDays, AddSeconds, AddMicroseconds Pattern
	// ToZone turns an instant into the wall time of zone {y}, and FromZone turns it back. Empty without zones.
	ToZone, FromZone Pattern
	// Epoch reads a time as UTC whether or not its type has a zone, for adopted columns, which may be either.
	Epoch Pattern
	// Instant does the same, and gives an instant. Its result may have a zone if InstantsAreZoned.
	Instant          Pattern
	InstantsAreZoned bool
	// EitherLiteral is the UTC time {x} as a literal that means the same beside a column with a zone and one without.
	EitherLiteral Pattern
	// UTCHint follows SELECT, on an engine that shows zoned columns as the session's wall time.
	// ZonedEquals holds if such a column {x} is {y} seconds after 1970, for a view, which takes no hint.
	UTCHint     string
	ZonedEquals Pattern
	// LocalType and SecondsType replace the type of Time for wall times and for whole seconds.
	LocalType, SecondsType string
}

// Column says how one kind of value is declared, compared and read.
type Column struct {
	// Type has no size; Sized has the size, digits or precision {x}, the scale {y} and twice the size {z}.
	Type  string
	Sized Pattern
	// Loose is the type in staging and work tables, where a value that does not fit must still arrive whole.
	// LooseKey replaces it for columns that are indexed.
	Loose    Pattern
	LooseKey string
	// Cast converts a column of the user's own table to the type {y}, for a kind that Conversions.Foreign lacks.
	// Normal turns a staged value into a stored one.
	Cast, Normal Pattern
	// Equal never holds for NULL; Differs treats NULL as a value.
	Equal, Differs Pattern
	// Group lists what GROUP BY needs to keep unequal values apart, and Order sorts as Go does.
	Group, Order Pattern
	// Bind gives a placeholder the type {y}, and Parse does so for a client's text.
	Bind, Parse Pattern
	// Fetch converts a value to one that the driver reads exactly.
	Fetch   Pattern
	Literal Pattern
	Length  Pattern
	// Invalid lists the values that the engine would accept and scdgen does not.
	Invalid []Check
	// OutOfRange holds for a number beyond {y}, or below {z}.
	OutOfRange Pattern
}

// A Check is a condition on a value {x} of the stored type {y}, and why it makes the row bad.
type Check struct {
	When  Pattern
	Cause string
}

// Over returns c, with what it leaves empty taken from base.
func (c Column) Over(base Column) Column {
	if c.Invalid == nil {
		c.Invalid = base.Invalid
	}
	c.Type, c.LooseKey = cmp.Or(c.Type, base.Type), cmp.Or(c.LooseKey, base.LooseKey)
	for to, from := range map[*Pattern]Pattern{
		&c.Sized: base.Sized, &c.Loose: base.Loose, &c.Cast: base.Cast, &c.Normal: base.Normal,
		&c.Equal: base.Equal, &c.Differs: base.Differs, &c.Group: base.Group, &c.Order: base.Order,
		&c.Bind: base.Bind, &c.Parse: base.Parse, &c.Fetch: base.Fetch, &c.Literal: base.Literal,
		&c.Length: base.Length, &c.OutOfRange: base.OutOfRange,
	} {
		*to = cmp.Or(*to, from)
	}
	return c
}

// standard is what most engines share.
var standard = Column{
	Equal:      "{x} = {y}",
	Differs:    "{x} IS DISTINCT FROM {y}",
	Bind:       "CAST({x} AS {y})",
	Parse:      "CAST({x} AS {y})",
	Length:     "LENGTH({x})",
	OutOfRange: "{x} NOT BETWEEN {z} AND {y}",
}

const (
	hasNUL     = "holds a NUL character"
	isNaN      = "is NaN"
	notInRange = "is not between the years 1 and 9999"
)

// unlessEqual spells out IS DISTINCT FROM. It is never NULL, so it can be negated.
func unlessEqual(equal Pattern) Pattern {
	return "CASE WHEN " + equal + " OR ({x} IS NULL AND {y} IS NULL) THEN 0 ELSE 1 END = 1"
}

func quoteText(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

var all = []*Dialect{&sqlite, &postgres, &duckdb, &mysql, &sqlserver, &oracle, &trino}

func init() {
	for _, d := range all {
		common := d.Common.Over(standard)
		for _, kind := range model.Kinds {
			d.Kinds[kind] = d.Kinds[kind].Over(common)
		}
		d.Adopted = d.Adopted.Over(d.Kinds[model.Text])
		d.Padded = d.Padded.Over(Column{Normal: "RTRIM({x})"}).Over(d.Adopted)
	}
}

// Names lists the dialects.
func Names() []string {
	names := make([]string, len(all))
	for i, d := range all {
		names[i] = d.Name
	}
	return names
}

// Named returns one of the dialects that Names lists.
func Named(name string) *Dialect { return all[slices.Index(Names(), name)] }
