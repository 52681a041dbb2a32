// Package gen is the generator: packages in, files and diagnostics out.
//
// There is one way through: load the declarations, read the settings, build the model, render
// the SQL, emit the Go. [Generate] writes nothing; [Output.Write] and [Output.Check] do the rest.
package gen

import (
	"cmp"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/scdgen/scdgen/gen/internal/config"
	"github.com/scdgen/scdgen/gen/internal/diag"
	"github.com/scdgen/scdgen/gen/internal/dialect"
	"github.com/scdgen/scdgen/gen/internal/emit"
	"github.com/scdgen/scdgen/gen/internal/load"
	"github.com/scdgen/scdgen/gen/internal/model"
	"github.com/scdgen/scdgen/gen/internal/render"
)

// Diagnostics is the error for wrong input: one "file:line:col: cause; fix" for each mistake, in file order.
type Diagnostics []string

func (d Diagnostics) Error() string { return strings.Join(d, "\n") }

// A project is one package of the user's, read and found sound.
type project struct {
	*load.Package
	config     *config.Config
	dimensions []*model.Dimension
	// record is nil until the first migration.
	record *record
}

// Generate works out the files for the packages that match patterns, as seen from dir.
func Generate(dir string, patterns ...string) (*Output, error) {
	dir, projects, err := read(dir, patterns)
	if err != nil {
		return nil, err
	}
	return outputOf(dir, projects), nil
}

func outputOf(dir string, projects []project) *Output {
	output := &Output{dir: dir}
	for _, p := range projects {
		f := p.folder()
		f.files, f.lacksMigration = p.files(), p.lacksMigration
		output.folders = append(output.folders, f)
	}
	return output
}

func (p project) folder() *folder {
	return &folder{moduleDir: p.ModuleDir, dir: filepath.Join(p.Dir, "scd")}
}

func read(dir string, patterns []string) (absolute string, projects []project, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return "", nil, err
	}
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	var diags diag.List
	packages, hidden, err := load.Packages(dir, patterns, &diags)
	for _, pkg := range hidden {
		pkg.CheckSkipped(project{Package: pkg}.orphan, &diags)
	}
	if err != nil {
		return "", nil, cmp.Or(asError(dir, diags), err)
	}
	configs, used := map[string]*config.Config{}, map[*config.Config][]string{}
	for _, pkg := range packages {
		path := config.Find(pkg.Dir, pkg.ModuleDir, &diags)
		if configs[path] == nil {
			configs[path] = config.Read(path, dialect.Names(), &diags)
		}
		p := project{pkg, configs[path], model.Build(pkg, packages, configs[path], &diags), readRecord(pkg.Dir, &diags)}
		p.continueRecord()
		emit.Validate(p.dimensions, &diags)
		for _, name := range p.config.Dialects {
			render.Validate(p.dimensions, dialect.Named(name), &diags)
		}
		for _, dim := range p.dimensions {
			used[p.config] = append(used[p.config], dim.Name)
			pkg.CheckNeeds(dim.Name, &diags)
		}
		projects = append(projects, p)
	}
	for _, p := range projects {
		p.CheckSkipped(p.orphan, &diags)
	}
	for _, cfg := range configs {
		checkSections(cfg, used[cfg], &diags)
	}
	return dir, projects, asError(dir, diags)
}

// orphan returns the file that was generated for a type which is not a dimension now, or "".
func (p project) orphan(typeName string) string {
	stem := model.SnakeCase(typeName)
	if slices.ContainsFunc(p.dimensions, func(dim *model.Dimension) bool { return dim.Snake == stem }) {
		return ""
	}
	path := filepath.Join(p.folder().dir, stem+"_gen.go")
	if text, err := os.ReadFile(path); err != nil || !isOurs(text) {
		return ""
	}
	return relative(p.Dir, path)
}

func asError(dir string, diags diag.List) error {
	var lines Diagnostics
	for _, d := range diags.Sorted() {
		d.Pos.Filename = relative(dir, d.Pos.Filename)
		lines = append(lines, d.String())
	}
	if lines == nil {
		return nil
	}
	return lines
}

func relative(dir, path string) string {
	if short, err := filepath.Rel(dir, path); err == nil {
		return filepath.ToSlash(short)
	}
	return path
}

// checkSections reports settings for a struct that no package below the file declares.
// The file may serve packages that this run was not asked about, so those are searched as text.
func checkSections(cfg *config.Config, dimensions []string, diags *diag.List) {
	unknown := maps.Clone(cfg.Sections)
	maps.DeleteFunc(unknown, func(name string, _ token.Position) bool { return slices.Contains(dimensions, name) })
	declaration := regexp.MustCompile(`(?m)^\s*(?:type\s+)?([\pL\pN_]+)\s+struct\s*\{`)
	tree := os.DirFS(filepath.Dir(cfg.Path))
	_ = fs.WalkDir(tree, ".", func(path string, _ fs.DirEntry, _ error) error { // an unreadable file declares nothing
		if len(unknown) == 0 {
			return fs.SkipAll
		}
		if strings.HasSuffix(path, ".go") {
			if text, _ := fs.ReadFile(tree, path); strings.Contains(string(text), `scd:"`) && !isOurs(text) {
				for _, match := range declaration.FindAllSubmatch(text, -1) {
					delete(unknown, string(match[1]))
				}
			}
		}
		return nil
	})
	for name, pos := range unknown {
		diags.Addf(pos, "no struct with scd tags is named %q; %s", name, diag.Suggest(name, dimensions))
	}
}

// files returns the package's output, by path below its folder scd.
func (p project) files() map[string][]byte {
	files := map[string][]byte{}
	if len(p.dimensions) == 0 {
		return files
	}
	var (
		lock    sync.Mutex
		workers sync.WaitGroup
	)
	add := func(file emit.File) {
		lock.Lock()
		defer lock.Unlock()
		files[file.Path] = file.Text
	}
	pkg := emit.Package{UserPath: p.Path}
	for _, file := range emit.Common(p.config.Dialects) {
		add(file)
	}
	for _, dim := range p.dimensions {
		workers.Go(func() {
			add(pkg.Dimension(dim))
			for _, name := range p.config.Dialects {
				if !dim.Serves(name) {
					continue
				}
				scripts := render.Render(dim, dialect.Named(name))
				add(pkg.Constructor(dim, dialect.Named(name), scripts))
				for _, script := range slices.Concat(scripts.Files, scripts.ForPeople) {
					add(emit.File{Path: name + "/" + script.Name, Text: []byte(script.Text)})
				}
			}
		})
	}
	workers.Wait()
	return files
}
