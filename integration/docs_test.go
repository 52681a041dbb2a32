package integration

import (
	"fmt"
	"net/url"
	"os"
	osexec "os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scdgen/scdgen/integration/engines"
)

// snippets returns a page's blocks in one language.
func snippets(t *testing.T, page, language string) (blocks []string) {
	text := string(must(os.ReadFile(filepath.Join("..", page)))(t))
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(text, -1) {
		blocks = append(blocks, block[1])
	}
	return blocks
}

// A reader follows the docs in a module of their own, beside a checkout.
type reader struct {
	*testing.T
	dir string
}

func (r reader) write(path, text string) {
	path = filepath.Join(r.dir, path)
	check(r, os.MkdirAll(filepath.Dir(path), 0o777))
	check(r, os.WriteFile(path, []byte(text), 0o666))
}

func (r reader) try(script string) (string, error) {
	command := osexec.Command("sh", "-ec", script)
	command.Dir = r.dir
	output, err := command.CombinedOutput()
	return string(output), err
}

func (r reader) run(script string) string {
	r.Helper()
	output, err := r.try(script)
	if err != nil {
		r.Fatalf("%s: %v\n%s", script, err, output)
	}
	return output
}

// given declares what the snippets take for granted.
const given = `package snippets

import (
	"context"
	"database/sql"
	"fmt"
	"iter"
	"time"

	"example.com/shop/PAGE"
	"example.com/shop/PAGE/scd"
	"example.com/shop/PAGE/scd/postgres"
)

var (
	ctx                     context.Context
	db, shop                *sql.DB
	t                       time.Time
	opts                    scd.Options
	rows, customerRows      []warehouse.Customer
	productRows             []warehouse.Product
	seq                     iter.Seq2[warehouse.Customer, error]
	dim, customers, products = postgres.NewCustomer(db), postgres.NewCustomer(db), postgres.NewProduct(db)
	_                       = fmt.Sprint
)
`

func TestTheDocsSnippets(t *testing.T) {
	t.Parallel()
	r := reader{t, filepath.Join(t.TempDir(), "my shop")}
	for _, name := range []string{"go.mod", "go.sum"} { // for the versions of the drivers
		r.write(name, string(must(os.ReadFile("../example/"+name))(t)))
	}
	check(t, os.Symlink(must(filepath.Abs(".."))(t), filepath.Join(r.dir, "../scdgen")))
	r.run("m=github.com/scdgen/scdgen; go mod edit -module=example.com/shop -droprequire=$m -dropreplace=$m -droptool=$m/cmd/scdgen")

	readme := snippets(t, "README.md", "go")
	r.write("warehouse/customer.go", readme[0])
	r.write("drivers.go", "package main\n\nimport (\n_ \"github.com/jackc/pgx/v5/stdlib\"\n_ \"modernc.org/sqlite\"\n)\n")
	r.run(snippets(t, "README.md", "sh")[0])
	r.write("main.go", `package main

import ("context"; "database/sql"; "fmt"; "example.com/shop/warehouse"; "example.com/shop/warehouse/scd"; "example.com/shop/warehouse/scd/sqlite")

func main() {
ctx := context.Background()
`+readme[1]+"if err != nil { panic(err) }\n}\n")
	_, promised, _ := strings.Cut(readme[1], "fmt.Println(res) // ")
	equal(t, "the README's output", r.run("go run . && rm warehouse.db"), promised)

	// Each page gets a package: its structs and settings are generated, and its statements compiled.
	const product = "type Product struct {\nSKU string `scd:\"key\"`\n}\n"
	for _, path := range must(filepath.Glob("../docs/*.md"))(t) {
		page := strings.TrimSuffix(filepath.Base(path), ".md")
		structs, statements := readme[0]+product, ""
		settings := strings.Join(snippets(t, "docs/"+page+".md", "toml"), "")
		for _, block := range snippets(t, "docs/"+page+".md", "go") {
			if strings.HasPrefix(block, "type ") {
				structs = strings.Replace(structs, "\n", "\nimport \"time\"\n", 1) + block
			} else {
				statements += "\nfunc _() {\n" + block + "}\n"
			}
		}
		if strings.Contains(statements, "CustomerScope") {
			structs = strings.Replace(structs, "struct {\n", "struct {\nTenant string `scd:\"key\"`\n", 1)
			settings = "[dimension.Customer]\nscope = [\"Tenant\"]\n"
		}
		if statements != "" {
			settings = "dialects = [\"postgres\", \"sqlite\"]\n" + settings
			r.write("docs/"+page+"/snippets/snippets.go", strings.ReplaceAll(given, "PAGE", "docs/"+page)+statements)
		}
		if settings != "" {
			r.write("docs/"+page+"/structs.go", structs)
			r.write("docs/"+page+"/scdgen.toml", settings)
		}
	}
	commands := snippets(t, "docs/loading.md", "sh")
	r.run("go tool scdgen ./docs/...\n" + commands[0])
	output, _ := r.try("go build -gcflags=-e ./docs/...")
	complaints := strings.Split(strings.TrimSpace(output), "\n")
	equal(t, "compiler errors", strings.Join(slices.DeleteFunc(complaints, regexp.MustCompile(`^#|declared and not used`).MatchString), "\n"), "")

	t.Run("clients", func(t *testing.T) {
		db := newDatabase(t, engines.Postgres)
		if _, err := osexec.LookPath("sqlite3"); err != nil {
			missing(t, err)
		}
		server := must(url.Parse(db.DSN))(t)
		psql, sqlite3, _ := strings.Cut(commands[1], "\n")
		reader{t, r.dir}.run(fmt.Sprintf(`export PGHOST=%s PGPORT=%s PGUSER=postgres PGDATABASE=%s
			cd docs/loading/scd/postgres; psql -f customer_schema.sql; %s
			cd ../sqlite; sqlite3 warehouse.db < customer_schema.sql; %s
			sqlite3 warehouse.db 'SELECT effective_at FROM dim_customer_loads' | grep 2024-01-31`, server.Hostname(), server.Port(), server.Path[1:], psql, sqlite3))
		equal(t, "loads", query(t, db, "SELECT COUNT(*) FROM dim_customer_loads WHERE effective_at = '2024-01-31 00:00:00Z'"), "1")
	})
}
