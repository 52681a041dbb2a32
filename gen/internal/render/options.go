package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// An Option is a value that one run of a script is given.
type Option struct {
	Name, Doc, Example string
	column             Column
}

func (t *tables) loadOptions() []Option {
	at := "when the changes happened, in UTC; by default, now"
	if t.Timed {
		at = "when a snapshot was extracted, in UTC"
	}
	options := []Option{
		{"at", at, "2024-01-31 00:00:00", t.Own("at")[0]},
		{"allow_mass_delete", "1 lets the load end, or blank a field of, any number of keys", "1", t.Own("allow_mass_delete")[0]},
	}
	if t.Rejects != "" {
		options = append(options, Option{"max_rejects", "how many bad rows may be set aside", "100", t.Own("max_rejects")[0]})
	}
	for _, c := range t.Scope {
		options = append(options, Option{"scope_" + model.SnakeCase(c.field.Name), "limits the load to this value of " + c.Name, "VALUE", c})
	}
	return options
}

func (t *tables) keyOptions() []Option {
	var options []Option
	for _, c := range t.Keys {
		options = append(options, Option{"key_" + model.SnakeCase(c.field.Name), "the key's " + c.Name, "VALUE", c})
	}
	return options
}

// ExampleOption is the option that a usage line shows, or nil.
func (s *Script) ExampleOption() *Option {
	if len(s.Options) == 0 {
		return nil
	}
	return &s.Options[0]
}

func (t *tables) parameter(c Column, n int) string {
	return c.sql.Bind.Of(t.Dialect.Bound.Of(strconv.Itoa(n)), c.loose)
}

// Ask is a query of one row, made of bound parameters.
func (t *tables) Ask(items ...any) string {
	var selected []string
	for i, c := range columnsOf(items...) {
		selected = append(selected, t.parameter(c, i+1)+" AS "+c.Name)
	}
	return strings.TrimSpace("SELECT " + strings.Join(selected, ", ") + " " + t.Dialect.FromNothing)
}

// GivenOptions reads the options as they were given.
func (s *Script) GivenOptions() string {
	var selected []string
	for i, option := range s.Options {
		c := option.column
		value := c.sql.Parse.Of(s.Dialect.Unbound.Of(option.Name), c.loose)
		if s.ForGo {
			value = s.parameter(c, i+1)
		}
		selected = append(selected, indented(value)+" AS "+c.Name)
	}
	return list(selected)
}

// OptionsNeedNormal reports whether a client's text may differ from the stored form. Go's never does.
func (s *Script) OptionsNeedNormal() bool {
	return !s.ForGo && slices.ContainsFunc(s.Options, func(o Option) bool { return o.column.normal("x") != "x" })
}

// NormalOptions brings the given options to the stored form.
func (s *Script) NormalOptions(alias string) string {
	row := &Assignments{}
	for _, option := range s.Options {
		row.set(Columns{option.column}, option.column.normal(option.column.Of(alias)))
	}
	return row.Select()
}

// Now is the moment that a script reads its options.
func (s *Script) Now() string {
	if s.ForGo && s.Dialect.CoarseClock {
		return s.parameter(s.instant, len(s.Options)+1)
	}
	return s.Dialect.Clock.Now
}
