// Package starter writes a first struct and its settings: an example, or a guess from a table's columns.
package starter

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"github.com/scdgen/scdgen/gen/internal/config"
	"github.com/scdgen/scdgen/gen/internal/model"
)

// A Draft is a struct for the user to confirm.
type Draft struct {
	Name     string
	fields   []jen.Code
	settings []string
}

// Example is the draft for a new project.
func Example() *Draft {
	field := func(name, tag string) jen.Code { return jen.Id(name).String().Tag(map[string]string{"scd": tag}) }
	return &Draft{Name: "Customer", fields: []jen.Code{field("Code", "key,size=15"), field("Name", "type1"), field("Country", "type2")}}
}

// Go returns the struct's file.
func (d *Draft) Go(pkg string) ([]byte, error) {
	file := jen.NewFile(pkg)
	file.Comment("//go:generate go tool scdgen").Line()
	file.Commentf("%s is a slowly changing dimension.", d.Name)
	file.Type().Id(d.Name).Struct(d.fields...)
	var text bytes.Buffer
	err := file.Render(&text)
	return text.Bytes(), err
}

// Settings returns the struct's section of scdgen.toml, which may be empty.
func (d *Draft) Settings() string {
	if d.settings == nil {
		return ""
	}
	return fmt.Sprintf("\n[dimension.%q]\n%s\n", d.Name, strings.Join(d.settings, "\n"))
}

func (d *Draft) set(format string, args ...any) {
	d.settings = append(d.settings, fmt.Sprintf(format, args...))
}

type column struct {
	name, sqlType string
	model.Type
}

// Clients put borders and headings around the lines that the catalog query gives.
var columnLine = regexp.MustCompile(`(?i)\bscd\|(.+)\|(.*)\|(YES|NO)\b`)

// A heading that repeats the query has a quote after the mark.
var columnMark = regexp.MustCompile(`(?i)\bscd\|([^']|$)`)

var manyBits = regexp.MustCompile(`(?i)^bit ?\( ?([2-9]|\d\d)`)

// FromCatalog drafts a struct from the output of a dialect's catalog query.
func FromCatalog(dialect, table string, output []byte) (*Draft, error) {
	if !utf8.Valid(output) || bytes.IndexByte(output, 0) >= 0 {
		return nil, errors.New("the file is not UTF-8; save it with that encoding")
	}
	var columns []column
	for i, line := range regexp.MustCompile(`\r\n?|\n`).Split(string(output), -1) {
		match := columnLine.FindStringSubmatch(line)
		if match == nil {
			if columnMark.MatchString(line) {
				return nil, fmt.Errorf(`line %d does not end in "|YES" or "|NO"; save the output without wrapping or cutting its lines`, i+1)
			}
			continue
		}
		c := column{name: strings.TrimSpace(match[1]), sqlType: strings.Join(strings.Fields(match[2]), " ")}
		if cause := config.CheckName(c.name); cause != "" || strings.Contains(c.name, ",") {
			return nil, fmt.Errorf("the column %q cannot be named in a tag; rename it", c.name)
		}
		if manyBits.MatchString(c.sqlType) {
			return nil, fmt.Errorf("the column %q is %s, and a field would keep only one of its bits; remove its line from the file, "+
				"and list it under unmanaged in scdgen.toml", c.name, c.sqlType)
		}
		c.Type = model.ReadSQLType(c.sqlType, dialect)
		c.Nullable = strings.EqualFold(match[3], "YES")
		columns = append(columns, c)
	}
	if columns == nil {
		return nil, fmt.Errorf(`the file has no line such as "scd|name|text|YES"; save there the output of the query that "scdgen init -dialect %s -table %s" prints`, dialect, table)
	}

	d := &Draft{Name: goName(regexp.MustCompile(`(?i)^dim_?(\pL)`).ReplaceAllString(table, "$1"))}
	d.set("table = %q", table)
	d.set("adopted = true")
	columns = d.guessLayout(columns)
	names := map[string]bool{}
	for i, c := range columns {
		name := goName(c.name)
		for names[name] {
			name += "X"
		}
		names[name] = true
		d.addField(name, c, i == 0, dialect)
	}
	return d, nil
}

