package main

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// A shape is a dimension's columns, by role.
type shape struct {
	name                    string
	all, keys, type1, type2 []string
}

func shapeOf[R any]() shape {
	of := reflect.TypeFor[R]()
	s := shape{name: strings.ToLower(of.Name())}
	for field := range of.Fields() {
		column := strings.ToLower(field.Name)
		s.all = append(s.all, column)
		switch role, _, _ := strings.Cut(field.Tag.Get("scd"), ","); role {
		case "key":
			s.keys = append(s.keys, column)
		case "type1":
			s.type1 = append(s.type1, column)
		case "type2":
			s.type2 = append(s.type2, column)
		}
	}
	return s
}

// A record is one key's state. Its type 2 and type 1 values are each a function of a counter.
type record struct {
	n, type2, type1 int
	time            time.Time
}

// scatter spreads numbers evenly and repeatably, so that changes fall all over the table.
func scatter(n, salt int) int {
	x := uint64(n)*0x9E3779B97F4A7C15 + uint64(salt)*0xD1B54A32D192ED03
	x ^= x >> 32
	return int(x * 0xBF58476D1CE4E5B9 >> 34)
}

// A source is the state of all keys, which moves on one round at a time.
type source struct {
	records []record
	next    int
	round   int
}

func newSource(keys int) *source {
	s := &source{}
	s.grow(keys)
	return s
}

func (s *source) grow(count int) {
	for range count {
		s.records, s.next = append(s.records, record{n: s.next}), s.next+1
	}
}

// advance changes so many keys in a thousand in each way, and returns the whole source.
func (s *source) advance(type2, type1, added, gone int) []record {
	s.round++
	count, kept := len(s.records), s.records[:0]
	for _, r := range s.records {
		switch lot := scatter(r.n, s.round) % 1000; {
		case lot < type2:
			r.type2++
		case lot < type2+type1:
			r.type1++
		case lot < type2+type1+gone:
			continue
		}
		kept = append(kept, r)
	}
	s.records = kept
	s.grow(count * added / 1000)
	return s.records
}

// delta changes some keys, and returns only those.
func (s *source) delta(count int) (changed []record) {
	s.round++
	stride := len(s.records) / count
	for i := range count {
		r := &s.records[i*stride+scatter(i, s.round)%stride]
		r.type2++
		changed = append(changed, *r)
	}
	return changed
}

func keyText(n int) string {
	digest := fnv.New64a()
	digest.Write([]byte(strconv.Itoa(n)))
	return fmt.Sprintf("%016x-%d", scatter(int(digest.Sum64()>>1), 0), n)[8:]
}

// fill gives a row the values of a record. Only the last of its columns of each type change,
// so that a comparison must look at them all.
func fill(row reflect.Value, s shape, r record) {
	for i, column := range s.all {
		field, seed := row.Field(i), scatter(r.n, i)%5000
		switch column {
		case "id":
			field.SetInt(int64(r.n))
			continue
		case "code":
			field.SetString(keyText(r.n))
			continue
		case "region":
			field.SetString("region " + strconv.Itoa(r.n%7))
			continue
		case "happened":
			field.Set(reflect.ValueOf(cmp.Or(r.time, start)))
			continue
		case s.counter():
			seed += r.type2
		case s.type1[len(s.type1)-1]:
			seed += r.type1
		}
		switch field.Kind() {
		case reflect.String:
			field.SetString(words[seed%len(words)])
		case reflect.Pointer:
			if field.SetZero(); seed%5 == 0 {
				field.Set(reflect.ValueOf(&words[seed%len(words)]))
			}
		case reflect.Float64:
			field.SetFloat(float64(seed) / 4)
		default:
			field.SetInt(int64(seed))
		}
	}
}

// counter is the integer type 2 column that changes.
func (s shape) counter() string {
	if len(s.all) > 10 {
		return "c95"
	}
	return "c04"
}

var words = func() []string {
	all := make([]string, 6000)
	for i := range all {
		all[i] = fmt.Sprintf("value %d", scatter(i, 1)%1000*6000+i)
	}
	return all
}()

func rowsOf[R any](records []record) []R {
	rows, s := make([]R, len(records)), shapeOf[R]()
	for i, r := range records {
		fill(reflect.ValueOf(&rows[i]).Elem(), s, r)
	}
	return rows
}

// valuesOf returns rows as a driver takes them.
func valuesOf[R any](rows []R, dialect string) [][]any {
	all := make([][]any, len(rows))
	for i := range rows {
		row := reflect.ValueOf(&rows[i]).Elem()
		all[i] = make([]any, row.NumField())
		for j := range all[i] {
			if field := reflect.Indirect(row.Field(j)); field.IsValid() {
				all[i][j] = field.Interface()
			}
			if t, ok := all[i][j].(time.Time); ok && dialect == "sqlite" {
				all[i][j] = t.Format("2006-01-02 15:04:05.000000")
			}
		}
	}
	return all
}
