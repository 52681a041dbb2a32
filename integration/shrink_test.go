package integration

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"time"

	ref "github.com/scdgen/scdgen/integration/reference"
)

var shrinkTime = flag.Duration("shrink", 30*time.Second, "how long to look for a shorter form of a failed trial")

// A step is one thing that a trial did. It keeps its rows and its dice, so it is the same without the steps before it.
type step struct {
	rows []ref.Row
	dice rand.PCG
	run  func(*trial, []ref.Row)
}

// do runs a step, and records it for shrink.
func (t *trial) do(rows []ref.Row, run func(*trial, []ref.Row)) {
	t.steps = append(t.steps, step{slices.Clone(rows), *t.source, run})
	run(t, rows)
}

// A transcript is a failer that fails no test.
type transcript struct {
	strings.Builder
	failed bool
}

func (*transcript) Helper() {}

func (s *transcript) Logf(format string, args ...any) {
	fmt.Fprintln(s, strings.TrimSpace(fmt.Sprintf(format, args...)))
}

func (s *transcript) Fatalf(format string, args ...any) {
	s.Logf(format, args...)
	s.failed = true
	runtime.Goexit()
}

// replay runs steps on the emptied dimension.
func (t *trial) replay(steps []step) *transcript {
	result, done := &transcript{}, make(chan struct{})
	go func() {
		defer close(done)
		empty(result, t.db, t.Mix)
		again := newTrial(result, 0, t.db, t.Mix)
		for _, step := range steps {
			*again.source = step.dice
			step.run(again, slices.Clone(step.rows))
		}
	}()
	<-done
	return result
}

// shrink drops the steps and rows that a failed trial does not need in order to fail, and describes what is left.
func (t *trial) shrink() string {
	deadline, steps, shortest := time.Now().Add(*shrinkTime), t.steps, "no shorter sequence was found to fail"
	try := func(fewer []step) bool {
		if time.Now().After(deadline) {
			return false
		}
		result := t.replay(fewer)
		if result.failed {
			steps, shortest = fewer, fmt.Sprintf("shrunk from %d steps to %d:\n%s", len(t.steps), len(fewer), result)
		}
		return result.failed
	}
	for shrank := true; shrank; {
		shrank = false
		for i := len(steps) - 1; i >= 0; i-- {
			shrank = try(without(steps, i)) || shrank
		}
		for i := range steps {
			for j := len(steps[i].rows) - 1; j >= 0; j-- {
				fewer := slices.Clone(steps)
				fewer[i].rows = without(fewer[i].rows, j)
				shrank = try(fewer) || shrank
			}
		}
	}
	return shortest
}

func without[T any](all []T, i int) []T { return slices.Delete(slices.Clone(all), i, i+1) }
