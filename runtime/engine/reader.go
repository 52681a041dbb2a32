package engine

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Reader gives out the values of a row in order, as the types that fields have, whatever
// types the driver chose. After its first error it gives zero values.
type Reader struct {
	// Columns describe the next values. Values beyond them are read without limits or a name.
	Columns  Columns
	Calendar Calendar
	// Strict is for rows that are to be loaded: NULL, or digits, that a field cannot hold are an error.
	// Otherwise the field gets its zero value, or the nearest one.
	Strict bool

	names  []string
	values []any
	next   int
	first  int
	err    error
}

// Start begins a row.
func (r *Reader) Start(values []any) { r.values, r.next, r.first, r.Columns = values, 0, 0, nil }

// Expect says which columns the next values belong to.
func (r *Reader) Expect(columns Columns) *Reader {
	r.Columns, r.first = columns, r.next
	return r
}

// Column moves on to the value of the named column. If the result lacks it, that is an error.
func (r *Reader) Column(name string) *Reader {
	if r.next = slices.IndexFunc(r.names, func(given string) bool { return strings.EqualFold(given, name) }); r.next < 0 {
		r.next = 0
		r.fail(&Column{Name: name}, errors.New("is not in the result; run go generate"))
	}
	return r
}

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

// take returns the next value and its column.
func (r *Reader) take() (any, *Column) {
	c := &unnamed
	if i := r.next - r.first; i < len(r.Columns) {
		c = &r.Columns[i]
	}
	value := r.values[r.next]
	r.next++
	if value == nil && r.Strict && c.Kind != Bytes {
		r.fail(c, errors.New("is NULL; make the field a pointer, or the query give a value"))
	}
	return value, c
}

var unnamed = Column{Name: "?"}

func (r *Reader) fail(c *Column, err error) {
	if err == nil || r.err != nil {
		return
	}
	if numErr := (*strconv.NumError)(nil); errors.As(err, &numErr) {
		err = fmt.Errorf("does not fit the field %s: %w", c.Field, numErr.Err) // without the value, which may be personal
	}
	r.err = fmt.Errorf("column %s %w", c.Name, err)
}

// Null reports whether the next value is NULL, and if so passes over it.
func (r *Reader) Null() bool {
	if r.values[r.next] != nil {
		return false
	}
	r.next++
	return true
}

func asText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case []byte:
		return string(value)
	case float32:
		return strconv.FormatFloat(float64(value), 'f', -1, 32)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case time.Time:
		return value.Format(time.RFC3339Nano)
	}
	return fmt.Sprint(value)
}

// Text reads a string.
func (r *Reader) Text() string { return r.text(r.take()) }

func (r *Reader) text(value any, c *Column) string {
	text := asText(value)
	switch {
	case value == nil:
	case c.Padded:
		return strings.TrimRight(text, " ")
	case c.Kind == UUID && len(text) == 16:
		return formatUUID([16]byte([]byte(text)))
	case c.Kind == UUID:
		return strings.ToLower(text)
	case c.Kind == Decimal:
		if rounded, err := roundDecimal(text, c.Precision, c.Scale); err == nil {
			return rounded
		}
	}
	return text
}

// Bool reads a bool.
func (r *Reader) Bool() bool {
	value, c := r.take()
	if truth, ok := value.(bool); ok || value == nil {
		return truth
	}
	switch strings.ToLower(wholeNumber(value)) {
	case "1", "t", "true", "y", "yes", "on":
		return true
	case "0", "f", "false", "n", "no", "off":
	default:
		r.fail(c, errors.New("is not true or false"))
	}
	return false
}

// wholeNumber drops the zeros that a decimal column adds.
func wholeNumber(value any) string {
	if truth, ok := value.(bool); ok {
		return map[bool]string{false: "0", true: "1"}[truth]
	}
	text := strings.Trim(asText(value), " ")
	if whole, fraction, _ := strings.Cut(text, "."); strings.Trim(fraction, "0") == "" {
		return whole
	}
	return text
}

// Int reads a signed integer.
func (r *Reader) Int() int64 {
	value, c := r.take()
	n, ok := value.(int64)
	if !ok && value != nil {
		var err error
		n, err = strconv.ParseInt(wholeNumber(value), 10, 64)
		r.fail(c, err)
	}
	if c.Min != c.Max && (n < c.Min || n > c.Max) {
		r.fail(c, fmt.Errorf("is not between %d and %d", c.Min, c.Max))
	}
	return n
}

// Uint reads an unsigned integer.
func (r *Reader) Uint() uint64 {
	value, c := r.take()
	if value == nil {
		return 0
	}
	n, err := strconv.ParseUint(wholeNumber(value), 10, 64)
	r.fail(c, err)
	return n
}

// Float reads a float.
func (r *Reader) Float() float64 { return r.float(64) }

// Float32 reads a float of 32 bits.
func (r *Reader) Float32() float32 { return float32(r.float(32)) }

func (r *Reader) float(bits int) float64 {
	value, c := r.take()
	mustKeepDigits := r.Strict && c.Kind == Decimal && value != nil
	if mustKeepDigits {
		value = r.text(value, c)
	}
	x, ok := value.(float64)
	if !ok && value != nil {
		var err error
		x, err = strconv.ParseFloat(strings.Trim(asText(value), " "), 64)
		r.fail(c, err)
	}
	if c.Single || bits == 32 {
		if math.IsInf(float64(float32(x)), 0) && !math.IsInf(x, 0) {
			r.fail(c, errors.New("is too large for a float32"))
		}
		x = widen(float32(x))
	}
	if mustKeepDigits {
		// A value that is no decimal of the column's size is left for the load to refuse.
		if kept, err := roundDecimal(asText(x), c.Precision, c.Scale); err == nil && kept != value {
			r.fail(c, fmt.Errorf("has more digits than a float%d holds; give the field %s a decimal type", bits, c.Field))
		}
	}
	return x
}

