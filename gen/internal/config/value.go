package config

import (
	"fmt"
	"go/token"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/scdgen/scdgen/gen/internal/diag"
)

type file struct {
	path     string
	places   map[string]token.Position
	dialects []string
	diags    *diag.List
}

// A value is one TOML value. Its methods report a value of the wrong form and return a harmless one,
// so that reading goes on to the next error.
type value struct {
	file *file
	key  []string
	data any
}

func (v value) pos() token.Position {
	for n := len(v.key); n > 0; n-- {
		if pos, ok := v.file.places[strings.Join(v.key[:n], ".")]; ok {
			return pos
		}
	}
	return token.Position{Filename: v.file.path}
}

func (v value) errorf(format string, args ...any) {
	key := strings.Join(v.key, ".")
	if CheckName(key) != "" {
		key = strconv.Quote(key)
	}
	v.file.diags.Addf(v.pos(), "%s %s", key, fmt.Sprintf(format, args...))
}

func (v value) entries() iter.Seq2[string, value] {
	table, ok := v.data.(map[string]any)
	if !ok {
		v.errorf("is not a table; write [%s] above its settings", strings.Join(v.key, "."))
	}
	return func(yield func(string, value) bool) {
		byFoldedName := func(a, b string) int { return strings.Compare(strings.ToLower(a)+a, strings.ToLower(b)+b) }
		for _, name := range slices.SortedFunc(maps.Keys(table), byFoldedName) {
			if !yield(name, value{v.file, append(slices.Clip(v.key), name), table[name]}) {
				return
			}
		}
	}
}

// readTable hands each entry to its reader, and returns the places of the keys that it read.
func readTable[T any](into *T, table value, readers map[string]func(*T, value)) map[string]token.Position {
	places := map[string]token.Position{}
	for name, entry := range table.entries() {
		key := strings.ToLower(name)
		read, known := readers[key]
		if _, repeated := places[key]; repeated {
			entry.errorf("is set twice, in different letter case; remove one")
		} else if !known {
			entry.errorf("is not a setting; %s", diag.Suggest(name, slices.Sorted(maps.Keys(readers))))
		} else {
			places[key] = entry.pos()
			read(into, entry)
		}
	}
	return places
}

func (v value) list() []value {
	items, _ := v.data.([]any)
	if len(items) == 0 {
		v.errorf(`is not a list with entries; write it as ["a", "b"]`)
	}
	values := make([]value, len(items))
	for i, item := range items {
		values[i] = value{v.file, v.key, item}
	}
	return values
}

func (v value) text() (string, bool) {
	text, ok := v.data.(string)
	if !ok {
		v.errorf("is not text; put it in double quotes")
	}
	return strings.TrimSpace(text), ok
}

// CheckName returns why a name cannot go into SQL, or "".
func CheckName(name string) string {
	switch {
	case name == "":
		return "is empty"
	case !utf8.ValidString(name) || strings.ContainsFunc(name, isUnprintable):
		return "has a line break or another control character"
	}
	return ""
}

func isUnprintable(r rune) bool { return !unicode.IsGraphic(r) }

func (v value) checkName(name string) bool {
	cause := CheckName(name)
	if cause != "" {
		v.errorf("%s; write a name of printable characters", cause)
	}
	return cause == ""
}

func (v value) name() string {
	if name, ok := v.text(); ok && v.checkName(name) {
		return name
	}
	return "invalid_" + strconv.Itoa(v.pos().Line)
}

func (v value) names() []string {
	var names []string
	for _, item := range v.list() {
		names = append(names, item.name())
	}
	return names
}

func (v value) namesByKey() map[string]string {
	names := map[string]string{}
	for key, entry := range v.entries() {
		names[key] = entry.name()
	}
	return names
}

// optionalName reads a name, true for the usual one, or false for none.
func (v value) optionalName(usual string) string {
	switch v.data {
	case true:
		return usual
	case false:
		return ""
	}
	return v.name()
}

func (v value) oneOf(choices ...string) string {
	text, ok := v.text()
	if choice := strings.ToLower(text); slices.Contains(choices, choice) {
		return choice
	}
	if ok {
		v.errorf("has the unknown value %q; %s", text, diag.Suggest(text, choices))
	}
	return choices[0]
}

func (v value) boolean() bool {
	on, ok := v.data.(bool)
	if !ok {
		v.errorf("is not a boolean; write true or false, without quotes")
	}
	return on
}

