// Package engine runs the generated scripts, and carries values between Go and the database.
//
// It is for generated code only. Its names may change in any release, together with [Version].
package engine

import (
	"context"
	"database/sql"
	"io/fs"
	"slices"
	"time"
)

// A Codec moves one dimension's rows (R), keys (K) and versions (V) to and from columns.
type Codec[R, K, V any] struct {
	Dimension
	WriteRow    func(*Writer, *R)
	ReadRow     func(*Reader, *R)
	WriteKey    func(*Writer, K)
	ReadKey     func(*Reader, *K)
	ReadVersion func(*Reader, *V)
}

// A Dimension describes a struct, in terms that hold for every dialect.
type Dimension struct {
	Name string
	// Stem begins the names of its scripts.
	Stem     string
	Columns  Columns
	Calendar Calendar
	// Unknown is the surrogate of the unknown member.
	Unknown int64
	Rejects bool
	// NoStaging says that rows can come only from Go.
	NoStaging bool
}

// A Scope is the values that a load of Dimension is limited to.
type Scope struct {
	Dimension *Dimension
	Write     func(*Writer)
}

// A Column describes one field.
type Column struct {
	Field, Name string
	// Staging is the column's name in the staging table, if it has another there.
	Staging string
	Role    Role
	Kind    Kind
	// Min and Max bound an Int. Both zero means any.
	Min, Max         int64
	Precision, Scale int
	// Unit is the precision of a Time.
	Unit time.Duration
	// Padded says that trailing spaces mean nothing, and Single that a Float has 32 bits.
	Padded, Single bool
	PII, InScope   bool
}

// Columns are in the order of the struct's fields.
type Columns []Column

// With returns the columns that have one of the roles.
func (cs Columns) With(roles ...Role) Columns {
	return slices.DeleteFunc(slices.Clone(cs), func(c Column) bool { return !slices.Contains(roles, c.Role) })
}

// HasPII reports whether a column holds personal data.
func (cs Columns) HasPII() bool { return slices.ContainsFunc(cs, func(c Column) bool { return c.PII }) }

// Scope returns the keys that a load may be limited by.
func (cs Columns) Scope() Columns {
	return slices.DeleteFunc(slices.Clone(cs), func(c Column) bool { return !c.InScope })
}

// Staged returns the columns of a batch, where the time is kept to the microsecond.
func (cs Columns) Staged() Columns {
	staged := slices.Clone(cs)
	for i := range staged {
		if c := &staged[i]; c.Role == When && c.Kind == Date {
			c.Kind, c.Unit = Time, Day
		} else if c.Role == When {
			c.Unit = time.Microsecond
		}
	}
	return staged
}

// Identity returns the columns that tell one staged row from another.
func (cs Columns) Identity() Columns {
	return slices.Concat(cs.With(Key), cs.Staged().With(When), cs.With(Sequence))
}

// Role is a field's role.
type Role uint8

// The roles.
const (
	Key Role = iota + 1
	Type0
	Type1
	Type2
	Type3
	Type6
	Carry
	When
	Sequence
	Deleted
)

// Kind is a family of column types. It decides the Go type of the values that a Driver is given.
type Kind uint8

// The kinds.
const (
	Text    Kind = iota + 1 // string
	Bool                    // bool
	Int                     // int64
	Uint                    // string of digits
	Float                   // float64
	Decimal                 // string, rounded to the scale
	Time                    // time.Time, in UTC
	Date                    // time.Time, at midnight UTC
	Bytes                   // []byte
	UUID                    // string, in lower case
	Custom                  // string
)

// Day is the Unit of a date.
const Day = 24 * time.Hour

// A Dialect is a dimension's scripts for one engine, and that engine's Driver.
type Dialect struct {
	Driver *Driver
	SQL    fs.FS
	// Batch and Lookups name the work tables that the bulk path fills.
	Batch, Lookups string
}

// A Driver is what differs between engines on the Go side. Only Bulk is required.
type Driver struct {
	// Bulk adds rows to a work table.
	Bulk func(ctx context.Context, conn *sql.Conn, table Table, rows [][]any) error
	// Convert turns a value that is not NULL into what the driver takes. An error makes the row bad.
	Convert func(c *Column, value any) (any, error)
	// Open readies a connection for a script. release undoes that.
	Open func(ctx context.Context, conn *sql.Conn) (release func(context.Context) error, err error)
	// IsBusy reports an error that means "someone else is writing", from an engine that does not wait.
	IsBusy func(error) bool
	// IsLost reports an error that means "someone else wrote first", from an engine without locks or transactions.
	IsLost func(error) bool
	// IsRolledBack reports an error of ROLLBACK that means "there is nothing to roll back".
	IsRolledBack func(error) bool
	// Exists reports an error that means "this object is there already", from an engine without IF NOT EXISTS.
	Exists func(error) bool
	// QuotesNoValue reports an error whose message is sure to hold no value of a row.
	QuotesNoValue func(error) bool
	// RefusesSemicolon says that a statement must be sent without its terminator.
	RefusesSemicolon bool
	// SendsClock says that options end with the time by Go's clock.
	SendsClock bool
}

// A Table is the target of a bulk insert.
type Table struct {
	Name    string
	Columns Columns
	// Statement is the script's step "bulk", where that has one.
	Statement string
}

// Names lists the columns' names.
func (t Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}
