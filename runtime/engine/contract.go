package engine

import "strings"

// What the scripts and the loader agree on. The generator refuses a code that is not listed here,
// Run refuses a hook whose step the script lacks, and a Reader refuses a column that the result lacks.

// A Refusal is the code that a script's reason for refusing begins with, before ": ".
type Refusal string

// The refusals.
const (
	RefusedSchema        Refusal = "schema"
	RefusedRival         Refusal = "rival"
	RefusedTime          Refusal = "time"
	RefusedFuture        Refusal = "future"
	RefusedOrder         Refusal = "order"
	RefusedBadRows       Refusal = "bad rows"
	RefusedContradiction Refusal = "contradiction"
	RefusedMassDelete    Refusal = "mass delete"
	RefusedUndo          Refusal = "undo"
	RefusedKey           Refusal = "key"
)

// Refusals lists them.
var Refusals = []Refusal{
	RefusedSchema, RefusedRival, RefusedTime, RefusedFuture, RefusedOrder,
	RefusedBadRows, RefusedContradiction, RefusedMassDelete, RefusedUndo, RefusedKey,
}

// Because writes a reason.
func (r Refusal) Because(message string) string { return string(r) + ": " + message }

// ReadRefusal takes a reason apart.
func ReadRefusal(reason string) (code Refusal, message string) {
	prefix, message, _ := strings.Cut(reason, ": ")
	return Refusal(prefix), message
}

// The lines that structure a script. No user's text can start a line.
const (
	// StepMark begins a step.
	StepMark = "-- step: "
	// SectionMark begins the steps, in the file for Go, that are a script of their own or add to one.
	SectionMark = "-- section: "
	// GatePrefix names a step there as the gate of another: a query that gives 0 if that one would do nothing.
	GatePrefix = "if "
)
