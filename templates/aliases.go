//go:build ignore

// Package scd loads and reads slowly changing dimensions.
//
// Each tagged struct, say Customer, has a CustomerLoader, which the package of your database makes:
//
//	dim := postgres.NewCustomer(db)
//	err := dim.CreateSchema(ctx)
//	res, err := dim.Load(ctx, customers, scd.Options{})
//
// The SQL that it runs is in the .sql files of that package. Its methods, and the fields of the
// aliases here, are described in scdgen's runtime:
//
//	go doc -all github.com/scdgen/scdgen/runtime/scd Loader
//	go doc github.com/scdgen/scdgen/runtime/scd Options
package scd

import (
	"github.com/scdgen/scdgen/runtime/engine"
	scdruntime "github.com/scdgen/scdgen/runtime/scd"
)

// These types are the same in every generated package.
type (
	// A Loader keeps one dimension, with rows R, keys K and versions V. See [scdruntime.Loader] for its methods.
	Loader[R, K, V any] = scdruntime.Loader[R, K, V]
	// A Tx is a transaction that several loads and your own statements share.
	Tx = scdruntime.Tx
	// A Querier is a *sql.DB, a *sql.Conn or a transaction, of any database.
	Querier = scdruntime.Querier

	// Options steer one load. The zero value is a safe partial load, dated now.
	Options = scdruntime.Options
	// A Scope is a part of one dimension, such as one tenant.
	Scope = scdruntime.Scope
	// Progress tells how far a load has come.
	Progress = scdruntime.Progress

	// A Result describes a load of a dimension whose keys are K.
	Result[K any] = scdruntime.Result[K]
	// Counts say what a load did.
	Counts = scdruntime.Counts
	// A Move is an interval of a key's past that late rows gave to another surrogate.
	Move[K any] = scdruntime.Move[K]
	// A Change is one field's old and new value in a preview.
	Change[K any] = scdruntime.Change[K]
	// A BadRowsError refuses a batch.
	BadRowsError = scdruntime.BadRowsError
	// A BadRow is one fault in a batch.
	BadRow = scdruntime.BadRow

	// An Index finds surrogate keys in memory, for loading facts.
	Index[K any] = scdruntime.Index[K]
	// A Lookup asks for the version of a key that was valid at a time.
	Lookup[K any] = scdruntime.Lookup[K]
	// A Match answers a Lookup.
	Match = scdruntime.Match

	// A LoadRecord is one committed load, by Go or by script.
	LoadRecord = scdruntime.LoadRecord
	// A Fault is something wrong with one key's stored history.
	Fault[K any] = scdruntime.Fault[K]
)

// MaxMoved bounds the moves that a Result lists.
const MaxMoved = scdruntime.MaxMoved

// Errors to test for with errors.Is. A load that returns any error but ErrCommitUnknown has stored nothing.
var (
	ErrBadRows       = scdruntime.ErrBadRows
	ErrMassDelete    = scdruntime.ErrMassDelete
	ErrOutOfOrder    = scdruntime.ErrOutOfOrder
	ErrBadOptions    = scdruntime.ErrBadOptions
	ErrContradiction = scdruntime.ErrContradiction
	ErrSchema        = scdruntime.ErrSchema
	ErrOvertaken     = scdruntime.ErrOvertaken
	ErrCommitUnknown = scdruntime.ErrCommitUnknown
	ErrNotFound      = scdruntime.ErrNotFound
	ErrNothingToUndo = scdruntime.ErrNothingToUndo
)
