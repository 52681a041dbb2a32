// Scdgen generates DDL, load scripts and typed loaders for the slowly changing dimensions
// that a package declares with scd tags. Run it with --help for its commands.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/scdgen/scdgen/gen"
)

const usage = `scdgen generates SQL and typed loaders for slowly changing dimensions.

Usage:
  scdgen [packages]          write each package's folder scd
  scdgen check [packages]    write nothing; print a diff of what is out of date
  scdgen migrate [packages]  generate, and write the next migration for each dialect
  scdgen init [flags]        start a project in this folder
      -dialect NAME          sqlite, postgres, duckdb, mysql, sqlserver or oracle
      -table NAME            print a query that lists an existing table's columns
      -table NAME FILE       write the struct and settings from that query's output
  scdgen version             print the version

The default package is ".". A dimension is a struct with scd tags:

  type Customer struct {
      Code    string ` + "`" + `scd:"key"` + "`" + `
      Name    string ` + "`" + `scd:"type1"` + "`" + `
      Country string ` + "`" + `scd:"type2"` + "`" + `
  }

Roles:    key, type0, type1, type2, type3, type6, carry, time, sequence, deleted, -
Settings: scdgen.toml, in the package's folder or the nearest one above it
Exit:     0 done or clean, 1 check found drift, 2 wrong input
`

const (
	exitOK = iota
	exitDrift
	exitError
)

var errDrift = errors.New("generated files are out of date; run go generate")

func main() {
	debug.SetGCPercent(400) // a run is short, and nearly all that it allocates is garbage at once
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// A command declares its flags, and returns what to do with the other arguments.
type command func(flags *flag.FlagSet) func(args []string, stdout io.Writer) error

func withoutFlags(action func([]string, io.Writer) error) command {
	return func(*flag.FlagSet) func([]string, io.Writer) error { return action }
}

var commands = map[string]command{
	"check":   withoutFlags(check),
	"migrate": withoutFlags(migrate),
	"init":    initialise,
	"version": withoutFlags(version),
	"help":    withoutFlags(func([]string, io.Writer) error { return flag.ErrHelp }),
}

func run(args []string, stdout, stderr io.Writer) int {
	chosen := withoutFlags(generate)
	if len(args) > 0 && commands[args[0]] != nil {
		chosen, args = commands[args[0]], args[1:]
	}
	flags := flag.NewFlagSet("scdgen", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	action := chosen(flags)
	err := flags.Parse(args)
	if err == nil {
		err = action(flags.Args(), stdout)
	} else if !errors.Is(err, flag.ErrHelp) {
		err = fmt.Errorf("%w; see scdgen --help", err)
	}

	_, isDiagnostics := errors.AsType[gen.Diagnostics](err)
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, usage)
		return exitOK
	case isDiagnostics:
		fmt.Fprintln(stderr, err)
		return exitError
	}
	fmt.Fprintln(stderr, "scdgen:", err)
	if errors.Is(err, errDrift) {
		return exitDrift
	}
	return exitError
}

func generate(packages []string, stdout io.Writer) error {
	output, err := gen.Generate(".", packages...)
	if err != nil {
		return err
	}
	if output.IsEmpty() {
		fmt.Fprintln(stdout, "scdgen: no struct has an scd tag in the files that Go builds; see scdgen --help")
	}
	return output.Write()
}

func check(packages []string, stdout io.Writer) error {
	output, err := gen.Generate(".", packages...)
	if err != nil {
		return err
	}
	clean, err := output.Check(stdout)
	if err == nil && !clean {
		return errDrift
	}
	return err
}

func migrate(packages []string, stdout io.Writer) error {
	written, err := gen.Migrate(".", packages...)
	if err == nil && len(written) == 0 {
		fmt.Fprintln(stdout, "scdgen: the schema has not changed")
	}
	for _, path := range written {
		fmt.Fprintln(stdout, path)
	}
	return err
}

func initialise(flags *flag.FlagSet) func([]string, io.Writer) error {
	dialect, table := flags.String("dialect", "sqlite", ""), flags.String("table", "", "")
	return func(args []string, stdout io.Writer) (err error) {
		var (
			text    string
			columns []byte
		)
		switch {
		case len(args) > 1 || len(args) == 1 && *table == "":
			return errors.New("init takes one file, after -table NAME; see scdgen --help")
		case len(args) == 1:
			if columns, err = os.ReadFile(args[0]); err == nil {
				text, err = gen.Init(".", *dialect, *table, columns)
			}
		case *table != "":
			text, err = gen.CatalogQuery(*dialect, *table)
		default:
			text, err = gen.Init(".", *dialect, "", nil)
		}
		if err == nil {
			fmt.Fprintln(stdout, text)
		}
		return err
	}
}

func version(_ []string, stdout io.Writer) error {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return errors.New("this binary has no build information")
	}
	_, err := fmt.Fprintln(stdout, "scdgen", info.Main.Version, info.GoVersion)
	return err
}
