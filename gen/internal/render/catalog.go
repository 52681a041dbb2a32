package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scdgen/scdgen/runtime/engine"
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
	// Drop is the statement that drops it, as a literal.
	Drop string
	// Index is set for an index.
	Index *Index

	raw string
}

func (o Object) String() string { return o.Name }

func (t *tables) newObject(kind, name string) Object {
	return Object{Name: name, Kind: kind, Drop: t.Literal("DROP " + kind + " " + name)}
}

// Objects lists them, each after those that it needs.
func (t *tables) Objects() (objects []Object) {
	add := func(kind, raw, fix string, adoptable bool) *Object {
		object := t.newObject(kind, t.qualify(t.SchemaName, raw))
		object.InCatalog, object.raw, object.IsAdopted = t.InCatalog(raw), raw, adoptable && t.Dim.Adopted
		object.Clash = t.Literal(engine.RefusedSchema.Because(raw + " exists, not made by scdgen; set " + fix))
		objects = append(objects, object)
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

// OwnObjects lists what scdgen has made, in an order for dropping that can be repeated after a failure.
func (s *Script) OwnObjects() []Object {
	objects := slices.DeleteFunc(s.Objects(), func(o Object) bool {
		return o.IsAdopted || o.Index != nil && (o.Index.Table != s.Table || !s.Dim.Adopted)
	})
	if s.Dialect.DeclaresWorkTables {
		for _, table := range s.AllWorkTables() {
			objects = append(objects, s.newObject("TABLE", table.Name))
		}
	}
	// The dimension comes early, since a foreign key may keep it, and the state marks the rest as ours.
	rank := func(o Object) int {
		return slices.Index([]bool{
			o.Name == s.View, o.Name == s.Table, o.Kind != "INDEX" && o.Name != s.State && o.raw != s.sideName("store"), o.Name == s.State, true,
		}, true)
	}
	slices.SortStableFunc(objects, func(a, b Object) int { return rank(a) - rank(b) })
	return objects
}

func (s *Script) unlessItExists(name, statement string) string {
	return s.Given(s.InCatalog(name)).Reading(strings.TrimSuffix(statement, "\n")).Fragment("unless it exists")
}

// CreateIndex writes the statement that makes an index if it is missing.
func (s *Script) CreateIndex(index Index) string {
	return s.unlessItExists(index.raw, s.fragment("create index", index))
}

// CreateView does so for the view of current rows.
func (s *Script) CreateView() string {
	return s.unlessItExists(s.viewName(), s.Fragment("create view"))
}

// StateTable is the table that marks the others as scdgen's.
func (t *tables) StateTable() Table { return t.table("state") }

func (t *tables) table(purpose string) Table {
	table, found := tableFor(purpose, t.Tables())
	if !found {
		panic("scdgen: no table for " + purpose)
	}
	return table
}

// Column finds one of the table's columns.
func (t Table) Column(name string) Column {
	return t.Columns.where(func(c Column) bool { return c.raw == name })[0]
}

// ObjectNames lists the names of the Objects as literals, one to a line.
func (t *tables) ObjectNames() string {
	var names []string
	for _, object := range t.Objects() {
		names = append(names, t.Literal(object.Name))
	}
	return list(names)
}

// CatalogNames lists them as the catalog spells them.
func (t *tables) CatalogNames() string {
	var names []string
	for _, object := range t.Objects() {
		names = append(names, object.InCatalog)
	}
	return list(names)
}

// TableNames lists, as literals, the tables whose rows loads must see whole.
func (t *tables) TableNames() string {
	var names []string
	for _, table := range t.Tables() {
		if !slices.Contains([]string{"staging", "state", "shape"}, table.Purpose) {
			names = append(names, t.Literal(table.Name))
		}
	}
	var lines []string
	for chunk := range slices.Chunk(names, 3) {
		lines = append(lines, strings.Join(chunk, ", "))
	}
	return list(lines)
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
