package render

import (
	"fmt"
	"slices"
	"strings"
)

// An Object is something that the schema script creates.
type Object struct {
	// Name is quoted and qualified. Kind is TABLE, VIEW, INDEX or SEQUENCE.
	Name, Kind string
	// InCatalog is an expression for its name, as the fragment "objects" gives it.
	InCatalog string
	// Clash is the literal that refuses to go on because an object of the user's has that name.
	Clash string
	// IsAdopted says that the settings let it be the user's, and be there already.
	IsAdopted bool
	// Index is set for an index.
	Index *Index

	raw string
}

func (o Object) String() string { return o.Name }

// Objects lists them, each after those that it needs.
func (t *tables) Objects() (objects []Object) {
	add := func(kind, raw, fix string, adoptable bool) *Object {
		objects = append(objects, Object{
			Name: t.qualify(t.SchemaName, raw), Kind: kind, InCatalog: t.InCatalog(raw), raw: raw, IsAdopted: adoptable && t.Dim.Adopted,
			Clash: t.Literal(fmt.Sprintf("schema: %s exists and is not from scdgen; set %s in scdgen.toml", raw, fix)),
		})
		return &objects[len(objects)-1]
	}
	const otherTable = "table to another name"
	if t.Sequences() != nil {
		add("SEQUENCE", t.sequenceName(), either(t.usesSequence(), "sequence to another name", otherTable), t.Dim.Sequence != "")
	}
	inStore := t.Dialect.CommitsOneStatement
	if inStore {
		add("TABLE", t.sideName("store"), otherTable, false)
	}
	for _, table := range t.Tables() {
		kind := either(inStore && t.ViewOf(table) != nil, "VIEW", "TABLE")
		switch table.Purpose {
		case "dimension":
			add(kind, table.raw, either(inStore, "", "adopted = true or ")+otherTable, true)
		case "staging":
			add(kind, table.raw, "staging to another name or false", true)
		case "current rows":
			add(kind, table.raw, "current_table to another name", false)
		default:
			add(kind, table.raw, otherTable, false)
		}
		for _, index := range table.Indexes {
			add("INDEX", index.raw, otherTable, false).Index = &index
		}
	}
	if t.View != "" {
		add("VIEW", t.viewName(), "current_view to another name or false", false)
	}
	return objects
}

// InCatalog is an expression for an unquoted name as the engine's catalog spells it, but in lower case where case does not count.
func (t *tables) InCatalog(name string) string {
	switch d, lower := t.Dialect, strings.ToLower(name); {
	case d.Fold == nil && name != lower:
		return "LOWER(" + t.Literal(name) + ")"
	case d.Fold != nil && name == lower && plainName.MatchString(name):
		return t.Literal(d.Fold(name))
	}
	return t.Literal(name)
}

// SideInCatalog is InCatalog for a side table.
func (t *tables) SideInCatalog(suffix string) string { return t.InCatalog(t.sideName(suffix)) }

// Dollars quotes a block of code. No text of the user's holds it, so none can end the block.
func (t *tables) Dollars() string {
	texts := []string{fmt.Sprint(t.Dim.Settings)}
	for _, f := range t.Dim.Fields {
		texts = append(texts, f.Column, f.Staging, f.Doc)
	}
	tag := "$$"
	for n := 1; slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(strings.ToLower(text), tag) }); n++ {
		tag = fmt.Sprintf("$scd%d$", n)
	}
	return tag
}
