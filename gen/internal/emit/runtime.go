package emit

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/scdgen/scdgen/runtime/engine"
	"github.com/scdgen/scdgen/runtime/scd"
	"github.com/scdgen/scdgen/templates"
)

// What generated code imports.
const (
	runtimePath = "github.com/scdgen/scdgen/runtime/scd"
	runtimeName = "scdruntime"
	enginePath  = "github.com/scdgen/scdgen/runtime/engine"
)

// The prefix keeps these apart from the files that are named after structs.
const (
	aliasesFile = "scd_aliases_gen.go"
	driverFile  = "scd_driver_gen.go"
)

const versionCheck = `
// A compile error here means that this code and the scdgen in go.mod do not match. Generate it with that one:
//
//	go mod edit -tool=github.com/scdgen/scdgen/cmd/scdgen && go mod tidy && go tool scdgen ./...
const (
	_ = engine.EnforceVersion(%d - engine.MinVersion)
	_ = engine.EnforceVersion(engine.Version - %[1]d)
)
`

// Common returns the files that are the same for every struct: the runtime's aliases, and the driver of each dialect.
func Common(dialects []string) []File {
	files := []File{{aliasesFile, fmt.Appendf(copyOf("aliases.go"), versionCheck, engine.Version)}}
	for _, name := range dialects {
		files = append(files, File{name + "/" + driverFile, copyOf(name + "/driver.go")})
	}
	return files
}

func copyOf(template string) []byte {
	text := bytes.ReplaceAll(must(templates.FS.ReadFile(template)), []byte("\r\n"), []byte("\n"))
	return append([]byte(Header+"\n"), bytes.TrimPrefix(text, []byte("//go:build ignore\n\n"))...)
}

// aliasNames are the identifiers that the file of aliases declares.
var aliasNames = sync.OnceValue(func() (names []string) {
	for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), "", copyOf("aliases.go"), parser.SkipObjectResolution))) {
		switch node := node.(type) {
		case *ast.TypeSpec:
			names = append(names, node.Name.Name)
		case *ast.ValueSpec:
			names = append(names, node.Names[0].Name)
		}
	}
	return names
})

// loaderMethods is the part of a loader's comment that leads to its methods, since go doc does not follow an alias.
var loaderMethods = sync.OnceValue(func() []string {
	const namesPerLine = 9
	var names []string
	for method := range reflect.TypeFor[*scd.Loader[any, any, any]]().Methods() {
		names = append(names, method.Name)
	}
	var comment []string
	for line := range slices.Chunk(names, namesPerLine) {
		comment = append(comment, "//\t"+strings.Join(line, "  "))
	}
	return append(comment, "//", "// To read about one:", "//", "//\tgo doc "+runtimePath+" Loader.Load")
})
