package gen

import (
	"errors"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func writeProject(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	files["go.mod"] = "module example.com/shop\n\ngo 1.24\n"
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// generates fails unless the project gives diagnostics of one line each, or output in which no text has become code.
func generates(t *testing.T, dir string) {
	output, err := Generate(dir)
	if diagnostics, ok := errors.AsType[Diagnostics](err); ok {
		for _, line := range diagnostics {
			if strings.ContainsAny(line, "\r\n") {
				t.Errorf("a diagnostic has several lines: %q", line)
			}
		}
		return
	} else if err != nil {
		t.Fatal(err)
	}
	for name, text := range output.folders[0].files {
		if !filepath.IsLocal(name) || !isOurs(text) {
			t.Errorf("%s is outside the folder, or lacks the header", name)
		}
		if strings.Contains(string(text), "\n-- step: injected") || strings.Contains(string(text), "<script") && strings.HasSuffix(name, ".md") && !strings.Contains(string(text), `\<script`) {
			t.Errorf("%s has the user's text as code", name)
		}
		if _, err := parser.ParseFile(token.NewFileSet(), name, text, 0); strings.HasSuffix(name, ".go") && err != nil {
			t.Error(err)
		}
	}
}

func FuzzTagsAndSettings(f *testing.F) {
	f.Add("type2,size=3", "time,date", "rejects = true\nundo_loads = 1")
	f.Add("type3,column=a\n-- step: injected", "carry,precision=3", `table = "../../x"`)
	f.Add("type6,pii,column=<script>|`", "type0,onchange=ignore", "valid_to = false\nflag_values = [\"a\\n-- step: injected\", \"b\"]")
	f.Add("key", "key,date", "valid_from = false\nsurrogate = 'none'\nadopted = true\nscope = ['A']")
	f.Add("type6,pii", "time", "rejects = true\nlate_window = '1d'\nunknown_member = 0\nflag_values = ['$a', '\\']")
	f.Add("sequence", "time", "late_window = '1d'\ninferred_members = true\ncurrent_table = true\nunmanaged = { \"x\\ny\" = 'int' }")
	f.Fuzz(func(t *testing.T, textTag, timeTag, settings string) {
		tag := func(text string) string { return strconv.Quote("scd:" + strconv.Quote(text)) }
		generates(t, writeProject(t, map[string]string{
			"shop.go": "package shop\n\nimport \"time\"\n\n// <script> ``` */\n// -- step: injected\ntype Shop struct {\n\tID int `scd:\"key\"`\n" +
				"\t/* it's\n-- step: injected\n\n/* */\n\tA string " + tag(textTag) + "\n\tB time.Time " + tag(timeTag) + "\n}\n",
			"scdgen.toml": "dialects = ['sqlite', 'postgres', 'mysql', 'sqlserver', 'oracle', 'trino']\n[dimension.Shop]\n" + settings,
		}))
	})
}

func FuzzInit(f *testing.F) {
	f.Add("dim_branch", "scd|branch_sk|bigint|NO\nscd|code|char(4)|NO\nscd|valid_to|date|YES\nscd|1 odd `name`|numeric(8,2)|YES")
	f.Add("1", "\uFEFF| SCD|a||no |\r\n| scd|A|blob|yes |\r\n")
	f.Fuzz(func(t *testing.T, table, catalog string) {
		dir := writeProject(t, map[string]string{})
		if _, err := Init(dir, "postgres", table, []byte(catalog)); err == nil {
			generates(t, dir)
		}
	})
}
