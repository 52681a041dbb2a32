package load

import (
	"fmt"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

func list(dir string, patterns []string) ([]*packages.Package, error) {
	if len(patterns) == 0 {
		return nil, nil
	}
	mode := packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	listed, err := packages.Load(&packages.Config{Mode: mode, Dir: dir}, patterns...)
	if err != nil {
		return nil, fmt.Errorf("list packages: %w", err)
	}
	return listed, nil
}

// passedOver returns the packages that a pattern such as ./... does not match only because all their files are hidden.
func passedOver(dir string, patterns []string, listed []*packages.Package) ([]*packages.Package, error) {
	known := map[string]bool{}
	for _, pkg := range listed {
		known[pkg.Dir] = true
	}
	var folders []string
	for _, pattern := range patterns {
		root := wildcardRoot(dir, pattern, listed)
		if root == "" {
			continue
		}
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error { // go list reports what cannot be read
			switch {
			case entry == nil || !entry.IsDir():
			case path != root && isBeyondWildcards(path):
				return fs.SkipDir
			case !known[path] && goFilesIn(path) != nil:
				folders = append(folders, path)
			}
			return nil
		})
	}
	found, err := list(dir, folders)
	return slices.DeleteFunc(found, func(pkg *packages.Package) bool { return len(pkg.GoFiles) > 0 }), err
}

// wildcardRoot returns the folder below which a pattern matches everything, or "" if it is no such pattern.
func wildcardRoot(dir, pattern string, listed []*packages.Package) string {
	root, isWildcard := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	switch {
	case !isWildcard:
		return ""
	case filepath.IsAbs(root):
		return filepath.Clean(root)
	case build.IsLocalImport(root):
		return filepath.Join(dir, root)
	}
	for _, pkg := range listed {
		if isInMainModule(pkg) {
			if below, ok := strings.CutPrefix(root+"/", pkg.Module.Path+"/"); ok {
				return filepath.Join(pkg.Module.Dir, below)
			}
		}
	}
	return ""
}

func isBeyondWildcards(folder string) bool {
	name := filepath.Base(folder)
	_, err := os.Stat(filepath.Join(folder, "go.mod"))
	return err == nil || name[0] == '_' || name[0] == '.' || name == "testdata" || name == "vendor"
}

func isInMainModule(pkg *packages.Package) bool { return pkg.Module != nil && pkg.Module.Main }
