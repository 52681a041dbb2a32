package integration

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	osexec "os/exec"
	"strings"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
)

// The test binary runs again as a rival process when this variable holds a job.
const childJob = "SCDGEN_TEST_CHILD"

const childRows = 300

func child(db *engines.Database, job, color string) *osexec.Cmd {
	command := osexec.Command(os.Args[0])
	command.Env = append(os.Environ(), childJob+"="+strings.Join([]string{job, color, db.Dialect, db.Driver, db.DSN}, "\n"))
	command.Stderr = os.Stderr
	return command
}

func runChild(job string) int {
	if err := work(strings.Split(job, "\n")); err != nil {
		fmt.Fprintln(os.Stderr, "child:", err)
		return 1
	}
	return 0
}

func work(args []string) error {
	ctx := context.Background()
	job, color, dialect := args[0], args[1], args[2]
	db, err := sql.Open(args[3], args[4])
	if err != nil {
		return err
	}
	if job == "infer" {
		matches, err := loaders.Person[dialect](db).ResolveOrInfer(ctx, []scd.Lookup[scd.PersonKey]{{Key: scd.PersonKey{Tenant: "a"}, At: epoch}})
		fmt.Print(matches)
		return err
	}
	dim := loaders.Item[dialect](db)
	if err := dim.CreateSchema(ctx); err != nil {
		return err
	}
	for round := 0; round < 3 || job == "forever"; round++ {
		if _, err := dim.Load(ctx, items(childRows, fmt.Sprint(color, round)), scd.Options{Snapshot: true}); err != nil {
			return err
		}
		fmt.Println("loaded")
	}
	return nil
}