func (v value) integer(least, most int64) int64 {
	n, ok := v.data.(int64)
	if !ok || n < least || n > most {
		v.errorf("is out of range or not a whole number; write one from %d to %d", least, most)
		return 0
	}
	return n
}

func (v value) share() float64 {
	share, ok := v.data.(float64)
	if n, whole := v.data.(int64); whole {
		share, ok = float64(n), true
	}
	if inRange := share >= 0 && share <= 1; !ok || !inRange {
		v.errorf("is not a share; write a number from 0 to 1, such as 0.2")
		return 0
	}
	return share
}

func (v value) duration() time.Duration {
	text, _ := v.data.(string)
	text = strings.ToLower(strings.TrimSpace(text))
	span, err := time.ParseDuration(text)
	if days, daysErr := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 15); daysErr == nil && strings.HasSuffix(text, "d") {
		span, err = time.Duration(days)*24*time.Hour, nil
	}
	if err != nil || span < time.Second || span%time.Second != 0 || span > 50*365*24*time.Hour {
		v.errorf(`is not a span of whole seconds, up to 50 years; write it as "36h" or "30d"`)
		return 0
	}
	return span
}

// durationOrNone gives zero for "none".
func (v value) durationOrNone() time.Duration {
	if text, _ := v.data.(string); strings.EqualFold(strings.TrimSpace(text), "none") {
		return 0
	}
	return v.duration()
}

// timeOr reads a date or a time without a zone, or the word that stands for none.
func (v value) timeOr(none string) *time.Time {
	text, _ := v.data.(string)
	if t, ok := v.data.(time.Time); ok {
		text = t.Format("2006-01-02 15:04:05.999999999")
	}
	text = strings.ToLower(strings.TrimSpace(text))
	if text == none || v.data == false {
		return nil
	}
	for _, layout := range []string{time.DateOnly, time.DateTime, "2006-01-02t15:04:05"} {
		if t, err := time.Parse(layout, text); err == nil && t.Year() > 0 {
			return &t
		}
	}
	v.errorf(`is not a date; write it as "2099-12-31", "2099-12-31 23:59:59" or %q`, none)
	return nil
}

func (v value) flagValues() FlagValues {
	items, _ := v.data.([]any)
	if len(items) == 2 {
		flag := FlagValues{Current: fmt.Sprint(items[0]), Closed: fmt.Sprint(items[1])}
		switch {
		case both[bool](items):
			flag.Type = BoolFlag
		case both[int64](items) && len(flag.Current) < 5 && len(flag.Closed) < 5:
			flag.Type = IntFlag
		case both[string](items) && CheckName(flag.Current) == "" && CheckName(flag.Closed) == "":
			flag.Type = TextFlag
		}
		// Some engines compare text without regard to case and trailing spaces.
		alike := strings.EqualFold(strings.TrimSpace(flag.Current), strings.TrimSpace(flag.Closed))
		if flag.Type != "" && !alike {
			return flag
		}
	}
	v.errorf(`is not a pair of different, printable values; write the current one and then the closed one, as [1, 0] or ["Y", "N"]`)
	return builtIn().FlagValues
}

func both[T any](items []any) bool {
	_, first := items[0].(T)
	_, second := items[1].(T)
	return first && second
}

// A type goes into SQL unquoted, so its form is narrow: words, with one list of sizes.
var sqlTypeForm = regexp.MustCompile(`^[A-Za-z]\w*([. ][A-Za-z]\w*)* ?(\( ?\w+(( ?, ?| )\w+)? ?\))?( [A-Za-z]\w*)*(\[\])?$`)

func (v value) sqlType() string {
	text, ok := v.text()
	text = strings.Join(strings.Fields(text), " ")
	if ok && !sqlTypeForm.MatchString(text) {
		v.errorf(`is not a SQL type; write one such as "varchar(20)" or "numeric(8,2)"`)
	}
	return text
}

func (v value) perDialect(read func(value) string) PerDialect {
	if _, isTable := v.data.(map[string]any); !isTable {
		return PerDialect{otherDialects: read(v)}
	}
	texts := PerDialect{}
	choices := append(slices.Clone(v.file.dialects), otherDialects)
	for name, entry := range v.entries() {
		if !slices.Contains(choices, strings.ToLower(name)) {
			entry.errorf("is not a dialect; %s", diag.Suggest(name, choices))
		}
		texts[strings.ToLower(name)] = read(entry)
	}
	return texts
}

func (v value) dialects() (names []string) {
	for _, item := range v.list() {
		if name := item.oneOf(v.file.dialects...); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
