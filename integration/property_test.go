package integration

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/scdgen/scdgen/integration/engines"
	"github.com/scdgen/scdgen/integration/fixtures/loaders"
	"github.com/scdgen/scdgen/integration/fixtures/scd"
	ref "github.com/scdgen/scdgen/integration/reference"
)

// Few keys, values and moments, so that they collide. Each second moment shares its second with the one before.
const moments = 14

func moment(n int) time.Time {
	return hour(9 * (n / 2)).Add(time.Duration(n%2) * 300500 * time.Microsecond)
}

func keysOf(spec ref.Spec) []ref.Key {
	if spec.Tenants {
		return []ref.Key{{Tenant: 1, Code: "k"}, {Tenant: 1, Code: "K"}, {Tenant: 2, Code: "k"}, {Tenant: 2, Code: "j"}}
	}
	return []ref.Key{{Code: "k"}, {Code: "K"}, {Code: "k "}, {Code: "j"}}
}

func refusalOf(err error) ref.Refusal {
	for target, refusal := range map[error]ref.Refusal{
		scd.ErrOutOfOrder: ref.OutOfOrder, scd.ErrBadRows: ref.BadRows, scd.ErrContradiction: ref.Contradiction, scd.ErrMassDelete: ref.MassDelete,
	} {
		if errors.Is(err, target) {
			return refusal
		}
	}
	return ""
}

// A trial drives a dimension and the model side by side.
type trial struct {
	failer
	loaders.Mix
	ctx   context.Context
	db    *engines.Database
	dim   loaders.Dimension
	model *ref.Model
	dice  *rand.Rand
	// source is the state of dice, and steps is what the trial has done so far.
	source *rand.PCG
	steps  []step
	now    int
	sent   []ref.Row
	// owners holds what each surrogate has meant so far, and retired those that Undo has removed.
	owners  map[int64]owner
	retired map[int64]bool
}

type owner struct {
	key     ref.Key
	tracked ref.Values
	settled bool
}

// newTrial rolls its own dice: rapid's choices lean to the small, and these tests need every branch taken often.
func newTrial(t failer, seed uint64, db *engines.Database, mix loaders.Mix) *trial {
	source := rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(mix.Name+db.Name))))
	return &trial{
		failer: t, Mix: mix, ctx: context.Background(), db: db, dim: mix.Open(db.Dialect, db.DB), model: ref.New(mix.Spec),
		dice: rand.New(source), source: source, owners: map[int64]owner{}, retired: map[int64]bool{},
	}
}

func (t *trial) oneIn(n int) bool { return t.dice.IntN(n) == 0 }

func pick[T any](t *trial, choices ...T) T { return choices[t.dice.IntN(len(choices))] }

// row makes up a row. If it is to be clean, it fits, and its fixed values never change.
func (t *trial) row(key ref.Key, clean bool) ref.Row {
	row := ref.Row{Key: key, Deleted: t.Deletes && t.oneIn(6)}
	for i, role := range t.Roles {
		switch {
		case role == "":
		case !clean && t.oneIn(40):
			row.Values[i] = ref.TooLong
		case role == ref.Fixed && (clean || !t.oneIn(12)), role == ref.Ignored && clean:
			row.Values[i] = "a"
		default:
			row.Values[i] = pick[ref.Value](t, "a", "a", "a", "A", ref.Null)
		}
	}
	if t.Timed {
		row.Time = moment(t.dice.IntN(moments))
	}
	if t.Sequence != "" {
		row.Sequence = pick(t, 2, 2, 10)
	}
	return row
}

func sameIdentity(a, b ref.Row) bool {
	return a.Key == b.Key && a.Time.Equal(b.Time) && a.Sequence == b.Sequence
}

