package render

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scdgen/scdgen/gen/internal/dialect"
)

func defined(path string) (names []string) {
	for _, match := range regexp.MustCompile(`\{\{define "([^"]+)"\}\}`).FindAllStringSubmatch(readEmbedded(path), -1) {
		names = append(names, match[1])
	}
	return names
}

// text/template passes over an override that is empty or misspelled.
func TestEveryOverrideTakesEffect(t *testing.T) {
	var fragments []string
	for _, path := range templatesIn("shared") {
		fragments = append(fragments, defined(path)...)
	}
	for _, name := range dialect.Names() {
		var paths []string
		for _, folder := range foldersOf(dialect.Named(name)) {
			paths = append(paths, templatesIn(folder)...)
		}
		for _, path := range paths {
			for _, override := range defined(path) {
				if isHelper := strings.Contains(readEmbedded(path), `{{template "`+override+`"`) ||
					strings.Contains(readEmbedded(path), `.Fragment "`+override+`"`) || strings.HasSuffix(override, ".sql"); !isHelper && !slices.Contains(fragments, override) {
					t.Errorf("%s defines %q, which replaces no fragment", path, override)
				}
				if from := libraries[name]().templates.Lookup(override).ParseName; from != path {
					t.Errorf("%s defines %q, but the one in %s is used", path, override, from)
				}
			}
		}
		path := name + "/fragments.tmpl"
		for _, required := range []string{"command", "raise", "drop"} {
			if !slices.Contains(defined(path), required) {
				t.Errorf("%s lacks %q", path, required)
			}
		}
	}
}

func TestSharedTemplatesNameNoDialect(t *testing.T) {
	paths := templatesIn("shared")
	if len(paths) == 0 {
		t.Fatal("no templates")
	}
	names := regexp.MustCompile(`(?i)Dialect\.Name|` + strings.Join(dialect.Names(), "|"))
	for _, path := range paths {
		if found := names.FindString(readEmbedded(path)); found != "" {
			t.Errorf("%s mentions %s", path, found)
		}
	}
}
