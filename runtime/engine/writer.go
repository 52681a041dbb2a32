package engine

import (
	"bytes"
	"database/sql/driver"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// MaxKeySize bounds a key or sequence field, in characters or bytes.
const MaxKeySize = 1000

// A Writer takes a row's fields in order, and brings each to the form in which it is stored.
// It refuses only what could not reach the database whole. The scripts check the rest.
type Writer struct {
	columns Columns
	convert func(*Column, any) (any, error)
	next    int
	// values receives the row. If it is nil, the row is appended to key instead, which allocates nothing.
	values  []any
	key     []byte
	size    int
	deleted bool
	// The first fault of a field that identifies the row, and of any other, as "Field: cause".
	identityFault, valueFault string
}

// NewWriter returns a Writer of values for a driver.
func NewWriter(columns Columns, d *Driver) *Writer {
	return &Writer{columns: columns, convert: d.Convert}
}

// Start begins a row, whose values go into the given slice.
func (w *Writer) Start(values []any) {
	w.values, w.key, w.next = values, w.key[:0], 0
	w.deleted, w.identityFault, w.valueFault = false, "", ""
}

// Finish ends a row, and returns why it is bad, or "".
func (w *Writer) Finish() string {
	if w.deleted {
		w.dropValues()
	}
	if w.identityFault != "" {
		return w.identityFault
	}
	return w.valueFault
}

// NewKeyWriter returns a Writer that encodes keys as bytes: equal for keys that a load takes as equal.
func NewKeyWriter(columns Columns) *Writer { return &Writer{columns: columns} }

// Key returns the bytes of the row written since Start(nil). They are valid until the next Start.
func (w *Writer) Key() []byte { return w.key }

// dropValues leaves only what counts in a deleted row.
func (w *Writer) dropValues() {
	w.valueFault = ""
	for i := range w.columns {
		if c := &w.columns[i]; !c.identifies() && c.Role != Deleted {
			w.values[i] = nil
		}
	}
}

func (c *Column) identifies() bool { return c.Role == Key || c.Role == When || c.Role == Sequence }

func (w *Writer) column() *Column { return &w.columns[w.next] }

// Null writes NULL.
func (w *Writer) Null() {
	if w.values != nil {
		w.values[w.next] = nil
	} else if w.identityFault == "" {
		w.identityFault = w.column().Field + ": is NULL"
	}
	w.next++
}

func (w *Writer) put(value any) {
	if w.convert != nil {
		converted, err := w.convert(w.column(), value)
		if err != nil {
			w.refuse(err.Error(), fmt.Sprint(value))
			return
		}
		value = converted
	}
	w.values[w.next] = value
	w.next++
}

// refuse writes NULL for a value, and keeps a trace of it in the cause unless it is personal.
func (w *Writer) refuse(cause, value string) {
	c := w.column()
	fault := c.Field + ": " + cause
	if !c.PII {
		fault += fmt.Sprintf(" (%.40q)", value)
	}
	if c.identifies() && w.identityFault == "" {
		w.identityFault = fault
	} else if !c.identifies() && w.valueFault == "" {
		w.valueFault = fault
	}
	w.Null()
}

func (w *Writer) putText(text string) {
	if w.size += len(text); w.values != nil {
		w.put(text)
		return
	}
	w.key = append(append(w.key, text...), 0) // no text holds a NUL
	w.next++
}

func (w *Writer) putBits(bits uint64) {
	w.key = binary.BigEndian.AppendUint64(w.key, bits)
	w.next++
}

// Text writes a string.
func (w *Writer) Text(text string) {
	c := w.column()
	if c.Padded {
		text = strings.TrimRight(text, " ")
	}
	switch {
	case c.Kind == Decimal:
		if rounded, err := roundDecimal(text, c.Precision, c.Scale); err != nil {
			w.refuse(err.Error(), text)
		} else {
			w.putText(rounded)
		}
	case c.Kind == UUID:
		if id, err := ParseUUID(text); err != nil {
			w.refuse(err.Error(), text)
		} else {
			w.UUID(id)
		}
	case strings.IndexByte(text, 0) >= 0:
		w.refuse("holds a NUL character", text)
	case !utf8.ValidString(text):
		w.refuse("is not valid UTF-8", text)
	case len(text) > MaxKeySize && c.identifies() && utf8.RuneCountInString(text) > MaxKeySize:
		w.refuse("is longer than a key may be", text)
	case c.Kind == Bytes:
		w.Bytes([]byte(text))
	case c.Kind == Text || c.Kind == Custom || c.Kind == Uint:
		w.putText(text)
	default:
		w.refuse("is text, which its column cannot hold", text)
	}
}

// Bool writes a bool.
func (w *Writer) Bool(value bool) {
	bit := uint64(0)
	if value {
		bit, w.deleted = 1, w.deleted || w.column().Role == Deleted
	}
	switch {
	case w.column().Kind == Int:
		w.Uint(bit)
	case w.column().Kind != Bool:
		w.Text(strconv.FormatBool(value))
	case w.values == nil:
		w.putBits(bit)
	default:
		w.put(value)
	}
}

// Int writes a signed integer.
func (w *Writer) Int(n int64) {
	switch kind := w.column().Kind; {
	case kind == Float:
		w.Float(float64(n))
	case kind != Int:
		w.Text(strconv.FormatInt(n, 10))
	case w.values == nil:
		w.putBits(uint64(n))
	default:
		w.put(n)
	}
}

// Uint writes an unsigned integer.
func (w *Writer) Uint(n uint64) {
	switch kind := w.column().Kind; {
	case kind == Int && n > math.MaxInt64:
		w.refuse("is out of range", strconv.FormatUint(n, 10))
	case kind == Int:
		w.Int(int64(n))
	case w.values == nil:
		w.putBits(n)
	default:
		w.Text(strconv.FormatUint(n, 10))
	}
}

// Float32 writes the number that the value prints as, so that 0.1 from Go equals 0.1 from SQL.
func (w *Writer) Float32(x float32) { w.Float(widen(x)) }

func widen(x float32) float64 {
	var digits [32]byte
	wide, _ := strconv.ParseFloat(string(strconv.AppendFloat(digits[:0], float64(x), 'g', -1, 32)), 64)
	return wide
}

// Float writes a float.
func (w *Writer) Float(x float64) {
	c := w.column()
	stored := x
	if c.Single {
		stored = float64(float32(x))
	}
	if stored == 0 {
		stored = 0 // and not -0, which engines compare as equal but do not all store
	}
	switch {
	case math.IsNaN(x):
		w.refuse("is NaN", "NaN")
	case math.IsInf(stored, 0) && !math.IsInf(x, 0):
		w.refuse("is out of range", fmt.Sprint(x))
	case c.Kind != Float:
		w.Text(strconv.FormatFloat(x, 'g', -1, 64))
	case w.values == nil:
		w.putBits(math.Float64bits(stored))
	default:
		w.put(stored)
	}
}

// Time writes a time, or the day that it shows in its own zone.
func (w *Writer) Time(t time.Time) {
	c := w.column()
	if c.Kind == Date || c.Unit == Day {
		year, month, day := t.Date()
		t = time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	}
	switch t = t.UTC().Truncate(c.Unit); {
	case t.Year() < 1 || t.Year() > 9999:
		w.refuse("is not between the years 1 and 9999", t.String())
	case c.Kind != Time && c.Kind != Date:
		w.Text(t.Format(time.RFC3339Nano))
	case w.values == nil:
		w.putBits(uint64(t.UnixMicro()))
	default:
		w.put(t)
	}
}

// Bytes writes a copy of a slice, or NULL for nil.
func (w *Writer) Bytes(data []byte) {
	switch c := w.column(); {
	case data == nil:
		w.Null()
	case c.Kind == UUID && len(data) == 16:
		w.UUID([16]byte(data))
	case c.Kind != Bytes:
		w.Text(string(data))
	case len(data) > MaxKeySize && c.identifies():
		w.refuse("is longer than a key may be", string(data))
	case w.values == nil:
		w.key = append(binary.AppendUvarint(w.key, uint64(len(data))), data...)
		w.next++
	default:
		w.size += len(data)
		w.put(bytes.Clone(data))
	}
}

// UUID writes a UUID.
func (w *Writer) UUID(id [16]byte) {
	if w.values == nil {
		w.key = append(w.key, id[:]...)
		w.next++
		return
	}
	w.putText(formatUUID(id))
}

func formatUUID(id [16]byte) string {
	digits := hex.EncodeToString(id[:])
	return digits[:8] + "-" + digits[8:12] + "-" + digits[12:16] + "-" + digits[16:20] + "-" + digits[20:]
}

// ParseUUID reads a UUID, with or without its hyphens.
func ParseUUID(text string) ([16]byte, error) {
	id, err := hex.DecodeString(strings.ReplaceAll(text, "-", ""))
	if err != nil || len(id) != 16 {
		return [16]byte{}, errors.New("is not a UUID")
	}
	return [16]byte(id), nil
}

// Valuer writes what a value's Value method returns.
func (w *Writer) Valuer(valuer driver.Valuer) {
	value, err := valuer.Value()
	if err != nil {
		w.refuse("could not give its value", err.Error())
		return
	}
	switch value := value.(type) {
	case nil:
		w.Null()
	case string:
		w.Text(value)
	case []byte:
		w.Bytes(value)
	case int64:
		w.Int(value)
	case float64:
		w.Float(value)
	case bool:
		w.Bool(value)
	case time.Time:
		w.Time(value)
	default:
		w.refuse("gave a value that is no driver.Value", fmt.Sprintf("%T", value))
	}
}
