package render

import (
	"fmt"
	"strings"
	"testing"
)

func TestAMisspeltNameInATemplateIsAnError(t *testing.T) {
	s := &Script{tables: &tables{}, draft: new(draft)}
	for want, use := range map[string]func(){
		"no work column scd_acton":  func() { s.Own("acton") },
		"no work table for chnges":  func() { s.Declare("chnges") },
		"knows no refusal bad rowz": func() { s.Refuse("1 = 1", "bad rowz") },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			use()
		}()
	}
}
