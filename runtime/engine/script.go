package engine

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

// A Script is the steps of one .sql file. What precedes the first step is for command-line clients.
type Script []Step

// A Step is the statements under one StepMark. An empty line separates them.
type Step struct {
	Name       string
	Statements []string
	// Gate, if the step has one, is a query that gives 0 when the statements would do nothing.
	Gate string
}

// Comments that the scripts address to the runner.
var (
	clientMark     = regexp.MustCompile(`(?m)^-- client:`)
	parametersMark = regexp.MustCompile(`(?m)^ *-- parameters:`)
)

// ReadScript returns a dimension's script for a purpose, or nil if it has none.
// That is its own file, its section of the file for Go, or both.
func (d Dialect) ReadScript(stem, purpose string) Script {
	read := func(purpose string) string {
		text, _ := fs.ReadFile(d.SQL, stem+"_"+purpose+".sql") // it is embedded, so it can only be missing
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	own, _, _ := strings.Cut(read(purpose), "\n"+SectionMark)
	_, section, _ := strings.Cut(read("go"), "\n"+SectionMark+purpose+"\n")
	section, _, _ = strings.Cut(section, "\n"+SectionMark)
	var script Script
	for _, text := range strings.Split(own+"\n"+section, "\n"+StepMark)[1:] {
		name, body, _ := strings.Cut(text, "\n")
		step := Step{Name: name}
		for _, paragraph := range strings.Split(body, "\n\n") {
			if statement := d.Driver.trim(paragraph); statement != "" {
				step.Statements = append(step.Statements, statement)
			}
		}
		if name, isGate := strings.CutPrefix(name, GatePrefix); isGate {
			gated := script.Step(name)
			gated.Gate = step.Statements[0]
			script = script.With(gated)
		} else if !clientMark.MatchString(body) {
			script = append(script, step)
		}
	}
	return script
}

// trim removes what only a client reads: leading comments and terminators.
func (d *Driver) trim(text string) string {
	text = strings.TrimSpace(text)
	for strings.HasPrefix(text, "--") {
		_, text, _ = strings.Cut(text, "\n")
	}
	if block, isBlock := strings.CutSuffix(text, "\n/"); isBlock {
		return block
	}
	if text == "GO" {
		return ""
	}
	if d.RefusesSemicolon {
		return strings.TrimSuffix(text, ";")
	}
	return text
}

// Step returns the named step, which has no statements if the script lacks it.
func (s Script) Step(name string) Step {
	for _, step := range s {
		if step.Name == name {
			return step
		}
	}
	return Step{Name: name}
}

// With returns the script with a step in the place of its namesake, if it has one.
func (s Script) With(step Step) Script {
	replaced := slices.Clone(s)
	for i := range replaced {
		if replaced[i].Name == step.Name {
			replaced[i] = step
		}
	}
	return replaced
}

// cleanUp gathers the steps that remove work tables and restore settings.
func (s Script) cleanUp() Step {
	return Step{Name: "clean up", Statements: slices.Concat(s.Step("clean up source").Statements, s.Step("clean up").Statements)}
}

// Has reports whether the script has a step with statements under that name.
func (s Script) Has(name string) bool { return len(s.Step(name).Statements) > 0 }
