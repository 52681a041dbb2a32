package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/gotooltest"
	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected files in the scenarios")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"scdgen": main}) }

// Each file in testdata is one scenario, as a user meets it.
func TestScenarios(t *testing.T) {
	params := testscript.Params{
		Dir: "testdata", UpdateScripts: *update, RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "replace": replace, "require": require},
	}
	if err := gotooltest.Setup(&params); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, params)
}

// exits CODE PROGRAM ARGS runs a program that must end with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if failure, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// require makes the scenario's module require this checkout, whose runtime the output imports.
func require(ts *testscript.TestScript, _ bool, _ []string) {
	const module = "github.com/scdgen/scdgen"
	checkout, err := filepath.Abs("../..")
	ts.Check(err)
	ts.Check(ts.Exec("go", "mod", "edit", "-go=1.26.0", "-require="+module+"@v0.0.0", "-replace="+module+"="+checkout))
}

// replace FILE OLD NEW edits a file. OLD and NEW may hold Go's escapes.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := func(text string) string {
		plain, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
		ts.Check(err)
		return plain
	}
	text, old := ts.ReadFile(args[0]), unescape(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not hold %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, unescape(args[2]))), 0o666))
}
