package gen

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/scdgen/scdgen/gen/internal/diag"
	"github.com/scdgen/scdgen/gen/internal/dialect"
	"github.com/scdgen/scdgen/gen/internal/model"
	"github.com/scdgen/scdgen/gen/internal/render"
)

const (
	recordName   = "schema.json"
	recordFormat = 1
)

// A record is the schema that the migrations so far lead to. Only Migrate writes it.
type record struct {
	Format     int
	Migration  int
	Dialects   []string
	Dimensions []*model.Dimension
}

func readRecord(dir string, diags *diag.List) *record {
	path := filepath.Join(dir, "scd", recordName)
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var r record
	if err == nil {
		err = json.NewDecoder(bytes.NewReader(asSaved(text))).Decode(&r)
	}
	switch {
	case err == nil && r.Format > recordFormat:
		diags.Addf(token.Position{Filename: path}, "the record has format %d, and this scdgen knows %d; upgrade scdgen", r.Format, recordFormat)
	case err != nil || r.Format < 1 || slices.ContainsFunc(r.Dimensions, func(d *model.Dimension) bool { return d == nil || !d.IsWhole() }):
		diags.Addf(token.Position{Filename: path}, "the record of the schema is damaged (%v); restore it from version control", cmp.Or(err, errors.New("a part is missing")))
	default:
		return &r
	}
	return nil
}

func (r *record) text() []byte {
	text, _ := json.MarshalIndent(r, "", "  ") // it holds nothing that cannot be marshalled
	return append(text, '\n')
}

// continueRecord tells each dimension what earlier migrations have done to its tables.
func (p project) continueRecord() {
	for _, dim := range p.dimensions {
		if old := p.predecessor(dim); old != nil {
			dim.Continue(old)
		}
	}
}

func (p project) predecessor(dim *model.Dimension) *model.Dimension {
	if p.record == nil {
		return nil
	}
	return dim.Predecessor(p.record.Dimensions)
}

// moves lists what a dialect's next migration has to do.
func (p project) moves(name string) (moves []render.Move) {
	var recorded []*model.Dimension
	if p.record != nil && slices.Contains(p.record.Dialects, name) {
		recorded = slices.DeleteFunc(slices.Clone(p.record.Dimensions), func(old *model.Dimension) bool { return !old.Serves(name) })
	}
	for _, dim := range p.dimensions {
		old, d := dim.Predecessor(recorded), dialect.Named(name)
		if dim.Serves(name) && (old == nil || render.Signature(old, d) != render.Signature(dim, d)) {
			moves = append(moves, render.Move{From: old, To: dim})
		}
		recorded = slices.DeleteFunc(recorded, func(other *model.Dimension) bool { return other == old })
	}
	for _, old := range recorded {
		moves = slices.Insert(moves, 0, render.Move{From: old})
	}
	return moves
}

func (p project) needsMigration() bool {
	return slices.ContainsFunc(p.config.Dialects, func(name string) bool { return p.moves(name) != nil })
}

// lacksMigration is false for a project that has never used migrations.
func (p project) lacksMigration() bool { return p.record != nil && p.needsMigration() }
