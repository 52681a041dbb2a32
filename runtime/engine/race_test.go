package engine

import (
	"errors"
	"testing"
)

func TestOnlyALostRaceIsRunAgain(t *testing.T) {
	lost, broken := errors.New("lost"), errors.New("broken")
	for failure, want := range map[error]struct {
		err     error
		commits int
	}{lost: {ErrOvertaken, MaxAttempts}, broken: {broken, 1}} {
		session := &Session{driver: &Driver{IsLost: func(err error) bool { return errors.Is(err, lost) }}}
		var reads, commits int
		err := session.Run(t.Context(), Script{{Name: "source"}, {Name: "commit"}}, Run{Hooks: map[string]func(Step) error{
			"source": func(Step) error { reads++; return nil },
			"commit": func(Step) error { commits++; return failure },
		}})
		if !errors.Is(err, want.err) || commits != want.commits || reads != 1 {
			t.Errorf("%v: got %v after %d commits and %d reads, want %v after %d and 1", failure, err, commits, reads, want.err, want.commits)
		}
	}
}
