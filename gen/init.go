package gen

import (
	"errors"
	"fmt"
	"go/build"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/config"
	"github.com/scdgen/scdgen/gen/internal/diag"
	"github.com/scdgen/scdgen/gen/internal/dialect"
	"github.com/scdgen/scdgen/gen/internal/model"
	"github.com/scdgen/scdgen/gen/internal/starter"
)

func dialectNamed(name string) (*dialect.Dialect, error) {
	if name = strings.ToLower(name); !slices.Contains(dialect.Names(), name) {
		return nil, fmt.Errorf("%q is not a dialect; %s", name, diag.Suggest(name, dialect.Names()))
	}
	return dialect.Named(name), nil
}

// CatalogQuery returns the query whose output Init reads.
func CatalogQuery(dialectName, table string) (string, error) {
	d, err := dialectNamed(dialectName)
	if err != nil {
		return "", err
	}
	if d.Catalog == "" {
		return "", fmt.Errorf("%s cannot take over an existing table; run init without one", d.Title)
	}
	return d.Catalog.Of(d.Literal(table)), nil
}

// Init writes a struct and its settings into dir: for an existing table, given the output of CatalogQuery,
// or else an example. It writes over no file, and returns what to do next.
func Init(dir, dialectName, table string, catalog []byte) (next string, err error) {
	d, err := dialectNamed(dialectName)
	if err != nil {
		return "", err
	}
	draft, next := starter.Example(), "Edit the struct, then run go generate."
	if table != "" {
		if cause := config.CheckName(table); cause != "" {
			return "", errors.New("the table's name " + cause)
		}
		if draft, err = starter.FromCatalog(d.Name, table, catalog); err != nil {
			return "", err
		}
		next = "Confirm each role by removing its question mark, check the settings, then run go generate."
	}
	pkg, err := packageName(dir)
	if err != nil {
		return "", err
	}
	source, err := draft.Go(pkg)
	if err != nil {
		return "", err
	}
	// A suffix such as _test or _windows would hide the file from the compiler.
	name := model.SnakeCase(draft.Name) + "_dimension.go"
	if err := writeFile(filepath.Join(dir, name), os.O_EXCL, string(source)); err != nil {
		return "", err
	}
	path, settings := filepath.Join(dir, config.FileName), draft.Settings()
	if _, err := os.Stat(path); err != nil {
		settings = fmt.Sprintf("dialects = [%q]\n", d.Name) + settings
	}
	return fmt.Sprintf("Wrote %s and %s. %s", name, config.FileName, next), writeFile(path, os.O_APPEND, settings)
}

func writeFile(path string, mode int, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

func packageName(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	name := strings.ToLower(filepath.Base(dir))
	if existing, _ := build.ImportDir(dir, 0); existing.Name != "" { // a folder without Go files is no error here
		name = existing.Name
	}
	switch {
	case name == "main":
		return "", errors.New("generated code cannot import package main; run scdgen init in a folder of its own")
	case !token.IsIdentifier(name):
		return "warehouse", nil
	}
	return name, nil
}
