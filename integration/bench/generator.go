package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// timeGenerator runs scdgen on fifty dimensions in every dialect.
func timeGenerator() {
	dir := must(os.MkdirTemp("", "scdgen-bench-"))
	defer func() { check(os.RemoveAll(dir)) }()
	program := filepath.Join(dir, "scdgen")
	check(exec.Command("go", "build", "-o", program, "github.com/scdgen/scdgen/cmd/scdgen").Run())

	structs := "package shop\n\nimport \"time\"\n"
	for i := range 50 {
		structs += fmt.Sprintf("\ntype Dimension%d struct {\n\tCode string `scd:\"key\"`\n", i)
		for j := range 8 {
			structs += fmt.Sprintf("\tField%d *string `scd:\"type%d\"`\n", j, 1+j%2)
		}
		structs += fmt.Sprintf("\tChanged time.Time `scd:%q`\n}\n", []string{"time", "carry", "carry"}[i%3])
	}
	for name, text := range map[string]string{
		"go.mod": "module example.com/shop\n\ngo 1.26\n", "shop.go": structs,
		"scdgen.toml": `dialects = ["sqlite", "postgres", "duckdb", "mysql", "sqlserver", "oracle", "trino"]`,
	} {
		check(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	scdgen := func(args ...string) func() {
		command := exec.Command(program, args...)
		command.Dir, command.Stderr = dir, os.Stderr
		return func() { check(command.Run()) }
	}
	scdgen()()
	var r race
	for range *rounds {
		r.time("scdgen", scdgen())
		r.time("scdgen check", scdgen("check"))
	}
	r.report("", "generator")
}
