package load

import (
	"go/ast"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

var (
	quotedValue = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	// ourName also matches the name as people mistype it: in capitals, or without its colon.
	ourName = regexp.MustCompile(`(?i)(?:^|[^\w.:-])scd\s*(?:[:="']|$)`)
)

// mentions counts the scd tags that a field's tags were meant to hold. Other tags' values do not count.
func mentions(tags string) int {
	names := quotedValue.ReplaceAllString(tags, `""`)
	if strings.Count(names, `"`)%2 == 1 {
		names = tags // a quote is missing, so there is no telling names from values
	}
	return len(ourName.FindAllString(names, -1))
}

// HasTag reports whether a field's tags hold an scd tag, even a malformed one.
func HasTag(tags string) bool { return mentions(tags) > 0 }

// IsMalformed reports whether a field's tags hold an scd tag that Go would pass over.
func IsMalformed(tags string) bool {
	if _, found := reflect.StructTag(tags).Lookup("scd"); found {
		return mentions(quotedValue.ReplaceAllString(tags, `""`)) > 1
	}
	return HasTag(tags)
}

// IsKey reports whether the text of an scd tag gives the role key.
func IsKey(tag string) bool {
	role, _, _ := strings.Cut(tag, ",")
	return strings.EqualFold(strings.TrimSpace(role), "key")
}

func tagsOf(field *ast.Field) string {
	if field.Tag == nil {
		return ""
	}
	tags, _ := strconv.Unquote(field.Tag.Value) // the parser reports a broken literal
	return tags
}

func scdTag(field *ast.Field) string {
	return strings.TrimSpace(reflect.StructTag(tagsOf(field)).Get("scd"))
}

func isTagged(field *ast.Field) bool { return HasTag(tagsOf(field)) }

func isKeyField(field *ast.Field) bool { return IsKey(scdTag(field)) }

func isEmbedded(field *ast.Field) bool { return len(field.Names) == 0 }

// hasField reports whether any field written inside the node passes the test.
func hasField(node ast.Node, test func(*ast.Field) bool) bool {
	for inner := range ast.Preorder(node) {
		if field, ok := inner.(*ast.Field); ok && test(field) {
			return true
		}
	}
	return false
}
