package model

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/scdgen/scdgen/gen/internal/config"
	"github.com/scdgen/scdgen/gen/internal/diag"
)

// Limits of a tag's options.
const (
	MaxPrecision = 38
	MaxSize      = 10_000_000
	maxScale     = 30
	defaultScale = 18
)

var roleNames = []string{"key", "type0", "type1", "type2", "type3", "type6", "carry", "time", "sequence", "deleted"}

var optionNames = []string{"column", "size", "precision", "scale", "date", "pii", "scope", "onchange"}

// A Tag is the content of an scd tag.
type Tag struct {
	Role    Role
	Options map[string]string
}

// ParseTag splits a tag, and reports each "cause; fix". It returns false if the role is unknown.
func ParseTag(text string, report func(string)) (Tag, bool) {
	parts := strings.Split(text, ",")
	role := strings.ToLower(strings.TrimSpace(parts[0]))
	tag := Tag{Role: Role(role), Options: map[string]string{}}
	known := slices.Contains(roleNames, role)
	switch {
	case strings.HasSuffix(role, "?"):
		report(fmt.Sprintf("has the role %q, which scdgen init guessed; check it, and remove the question mark", role))
	case role == "type4" || role == "type7":
		report(fmt.Sprintf("has the role %q, which describes a table; set current_table or durable_key in scdgen.toml", role))
	case !known:
		report(fmt.Sprintf("has the unknown role %q; %s", strings.TrimSpace(parts[0]), diag.Suggest(role, roleNames)))
	}
	for _, part := range parts[1:] {
		name, value, hasValue := strings.Cut(part, "=")
		name, value = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)
		_, repeated := tag.Options[name]
		isSwitch := name == "date" || name == "pii"
		switch {
		case name == "" && !hasValue:
		case slices.Contains(roleNames, name):
			report(fmt.Sprintf("has the second role %q; keep one", name))
		case !slices.Contains(optionNames, name):
			report(fmt.Sprintf("has the unknown option %q; %s", name, diag.Suggest(name, optionNames)))
		case repeated:
			report(fmt.Sprintf("has the option %s twice; keep one", name))
		case isSwitch && hasValue:
			report(fmt.Sprintf("gives %s a value; write %[1]s alone", name))
		case !isSwitch && value == "":
			report(fmt.Sprintf("gives %s no value; write %[1]s=VALUE", name))
		default:
			tag.Options[name] = value
		}
	}
	return tag, known
}

// apply sets the field's role and options. Its Go type is already read.
func (f *Field) apply(tag Tag, dbTag string, report func(string)) {
	f.Role = tag.Role
	dbName, _, _ := strings.Cut(dbTag, ",")
	if dbName == "-" {
		dbName = ""
	}
	f.Column = cmp.Or(tag.Options["column"], strings.TrimSpace(dbName), SnakeCase(f.Name))
	if cause := config.CheckName(f.Column); cause != "" {
		report("has a column name that " + cause + "; write a name of printable characters")
		f.Column = SnakeCase(f.Name)
	}
	_, f.PII = tag.Options["pii"]

	choice := func(option string, role Role, usual, other string) bool {
		value, given := tag.Options[option]
		value = strings.ToLower(value)
		if given && f.Role != role {
			report(fmt.Sprintf("has the option %s, which only %s takes; remove it", option, role))
		} else if given && value != usual && value != other {
			report(fmt.Sprintf("has the unknown %s %q; %s", option, value, diag.Suggest(value, []string{usual, other})))
		}
		return f.Role == role && value == other
	}
	f.CurrentOnly = choice("scope", Type1, "all", "current")
	f.IgnoreChange = choice("onchange", Type0, "fail", "ignore")
	f.applyTypeOptions(tag, report)
}

func (f *Field) applyTypeOptions(tag Tag, report func(string)) {
	number := func(option string, least, most int, kinds ...Kind) (int, bool) {
		text, given := tag.Options[option]
		n, err := strconv.Atoi(text)
		switch {
		case !given:
		case !slices.Contains(kinds, f.Kind):
			report(fmt.Sprintf("has the option %s, which does not apply to its type; remove it", option))
		case err != nil || n < least || n > most:
			report(fmt.Sprintf("has %s=%q; write a number from %d to %d", option, text, least, most))
		default:
			return n, true
		}
		return 0, false
	}
	f.Size, _ = number("size", 1, MaxSize, Text, Bytes)

	_, hasPrecision := tag.Options["precision"]
	if f.Kind == Time {
		if digits, ok := number("precision", 0, 6, Time); ok && digits%3 != 0 {
			report(fmt.Sprintf("has precision=%d; for a time write 0 (seconds), 3 or 6", digits))
		} else if ok {
			f.Unit = unitOf(digits)
		}
	} else if precision, ok := number("precision", 1, MaxPrecision, Decimal, Float, Text); ok {
		f.Kind, f.Precision, f.Size = Decimal, precision, 0
	}
	if _, hasScale := tag.Options["scale"]; hasScale && !hasPrecision {
		report("has a scale but no precision; write both, as precision=12,scale=2")
	} else if f.Precision > 0 || f.Kind == Time {
		f.Scale, _ = number("scale", 0, min(f.Precision, maxScale), Decimal)
	}

	if _, isDate := tag.Options["date"]; isDate && (f.Kind != Time || hasPrecision) {
		report("has the option date, which takes a time.Time and no precision; remove it")
	} else if isDate {
		f.Kind, f.Unit = Date, Day
	}
}

// unitOf returns the finest unit that so many digits of a second can hold.
func unitOf(digits int) time.Duration {
	return []time.Duration{time.Second, time.Millisecond, time.Microsecond}[min(digits/3, 2)]
}
