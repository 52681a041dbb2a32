package scd

import (
	"fmt"
	"time"

	"github.com/scdgen/scdgen/runtime/engine"
)

// Options steer one load. The zero value is a safe partial load, dated now.
type Options struct {
	// At dates the changes of a dimension without a time field, and may not precede an earlier load's.
	// By default it is the moment the load holds its lock. With a time field, At is needed only
	// by a snapshot, and is the moment of its extract.
	At time.Time
	// Snapshot says that the batch is the whole source, so that the keys it lacks are closed.
	Snapshot bool
	// DryRun checks and counts, and stores nothing.
	DryRun bool
	// AllowMassDelete lets a snapshot close all keys, or more than the usual share of them, and any load blank a field for that many.
	AllowMassDelete bool

	// Scope limits the load to some values of key fields, such as one tenant. It needs the setting scope.
	Scope Scope
	// MaxRejects is how many bad rows may be set aside while the rest is loaded. It needs the setting rejects.
	MaxRejects int
	// Preview is how many changes to return in [Result.Preview], from at most 1,000 keys. It is meant for a DryRun.
	Preview int
	// Progress, if set, is called as rows are staged and after each step, on the caller's goroutine.
	Progress func(Progress)
}

// A Scope is a part of one dimension. Each dimension with the setting scope has a type for it, such as CustomerScope.
type Scope interface {
	// EncodeScope is for the loader.
	EncodeScope() engine.Scope
}

// foreignScope is the error for a scope that belongs to another dimension.
func (d *dimension) foreignScope(owner *engine.Dimension) error {
	if owner.Name == d.Name {
		return fmt.Errorf("%w: the scope is one of another package's %s", ErrBadOptions, owner.Name)
	}
	return fmt.Errorf("%w: the scope is one of %s", ErrBadOptions, owner.Name)
}

// Progress tells how far a load has come.
type Progress struct {
	// Step is the name of a step of the script.
	Step string
	// Done is whether the step has finished, and Took is then how long it took.
	Done bool
	Took time.Duration
	// Staged is how many rows Go has sent so far.
	Staged int64
}

// Counts say what a load did. Each key is counted once, under the first heading that fits it.
type Counts struct {
	// New keys had no current version before, and have one now.
	New int64
	// Deleted keys had one before, and have none now.
	Deleted int64
	// Changed keys got another version.
	Changed int64
	// Overwritten keys changed only in place.
	Overwritten int64
	// Unchanged keys were in the batch, and are as they were.
	Unchanged int64
	// Rejected counts rows, not keys: the bad ones that were set aside.
	Rejected int64
}

func (c Counts) String() string {
	text := fmt.Sprintf("%d new, %d changed, %d overwritten, %d deleted, %d unchanged", c.New, c.Changed, c.Overwritten, c.Deleted, c.Unchanged)
	if c.Rejected > 0 {
		text += fmt.Sprintf(", %d rejected", c.Rejected)
	}
	return text
}

// MaxMoved bounds [Result.Moved].
const MaxMoved = 100_000

// A Result describes a load of a dimension whose keys are K.
type Result[K any] struct {
	Counts
	// ID is the load's number in the log, or zero after a dry run.
	ID int64
	// At is the time that the load used.
	At time.Time
	// Moved lists where late rows gave a key's past to another surrogate, or to none, earliest first.
	// Facts in these intervals should be looked up again.
	Moved []Move[K]
	// MoreMoved is set if there were over MaxMoved. The rest start no earlier than the last one listed.
	MoreMoved bool
	// Preview is a sample of the changes, if [Options.Preview] asked for one.
	Preview []Change[K]
}

// A Move is the interval [From, To) of one key.
type Move[K any] struct {
	Key      K
	From, To time.Time
}

// A Change is one field's old and new value, as text for people. Values of pii fields are hidden.
// A key that is new or deleted, or changes only in its past, has one Change with no Field.
type Change[K any] struct {
	Key K
	// Action is "new", "change", "overwrite" or "delete".
	Action          string
	Field, Old, New string
}
