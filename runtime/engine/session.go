package engine

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// A Session is one connection, pinned for a script or for a caller's transaction.
type Session struct {
	*sql.Conn
	// HasPII is set while the session serves a dimension with personal data.
	HasPII bool

	driver  *Driver
	release func(context.Context) error
	// open is whether a transaction has begun and not ended.
	open bool
	// spoilt is set when the connection may hold something of ours, and must not return to the pool.
	spoilt bool
	// name sets its work tables apart from those of other sessions, on an engine that does not.
	name string
}

// ExecContext runs a statement of a script.
func (s *Session) ExecContext(ctx context.Context, statement string, args ...any) (sql.Result, error) {
	return s.Conn.ExecContext(ctx, s.named(statement), args...)
}

// QueryContext runs a query of a script.
func (s *Session) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return s.Conn.QueryContext(ctx, s.named(query), args...)
}

// Open takes a connection from the pool.
func Open(ctx context.Context, db *sql.DB, d *Driver) (*Session, error) {
	var conn *sql.Conn
	err := d.WhileBusy(ctx, func() (err error) { // a new connection may run the pragmas of its DSN
		conn, err = db.Conn(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	s := &Session{Conn: conn, driver: d, name: nameRun()}
	if d.Open != nil {
		err = d.WhileBusy(ctx, func() (err error) {
			s.release, err = d.Open(ctx, conn)
			return err
		})
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return s, nil
}

// tidying returns a context for work that must be done even when ctx is cancelled.
func tidying(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
}

// Close rolls back what is not committed, and gives the connection back as it was found.
func (s *Session) Close(ctx context.Context) {
	s.Rollback(ctx)
	ctx, cancel := tidying(ctx)
	defer cancel()
	if s.release != nil && s.driver.WhileBusy(ctx, func() error { return s.release(ctx) }) != nil || s.spoilt {
		_ = s.Raw(func(any) error { return driver.ErrBadConn }) // this is how database/sql is told to discard it
	}
	s.release = nil
	_ = s.Conn.Close() // its only error is that the connection is closed already
}

// IsOpen reports whether a transaction is under way.
func (s *Session) IsOpen() bool { return s.open }

// WhileBusy repeats an attempt for as long as another writer is in the way.
func (d *Driver) WhileBusy(ctx context.Context, attempt func() error) error {
	for pause := time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		err := attempt()
		if err == nil || d.IsBusy == nil || !d.IsBusy(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause/2 + rand.N(pause)):
		}
	}
}

// Exec runs a step, unless its gate is shut. The arguments go to the statement that asks for parameters.
func (s *Session) Exec(ctx context.Context, step Step, args ...any) error {
	if step.Gate != "" {
		var needed float64 // engines differ in the type of a sum
		if err := s.QueryRowContext(ctx, s.named(step.Gate)).Scan(&needed); err != nil {
			return s.Failed(step.Name, err)
		} else if needed == 0 {
			return nil
		}
	}
	for _, statement := range step.Statements {
		var given []any
		if args != nil && parametersMark.MatchString(statement) {
			given = args
		}
		if _, err := s.ExecContext(ctx, statement, given...); err != nil {
			return s.Failed(step.Name, err)
		}
	}
	return nil
}

// Create runs a step of the schema script, passing over objects that are there already.
func (s *Session) Create(ctx context.Context, step Step) error {
	for _, statement := range step.Statements {
		if _, err := s.ExecContext(ctx, statement); err != nil && (s.driver.Exists == nil || !s.driver.Exists(err)) {
			return s.Failed(step.Name, err)
		}
	}
	return nil
}

// Begin starts a transaction and runs any further steps, waiting for other writers.
func (s *Session) Begin(ctx context.Context, steps ...Step) error {
	return s.driver.WhileBusy(ctx, func() error {
		s.open = len(steps[0].Statements) > 0
		for _, step := range steps {
			if err := s.Exec(ctx, step); err != nil {
				s.Rollback(ctx)
				return err
			}
		}
		return nil
	})
}

// Commit ends the transaction. Once it is sent it is not cancelled, so that its outcome is known.
func (s *Session) Commit(ctx context.Context, step Step) error {
	err := s.driver.WhileBusy(ctx, func() error {
		if err := ctx.Err(); err != nil {
			return err
		}
		err := s.Exec(context.WithoutCancel(ctx), step)
		if err != nil && !s.wasRefused(ctx, err) {
			return fmt.Errorf("%w: %w", ErrCommitUnknown, err)
		}
		return err
	})
	s.open = s.open && err != nil
	return err
}

// wasRefused reports whether a commit's error is the engine's answer that nothing was stored.
// A connection that still works has delivered that answer. An engine without transactions has no connection to tell by.
func (s *Session) wasRefused(ctx context.Context, err error) bool {
	if s.driver.IsLost != nil {
		return s.driver.IsLost(err)
	}
	ctx, cancel := tidying(ctx)
	defer cancel()
	return s.PingContext(ctx) == nil
}

// Rollback ends the transaction, if there is one.
func (s *Session) Rollback(ctx context.Context) {
	if !s.open {
		return
	}
	s.open = false
	ctx, cancel := tidying(ctx)
	defer cancel()
	if _, err := s.ExecContext(ctx, "ROLLBACK"); err != nil && (s.driver.IsRolledBack == nil || !s.driver.IsRolledBack(err)) {
		s.spoilt = true
	}
}