// guessLayout writes the settings for the columns that look like a layout's, and returns the others.
func (d *Draft) guessLayout(columns []column) []column {
	take := func(pattern string, kinds ...model.Kind) (found column, ok bool) {
		i := slices.IndexFunc(columns, func(c column) bool {
			return slices.Contains(kinds, c.Kind) && regexp.MustCompile(pattern).MatchString(strings.ToLower(strings.ReplaceAll(c.name, "_", "")))
		})
		if i >= 0 {
			found = columns[i]
			columns = slices.Delete(columns, i, i+1)
		}
		return found, i >= 0
	}
	name := func(setting string, c column, ok bool) {
		if ok {
			d.set("%s = %q", setting, c.name)
		} else {
			d.set("%s = false", setting)
		}
	}
	d.set("# Confirm each line below: they are guesses from the columns' names.")
	if first := columns[0]; len(columns) > 2 && regexp.MustCompile(`(?i)(sk|sid|key|^dim.*id|^id)$`).MatchString(first.name) && (first.Kind == model.Int || first.Kind == model.Decimal) {
		columns = columns[1:]
		d.set("surrogate_column = %q", first.name)
	} else {
		d.set(`surrogate = "none"`)
	}
	times := []model.Kind{model.Time, model.Date, model.Text}
	from, hasFrom := take(`validfrom|(start|from)(date|time|at)$|effective(from|start|date$)`, times...)
	to, hasTo := take(`valid(to|until)|(end|to)(date|time|at)$|effective(to|end)|expir`, times...)
	name("valid_from", from, hasFrom)
	name("valid_to", to, hasTo)
	if timeType, ok := map[time.Duration]string{model.Day: "date", time.Second: "seconds", time.Millisecond: "milliseconds"}[max(from.Unit, to.Unit)]; ok {
		d.set("time_type = %q", timeType)
	}
	if hasTo {
		d.set("end_marker = %q", map[bool]string{true: "null", false: "9999-12-31"}[to.Nullable])
	}
	flag, hasFlag := take(`^(is|row)?(current|active)(row|flag|ind|record)?$|^flag$`, model.Bool, model.Int, model.Decimal, model.Text)
	name("current_flag", flag, hasFlag)
	if hasFlag && flag.Kind != model.Bool {
		d.set("flag_values = %s", map[bool]string{true: `["Y", "N"]`, false: "[1, 0]"}[flag.Kind == model.Text])
	}
	return columns
}

func (d *Draft) addField(name string, c column, isKey bool, dialect string) {
	role, goType := "type2?", jen.String()
	if isKey {
		role = "key?"
	}
	options := []string{role}
	if model.SnakeCase(name) != c.name {
		options = append(options, "column="+c.name)
	}
	var comment string
	switch {
	case c.Kind == model.Decimal && c.Precision == 0:
		options = append(options, "precision=38,scale=18")
		comment = "The column has no size, and loads round to this scale: check that it holds all your places."
	case c.Kind == model.Int, c.Kind == model.Decimal && c.Scale == 0 && c.Precision < 19:
		goType = jen.Int64()
	case c.Kind == model.Uint:
		goType = jen.Uint64()
	case c.Kind == model.Bool:
		goType = jen.Bool()
	case c.Kind == model.Float:
		goType = jen.Float64()
	case c.Kind == model.Time || c.Kind == model.Date:
		goType = jen.Qual("time", "Time")
	case c.Kind == model.Bytes:
		goType, c.Nullable = jen.Index().Byte(), false
	}
	if c.Nullable && !isKey {
		goType = jen.Op("*").Add(goType)
	}
	field := jen.Id(name).Add(goType).Tag(map[string]string{"scd": strings.Join(options, ",")})
	if comment != "" {
		field.Comment(comment)
	}
	d.fields = append(d.fields, field)
	if c.sqlType != "" {
		d.set("field.%s.sql_type.%s = %s", strconv.Quote(name), dialect, strconv.Quote(c.sqlType))
	}
}

// goName makes an exported identifier of a SQL name.
func goName(name string) string {
	var identifier string
	for _, word := range strings.FieldsFunc(model.SnakeCase(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		first, size := utf8.DecodeRuneInString(word)
		if word == "id" {
			identifier += "ID"
		} else {
			identifier += string(unicode.ToUpper(first)) + word[size:]
		}
	}
	if !token.IsExported(identifier) {
		return "X" + identifier
	}
	return identifier
}
