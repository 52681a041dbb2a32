package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// ErrStop lets a hook end a script early and without an error. Nothing is committed.
var ErrStop = errors.New("stop")

// A Run says how to run a script.
type Run struct {
	// Hooks take the place of the steps that they are named after. Each must have its step.
	Hooks map[string]func(Step) error
	// Done, if set, is told of each finished step.
	Done func(step string, took time.Duration)
}

// Skip is a hook that leaves a step out.
func Skip(Step) error { return nil }

// Run runs a script: in a transaction of its own, or in the one that is open. After an error or a
// panic, the transaction is rolled back, whichever it is.
func (s *Session) Run(ctx context.Context, script Script, run Run) error {
	for name := range run.Hooks {
		if !slices.ContainsFunc(script, func(step Step) bool { return step.Name == name }) {
			s.Rollback(ctx)
			return fmt.Errorf("the script has no step %q; run go generate", name)
		}
	}
	if s.driver.IsLost != nil {
		return s.race(ctx, script, run)
	}
	return s.runOnce(ctx, script, run)
}

func (s *Session) runOnce(ctx context.Context, script Script, run Run) error {
	shared, finished := s.open, false
	defer func() {
		if !finished {
			s.Rollback(ctx)
			s.cleanUp(ctx, script)
		}
	}()
	lockedByBegin := false
	for _, step := range script {
		var err error
		started := time.Now()
		switch hook := run.Hooks[step.Name]; {
		case hook != nil:
			err = hook(step)
		case shared && (step.Name == "begin" || step.Name == "commit"), lockedByBegin && step.Name == "lock":
			continue
		case step.Name == "begin":
			lockedByBegin = true
			if err := s.Begin(ctx, step, script.Step("lock")); err != nil {
				return explain(ctx, err)
			}
		case step.Name == "commit":
			err = s.Commit(ctx, step)
		default:
			err = s.Exec(ctx, step)
		}
		if run.Done != nil && (err == nil || errors.Is(err, ErrStop)) {
			run.Done(step.Name, time.Since(started))
		}
		switch {
		case errors.Is(err, ErrStop) && shared:
			err = s.Exec(ctx, script.cleanUp())
			finished = err == nil
			return err
		case errors.Is(err, ErrStop):
			return nil
		case err != nil:
			return explain(ctx, err)
		}
	}
	finished, s.open = true, shared
	return nil
}

// cleanUp removes what a rollback leaves behind on some engines: temporary tables and settings.
func (s *Session) cleanUp(ctx context.Context, script Script) {
	ctx, cancel := tidying(ctx)
	defer cancel()
	if s.driver.WhileBusy(ctx, func() error { return s.Exec(ctx, script.cleanUp()) }) != nil {
		s.spoilt = true
	}
}
