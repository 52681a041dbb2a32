package gen

import (
	"cmp"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scdgen/scdgen/gen/internal/diag"
	"github.com/scdgen/scdgen/gen/internal/dialect"
	"github.com/scdgen/scdgen/gen/internal/render"
)

// A tool is a way to write migrations.
type tool struct {
	fileName string // from the number and the subject
	head     string
	// around wraps each statement, for a tool that sends them one by one.
	around string
}

var tools = map[string]tool{
	"plain":          {fileName: "%04d_%s.sql"},
	"goose":          {"%05d_%s.sql", "-- +goose Up\n", "-- +goose StatementBegin\n%s\n-- +goose StatementEnd"},
	"golang-migrate": {fileName: "%06d_%s.up.sql"},
	"flyway":         {fileName: "V%d__%s.sql"},
}

// Migrate generates the packages, and writes the next migration of each whose schema has changed.
// It returns the paths of the migrations. If any input is wrong, it writes nothing.
func Migrate(dir string, patterns ...string) (written []string, err error) {
	dir, projects, err := read(dir, patterns)
	if err != nil {
		return nil, err
	}
	var (
		changes []change
		diags   diag.List
	)
	for _, p := range projects {
		if p.needsMigration() && p.checkMoves(&diags) {
			changes = append(changes, p.migration()...)
		}
	}
	if err := asError(dir, diags); err != nil {
		return nil, err
	}
	if err := outputOf(dir, projects).Write(); err != nil {
		return nil, err
	}
	for _, c := range changes {
		if err := c.apply(); err != nil {
			return written, err
		}
		if c.path != recordName {
			written = append(written, relative(dir, c.absolute()))
		}
	}
	return written, nil
}

// checkMoves reports whether every change is allowed.
func (p project) checkMoves(diags *diag.List) bool {
	before := len(*diags)
	settings := token.Position{Filename: cmp.Or(p.config.Path, filepath.Join(p.Dir, "scd", recordName))}
	for _, name := range p.config.Dialects {
		d := dialect.Named(name)
		if usable := append([]string{"plain"}, d.Tools...); !slices.Contains(usable, p.config.Migrations) {
			diags.Addf(settings, "%s cannot run the migrations of %s; set migrations to one of %s", p.config.Migrations, d.Title, strings.Join(usable, ", "))
		}
		for _, m := range p.moves(name) {
			switch {
			case m.From != nil && d.CommitsOneStatement:
				diags.Addf(settings, "the table %s would change, and scdgen writes no such migration for %s; keep its struct and settings as they were, "+
					"or add skip_dialects = [%q] to them", m.From.Table, d.Title, name)
			case m.From != nil && m.To != nil:
				m.To.CheckChange(m.From, diags)
			case m.To == nil && !slices.Contains(p.config.DroppedTables, m.From.Table):
				diags.Addf(settings, "no struct has the table %s any more; give a struct that table, or rename it under [dimension.STRUCT.migrate], "+
					"or drop it with all its history by writing dropped_tables = [%[1]q] at the top of scdgen.toml", m.From.Table)
			}
		}
	}
	return len(*diags) == before
}

var migrationNumber = regexp.MustCompile(`^V?(\d+)_`)

// migration returns the new files, and last the new record.
func (p project) migration() (changes []change) {
	next := record{Format: recordFormat, Dialects: p.config.Dialects, Dimensions: p.dimensions}
	if p.record != nil {
		next.Migration = p.record.Migration
	}
	// The user may keep migrations of their own in the same folders.
	for _, name := range p.config.Dialects {
		entries, _ := os.ReadDir(filepath.Join(p.folder().dir, name, "migrations")) // it may not be there yet
		for _, entry := range entries {
			if match := migrationNumber.FindStringSubmatch(entry.Name()); match != nil {
				number, _ := strconv.Atoi(match[1])
				next.Migration = max(next.Migration, number)
			}
		}
	}
	next.Migration++

	for _, name := range p.config.Dialects {
		if moves := p.moves(name); moves != nil {
			subject := "dimensions"
			if len(moves) == 1 {
				subject = cmp.Or(moves[0].To, moves[0].From).Snake
			}
			path := name + "/migrations/" + fmt.Sprintf(tools[p.config.Migrations].fileName, next.Migration, subject)
			changes = append(changes, change{folder: p.folder(), path: path, want: migrationText(moves, dialect.Named(name), p.config.Migrations)})
		}
	}
	return append(changes, change{folder: p.folder(), path: recordName, want: next.text()})
}

var commentLines = regexp.MustCompile(`(?m)^--.*\n?`)

func migrationText(moves []render.Move, d *dialect.Dialect, toolName string) []byte {
	statements := render.Migration(moves, d)
	how := tools[toolName]
	if toolName == "plain" { // the tools begin and commit by themselves
		how.head = "-- Apply this once, after the migration before it, with a client that stops at the first error.\n\n"
		if !d.CommitsDDL {
			statements = slices.Insert(statements, 0, strings.Split(render.Beginning(d), "\n\n")...)
		}
		if !d.CommitsOneStatement {
			statements = append(statements, "COMMIT;")
		}
	}
	var text strings.Builder
	text.WriteString(how.head)
	for _, statement := range statements {
		switch code := commentLines.ReplaceAllString(statement, ""); {
		case code == "":
			text.WriteString(statement + "\n")
		case code == d.BatchEnd:
		case how.around != "":
			fmt.Fprintf(&text, how.around+"\n\n", statement)
		default:
			text.WriteString(strings.TrimSpace(statement+"\n"+d.BatchEnd) + "\n\n")
		}
	}
	return []byte(strings.TrimSuffix(text.String(), "\n"))
}
