package starter

import (
	"reflect"
	"strings"
	"testing"
)

func TestCatalogReadsTheSameAsClientsSaveIt(t *testing.T) {
	lines := []string{"scd|code|char(4)|NO", "scd|city|text|YES"}
	want, err := FromCatalog("mysql", "dim_branch", []byte(strings.Join(lines, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	for name, output := range map[string]string{
		"CRLF":    strings.Join(lines, "\r\n"),
		"CR":      strings.Join(lines, "\r"),
		"heading": "| CONCAT('scd|', column_name, '|') |\n| " + strings.Join(lines, " |\n| ") + " |\n",
	} {
		got, err := FromCatalog("mysql", "dim_branch", []byte(output))
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, want)
		}
	}
}

func TestWrappedCatalogLineIsRefused(t *testing.T) {
	_, err := FromCatalog("oracle", "dim_branch", []byte("scd|CODE|CHAR(4)|NO\nscd|OPENED|TIMESTAMP(6) WITH\nTIME ZONE|YES\n"))
	if err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Fatalf("got %v, want an error about line 2", err)
	}
}