func (t *trial) batch(opts ref.Options) (rows []ref.Row) {
	clean := opts.MaxRejects == 0 && !t.oneIn(5)
	for _, key := range keysOf(t.Spec) {
		count := pick(t, 0, 1, 1, 1)
		if t.Timed || !clean {
			count = pick(t, 0, 1, 1, 2, 3)
		}
		if opts.Tenant != 0 && key.Tenant != opts.Tenant && !t.oneIn(20) {
			continue
		}
		for range count {
			row := t.row(key, clean)
			known := slices.IndexFunc(t.sent, func(old ref.Row) bool { return sameIdentity(old, row) || old.Key == key && t.oneIn(12) })
			if known >= 0 && (t.Timed && clean && !opts.Snapshot || t.oneIn(2)) && !slices.Contains(t.sent[known].Values[:], ref.TooLong) {
				fresh := row.Values
				row = t.sent[known]
				for i, role := range t.Roles {
					if role == ref.Overwritten && t.oneIn(2) {
						row.Values[i] = fresh[i]
					}
				}
			}
			// Which of two duplicates gives its carried values is open, so they get the same.
			if twin := slices.IndexFunc(rows, func(other ref.Row) bool { return sameIdentity(other, row) }); twin >= 0 {
				for i, role := range t.Roles {
					if role == ref.Carried || clean {
						row.Values[i] = rows[twin].Values[i]
					}
				}
				row.Deleted = rows[twin].Deleted || row.Deleted && !clean
			}
			rows = append(rows, row)
		}
	}
	t.dice.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return rows
}

func (t *trial) options() ref.Options {
	t.now = min(max(t.now+pick(t, -1, 0, 1, 1, 2, 3), 0), moments)
	opts := ref.Options{At: moment(t.now), Snapshot: t.oneIn(2), AllowMassDelete: !t.oneIn(4)}
	if t.Rejects {
		opts.MaxRejects = pick(t, 0, 1, 100, 100)
	}
	if t.Scoped {
		opts.Tenant = pick(t, 0, 1, 2)
	}
	return opts
}

func (t *trial) load(rows []ref.Row, opts ref.Options) {
	t.Logf("load %+v\n%s", opts, showRows(rows))

	late := map[ref.Key]bool{}
	for _, row := range rows {
		late[row.Key] = late[row.Key] || t.Timed && !opts.Snapshot && opts.MaxRejects == 0 && t.LateWindow == 0 && t.model.IsLate(row)
	}
	before := t.lookUpAll()
	want, refusal := t.model.Load(rows, opts)
	var moves []scd.Move[ref.Key]
	for _, dryRun := range [][]bool{{false}, {false}, {true, false}}[t.dice.IntN(3)] {
		counts, moved, err := t.dim.Load(t.ctx, rows, opts, dryRun)
		if (err != nil) != (refusal != "") || err != nil && refusalOf(err) != refusal {
			t.Fatalf("got the error %v, and the model says %q", err, refusal)
		}
		equal(t, "counts", counts, want)
		moves = moved
	}
	if refusal != "" {
		return
	}
	t.sent = append(rows, t.sent...)
	for lookup, sk := range t.lookUpAll() {
		stamp := lookup.At.Truncate(t.Unit)
		listed := slices.ContainsFunc(moves, func(m scd.Move[ref.Key]) bool {
			return m.Key == lookup.Key && !stamp.Before(m.From) && stamp.Before(m.To)
		})
		if moved := sk != before[lookup]; listed && !moved || moved && !listed && late[lookup.Key] {
			t.Fatalf("%v went from %d to %d, and the moves are %v", lookup, before[lookup], sk, moves)
		}
	}
}

func showRows(rows []ref.Row) (text string) {
	for _, row := range rows {
		text += fmt.Sprintf("  %+v %q %s #%d deleted=%v\n", row.Key, row.Values, row.Time.Format("02 15:04:05.0"), row.Sequence, row.Deleted)
	}
	return text
}

func (t *trial) findsByTime() bool { return !t.NoSurrogate && (!t.NoStart || !t.NoEnd) }

func (t *trial) lookups() (all []scd.Lookup[ref.Key]) {
	for _, key := range keysOf(t.Spec) {
		for n := range moments + 1 {
			all = append(all, scd.Lookup[ref.Key]{Key: key, At: moment(n)}, scd.Lookup[ref.Key]{Key: key, At: moment(n).Add(-time.Nanosecond)})
		}
	}
	return all
}

func (t *trial) lookUpAll() map[scd.Lookup[ref.Key]]int64 {
	if !t.findsByTime() || !t.Timed {
		return nil
	}
	found, index := map[scd.Lookup[ref.Key]]int64{}, must(t.dim.Index(t.ctx))(t)
	for _, lookup := range t.lookups() {
		found[lookup], _ = index(lookup.Key, lookup.At)
	}
	return found
}

