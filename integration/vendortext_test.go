package integration

import (
	"errors"
	"fmt"
	"os"
	osexec "os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/scdgen/scdgen/integration/engines"
)

// Oracle and SQL Server text is checked three ways: it runs on H2 (in the other tests), it parses,
// and it has none of the forms that the servers are known to refuse. Each check is shown to fail.

func scriptsOf(t *testing.T, patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		matches := must(filepath.Glob(pattern))(t)
		equal(t, "scripts match "+pattern, len(matches) > 0, true)
		paths = append(paths, matches...)
	}
	return paths
}

func TestH2RefusesWrongStatements(t *testing.T) {
	onEngines(t, func(e *engines.Engine) bool { return e.Emulated }, func(t *testing.T, db *engines.Database) {
		exec(t, db, "CREATE TABLE t (a int)", "MERGE INTO t USING (SELECT 1 AS a) s ON (t.a = s.a) WHEN MATCHED THEN UPDATE SET a = 2")
		for wrong, cause := range map[string]string{
			"SELECT b FROM t": `Column "b" not found`,
			"MERGE INTO t USING t s WHEN MATCHED THEN UPDATE SET a = 2": "Syntax error",
			"SELECT epoch_us(a) FROM t":                                 `Function "epoch_us" not found`,
		} {
			_, err := db.Exec(wrong)
			wantError(t, err, nil, cause)
		}
	})
}

func TestScriptsParse(t *testing.T) {
	long(t)
	if _, err := os.Stat("grammar/node_modules"); err != nil {
		missing(t, errors.New("the Oracle and T-SQL grammars are not installed: run npm install --no-package-lock in integration/grammar"))
	}
	t.Parallel()
	for dialect, c := range map[string]struct {
		grammar string
		wrong   []string
	}{
		"oracle": {"PLSQL", []string{
			"MERGE INTO t USING s ON t.a = s.a WHEN MATCHED THEN UPDATE SET b = 1;",
			"MERGE INTO t USING s ON (t.a = s.a) WHEN MATCHED AND t.b = 0 THEN UPDATE SET b = 1;",
			"MERGE INTO t AS x USING s ON (x.a = s.a) WHEN MATCHED THEN UPDATE SET b = 1;",
		}},
		"sqlserver": {"TSQL", []string{"MERGE INTO t USING s ON t.a = s.a WHEN MATCHED THEN UPDATE SET b = 1"}},
	} {
		t.Run(dialect, func(t *testing.T) {
			parse := func(paths ...string) string {
				return string(must(osexec.Command("node", append([]string{"grammar/parse.js", c.grammar}, paths...)...).CombinedOutput())(t))
			}
			var patterns []string
			for _, name := range []string{"person", "everything", "windowed", "order"} {
				patterns = append(patterns, "fixtures/scd/"+dialect+"/"+name+"_*.sql")
			}
			patterns = append(patterns, "../example/*/scd/"+dialect+"/*.sql", "fixtures/zoned/scd/"+dialect+"/wall_[ls]*.sql",
				"fixtures/grown/scd/"+dialect+"/*_load.sql", "fixtures/scd/"+dialect+"/stall_redate.sql")
			p := newProject(t, dialect)
			equal(t, "syntax errors", parse(append(scriptsOf(t, patterns...), p.step(1, "plain"), p.step(2, "plain"), p.step(3, "plain"))...), "")

			for _, statement := range c.wrong {
				path := filepath.Join(t.TempDir(), "wrong.sql")
				check(t, os.WriteFile(path, []byte(statement), 0o600))
				equal(t, "an error in "+statement, parse(path) != "", true)
			}
		})
	}
}

// A refusal is a form that a server refuses, and that both H2 and the grammar let through.
type refusal struct {
	what, example string
	found         func(statement string) bool
}

func has(pattern string) func(string) bool { return regexp.MustCompile(pattern).MatchString }

var (
	oracleMerge = regexp.MustCompile(`(?s)MERGE INTO \S+ (\w+)\s.*\sON (\(.*\))\s+WHEN MATCHED THEN\s+UPDATE SET (.*)`)
	assigned    = regexp.MustCompile(`(?m)^\s*([\w"]+) = `)
	workTable   = regexp.MustCompile(`CREATE TABLE (#\w+)`)
)

func updatesAColumnOfON(statement string) bool {
	parts := oracleMerge.FindStringSubmatch(statement)
	return parts != nil && slices.ContainsFunc(assigned.FindAllStringSubmatch(parts[3], -1), func(column []string) bool {
		return has(`\b` + parts[1] + `\.` + column[1] + `\b`)(parts[2])
	})
}

