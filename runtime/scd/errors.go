package scd

import (
	"errors"
	"fmt"
	"strings"

	"github.com/scdgen/scdgen/runtime/engine"
)

// Errors to test for with errors.Is. A load that returns any error but ErrCommitUnknown has stored nothing.
var (
	// ErrBadRows is the cause of every [BadRowsError].
	ErrBadRows = errors.New("bad rows")
	// ErrMassDelete means that a batch lacks so many keys, or blanks a field for so many, that it looks like a broken extract.
	ErrMassDelete = errors.New("mass delete refused")
	// ErrOutOfOrder means that Options.At precedes an earlier load's, or that an earlier load is dated beyond max_future.
	ErrOutOfOrder = errors.New("load out of order")
	// ErrBadOptions means that an option is missing or cannot be used.
	ErrBadOptions = errors.New("bad options")
	// ErrContradiction means that a snapshot disagrees with a row known at exactly its time.
	ErrContradiction = errors.New("snapshot contradicts a known row")
	// ErrSchema means that the tables are missing, or are not those that the code was generated for.
	ErrSchema = errors.New("the tables do not fit the generated code")
	// ErrOvertaken means that other loads kept committing first. Only on Trino do loads not wait for each other.
	ErrOvertaken = engine.ErrOvertaken
	// ErrCommitUnknown means that the connection broke during the commit. Look in Loads for the load that the message names.
	ErrCommitUnknown = engine.ErrCommitUnknown
	// ErrNotFound means that a key has no such version.
	ErrNotFound = errors.New("not found")
	// ErrNothingToUndo means that no load is left that Undo can take back.
	ErrNothingToUndo = errors.New("nothing to undo")
)

// A BadRowsError refuses a batch.
type BadRowsError struct {
	// Count is the number of faults. Rows has the first 100, in the order of their keys.
	Count int64
	Rows  []BadRow
}

// A BadRow is one fault in a batch.
type BadRow struct {
	// Key names the row by its key fields, and by its time and sequence if it has them: Code="C1".
	Key string
	// Field is the Go name of the field at fault. It is empty if the key's stored history is unsound.
	Field string
	Cause string
}

func (r BadRow) String() string {
	if r.Field == "" {
		return r.Key + ": the stored history has " + r.Cause
	}
	return r.Key + ": " + r.Field + " " + r.Cause
}

func (e *BadRowsError) Error() string {
	const shown = 5
	var rows []string
	for _, row := range e.Rows[:min(shown, len(e.Rows))] {
		rows = append(rows, row.String())
	}
	if rest := e.Count - int64(len(rows)); rest > 0 {
		rows = append(rows, fmt.Sprintf("and %d more", rest))
	}
	return ErrBadRows.Error() + ": " + strings.Join(rows, "; ")
}

// Unwrap returns ErrBadRows.
func (e *BadRowsError) Unwrap() error { return ErrBadRows }

func unsupported(what, fix string) error {
	return fmt.Errorf("%w: %s needs %s", errors.ErrUnsupported, what, fix)
}