// act does one thing to both sides.
func (t *trial) act() {
	key := pick(t, keysOf(t.Spec)...)
	switch {
	case t.UndoLoads > 0 && t.oneIn(5):
		t.do(nil, func(t *trial, _ []ref.Row) { t.undo() })
	case t.Inferred && t.oneIn(6):
		t.do(nil, func(t *trial, _ []ref.Row) { t.infer(key) })
	case slices.Contains(t.PII[:], true) && t.oneIn(8):
		t.do(nil, func(t *trial, _ []ref.Row) { t.forget(key) })
	default:
		opts := t.options()
		t.do(t.batch(opts), func(t *trial, rows []ref.Row) {
			t.load(rows, opts)
			t.compare(false)
		})
	}
}

func (t *trial) undo() {
	t.Logf("undo")
	if err := t.dim.Undo(t.ctx); !t.model.Undo() {
		wantError(t, err, scd.ErrNothingToUndo)
	} else {
		check(t, err)
	}
	t.compare(true)
}

func (t *trial) infer(key ref.Key) {
	t.Logf("infer %v", key)
	t.model.Infer(key)
	must(t.dim.Resolve(t.ctx, []scd.Lookup[ref.Key]{{Key: key, At: epoch}, {Key: key, At: day(1)}}, true))(t)
	t.compare(false)
}

func (t *trial) forget(key ref.Key) {
	t.Logf("forget %v", key)
	t.model.Forget(key)
	check(t, t.dim.Forget(t.ctx, key))
	for sk, owner := range t.owners {
		owner.settled = owner.settled && owner.key != key
		t.owners[sk] = owner
	}
	t.compare(false)
}

