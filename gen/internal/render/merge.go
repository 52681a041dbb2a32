package render

import (
	"regexp"
	"strings"
)

// A merge is a MERGE of the one form that shared templates write, taken apart for the dialects
// that spell it otherwise. Every part starts a line, and no user's text can.
type merge struct {
	Target, Alias, Source, On, When string
	Assignments                     []string
}

const mergeInto = "MERGE INTO "

var mergeForm = regexp.MustCompile(`^` + mergeInto + `(.+) (\w+)\nUSING ((?s:.+?))\n   ON ((?s:.+?))\n` +
	`WHEN MATCHED(?: AND ((?s:.+?)))? THEN\n    (?:DELETE|UPDATE SET ((?s:.+?)));$`)

// QualifiedAssignments names the target of each assignment by its alias.
func (m merge) QualifiedAssignments() []string {
	qualified := make([]string, len(m.Assignments))
	for i, assignment := range m.Assignments {
		qualified[i] = m.Alias + "." + assignment
	}
	return qualified
}

// respell passes each MERGE to the dialect's fragments "update" and "delete", if it has them.
func (l *library) respell(script string) string {
	if l.templates.Lookup("update").Root.Nodes == nil {
		return script
	}
	// Searching a whole script for the form would take a tenth of a run.
	pieces := strings.Split(script, "\n"+mergeInto)
	for i := 1; i < len(pieces); i++ {
		statement, rest, _ := strings.Cut(pieces[i]+"\n", ";\n")
		pieces[i] = strings.TrimSuffix(l.respellOne(mergeInto+statement+";")+"\n"+rest, "\n")
	}
	return strings.Join(pieces, "\n")
}

func (l *library) respellOne(statement string) string {
	parts := mergeForm.FindStringSubmatch(statement)
	m := merge{
		Target: parts[1], Alias: parts[2], Source: indentedBy(parts[3]),
		On: dedent(parts[4], len("   ON ")), When: dedent(parts[5], len("WHEN MATCHED AND ")),
	}
	if parts[6] == "" {
		return layOut(l.execute("delete", m))
	}
	for assignment := range strings.SplitSeq(parts[6], ",\n") {
		m.Assignments = append(m.Assignments, strings.TrimSpace(assignment))
	}
	return layOut(l.execute("update", m))
}

// indentedBy keeps a subquery's lines where they are, though its first moves to the right.
func indentedBy(source string) string {
	return strings.ReplaceAll(source, "\n", "\n"+strings.Repeat(outdent, len("UPDATE ")))
}

// dedent makes the later lines of a part relative to its first, which began at a column.
func dedent(part string, column int) string {
	lines := strings.Split(part, "\n")
	for i, line := range lines[1:] {
		text := strings.TrimLeft(line, " ")
		indent := len(line) - len(text) - column
		lines[i+1] = strings.Repeat(outdent, max(-indent, 0)) + strings.Repeat(" ", max(indent, 0)) + text
	}
	return strings.Join(lines, "\n")
}
