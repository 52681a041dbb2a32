package render

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// Format is the version of the side tables' design.
const Format = 1

// Format is for templates.
func (t *tables) Format() int { return Format }

// Fingerprint changes whenever the tables would no longer fit the scripts.
func (t *tables) Fingerprint() string {
	digest := sha256.New()
	for _, item := range t.Dim.Shape(t.Dialect.Name) {
		digest.Write(fmt.Appendf(nil, "%s\x00%s\x00", item.Name, item.Definition))
	}
	return hex.EncodeToString(digest.Sum(nil)[:12])
}

// ShapeRows is a query that lists the shape.
func (t *tables) ShapeRows() string {
	var rows []string
	for i, item := range t.Dim.Shape(t.Dialect.Name) {
		format := "SELECT %s, %s %s"
		if i == 0 {
			format = "SELECT %s AS item, %s AS definition %s"
		}
		rows = append(rows, strings.TrimSpace(fmt.Sprintf(format, t.Literal(item.Name), t.Literal(item.Definition), t.Dialect.FromNothing)))
	}
	return strings.Join(rows, " UNION ALL\n")
}
