package engines

import (
	"cmp"
	"regexp"
	"strings"
	"sync"
)

// A form is text that H2 lacks, and what stands in for it. Everything else runs as it is shipped.
type form struct {
	pattern *regexp.Regexp
	standIn string
}

func forms(pairs ...string) (all []form) {
	for i := 0; i < len(pairs); i += 2 {
		all = append(all, form{regexp.MustCompile(pairs[i]), pairs[i+1]})
	}
	return all
}

const (
	h2Objects = "SELECT LOWER(table_name) AS scd_name FROM information_schema.tables WHERE table_schema = CURRENT_SCHEMA" +
		" UNION SELECT LOWER(index_name) FROM information_schema.indexes UNION SELECT LOWER(sequence_name) FROM information_schema.sequences"
	h2StateTable = "FROM information_schema.columns WHERE LOWER(table_name) = LOWER($1) AND column_name = 'fingerprint'"
)

var h2Forms = map[string][]form{
	"oracle": forms(
		// The transaction, the guard and the clock.
		`^SET TRANSACTION .*`, "BEGIN",
		`(?s)^BEGIN\n.*?\(\s*SELECT scd_refusal\s+(FROM .* IS NOT NULL)\s*\) LOOP.*`, "SELECT SIGNAL('45000', scd_refusal) $1",
		`SYS_EXTRACT_UTC\(SYSTIMESTAMP\)`, "LOCALTIMESTAMP(6)",
		`\+ NUMTODSINTERVAL\(([^,]+), 'SECOND'\)`, "+ ($1) * INTERVAL '1.000000' SECOND",
		// The catalog.
		`SELECT object_name AS scd_name FROM all_objects .*`, "SELECT UPPER(scd_name) AS scd_name FROM ("+h2Objects+")",
		`FROM all_tab_columns\s+WHERE .* AND table_name = (.*) AND .*`, h2StateTable,
		`(?s)FROM all_constraints.*?table_name = '\w+'\)`, "WHERE FALSE",
		// A source's types. H2 cannot test a conversion, so it takes every source column to have its field's type.
		`VALIDATE_CONVERSION\([^()]*\)`, "1",
		`(?s)CASE WHEN REGEXP_LIKE\(DUMP.*?THEN ([^\n]*)\n.*?END`, "$1",
		// Parameters, as the PostgreSQL protocol writes them.
		`\(:(\d+)\b`, "($$$1",
	),
	"sqlserver": forms(
		// The transaction, the guard and the clock.
		`^SET (XACT_ABORT|TRANSACTION|IDENTITY_INSERT) .*| WITH \(TABLOCKX, HOLDLOCK\)`, "",
		`(?s)^DECLARE @refusal.*?'%%'\)\s+(FROM .*)\);\nIF .*`, "SELECT SIGNAL('45000', scd_refusal) $1 WHERE scd_refusal IS NOT NULL",
		`SYSUTCDATETIME\(\)`, "LOCALTIMESTAMP(6)",
		// The catalog.
		`(?s)SELECT LOWER\(name\) AS scd_name FROM sys.objects.*indexed.name\) = 1`, h2Objects,
		`FROM sys.columns WHERE object_id = OBJECT_ID\(N'(?:dbo\.)?(.*)'\) AND .*`, strings.Replace(h2StateTable, "$1", "'$1'", 1),
		`FROM sys.foreign_keys .* <> 0`, "WHERE 1 = 0",
		// A plain CREATE TABLE would commit.
		`(?s)^CREATE TABLE (#.*);`, "CREATE LOCAL TEMPORARY TABLE $1 TRANSACTIONAL",
		// H2 compares text exactly by itself.
		` COLLATE \w+`, "",
		`DATALENGTH`, "OCTET_LENGTH",
		`NCHAR\(`, "CHAR(",
		// Functions and DDL that it spells otherwise.
		`TRY_CAST`, "CAST",
		`(?s)SWITCHOFFSET\(DATEADD\(nanosecond,.*?1000\),\s+CAST\((\S+) AS datetimeoffset\)\), 0\)`, "$1",
		`DATEPART\(microsecond, `, "EXTRACT(MICROSECOND FROM ",
		`CAST\(SWITCHOFFSET\(([^,]+), 0\)`, "CAST($1",
		`^IF SCHEMA_ID.*N'CREATE SCHEMA (\w+)'.*`, "SELECT 1",
		`\bdbo\.`, "",
		`\bbit\b`, "smallint",
		`\bmoney\b`, "decimal(19,4)",
		`\[((?:[^]]|]])+)]`, `"$1"`,
		`]]`, "]",
		`^(CREATE (?:UNIQUE )?INDEX .*) WHERE .*`, "",
		`CONVERT\(varchar\(\d+\), ([^,]+), 121\)`, "CAST($1 AS varchar)",
		`\(@p(\d+)\b`, "($$$1",
	),
}

var withLink = regexp.MustCompile(`(?ms)^(?:WITH )?(scd_\w+) AS (\(\n.*?\n\)),?\n`)

// unchain turns the links of a WITH into subqueries. H2's own WITH loses the names of some columns.
func unchain(statement string) string {
	for link := withLink.FindStringSubmatch(statement); link != nil; link = withLink.FindStringSubmatch(statement) {
		use := regexp.MustCompile(`(FROM|JOIN) ` + link[1] + `\b( \w+)?`)
		statement = use.ReplaceAllStringFunc(strings.Replace(statement, link[0], "", 1), func(text string) string {
			parts := use.FindStringSubmatch(text)
			return parts[1] + " " + strings.ReplaceAll(link[2], "\n", "\n ") + cmp.Or(parts[2], " "+link[1])
		})
	}
	return statement
}

var translated sync.Map

func forH2(dialect, statement string) string {
	if known, ok := translated.Load(dialect + statement); ok {
		return known.(string)
	}
	text := unchain(statement)
	for _, form := range h2Forms[dialect] {
		text = form.pattern.ReplaceAllString(text, form.standIn)
	}
	if text == "" {
		text = "SELECT 1"
	}
	translated.Store(dialect+statement, text)
	return text
}
