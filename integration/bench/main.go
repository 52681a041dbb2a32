// Bench times scdgen beside its baselines, checks that they agree, and prints ratios. See docs/speed.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/scdgen/scdgen/integration/engines"
)

var (
	keys      = flag.Int("keys", 100_000, "keys in the dimension; the full size is 1000000")
	rounds    = flag.Int("rounds", 5, "runs of each figure, of which the median counts")
	only      = flag.String("engines", "postgres,duckdb,sqlite,mysql", "engines to run on; trino has a workload of its own")
	chosen    = flag.String("workloads", "", "workloads to run; by default, all")
	workers   = flag.Int("workers", 2, "workers of Trino, beside its coordinator")
	showSteps = flag.Bool("steps", false, "print the time of each step of a load")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	engines.Durable = true
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	defer engines.Stop()

	fmt.Printf("%d keys, median of %d, %d cores\n", *keys, *rounds, runtime.NumCPU())
	for _, engine := range engines.All() {
		if slices.Contains(strings.Split(*only, ","), engine.Name) {
			for _, suite := range suites {
				if slices.ContainsFunc(suite.workloads, wanted) && !run(ctx, engine, suite.run) {
					break
				}
			}
		}
	}
	if strings.Contains(*only, "trino") {
		engines.TrinoWorkers = *workers
		run(ctx, engines.Trino, cluster)
	} else if wanted("generator") {
		timeGenerator()
	}
}

func wanted(workload string) bool {
	return *chosen == "" || slices.Contains(strings.Split(*chosen, ","), workload)
}

// run gives a suite a database of its own, and reports whether the engine is installed.
func run(ctx context.Context, engine *engines.Engine, suite func(*site)) bool {
	db, err := engine.Create()
	if errors.Is(err, engines.ErrMissing) {
		fmt.Println("skipping:", err)
		return false
	}
	check(err)
	defer func() { check(db.Drop()) }()
	suite(&site{ctx, db})
	return true
}

// check panics, so that the deferred calls stop the servers.
func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// A race collects the times of several contenders, which run in turns.
type race struct {
	names []string
	times map[string][]time.Duration
}

func (r *race) time(name string, work func()) {
	if r.times[name] == nil {
		if r.names = append(r.names, name); r.times == nil {
			r.times = map[string][]time.Duration{}
		}
	}
	runtime.GC()
	started := time.Now()
	work()
	r.times[name] = append(r.times[name], time.Since(started))
}

func (r *race) median(name string) float64 {
	return slices.Sorted(slices.Values(r.times[name]))[len(r.times[name])/2].Seconds()
}

// report prints the first contender's time, and how many times as long each other one took.
func (r *race) report(engine, workload string, notes ...string) {
	line := fmt.Sprintf("%-8s %-10s %s %.3fs", engine, workload, r.names[0], r.median(r.names[0]))
	for _, name := range r.names[1:] {
		line += fmt.Sprintf(" | %s %.3fs = %.2fx", name, r.median(name), r.median(name)/r.median(r.names[0]))
	}
	fmt.Println(strings.Join(append([]string{line}, notes...), " | "))
}
