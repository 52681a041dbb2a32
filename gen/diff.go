package gen

import (
	"fmt"
	"slices"
	"strings"
)

const diffContext = 3

// An edit is one line of a diff. Its mark is ' ', '-' or '+'.
type edit struct {
	mark byte
	line string
}

// unifiedDiff returns the patch from one text to another. A nil text is a missing file.
func unifiedDiff(name string, from, to []byte) string {
	label := func(prefix string, text []byte) string {
		if text == nil {
			return "/dev/null"
		}
		return prefix + name
	}
	var patch strings.Builder
	fmt.Fprintf(&patch, "--- %s\n+++ %s\n", label("a/", from), label("b/", to))

	edits := shortestEdit(slices.Collect(strings.Lines(string(from))), slices.Collect(strings.Lines(string(to))))
	isShown := func(i int) bool {
		near := edits[max(i-diffContext, 0):min(i+diffContext+1, len(edits))]
		return slices.ContainsFunc(near, func(e edit) bool { return e.mark != ' ' })
	}
	oldLine, newLine := 0, 0
	for i := 0; i < len(edits); {
		if !isShown(i) {
			i, oldLine, newLine = i+1, oldLine+1, newLine+1
			continue
		}
		var hunk strings.Builder
		oldCount, newCount := 0, 0
		for ; i < len(edits) && isShown(i); i++ {
			e := edits[i]
			if e.mark != '+' {
				oldCount++
			}
			if e.mark != '-' {
				newCount++
			}
			hunk.WriteString(string(e.mark) + e.line)
			if !strings.HasSuffix(e.line, "\n") {
				hunk.WriteString("\n\\ No newline at end of file\n")
			}
		}
		fmt.Fprintf(&patch, "@@ -%d,%d +%d,%d @@\n%s", oldLine+min(oldCount, 1), oldCount, newLine+min(newCount, 1), newCount, hunk.String())
		oldLine, newLine = oldLine+oldCount, newLine+newCount
	}
	return patch.String()
}

// shortestEdit keeps a longest common subsequence of the lines.
func shortestEdit(from, to []string) []edit {
	common := make([][]int32, len(from)+1) // common[i][j] is for from[i:] and to[j:]
	for i := len(from); i >= 0; i-- {
		common[i] = make([]int32, len(to)+1)
		for j := len(to) - 1; j >= 0 && i < len(from); j-- {
			if common[i][j] = max(common[i+1][j], common[i][j+1]); from[i] == to[j] {
				common[i][j] = common[i+1][j+1] + 1
			}
		}
	}
	var edits []edit
	for i, j := 0, 0; i < len(from) || j < len(to); {
		switch {
		case i < len(from) && j < len(to) && from[i] == to[j]:
			edits, i, j = append(edits, edit{' ', from[i]}), i+1, j+1
		case j == len(to) || i < len(from) && common[i+1][j] >= common[i][j+1]:
			edits, i = append(edits, edit{'-', from[i]}), i+1
		default:
			edits, j = append(edits, edit{'+', to[j]}), j+1
		}
	}
	return edits
}
