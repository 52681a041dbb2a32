// Package diag collects the errors in a user's input, so that one run reports them all.
package diag

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// A Diagnostic is one error: where it is, and "cause; fix".
type Diagnostic struct {
	Pos     token.Position
	Message string
}

func (d Diagnostic) String() string {
	return fmt.Sprintf("%s:%d:%d: %s", d.Pos.Filename, max(d.Pos.Line, 1), max(d.Pos.Column, 1), d.Message)
}

// A List gathers diagnostics. The zero value is ready.
type List []Diagnostic

// Addf records an error at pos.
func (l *List) Addf(pos token.Position, format string, args ...any) {
	*l = append(*l, Diagnostic{pos, fmt.Sprintf(format, args...)})
}

// Sorted returns the diagnostics in file order, each once.
func (l *List) Sorted() []Diagnostic {
	return slices.Compact(slices.SortedFunc(slices.Values(*l), func(a, b Diagnostic) int {
		return cmp.Or(
			cmp.Compare(a.Pos.Filename, b.Pos.Filename),
			cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(a.Pos.Column, b.Pos.Column),
			cmp.Compare(a.Message, b.Message))
	}))
}

// Suggest returns the fix for an unknown word: the choice that it resembles, or else all of them.
func Suggest(word string, choices []string) string {
	if len(choices) == 0 {
		return "remove it"
	}
	closest := slices.MinFunc(choices, func(a, b string) int { return distance(word, a) - distance(word, b) })
	if distance(word, closest) <= min(2, len(closest)/2) {
		return fmt.Sprintf("did you mean %q?", closest)
	}
	quoted := make([]string, len(choices))
	for i, choice := range choices {
		quoted[i] = strconv.Quote(choice)
	}
	return "use one of " + strings.Join(quoted, ", ")
}

// distance counts the edits between two words, letter case aside.
func distance(from, to string) int {
	from, to = strings.ToLower(from), strings.ToLower(to)
	row := make([]int, len(to)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(from) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(to) {
			replace := diagonal
			if from[i] != to[j] {
				replace++
			}
			diagonal = row[j+1]
			row[j+1] = min(replace, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(to)]
}
