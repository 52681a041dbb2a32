package render

import (
	"fmt"
	"io/fs"
	"regexp"
	"strings"
	"sync"
	"text/template"
	"unicode/utf8"

	"github.com/scdgen/scdgen/gen/internal/dialect"
	"github.com/scdgen/scdgen/templates"
)

// Templates are written as plain SQL, with no trim marks, because two passes do the layout.
// Before parsing, a line that holds only a control action is dropped. After execution, text that an
// action printed is indented to the column where the action began, and a line left empty is dropped.
// The marks below are control characters, which no user's text may hold.
const (
	markBegin = '\x01'
	markEnd   = '\x02'
	// outdent, at the start of a line, takes one space from its indentation.
	outdent = "\b"
)

var (
	controlLine = regexp.MustCompile(`(?m)^(\{\{(?:/\*(?s:.*?)\*/|(?:if|else|end|range|with|define|\$\w+ :?=)[^}]*)\}\})\n`)
	inlineLine  = regexp.MustCompile(`(?m)^ *\{\{(?:if|with) .*\{\{end\}\}$`)
	action      = regexp.MustCompile(`(?s)\{\{(?:/\*.*?\*/|.*?)\}\}`)
	control     = regexp.MustCompile(`^\{\{(?:/\*|(?:if|else|end|range|with|define)\b|\$\w+ :?=)`)
)

func prepare(source string) string {
	source = inlineLine.ReplaceAllString(strings.ReplaceAll(source, "\r\n", "\n"), string(markBegin)+string(markEnd)+"$0")
	source = controlLine.ReplaceAllString(source, "$1")
	return action.ReplaceAllStringFunc(source, func(action string) string {
		if control.MatchString(action) {
			return action
		}
		return string(markBegin) + action + string(markEnd)
	})
}

// layOut applies and removes the marks.
func layOut(marked string) string {
	var (
		text    strings.Builder
		line    []byte
		columns []int
		printed bool // whether an action had a part in the line
		blank   = true
	)
	for i := range len(marked) {
		switch c := marked[i]; {
		case c == markBegin:
			columns, printed = append(columns, utf8.RuneCount(line)), true
		case c == markEnd:
			columns, printed = columns[:len(columns)-1], true
		case c == outdent[0]:
			line = line[:max(len(line)-1, 0)]
		case c != '\n':
			line = append(line, c)
		case i+1 < len(marked) && marked[i+1] == markEnd: // the newline that ends a fragment
		default:
			if content := strings.TrimSpace(string(line)); content != "" && (content != "," || !printed) {
				text.WriteString(strings.TrimRight(string(line), " "))
				text.WriteByte('\n')
				blank = false
			} else if !printed && !blank {
				text.WriteByte('\n')
				blank = true
			}
			line, printed = line[:0], false
			if len(columns) > 0 {
				line = append(line, strings.Repeat(" ", columns[len(columns)-1])...)
			}
		}
	}
	return strings.TrimRight(text.String()+string(line), "\n ")
}

// A library is the parsed templates and the reserved words of one dialect.
type library struct {
	templates *template.Template
	reserved  map[string]bool
}

var shared = sync.OnceValue(func() *template.Template {
	return parseFolder(template.New("").Funcs(funcs).Option("missingkey=error"), "shared")
})

var libraries = func() map[string]func() *library {
	all := map[string]func() *library{}
	for _, name := range dialect.Names() {
		all[name] = sync.OnceValue(func() *library {
			lib := &library{template.Must(shared().Clone()), map[string]bool{}}
			for _, folder := range foldersOf(dialect.Named(name)) {
				parseFolder(lib.templates, folder)
			}
			for _, word := range strings.Fields(readEmbedded(name + "/reserved.txt")) {
				lib.reserved[word] = true
			}
			return lib
		})
	}
	return all
}()

// foldersOf lists the folders whose fragments replace shared ones.
func foldersOf(d *dialect.Dialect) []string {
	return nonEmpty([]string{either(d.CommitsOneStatement, "singlecommit", ""), d.Name})
}

func templatesIn(folder string) []string {
	paths, _ := fs.Glob(templates.FS, folder+"/*.tmpl") // the pattern is valid
	return paths
}

func parseFolder(into *template.Template, folder string) *template.Template {
	for _, path := range templatesIn(folder) {
		template.Must(into.New(path).Parse(prepare(readEmbedded(path))))
	}
	return into
}

func readEmbedded(path string) string {
	text, err := templates.FS.ReadFile(path)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// execute returns marked text. A failure is a fault in the templates, not in the user's input.
func (l *library) execute(name string, data any) string {
	var text strings.Builder
	if err := l.templates.ExecuteTemplate(&text, name, data); err != nil {
		panic(fmt.Sprintf("scdgen: %v", err))
	}
	return text.String()
}
