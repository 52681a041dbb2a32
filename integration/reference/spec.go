// Package reference is a plain in-memory model of what loads must do. It shares no logic with
// the SQL: it keeps every row, and works out a key's versions from scratch each time.
package reference

import "time"

// Slots is the number of value fields that a dimension under test has: A, B, C and D.
const Slots = 4

// A Role is the content of a value field's tag, or "" if the struct lacks the field.
type Role string

// The roles of value fields.
const (
	Fixed        Role = "type0"
	Ignored      Role = "type0,onchange=ignore"
	Overwritten  Role = "type1"
	CurrentOnly  Role = "type1,scope=current"
	Tracked      Role = "type2"
	WithPrevious Role = "type3"
	WithCurrent  Role = "type6"
	Carried      Role = "carry"
)

// A Spec is a struct and its settings.
type Spec struct {
	Name  string
	Roles [Slots]Role
	PII   [Slots]bool
	// Tenants adds a second key field, and Scoped lets a load be limited to one tenant.
	Tenants, Scoped bool
	Timed, Deletes  bool
	// Sequence is the Go type of the sequence field, or "".
	Sequence string
	// TimeUnit is the precision of the time field's own column, and Unit that of the start and end.
	TimeUnit, Unit time.Duration

	NoSurrogate, NoStart, NoEnd, NoFlag bool
	NullEnd, InclusiveEnd               bool
	// Layout holds the settings that change how rows are stored, and not what they mean.
	Layout string

	CurrentTable, Durable    bool
	Early, Unknown, Inferred bool
	Rejects                  bool
	UndoLoads                int
	LateWindow               time.Duration
}

// Fixed times of the model.
var (
	Early   = time.Date(1900, 1, 1, 0, 0, 0, 0, time.UTC)
	Forever = time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)
)

// A Value is a field's text, or Null.
type Value string

// Null is the absent value, and TooLong one that no column holds.
const (
	Null    Value = "∅"
	TooLong Value = "longer than the field"
)

// Values are the fields A to D. One that the struct lacks is "".
type Values [Slots]Value

// A Key is a business key.
type Key struct {
	Tenant int
	Code   string
}

// A Row is one row of a batch.
type Row struct {
	Key      Key
	Values   Values
	Time     time.Time
	Sequence int
	Deleted  bool

	// stored marks a row of an earlier load, and anchored one that begins a stored version.
	stored, anchored bool
	// pruned marks a row that the late window has let go.
	pruned bool
}

// A Version is one row of the dimension, without its surrogate.
type Version struct {
	// Derived holds the previous value of a type 3 field, and the latest of a type 6.
	Values, Derived Values
	Time            time.Time
	Sequence        int
	From, To        time.Time
	Current         bool
	Inferred        bool

	// began is the exact moment of the row that began the version.
	began moment
}

type moment struct {
	time     time.Time
	sequence int
}

// Options are those of a load.
type Options struct {
	At                        time.Time
	Snapshot, AllowMassDelete bool
	MaxRejects                int
	// Tenant, if not zero, is the scope.
	Tenant int
}

// Counts are the result of a load.
type Counts struct{ New, Deleted, Changed, Overwritten, Unchanged, Rejected int64 }

// A Refusal is why a load stored nothing.
type Refusal string

// The refusals, in the order in which they take precedence.
const (
	OutOfOrder    Refusal = "out of order"
	BadRows       Refusal = "bad rows"
	Contradiction Refusal = "contradiction"
	MassDelete    Refusal = "mass delete"
)

// only blanks the values whose role is not among those given.
func (s *Spec) only(values Values, roles ...Role) (kept Values) {
	for i, own := range s.Roles {
		for _, role := range roles {
			if own == role {
				kept[i] = values[i]
			}
		}
	}
	return kept
}

// take copies the values that have one of the roles.
func (s *Spec) take(into *Values, from Values, roles ...Role) {
	marked := s.only(Values{"x", "x", "x", "x"}, roles...)
	for i := range into {
		if marked[i] != "" {
			into[i] = from[i]
		}
	}
}

func (s *Spec) same(a, b Values, roles ...Role) bool {
	return s.only(a, roles...) == s.only(b, roles...)
}

// TrackedValues returns the values that a version never changes.
func (s *Spec) TrackedValues(values Values) Values { return s.only(values, Tracked, WithCurrent) }

func (s *Spec) stamp(t time.Time) time.Time { return t.Truncate(s.Unit) }

func (s *Spec) nulls(roles ...Role) Values { return s.only(Values{Null, Null, Null, Null}, roles...) }

var allRoles = []Role{Fixed, Ignored, Overwritten, CurrentOnly, Tracked, WithPrevious, WithCurrent, Carried}
