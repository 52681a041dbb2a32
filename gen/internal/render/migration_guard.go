package render

import (
	"regexp"
	"slices"
	"strings"
)

// A touch is one change to a table or view, or to one of its columns, under the recorded names.
type touch struct{ change, table, column string }

var knownChanges = []string{
	"drop table", "rename table", "drop column", "rename column", "retype column", "change nullability", "add required column",
	"drop key index", "drop view", "rename view", "redefine view", "drop column of view", "rename column of view",
}

func (m *migration) touch(change, table, column string) {
	m.touches = append(m.touches, touch{change, table, column})
}

// A reach is the tables and columns that some changes touch. Its methods write conditions on an engine's catalog.
type reach struct {
	m      *migration
	groups []tableGroup
}

// A tableGroup has the same columns touched in each of its tables. No columns means the whole table.
type tableGroup struct{ tables, columns []string }

// Touched returns what the named changes touch, or nil. Each engine knows which of them harm what.
func (m *migration) Touched(wanted ...string) *reach {
	for _, change := range wanted {
		if !slices.Contains(knownChanges, change) {
			panic("scdgen: no change named " + change)
		}
	}
	var tables []string
	columns := map[string][]string{}
	for _, t := range m.touches {
		if slices.Contains(wanted, t.change) {
			if columns[t.table] == nil {
				tables = append(tables, t.table)
			}
			columns[t.table] = append(columns[t.table], t.column)
		}
	}
	if tables == nil {
		return nil
	}
	r := &reach{m: m}
	for _, table := range tables {
		touched := slices.Compact(slices.Sorted(slices.Values(columns[table])))
		if touched[0] == "" {
			touched = nil
		}
		i := slices.IndexFunc(r.groups, func(group tableGroup) bool { return slices.Equal(group.columns, touched) })
		if i < 0 {
			i, r.groups = len(r.groups), append(r.groups, tableGroup{columns: touched})
		}
		r.groups[i].tables = append(r.groups[i].tables, table)
	}
	return r
}

// Lost is what the migration drops from the tables.
func (m *migration) Lost() *reach { return m.Touched("drop table", "drop column") }

// Vanishing is all that can no longer be found by its name.
func (m *migration) Vanishing() *reach {
	return m.Touched("drop table", "rename table", "drop column", "rename column",
		"drop view", "rename view", "drop column of view", "rename column of view")
}

type nameTest func(expression string, names []string) string

func (r *reach) condition(table string, hasTable nameTest, column string, hasColumn nameTest) string {
	var alternatives []string
	for _, group := range r.groups {
		alternative := hasTable(table, group.tables)
		if group.columns != nil {
			alternative += "\nAND " + indented(hasColumn(column, group.columns))
		}
		alternatives = append(alternatives, indented(alternative))
	}
	return "(" + indented(strings.Join(alternatives, "\nOR ")) + ")"
}

// Has holds for a catalog's row that names a table and a column.
func (r *reach) Has(table, column string) string {
	return r.condition(table, r.m.isAmong, column, r.m.isAmong)
}

// HasText holds for a row that names a table, and has SQL text that may name a column.
func (r *reach) HasText(table, text string) string {
	return r.condition(table, r.m.isAmong, text, r.m.mentions)
}

// InText holds for SQL text that may name both.
func (r *reach) InText(text string) string {
	return r.condition(text, r.m.mentions, text, r.m.mentions)
}

func (r *reach) tables() (tables []string) {
	for _, group := range r.groups {
		tables = append(tables, group.tables...)
	}
	return tables
}

// HasTable holds for a row that names one of the tables, whatever its column.
func (r *reach) HasTable(table string) string { return r.m.isAmong(table, r.tables()) }

// IsNotOurIndex holds for the name of an index that scdgen did not make. It is empty if scdgen made none on these tables.
func (r *reach) IsNotOurIndex(name string) string {
	var ours []string
	for _, table := range r.m.Was.Tables() {
		for _, index := range table.Indexes {
			if slices.Contains(r.tables(), table.raw) {
				ours = append(ours, index.raw)
			}
		}
	}
	if ours == nil {
		return ""
	}
	return "NOT " + indented(r.m.isAmong(name, ours))
}

