package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/scdgen/scdgen/integration/bench/dims"
	"github.com/scdgen/scdgen/integration/bench/dims/scd"
	"github.com/scdgen/scdgen/integration/engines"
)

// Trino has a suite of its own, since its rows are made in SQL and never pass through Go.

type lake struct {
	*dimension[dims.Plain, scd.PlainKey, scd.PlainVersion]
	keys, round int
}

func cluster(s *site) {
	other := must(s.Create())
	defer func() { check(other.Drop()) }()
	newLake(&site{s.ctx, other}, *keys/10).race()
	large := newLake(s, *keys)
	large.race()
	if engines.TrinoWorkers > 1 {
		large.killWorker()
	}
}

// newLake gives each key three versions, by three loads.
func newLake(s *site, keys int) *lake {
	l := &lake{dimension: newDimension(s, plain, 0), keys: keys}
	var r race
	for age, name := range []string{"first load", "every key changed", "again"} {
		l.stage(fmt.Sprint(age - 2))
		r.time(name, l.loadStaged(true))
	}
	r.report(s.Name, fmt.Sprint(keys, " keys"))
	l.dbt = baseline{s, l.shape, "dbt_plain"}
	l.exec("CREATE TABLE dbt_plain AS SELECT %s AS scd_id, %s, valid_from, NULLIF(valid_to, %s) AS valid_to FROM dim_plain s",
		l.dbt.scdID("s.valid_from"), l.dbt.columns(), l.literal(forever))
	return l
}

// stage writes the source as it is after so many nights: each changes 2% and 1% of the keys, adds 1% and drops 0.5%.
func (l *lake) stage(offset string) {
	lot := func(salt int) string {
		return fmt.Sprintf("abs(from_big_endian_64(xxhash64(to_big_endian_64(id * 64 + %d))) %% 1000)", salt)
	}
	nights := func(from, to int) string {
		sum := "0"
		for round := 1; round <= l.round; round++ {
			sum += fmt.Sprintf(" + IF(%s BETWEEN %d AND %d, 1, 0)", lot(8+round), from, to)
		}
		return sum
	}
	word := func(seed string) string { return "'value ' || CAST((" + seed + ") * 977 AS varchar)" }
	rare := func(salt int) string { return "IF(" + lot(salt) + " % 5 = 0, " + word(lot(salt)) + ")" }
	columns := []string{
		"id", word(lot(0)), word(lot(1)), rare(2), word(lot(3) + " + " + nights(20, 29)),
		lot(4) + " + " + nights(0, 19) + " + " + offset, lot(5) + " / 4e0", rare(6),
	}
	count := l.keys + l.round*l.keys/100
	l.exec("DELETE FROM stg_plain")
	l.exec("INSERT INTO stg_plain SELECT %s FROM (SELECT high * 1000 + low AS id FROM UNNEST(sequence(0, %d)) a (high), UNNEST(sequence(0, 999)) b (low)) WHERE id < %d AND %s = 0",
		strings.Join(columns, ", "), count/1000, count, nights(30, 34))
	l.at = l.at.AddDate(0, 0, 1)
}

func (l *lake) night() {
	l.round++
	l.stage("0")
}

func (l *lake) race() {
	var r race
	for range *rounds {
		l.night()
		r.time("scdgen", l.loadStaged(true))
		r.time("dbt", func() { l.dbt.dbt(l.at, true) })
	}
	l.dbt.agree()
	r.report(l.Name, "snapshot", fmt.Sprint(l.keys, " keys"))
}

// killWorker ends a worker while the MERGE runs, and checks that nothing is stored and that the next load works.
func (l *lake) killWorker() {
	contents := func() (text string) {
		check(l.QueryRow("SELECT format('%s rows, checksum %s', COUNT(*), to_hex(checksum(ROW(scd_kind, plain_sk, c03, valid_to, scd_state)))) FROM dim_plain_store").Scan(&text))
		return text
	}
	l.night()
	before, opts := contents(), l.options(true)
	opts.Progress = func(p scd.Progress) {
		if p.Step == "guard" {
			time.AfterFunc(2*time.Second, engines.KillTrinoWorker)
		}
	}
	_, err := l.loader.LoadStaged(l.ctx, opts)
	if after := contents(); err == nil || after != before {
		check(fmt.Errorf("with a worker killed, the load gave the error %w, and the store went from %s to %s", err, before, after))
	}
	fmt.Printf("%-8s a worker killed: %.100s\n         the store is unchanged: %s\n", l.Name, err, before)
	fmt.Println("         the next load:", must(l.loader.LoadStaged(l.ctx, l.options(true))))
}
