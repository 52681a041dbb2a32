package engine

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
)

// ErrCommitUnknown means that the commit was sent, and that no answer came.
var ErrCommitUnknown = errors.New("the answer to the commit was lost, so it may be stored or not")

// A StepError says in which step of a script the database failed.
type StepError struct {
	Step string
	Err  error
}

func (e *StepError) Error() string { return "step " + e.Step + ": " + e.Err.Error() }

func (e *StepError) Unwrap() error { return e.Err }

// Failed returns the StepError for an error of the driver, without any message that could quote personal data.
func (s *Session) Failed(step string, err error) error {
	isPlain := slices.ContainsFunc([]error{context.Canceled, context.DeadlineExceeded, driver.ErrBadConn, sql.ErrConnDone}, func(plain error) bool {
		return errors.Is(err, plain)
	})
	readsNoRow := slices.Contains([]string{"begin", "lock", "options"}, step)
	if s.HasPII && !isPlain && !readsNoRow && (s.driver.QuotesNoValue == nil || !s.driver.QuotesNoValue(err)) {
		err = withheld{err}
	}
	return &StepError{step, err}
}

// A withheld error has no Unwrap method, so that a logger that walks the chain does not print it either.
type withheld struct{ err error }

func (w withheld) Error() string {
	kind := fmt.Sprintf("%T", w.err)
	if coded := (interface{ SQLState() string })(nil); errors.As(w.err, &coded) {
		kind += ", SQLSTATE " + coded.SQLState()
	}
	return "the driver's message may quote a pii value, and is left out; errors.As finds it (" + kind + ")"
}

func (w withheld) GoString() string { return w.Error() }

func (w withheld) Is(target error) bool { return errors.Is(w.err, target) }

func (w withheld) As(target any) bool { return errors.As(w.err, target) }

// explain adds the context's error, since drivers report an interruption in their own ways.
// It is no cause of a lost answer: a commit is not cancelled.
func explain(ctx context.Context, err error) error {
	if ctx.Err() != nil && !errors.Is(err, ctx.Err()) && !errors.Is(err, ErrCommitUnknown) {
		return fmt.Errorf("%w: %w", ctx.Err(), err)
	}
	return err
}
