package model

import (
	"cmp"
	"strings"
	"time"
	"unicode"

	"github.com/scdgen/scdgen/gen/internal/config"
)

// SnakeCase turns a Go name into a SQL name and keeps initialisms whole:
// HTTPStatus is http_status, and UserIDs is user_ids.
func SnakeCase(name string) string {
	letters := []rune(strings.NewReplacer("IPv4", "Ipv4", "IPv6", "Ipv6", "OAuth", "Oauth").Replace(name))
	isLower := func(i int) bool { return i < len(letters) && unicode.IsLower(letters[i]) }
	var snake strings.Builder
	for i, letter := range letters {
		if i > 0 && unicode.IsUpper(letter) && letters[i-1] != '_' {
			isPlural := isLower(i+1) && letters[i+1] == 's' && !isLower(i+2)
			if !unicode.IsUpper(letters[i-1]) || isLower(i+1) && !isPlural {
				snake.WriteByte('_')
			}
		}
		snake.WriteRune(unicode.ToLower(letter))
	}
	return snake.String()
}

// Cased applies the setting identifier_case to a name.
func (d *Dimension) Cased(name string) string {
	switch d.IdentifierCase {
	case "lower":
		return strings.ToLower(name)
	case "upper":
		return strings.ToUpper(name)
	}
	return name
}

// finishNames fills in placeholders, derived names and implied settings.
func (d *Dimension) finishNames() {
	if _, chosen := d.Places["surrogate"]; d.Sequence != "" && !chosen {
		d.Surrogate = config.Sequence
	}
	if d.Surrogate == config.NoSurrogate {
		d.SurrogateColumn = ""
	}
	if d.InferredMembers != "" && d.FirstValidFrom == nil {
		// A placeholder must cover the fact that caused it, however old, and keeps its start when completed.
		d.FirstValidFrom = new(time.Date(1900, 1, 1, 0, 0, 0, 0, time.UTC))
	}
	for _, name := range d.names() {
		*name = d.Cased(strings.ReplaceAll(*name, config.NamePlaceholder, d.Snake))
	}
	for _, field := range d.Fields {
		field.Column = d.Cased(field.Column)
		field.Staging = d.Cased(cmp.Or(field.Staging, field.Column))
		field.Derived = d.derivedName(field)
	}
}

// names lists the settings that name a table, a column or a sequence.
func (d *Dimension) names() []*string {
	return []*string{
		&d.Table, &d.Staging, &d.CurrentView, &d.Source, &d.SurrogateColumn, &d.Sequence, &d.ValidFrom, &d.ValidTo, &d.CurrentFlag,
		&d.CreatedColumn, &d.UpdatedColumn, &d.CurrentTable, &d.DurableKey, &d.InferredMembers,
	}
}

func (d *Dimension) derivedName(f *Field) string {
	if prefix, ok := map[Role]string{Type3: "previous_", Type6: "current_"}[f.Role]; ok {
		return d.Cased(prefix + f.Column)
	}
	return ""
}
