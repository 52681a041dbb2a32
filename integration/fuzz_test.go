package integration

import (
	"errors"
	"fmt"
	osexec "os/exec"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/scdgen/scdgen/gen"
	"github.com/scdgen/scdgen/integration/engines"
)

// The generator's own fuzz tests are quicker. This one compiles and runs what it accepts.
func FuzzAcceptedInputCompilesAndRuns(f *testing.F) {
	f.Add("type3,column=a'b -- step: c", "carry,precision=3", `table = "../../x"`+"\nflag_values = [\"'; --\", '\\']")
	f.Add("type6,pii,column=<script>|`é\"", "type0,onchange=ignore", "valid_to = false\ndurable_key = '*/'\nrejects = true")
	f.Add("key", "key,date", "valid_from = false\nsurrogate = 'none'\nadopted = true\nscope = ['A']")
	f.Add("sequence", "time", "late_window = '1d'\ninferred_members = true\ncurrent_table = true\nundo_loads = 1\nunmanaged = { ':at ?' = 'int' }")
	f.Fuzz(func(t *testing.T, textTag, timeTag, settings string) {
		tag := func(text string) string { return strconv.Quote("scd:" + strconv.Quote(text)) }
		p := newProject(t, "sqlite")
		p.name = "Shop"
		p.write("shop.go", fmt.Sprintf("package shop\n\nimport \"time\"\n\ntype Shop struct {\nID int `scd:\"key\"`\nA string %s\nB time.Time %s\n}\n", tag(textTag), tag(timeTag)))
		p.write("scdgen.toml", "[dimension.Shop]\n"+settings)
		output, err := gen.Generate(p.dir)
		if _, refused := errors.AsType[gen.Diagnostics](err); refused || regexp.MustCompile(`(?i)source|staging|max_future`).MatchString(settings) {
			t.Skip("the input is refused, or sets what this run takes for granted: ", err)
		}
		check(t, errors.Join(err, output.Write()))

		db, build := newDatabase(t, engines.SQLite), osexec.Command("go", "build", "-trimpath", "./...")
		build.Dir = p.dir
		for _, command := range []*osexec.Cmd{
			build, db.Client(p.script("schema"), nil), db.Client(p.script("load"), nil),
			db.Client(p.script("snapshot"), map[string]string{"at": time.Now().UTC().Add(time.Hour).Format(time.DateTime)}), db.Client(p.script("verify"), nil),
		} {
			if text, err := command.CombinedOutput(); errors.Is(err, osexec.ErrNotFound) {
				missing(t, err)
			} else if err != nil {
				t.Fatalf("%s: %v\n%s", command, err, text)
			}
		}
	})
}