var refusals = map[string][]refusal{
	"oracle": {
		{"an updated column of ON", "MERGE INTO t x USING s ON (x.a = s.a) WHEN MATCHED THEN UPDATE SET a = 1", updatesAColumnOfON},
		{"NEXTVAL in a subquery", "SELECT * FROM (SELECT s.NEXTVAL FROM dual)", has(`(?s)\(\s*SELECT[^)]*NEXTVAL`)},
		{"NEXTVAL beside a sort or a group", "SELECT s.NEXTVAL FROM t ORDER BY a", has(`(?s)NEXTVAL.*\b(ORDER BY|GROUP BY|UNION)\b|DISTINCT.*NEXTVAL`)},
		{"a LOB, which = refuses", "CREATE TABLE t (a CLOB)", has(`\b[CB]LOB\b`)},
		{"a foreign type or word", "CREATE TABLE t (a bigint)", has(`(?i)\b(bigint|boolean|datetime2?|timestamptz|nvarchar|LIMIT|TRUE|FALSE|IF (NOT )?EXISTS|IS DISTINCT)\b`)},
		{"a SELECT without FROM", "INSERT INTO t SELECT 1", func(s string) bool {
			return !strings.Contains(s, "GRANT SELECT") && len(regexp.MustCompile(`\bSELECT\b`).FindAllString(s, -1)) > len(regexp.MustCompile(`\bFROM\b`).FindAllString(s, -1))
		}},
	},
	"sqlserver": {
		{"two matched UPDATEs", "MERGE WHEN MATCHED AND 1 = 1 THEN UPDATE SET a = 1 WHEN MATCHED THEN UPDATE SET a = 2", has(`(?s)WHEN MATCHED.*UPDATE.*WHEN MATCHED.*UPDATE`)},
		{"LIMIT or ||", "SELECT a || b FROM t", has(`\bLIMIT\b|\|\|`)},
		{"a foreign type or word", "CREATE TABLE t (a boolean)", has(`(?i)\b(boolean|timestamp|timestamptz|varchar2|number|double|TRUE|FALSE|TEMPORARY|IS DISTINCT|LEAST|GREATEST|LENGTH)\b`)},
		{"a window without an order", "SELECT ROW_NUMBER() OVER (PARTITION BY a) FROM t", has(`ROW_NUMBER\(\) OVER \(PARTITION BY [\w.]+(, [\w.]+)*\)`)},
		{"text in a work table without a collation", "CREATE TABLE #t (\n    a nvarchar(9),\n)", func(s string) bool {
			return workTable.MatchString(s) && has(`(?m) nvarchar\(\w+\),?$`)(s)
		}},
	},
}

var notCode = regexp.MustCompile(`(?m)^--.*$|'(?:[^']|'')*'|"[^"]*"|\[(?:[^]]|]])*]`)

func TestScriptsHaveNoKnownRefusal(t *testing.T) {
	for dialect, list := range refusals {
		for _, r := range list {
			equal(t, "the check finds "+r.what, r.found(r.example), true)
		}
		for _, path := range scriptsOf(t, "fixtures/scd/"+dialect+"/*.sql", "fixtures/*/scd/"+dialect+"/*.sql", "../example/*/scd/"+dialect+"/*.sql") {
			// A section of the file for Go is a script of its own.
			for script := range strings.SplitSeq(string(must(os.ReadFile(path))(t)), "\n-- section: ") {
				for statement := range strings.SplitSeq(script, "\n\n") {
					statement = notCode.ReplaceAllStringFunc(statement, func(text string) string { return fmt.Sprintf("x%x", text) })
					for _, r := range list {
						if r.found(statement) {
							t.Fatalf("%s has %s:\n%s", path, r.what, statement)
						}
					}
					// DDL would commit on Oracle. On SQL Server, a batch may make each work table only once.
					if dialect == "oracle" && !strings.HasSuffix(path, "_schema.sql") && has(`(?m)^(CREATE|DROP|TRUNCATE|ALTER|COMMENT) `)(statement) {
						t.Fatalf("%s has DDL:\n%s", path, statement)
					}
					if made := workTable.FindString(statement); made != "" && strings.Count(script, made+" ") > 1 {
						t.Fatalf("%s has %s twice", path, made)
					}
				}
			}
		}
	}
}

func TestReservedWordsCoverTheEngines(t *testing.T) {
	onReal(t, func(t *testing.T, db *engines.Database) {
		listed := strings.Fields(string(must(os.ReadFile("../templates/" + db.Dialect + "/reserved.txt"))(t)))
		for word := range strings.FieldsSeq(query(t, db, map[string]string{
			"postgres": "SELECT word FROM pg_get_keywords() WHERE catcode IN ('R', 'T')",
			"duckdb":   "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')",
			"mysql":    "SELECT LOWER(word) FROM information_schema.keywords WHERE reserved",
		}[db.Dialect])) {
			equal(t, word+" is listed", slices.Contains(listed, word), true)
		}
	}, "sqlite", "sqlserver", "oracle")
}
