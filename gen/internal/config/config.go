// Package config reads scdgen.toml.
package config

import (
	"bytes"
	"errors"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/scdgen/scdgen/gen/internal/diag"
)

// FileName is the name of the settings file.
const FileName = "scdgen.toml"

// Config is the content of one scdgen.toml, or the defaults if there is none.
type Config struct {
	// Path is empty if there is no file.
	Path     string
	Dialects []string
	// Migrations is the tool that migrations are written for, or "plain".
	Migrations string
	// DroppedTables are those of dimensions that a migration may drop.
	DroppedTables []string
	// Sections holds the place of each [dimension.Struct] table.
	Sections map[string]token.Position

	defaults   Settings
	dimensions map[string]Settings
}

// For returns the settings of the named struct.
func (c *Config) For(name string) Settings {
	if settings, ok := c.dimensions[name]; ok {
		return settings
	}
	return c.defaults
}

// Find returns the path of the nearest settings file at or above dir in the module, or "".
func Find(dir, moduleDir string, diags *diag.List) string {
	for ; ; dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(dir) // an unreadable folder has no settings
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), FileName) {
				path := filepath.Join(dir, entry.Name())
				if entry.Name() != FileName {
					diags.Addf(token.Position{Filename: path}, "the file's name has other letter case; rename it to %s", FileName)
				}
				return path
			}
		}
		if dir == moduleDir || dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// Read reads the file at path; an empty path gives the defaults. dialects are the known ones.
func Read(path string, dialects []string, diags *diag.List) *Config {
	var text []byte
	if path != "" {
		var err error
		if text, err = os.ReadFile(path); err != nil {
			if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
				err = pathErr.Err
			}
			diags.Addf(token.Position{Filename: path}, "%v; make the file readable", err)
		}
	}
	return Parse(path, text, dialects, diags)
}

// Parse reads settings from text, and reports errors as if the text were at path.
func Parse(path string, text []byte, dialects []string, diags *diag.List) *Config {
	config := &Config{
		Path: path, Dialects: []string{"sqlite"}, Migrations: "plain", defaults: builtIn(),
		Sections: map[string]token.Position{}, dimensions: map[string]Settings{},
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	start := token.Position{Filename: path}
	if !utf8.Valid(text) {
		diags.Addf(start, "the file is not UTF-8; save it with that encoding")
		return config
	}
	var root map[string]any
	if err := toml.Unmarshal(text, &root); err != nil {
		message := err.Error()
		if parseErr, ok := errors.AsType[toml.ParseError](err); ok {
			start.Line, start.Column, message = parseErr.Position.Line, parseErr.Position.Col, parseErr.Message
		}
		diags.Addf(start, "%s; correct the TOML syntax", strings.TrimSuffix(message, "."))
		return config
	}
	file := &file{path: path, places: keyPlaces(path, string(text)), dialects: dialects, diags: diags}
	readTable(config, value{file: file, data: root}, rootReaders)
	return config
}

// rootReaders run in alphabetical order, so the defaults are known before the dimensions.
var rootReaders = map[string]func(*Config, value){
	"defaults":       func(c *Config, v value) { c.defaults = c.defaults.with(v) },
	"dialects":       func(c *Config, v value) { c.Dialects = v.dialects() },
	"migrations":     func(c *Config, v value) { c.Migrations = v.oneOf("plain", "goose", "golang-migrate", "flyway") },
	"dropped_tables": func(c *Config, v value) { c.DroppedTables = v.names() },
	"dimension": func(c *Config, v value) {
		for name, table := range v.entries() {
			c.Sections[name] = table.pos()
			c.dimensions[name] = c.defaults.with(table)
		}
	},
}