// canonical orders the versions that the layout cannot tell apart.
func canonical(versions []ref.Version) string {
	lines := make([]string, len(versions))
	for i, v := range versions {
		const layout = "2006-01-02 15:04:05.000000"
		lines[i] = fmt.Sprintf("\n  [%s, %s) current=%v %q %q %s #%d inferred=%v",
			v.From.Format(layout), v.To.Format(layout), v.Current, v.Values, v.Derived, v.Time.Format(layout), v.Sequence, v.Inferred)
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

func (t *trial) compare(undone bool) {
	owners, durable := map[int64]owner{}, map[int64]ref.Key{}
	var current []string
	for _, key := range keysOf(t.Spec) {
		stored := must(t.dim.History(t.ctx, key))(t)
		var versions []ref.Version
		for _, v := range stored {
			versions = append(versions, v.Version)
			owners[v.SK] = owner{key, t.TrackedValues(v.Values), !v.Inferred}
			if other, taken := durable[v.DurableKey]; t.Durable && (taken && other != key || v.DurableKey != stored[0].DurableKey || v.DurableKey < 1) {
				t.Fatalf("key %v has the durable keys of %+v", key, stored)
			}
			if durable[v.DurableKey] = key; v.Current {
				current = append(current, strings.TrimSpace(fmt.Sprintln(v.SK, strings.Replace(string(v.Values[1]), string(ref.Null), "<nil>", 1))))
			}
		}
		if got, want := canonical(versions), canonical(t.model.History(key)); got != want {
			t.Fatalf("history of %+v:\ngot%s\nwant%s", key, got, want)
		}
	}
	if !t.NoSurrogate {
		t.compareSurrogates(owners, undone)
	}
	if name := snake(t.Name); t.CurrentTable {
		slices.Sort(current)
		equal(t, "current table", query(t, t.db, fmt.Sprintf("SELECT %s_sk, b FROM %[1]s_current", name)), strings.Join(current, "\n"))
	}
	if t.Timed {
		equal(t, "remembered rows", query(t, t.db, "SELECT COUNT(*) FROM dim_"+snake(t.Name)+"_seen"), strconv.Itoa(t.model.Remembered()))
	}
}

func (t *trial) compareSurrogates(now map[int64]owner, undone bool) {
	for sk, was := range t.owners {
		is, kept := now[sk]
		if t.retired[sk] = !kept; !kept && !undone || kept && (is.key != was.key || was.settled && is.settled && is.tracked != was.tracked) {
			t.Fatalf("surrogate %d was %+v, and is %+v", sk, was, is)
		}
	}
	for sk := range now {
		if t.retired[sk] {
			t.Fatalf("surrogate %d is used again", sk)
		}
	}
	t.owners = now
}

func (t *trial) compareLookups() {
	if t.NoStart && t.NoEnd {
		return
	}
	lookups := t.lookups()
	for _, lookup := range lookups {
		if !t.oneIn(12) {
			continue
		}
		got, err := t.dim.At(t.ctx, lookup.Key, lookup.At)
		if place := t.model.Find(lookup.Key, lookup.At); place < 0 {
			wantError(t, err, scd.ErrNotFound)
		} else {
			check(t, err)
			equal(t, fmt.Sprint("At ", lookup), got.Version, t.model.History(lookup.Key)[place])
		}
	}
	if t.NoSurrogate {
		return
	}
	index, matches := must(t.dim.Index(t.ctx))(t), must(t.dim.Resolve(t.ctx, lookups, false))(t)
	histories := map[ref.Key][]loaders.Stored{}
	for _, key := range keysOf(t.Spec) {
		histories[key] = must(t.dim.History(t.ctx, key))(t)
	}
	for i, lookup := range lookups {
		want := scd.Match{SK: map[bool]int64{true: -1}[t.Unknown]}
		if place := t.model.Find(lookup.Key, lookup.At); place >= 0 {
			stored, version := histories[lookup.Key], t.model.History(lookup.Key)[place]
			want = scd.Match{SK: stored[slices.IndexFunc(stored, func(s loaders.Stored) bool { return s.Version == version })].SK, Found: true}
		}
		sk, found := index(lookup.Key, lookup.At)
		equal(t, fmt.Sprint("Index ", lookup), scd.Match{SK: sk, Found: found}, want)
		equal(t, fmt.Sprint("Resolve ", lookup), matches[i], want)
	}
}

func onMixes(t *testing.T, wanted func(loaders.Mix) bool, property func(*trial)) {
	t.Parallel()
	for _, engine := range engines.All() {
		t.Run(engine.Name, func(t *testing.T) {
			t.Parallel()
			db := newDatabase(t, engine)
			for _, mix := range loaders.Mixes {
				if wanted(mix) {
					t.Run(mix.Name, func(t *testing.T) {
						check(t, mix.Open(db.Dialect, db.DB).CreateSchema(t.Context()))
						var last *trial
						defer func() {
							if t.Failed() && last != nil {
								t.Log(last.shrink())
							}
						}()
						rapid.Check(t, func(t *rapid.T) {
							empty(t, db, mix)
							last = newTrial(t, rapid.Uint64().Draw(t, "seed"), db, mix)
							property(last)
						})
					})
				}
			}
		})
	}
}

func TestEnginesAgreeWithTheModel(t *testing.T) {
	onMixes(t, func(loaders.Mix) bool { return true }, agreesWithTheModel)
}

func agreesWithTheModel(t *trial) {
	for range 8 {
		t.act()
	}
	t.do(nil, func(t *trial, _ []ref.Row) {
		t.compareLookups()
		equal(t, "Verify", must(t.dim.Verify(t.ctx))(t), "")
	})
}

func TestOrderAndBatchingDoNotMatter(t *testing.T) {
	onMixes(t, func(mix loaders.Mix) bool { return mix.Timed && mix.LateWindow == 0 }, func(t *trial) {
		var feed []ref.Row
		for range 30 {
			if row := t.row(pick(t, keysOf(t.Spec)...), true); !slices.ContainsFunc(feed, func(r ref.Row) bool { return sameIdentity(r, row) }) {
				feed = append(feed, row)
			}
		}
		feed = append(feed, feed[:5]...) // some arrive twice
		t.dice.Shuffle(len(feed), func(i, j int) { feed[i], feed[j] = feed[j], feed[i] })
		size := pick(t, 6, 9, 14)
		t.do(feed, func(t *trial, feed []ref.Row) {
			t.model.Load(slices.Clone(feed), ref.Options{})
			for batch := range slices.Chunk(feed, size) {
				t.Logf("load\n%s", showRows(batch))
				_, _, err := t.dim.Load(t.ctx, batch, ref.Options{}, false)
				check(t, err)
			}
			t.compare(false)
		})
	})
}
