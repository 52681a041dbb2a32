package render

import (
	"strings"
	"text/template"
)

// The functions of the templates turn lists of columns into SQL, one item to a line.
// They take any because "and" in a template yields a false value of any type, which they skip.
var funcs = template.FuncMap{
	"list":  func(items ...any) string { return list(texts(items)) },
	"lines": func(items ...any) string { return strings.Join(texts(items), "\n") },
	"allOf": func(items ...any) string { return allOf(texts(items)...) },
	"anyOf": func(items ...any) string { return anyOf(texts(items)...) },

	"names":   func(items ...any) string { return columnsOf(items...).of("") },
	"inline":  func(items ...any) string { return columnsOf(items...).String() },
	"of":      func(alias string, items ...any) string { return columnsOf(items...).of(alias) },
	"fetch":   func(alias string, items ...any) string { return list(columnsOf(items...).each(alias, Column.fetch)) },
	"fetchAs": func(alias, prefix string, columns Columns) string { return columns.fetchAs(alias, prefix) },
	"group":   func(alias string, items ...any) string { return columnsOf(items...).group(alias) },
	"order":   func(alias string, items ...any) string { return columnsOf(items...).order(alias, "") },
	"reverse": func(alias string, items ...any) string { return columnsOf(items...).order(alias, " DESC") },
	"anyNull": func(alias string, items ...any) string {
		return anyOf(columnsOf(items...).each(alias, func(c Column, alias string) string { return c.Of(alias) + " IS NULL" })...)
	},

	// In the three below, the first alias is a work table's and the second may be the user's table.
	"same": func(work, stored string, items ...any) string { return columnsOf(items...).same(work, stored) },
	"differ": func(work, stored string, items ...any) string {
		return columnsOf(items...).differ(work, stored)
	},
	"groupLines": func(alias string, items ...any) string {
		return indented(list(columnsOf(items...).each(alias, func(c Column, alias string) string { return c.sql.Group.Of(c.Of(alias)) })))
	},
	"fetchNamed": func(alias string, columns Columns) string { return columns.fetchNamed(alias) },

	"case":     whenThen,
	"subquery": func(query string) string { return "(" + indented(query) + ")" },
	"grouped": func(condition string) string {
		return either(strings.Contains(condition, "OR "), "("+indented(condition)+")", condition)
	},
	"over": func(items ...any) string { return over(texts(items)...) },

	// The clauses of a Write.
	"using":  func(table, alias string) using { return using{table, alias} },
	"on":     func(items ...any) on { return on(allOf(texts(items)...)) },
	"when":   func(items ...any) when { return when(allOf(texts(items)...)) },
	"assign": func(column any, value string) *Assignments { return new(Assignments).set(columnsOf(column), value) },
	"copy":   func(alias string, items ...any) *Assignments { return copied(alias, columnsOf(items...)) },
	// Unlike copy, set gives a derived column the value of the field that feeds it.
	"set": func(alias string, items ...any) *Assignments {
		return new(Assignments).add(columnsOf(items...), func(c Column) string { return c.source(alias) })
	},
	"blank": func(columns Columns) *Assignments {
		return new(Assignments).add(columns.where(Column.isPII), Column.blank)
	},
}

// lineWidth is how long a piece of a line may grow. It leaves room for the indentation.
const lineWidth = 96

// fillLines lists items, one to a line, except that neighbours which may share a line do so while they fit.
func fillLines(items []string, shares func(i int) bool) string {
	var lines []string
	for i, item := range items {
		if last := len(lines) - 1; i > 0 && shares(i-1) && shares(i) && !strings.Contains(lines[last]+item, "\n") && len(lines[last]+item) < lineWidth {
			lines[last] += ", " + item
		} else {
			lines = append(lines, item)
		}
	}
	return list(lines)
}

// over writes a window from its clauses.
func over(clauses ...string) string {
	return "OVER (" + indented(strings.Join(clauses, either(len(strings.Join(clauses, " ")) > lineWidth*2/3, "\n", " "))) + ")"
}

func whenThen(condition, result string) string {
	fits := len(condition+result) < lineWidth-len("WHEN  THEN ") && !strings.Contains(condition, "\n")
	return "WHEN " + indented(condition) + either(fits, " ", "\n") + "THEN " + result
}

// indented keeps the later lines of a text under its first.
func indented(text string) string { return string(markBegin) + text + string(markEnd) }

func texts(items []any) []string {
	var all []string
	for _, item := range items {
		switch item := item.(type) {
		case string:
			all = append(all, item)
		case []string:
			all = append(all, item...)
		}
	}
	return nonEmpty(all)
}

func nonEmpty(items []string) []string {
	var kept []string
	for _, item := range items {
		if item != "" {
			kept = append(kept, item)
		}
	}
	return kept
}

func columnsOf(items ...any) Columns {
	var all Columns
	for _, item := range items {
		switch item := item.(type) {
		case Column:
			all = append(all, item)
		case Columns:
			all = append(all, item...)
		}
	}
	return all
}

func list(items []string) string { return strings.Join(items, ",\n") }

func allOf(conditions ...string) string { return hang("AND ", conditions) }

func anyOf(conditions ...string) string { return hang("OR ", conditions) }

// hang puts each operator to the left of the column where its operands start.
func hang(operator string, operands []string) string {
	return strings.Join(nonEmpty(operands), "\n"+strings.Repeat(outdent, len(operator))+operator)
}
