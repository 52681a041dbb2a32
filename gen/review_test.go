package gen

import (
	"path"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

// readmeOutput generates the README's struct, with any further fields.
func readmeOutput(t *testing.T, dialect, fields string) map[string][]byte {
	output, err := Generate(writeProject(t, map[string]string{
		"scdgen.toml": `dialects = ["` + dialect + `"]`,
		"customer.go": strings.ReplaceAll(`package shop

import "time"

var _ time.Time

type Customer struct {
	Code    string  'scd:"key,size=15"'
	Name    string  'scd:"type1"'
	Country string  'scd:"type2"'
	Segment *string 'scd:"type2"'
	`+fields+`
}`, "'", "`"),
	}))
	if err != nil {
		t.Fatal(err)
	}
	return output.folders[0].files
}

const timeField = `ChangedAt time.Time 'scd:"time"'`

// The limits are today's sizes, so that scripts grow only on purpose.
func TestLoadScriptsStayShortAndNarrow(t *testing.T) {
	for dialect, limits := range map[string][2]int{
		"postgres": {370, 805}, "sqlite": {390, 830}, "duckdb": {340, 775}, "mysql": {415, 885}, "sqlserver": {420, 920}, "oracle": {410, 885},
	} {
		for i, fields := range []string{"", timeField} {
			files := readmeOutput(t, dialect, fields)
			if len(files) > 14 {
				t.Errorf("%s has %d files", dialect, len(files))
			}
			for _, script := range []string{"load", "snapshot"} {
				name := dialect + "/customer_" + script + ".sql"
				lines := strings.Split(strings.TrimSpace(string(files[name])), "\n")
				if len(lines) < 100 || len(lines) > limits[i] {
					t.Errorf("%s has %d lines with the fields %q, and its limit is %d", name, len(lines), fields, limits[i])
				}
				for _, line := range lines {
					if utf8.RuneCountInString(line) > 120 {
						t.Errorf("%s has a line of more than 120 columns: %s", name, line)
					}
				}
			}
		}
	}
}

func TestEveryGateHasItsStep(t *testing.T) {
	gate := regexp.MustCompile(`(?m)^-- step: if (.*)`)
	for _, fields := range []string{"", timeField} {
		files := readmeOutput(t, "duckdb", fields)
		for _, script := range []string{"load", "snapshot"} {
			_, section, _ := strings.Cut(string(files["duckdb/customer_go.sql"]), "\n-- section: "+script+"\n")
			section, _, _ = strings.Cut(section, "\n-- section: ")
			gates := gate.FindAllStringSubmatch(section, -1)
			if gates == nil {
				t.Errorf("the section %s has no gate", script)
			}
			for _, found := range gates {
				if name := path.Join("duckdb", "customer_"+script+".sql"); !strings.Contains(string(files[name]), "\n-- step: "+found[1]+"\n") {
					t.Errorf("%s has no step %q", name, found[1])
				}
			}
		}
	}
}
