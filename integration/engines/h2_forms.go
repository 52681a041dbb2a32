package engines

import (
	"regexp"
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

var h2Forms = map[string][]form{
	"oracle": forms(
		// The transaction, the guard and the clock.
		`^SET TRANSACTION .*`, "BEGIN",
		`(?s)^BEGIN\n.*?\(SELECT scd_refusal (FROM .* IS NOT NULL)\) LOOP.*`, "SELECT SIGNAL('45000', scd_refusal) $1",
		`SYS_EXTRACT_UTC\(SYSTIMESTAMP\)`, "LOCALTIMESTAMP(6)",
		`\+ NUMTODSINTERVAL\(([^,]+), 'SECOND'\)`, "+ ($1) * INTERVAL '1.000000' SECOND",
		// Parameters, as the PostgreSQL protocol writes them.
		`\(:(\d+)\b`, "($$$1",
	),
	"sqlserver": forms(
		// The transaction, the guard and the clock.
		`^SET (XACT_ABORT|TRANSACTION|IDENTITY_INSERT) .*| WITH \(TABLOCKX, HOLDLOCK\)`, "",
		`(?s)^DECLARE @refusal.*?'%%'\) (FROM .*)\);\nIF .*`, "SELECT SIGNAL('45000', scd_refusal) $1 WHERE scd_refusal IS NOT NULL",
		`SYSUTCDATETIME\(\)`, "LOCALTIMESTAMP(6)",
		// A plain CREATE TABLE would commit.
		`(?s)^CREATE TABLE (#.*);`, "CREATE LOCAL TEMPORARY TABLE $1 TRANSACTIONAL",
		// H2 compares text exactly by itself.
		` COLLATE \w+`, "",
		`DATALENGTH`, "OCTET_LENGTH",
		`NCHAR\(`, "CHAR(",
		// Functions and DDL that it spells otherwise.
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

var translated sync.Map

func forH2(dialect, statement string) string {
	if known, ok := translated.Load(dialect + statement); ok {
		return known.(string)
	}
	text := statement
	for _, form := range h2Forms[dialect] {
		text = form.pattern.ReplaceAllString(text, form.standIn)
	}
	if text == "" {
		text = "SELECT 1"
	}
	translated.Store(dialect+statement, text)
	return text
}
