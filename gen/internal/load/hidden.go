package load

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A hiding says why Go leaves a file out of its package, and how to bring it back.
type hiding struct {
	cause, fix string
	// setAside marks a file that is in no build of the package, such as a test.
	// Any other hidden file is read on some machine, or was meant to be.
	setAside bool
}

// goFilesIn lists a folder's Go files, whether or not Go builds them.
func goFilesIn(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // go list reports a folder that cannot be read
	for _, entry := range entries {
		if !entry.IsDir() && strings.HasSuffix(entry.Name(), ".go") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// hidingOf returns nil for a file that counts as part of the package.
func hidingOf(pkg *packages.Package, path string, file *ast.File) *hiding {
	name, clause := filepath.Base(path), file.Name.Name
	isStranger := pkg.Name != "" && clause != pkg.Name
	if slices.Contains(pkg.GoFiles, path) {
		if !isStranger {
			return nil
		}
		return &hiding{
			cause: fmt.Sprintf(`its clause "package %s", since another file in the folder says "package %s"`, clause, pkg.Name),
			fix:   "give all of them the same clause",
		}
	}
	line, wanted := buildLine(file)
	h := &hiding{setAside: isStranger || clause == "main" || slices.Contains(wanted, "ignore")}
	switch {
	case name[0] == '_' || name[0] == '.':
		h.cause, h.fix, h.setAside = fmt.Sprintf("the %q that starts its file's name", name[:1]), "rename the file", true
	case strings.HasSuffix(name, "_test.go"):
		h.cause, h.fix, h.setAside = "the ending _test.go", "move it to a file that is not a test", true
	case !builds(build.Default, name, ""):
		h.cause, h.fix = "the system or processor that ends its file's name", "rename the file, say to "+strings.TrimSuffix(name, ".go")+"_dimension.go"
	case line != "" && !builds(withTags(nil), name, line):
		h.cause, h.fix = fmt.Sprintf("the line %q", line), "move it to a file without that line"
		if context := withTags(slices.DeleteFunc(wanted, isSetByGo)); !h.setAside && builds(context, name, line) {
			h.fix += fmt.Sprintf(", or run with GOFLAGS=-tags=%s (go generate does not pass its own -tags on)", strings.Join(context.BuildTags, ","))
		}
	case slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == "C" }):
		h.cause, h.fix = `the import of "C" while cgo is off`, "move it to a file without that import, or run with CGO_ENABLED=1"
	default:
		h.cause, h.fix = "its file's package clause or build constraint", "move it to a file that go list shows"
	}
	return h
}

// buildLine returns a file's build constraint, and the tags that it asks for.
func buildLine(file *ast.File) (line string, wanted []string) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if comment.Pos() < file.Package && (constraint.IsGoBuild(comment.Text) || constraint.IsPlusBuild(comment.Text)) {
				expr, _ := constraint.Parse(comment.Text) // a broken line asks for nothing
				return comment.Text, wantedTags(expr, true)
			}
		}
	}
	return "", nil
}

func wantedTags(expr constraint.Expr, holds bool) []string {
	switch expr := expr.(type) {
	case *constraint.TagExpr:
		if holds {
			return []string{expr.Tag}
		}
	case *constraint.NotExpr:
		return wantedTags(expr.X, !holds)
	case *constraint.AndExpr:
		return append(wantedTags(expr.X, holds), wantedTags(expr.Y, holds)...)
	case *constraint.OrExpr:
		return append(wantedTags(expr.X, holds), wantedTags(expr.Y, holds)...)
	}
	return nil
}

var (
	toolchainTag = regexp.MustCompile(`^(unix|cgo|gc|gccgo)$|\.`)
	tagsFlag     = regexp.MustCompile(`-tags=(\S+)`)
)

// isSetByGo reports whether a tag describes the machine or the toolchain, so that -tags is no way to set it.
func isSetByGo(tag string) bool {
	// Go's list of systems and processors shows only in the file names that it leaves out.
	return toolchainTag.MatchString(tag) || !builds(build.Context{}, "x_"+tag+".go", "")
}

// withTags adds tags to those that GOFLAGS has now.
func withTags(tags []string) build.Context {
	if match := tagsFlag.FindStringSubmatch(os.Getenv("GOFLAGS")); match != nil {
		tags = append(strings.Split(match[1], ","), tags...)
	}
	context := build.Default
	context.BuildTags = slices.Compact(slices.Sorted(slices.Values(tags)))
	return context
}

// builds reports whether Go would take a file with this name and first line.
func builds(context build.Context, name, line string) bool {
	context.OpenFile = func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(line + "\n\npackage p\n")), nil
	}
	matches, err := context.MatchFile("", name)
	return matches && err == nil
}
