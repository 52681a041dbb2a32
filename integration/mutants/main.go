// Mutants breaks the templates on purpose, one fault at a time, and checks that a test notices each.
// Run it in the folder integration. It changes no source: the faults are overlays of the go command.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var chosen = regexp.MustCompile("")

func main() {
	flag.TextVar(chosen, "only", chosen, "a regular expression for the names of the mutants to run")
	flag.Parse()
	log.SetFlags(0)
	dir, err := os.MkdirTemp("", "scdgen-mutants-")
	if err == nil {
		err = errors.Join(hunt(dir), os.RemoveAll(dir), run(exec.Command("go", "generate", "./fixtures")))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func hunt(dir string) (survivors error) {
	// Compiling the fixtures takes most of a minute, so they are built once, to read their SQL from a folder.
	tests, generator := filepath.Join(dir, "tests"), filepath.Join(dir, "scdgen")
	if err := buildWith(dir, "../runtime/engine/script.go",
		[]string{"fs.ReadFile(d.SQL,", `fs.ReadFile(os.DirFS(os.Getenv("MUTANT_SQL")),`, `"io/fs"`, `"io/fs"; "os"`}, "test", "-vet=off", "-c", "-o", tests); err != nil {
		return err
	}
	for _, m := range mutants {
		if !chosen.MatchString(m.name) {
			continue
		}
		if err := buildWith(dir, "../"+m.file, []string{m.old, m.new}, "build", "-o", generator, "github.com/scdgen/scdgen/cmd/scdgen"); err != nil {
			return err
		}
		if err := run(exec.Command(generator, "./fixtures")); err != nil {
			return err
		}
		_, engine, _ := strings.Cut(m.test, "/")
		test := exec.Command(tests, "-test.run", m.test, "-test.failfast", "-shrink=0")
		test.Env = append(os.Environ(), "CI=true", "MUTANT_SQL=fixtures/scd/"+engine)
		output, _ := test.CombinedOutput() // the output says why it failed
		if failure := testFailure.Find(output); failure != nil && !notTheFault.Match(output) {
			fmt.Printf("caught %s: %.120s\n", m.name, failure)
		} else {
			survivors = errors.Join(survivors, fmt.Errorf("%s does not catch %q:\n%s", m.test, m.name, output))
		}
	}
	return survivors
}

var (
	testFailure = regexp.MustCompile(`\w+_test.go:\d+.*`)
	notTheFault = regexp.MustCompile(`(?i)syntax error|SQL syntax|incomplete input|not installed|no such column`)
)

// buildWith runs the go command as if a file had replacements made in it, given as pairs of old and new text.
func buildWith(dir, file string, pairs []string, command string, args ...string) error {
	path, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !strings.Contains(string(text), pairs[0]) {
		return fmt.Errorf("%s does not hold %q", file, pairs[0])
	}
	changed, overlay := filepath.Join(dir, "changed"), filepath.Join(dir, "overlay.json")
	listing, err := json.Marshal(map[string]map[string]string{"Replace": {path: changed}})
	return errors.Join(err,
		os.WriteFile(changed, []byte(strings.NewReplacer(pairs...).Replace(string(text))), 0o666), os.WriteFile(overlay, listing, 0o666),
		run(exec.Command("go", append([]string{command, "-overlay", overlay}, args...)...)))
}

func run(command *exec.Cmd) error {
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command, err, output)
	}
	return nil
}
