package config

import (
	"go/token"
	"regexp"
	"slices"
	"strings"
)

const keyPart = `(?:[\w-]+|"[^"]*"|'[^']*')`

var (
	keyParts  = regexp.MustCompile(keyPart)
	keyOnLine = regexp.MustCompile(`^\s*(\[*)\s*(` + keyPart + `(?:\s*\.\s*` + keyPart + `)*)\s*[\]=]`)
)

// keyPlaces finds the line of each key and table, which the TOML library does not tell.
func keyPlaces(path, text string) map[string]token.Position {
	places := map[string]token.Position{}
	var table []string
	for i, line := range strings.Split(text, "\n") {
		match := keyOnLine.FindStringSubmatchIndex(line)
		if match == nil {
			continue
		}
		key := keyParts.FindAllString(line[match[4]:match[5]], -1)
		for j, part := range key {
			key[j] = strings.Trim(part, `"'`)
		}
		if isHeader := match[3] > match[2]; isHeader {
			table = key
		} else {
			key = slices.Concat(table, key)
		}
		for n := range key {
			if name := strings.Join(key[:n+1], "."); places[name].Line == 0 {
				places[name] = token.Position{Filename: path, Line: i + 1, Column: match[4] + 1}
			}
		}
	}
	return places
}
