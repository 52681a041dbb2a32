package render

import (
	"fmt"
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

	"names":  func(items ...any) string { return list(columnsOf(items...).names()) },
	"inline": func(items ...any) string { return columnsOf(items...).String() },
	"of":     func(alias string, items ...any) string { return list(columnsOf(items...).each(alias, Column.Of)) },
	"fetch":  func(alias string, items ...any) string { return list(columnsOf(items...).each(alias, Column.fetch)) },
	"fetchAs": func(alias, prefix string, columns Columns) string {
		fetched := columns.each(alias, Column.fetch)
		for i := range fetched {
			fetched[i] += fmt.Sprintf(" AS %s%d", prefix, i+1)
		}
		return list(fetched)
	},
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
	"set": func(work string, items ...any) string {
		return list(columnsOf(items...).each(work, func(c Column, work string) string { return c.Name + " = " + c.source(work) }))
	},
	"blank": func(columns Columns) string {
		return list(columns.where(Column.isPII).each("", func(c Column, _ string) string { return c.Name + " = " + c.blank() }))
	},
}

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