// IsNotOurView holds for the name of any view but that of current versions. It is empty if there is none.
func (m *migration) IsNotOurView(name string) string {
	if m.Was.View == "" {
		return ""
	}
	return m.folded(name) + " <> " + m.InCatalog(m.Was.viewName())
}

// IsNoneOf holds for a catalog's name that none of the columns has.
func (m *migration) IsNoneOf(name string, columns Columns) string {
	return "NOT " + m.isAmong(name, columns.each("", func(c Column, _ string) string { return c.raw }))
}

// IsAltering holds for a catalog's name of a table in Altering.
func (m *migration) IsAltering(name string) string {
	var tables []string
	for _, group := range m.Altering.ByTable() {
		tables = append(tables, group[0].RawTable)
	}
	return m.isAmong(name, tables)
}

// folded brings a name from the catalog to the form of InCatalog.
func (t *tables) folded(name string) string {
	return either(t.Dialect.Fold == nil, "LOWER("+name+")", name)
}

func (t *tables) isAmong(name string, names []string) string {
	var literals []string
	for _, raw := range names {
		literals = append(literals, t.InCatalog(raw))
	}
	if len(literals) == 1 {
		return t.folded(name) + " = " + literals[0]
	}
	return t.folded(name) + " IN (" + indented(list(joinedToFit(literals, ", ", 70))) + ")"
}

// joinedToFit joins items into as few texts of a width as it can.
func joinedToFit(items []string, separator string, width int) (texts []string) {
	for _, item := range items {
		if last := len(texts) - 1; last >= 0 && len(texts[last]+separator+item) <= width {
			texts[last] += separator + item
		} else {
			texts = append(texts, item)
		}
	}
	return texts
}

// A mention is a search of SQL text for any of some names, as whole words in lower case.
type mention struct {
	*tables
	Text  string
	names []string
}

// A name may be spelled with escapes, so only its letters and digits are sought.
var notAWord = regexp.MustCompile(`[^a-z0-9_]+`)

// Words lists the names, with a wildcard for whatever is not a plain letter or digit.
func (s mention) Words(wildcard string) (words []string) {
	for _, name := range s.names {
		words = append(words, notAWord.ReplaceAllLiteralString(strings.ToLower(name), wildcard))
	}
	return words
}

// Regexps find the names between them, a few in each to keep lines short.
func (s mention) Regexps() (patterns []string) {
	for _, few := range joinedToFit(s.Words(".+"), "|", 45) {
		patterns = append(patterns, s.Literal(`[^a-z0-9_](`+few+`)([^a-z0-9_]|$)`))
	}
	return patterns
}

func (t *tables) mentions(text string, names []string) string {
	tests := strings.Split(layOut(t.lib.execute("mentions", mention{t, text, names})), "\n")
	if len(tests) == 1 {
		return tests[0]
	}
	return "(" + indented(strings.Join(tests, "\nOR ")) + ")"
}

// Obstacles is a query for the names, as scd_name, of the user's objects that would not survive. It is empty if there can be none.
func (m *migration) Obstacles() string {
	return strings.TrimSuffix(layOut(m.Fragment("obstacles")), "\nUNION")
}

// NewObjects are those whose names the dimension does not hold yet, and that must therefore be free.
func (m *migration) NewObjects() []Object {
	return slices.DeleteFunc(m.Objects(), func(o Object) bool {
		isAdoptedStaging := o.IsAdopted && o.Name == m.Source
		return isAdoptedStaging || slices.ContainsFunc(m.freed, func(freed Object) bool { return freed.Name == o.Name })
	})
}

// Dollars also keeps clear of the query of Raise, which may hold names that the dimension no longer has.
func (s *Script) Dollars() string {
	tag := s.tables.Dollars()
	for strings.Contains(s.Rows, tag) {
		tag = "$_" + tag[1:]
	}
	return tag
}
