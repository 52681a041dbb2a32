package render

import (
	"slices"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/model"
)

// The columns that work tables add to the user's, by their names without scd_.
var (
	ownInstants = strings.Fields("now at asked_at last_at since horizon")
	ownStamps   = strings.Fields("from to moved_to when")
	ownLabels   = strings.Fields("action status")
	ownMessages = strings.Fields("fault refusal cause")
	ownNumbers  = strings.Fields(`load_id allow_mass_delete max_rejects undo_depth turn
		new changed overwritten deleted unchanged rejected faults lacking live_keys clashes blanked keys
		sk old_sk placeholder live absent overwrites copy repeated first latest rank position version open
		is_new keeps settled overtaken field waiting differs filled last_surrogate`)
)

// Own returns work columns by their short names. It skips what is not a name, as the template functions do.
func (t *tables) Own(items ...any) Columns {
	var all Columns
	for _, item := range items {
		short, _ := item.(string)
		switch name := "scd_" + short; {
		case short == "":
			all = append(all, columnsOf(item)...)
		case slices.Contains(ownInstants, short):
			all = append(all, t.renamed(t.instant, name))
		case slices.Contains(ownStamps, short):
			all = append(all, t.renamed(t.stamp, name))
		case slices.Contains(ownLabels, short):
			all = append(all, t.text(name, 16))
		case slices.Contains(ownMessages, short):
			all = append(all, t.text(name, 600))
		case slices.Contains(ownNumbers, short):
			all = append(all, t.newColumn(name, model.Int64, 0))
		default:
			panic("scdgen: no work column " + name)
		}
	}
	return all
}