// timeLayouts are the forms of ISO 8601 that the scripts take too, and the form that Go prints.
var timeLayouts = func() []string {
	layouts := []string{time.DateTime, time.DateOnly, "2006-01-02 15:04:05 -0700 MST"}
	for _, zone := range []string{"Z07:00", "", "Z07", "Z0700", " Z07:00", " Z07", " Z0700", " UTC"} {
		for _, clock := range []string{"T15:04:05", " 15:04:05", "T15:04", " 15:04"} {
			layouts = append(layouts, time.DateOnly+clock+zone)
		}
	}
	return layouts
}()

// Time reads a time in UTC, or a date at midnight UTC.
func (r *Reader) Time() time.Time { return r.time(r.take()) }

func (r *Reader) time(value any, c *Column) time.Time {
	t, ok := value.(time.Time)
	if ok && !r.Strict {
		t = t.UTC() // a driver may show a stored instant in the process's zone
	}
	for i := 0; !ok && value != nil; i++ {
		if i == len(timeLayouts) {
			r.fail(c, errors.New("is not a time such as 2024-01-31 12:00:00"))
			break
		}
		var err error
		t, err = time.Parse(timeLayouts[i], asText(value))
		ok = err == nil
	}
	if c.Kind == Date {
		return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
	}
	return t.UTC()
}

// Bytes reads a slice, which is nil for NULL.
func (r *Reader) Bytes() []byte {
	value, _ := r.take()
	if data, ok := value.([]byte); ok && data != nil || value == nil {
		return data
	}
	return []byte(asText(value))
}

// UUID reads a UUID.
func (r *Reader) UUID() [16]byte {
	value, c := r.take()
	if text := asText(value); len(text) == 16 {
		return [16]byte([]byte(text))
	} else if value == nil {
		return [16]byte{}
	}
	id, err := ParseUUID(r.text(value, c))
	r.fail(c, err)
	return id
}

// Scan hands a value to a field's own Scan method.
func (r *Reader) Scan(into sql.Scanner) {
	if isNull := r.values[r.next] == nil; isNull && !r.Strict {
		r.next++
		return
	}
	strict := r.Strict
	r.Strict = false // the method decides what NULL means
	value, c := r.take()
	r.Strict = strict
	switch {
	case value == nil:
	case c.Kind == Time || c.Kind == Date:
		value = r.time(value, c)
	case c.Kind == Decimal || c.Kind == UUID || c.Kind == Text || !driver.IsValue(value):
		value = r.text(value, c)
	}
	err := into.Scan(value)
	if text, isText := value.(string); err != nil && isText {
		err = into.Scan([]byte(text)) // engines differ in which they give for one type
	}
	if err != nil && c.PII {
		err = errors.New("its Scan method failed")
	}
	if err != nil {
		r.fail(c, fmt.Errorf("does not fit the field %s: %w", c.Field, err))
	}
}

// Stamps reads a version's start and end, and returns the first stamp in it and the first after it.
// A missing start is the zero time, and a missing end is later than any.
func (r *Reader) Stamps() (from, to time.Time) {
	from = r.Time()
	if r.Null() {
		return from, endless
	}
	if to = r.Time(); r.Calendar.Inclusive {
		to = to.Add(r.Calendar.Unit)
	}
	return from, to
}

// Span reads the columns that every version begins with, and readies the Reader for the rest.
func (r *Reader) Span() (sk int64, from, to time.Time, current bool) {
	columns := r.Columns
	r.Columns = nil
	sk = r.Int()
	from, to = r.Stamps()
	current = r.Bool()
	r.Expect(columns)
	return sk, r.Calendar.Instant(from), r.Calendar.end(to), current
}

// Show reads a value as text for people: quoted if it is text, and hidden if it is personal.
// The second result is for comparing, and is never to be shown.
func (r *Reader) Show() (shown, exact string) {
	value, c := r.take()
	switch {
	case value == nil:
		exact = "NULL"
	case c.Kind == Time:
		exact = r.time(value, c).Format(time.RFC3339Nano)
	case c.Kind == Date:
		exact = r.time(value, c).Format(time.DateOnly)
	case c.Kind == Bytes:
		exact = fmt.Sprintf("0x%x", value)
	case c.Kind == Bool:
		exact = strconv.FormatBool(asText(value) == "1" || asText(value) == "true")
	case c.Kind == Int || c.Kind == Uint:
		exact = wholeNumber(value)
	case c.Kind == Text || c.Kind == Custom:
		exact = strconv.Quote(r.text(value, c))
	default:
		exact = r.text(value, c)
	}
	if r.err = nil; c.PII { // a bad row's value may be unreadable, and is still to be shown
		return "(pii)", exact
	}
	return exact, exact
}

// ShowAll reads the expected columns as "Field=value, ...", with long values cut.
func (r *Reader) ShowAll() string {
	parts := make([]string, len(r.Columns))
	for i, c := range r.Columns {
		shown, _ := r.Show()
		parts[i] = fmt.Sprintf("%s=%.100s", c.Field, shown)
	}
	return strings.Join(parts, ", ")
}

// Pointer returns the address of a copy.
func Pointer[T any](value T) *T { return &value }
