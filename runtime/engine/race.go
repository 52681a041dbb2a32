package engine

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

// An engine without locks runs rival scripts side by side, and lets only the first of them commit.

// MaxAttempts is how often a script is run before it gives up.
const MaxAttempts = 10

// ErrOvertaken means that another load committed first, and that this one has stored nothing.
var ErrOvertaken = errors.New("other loads committed first")

// runVariable stands for the run's name, in the names of work tables that other sessions can see.
const runVariable = "$scd_run"

// nameRun starts with the time, by which the script "sweep" tells what is left from a dead run.
func nameRun() string { return fmt.Sprintf("%d_%08x", time.Now().Unix(), rand.Uint32()) }

// named fills the run's name into a statement.
func (s *Session) named(statement string) string {
	if s.driver.IsLost == nil {
		return statement
	}
	return strings.ReplaceAll(statement, runVariable, s.name)
}

// race runs a script until it wins. The batch is kept between attempts, since rows can be read only once.
// A clean-up that fails is no error: the load may be stored by then, and a later one sweeps up.
func (s *Session) race(ctx context.Context, script Script, run Run) error {
	defer s.cleanUp(ctx, script)
	steps := script.without("clean up source", "clean up")
	for attempt := 1; ; attempt++ {
		err := s.runOnce(ctx, steps, run)
		if !errors.Is(err, ErrOvertaken) && !s.driver.IsLost(err) {
			return err
		}
		if attempt == MaxAttempts {
			return fmt.Errorf("%w, %d times in a row", ErrOvertaken, attempt)
		}
		if err := s.Exec(ctx, script.Step("clean up")); err != nil {
			return explain(ctx, err)
		}
		steps = steps.without("source")
	}
}

func (s Script) without(names ...string) Script {
	return slices.DeleteFunc(slices.Clone(s), func(step Step) bool { return slices.Contains(names, step.Name) })
}

// Sweep runs the statements that a step lists. What it cannot drop is left for the next time.
func (s *Session) Sweep(ctx context.Context, step Step) {
	var drops []string
	for _, query := range step.Statements {
		_ = s.driver.Query(ctx, s, query, nil, func(r *Reader) error {
			drops = append(drops, s.driver.trim(r.Text()))
			return nil
		})
	}
	for _, drop := range drops {
		_, _ = s.ExecContext(ctx, drop)
	}
}
