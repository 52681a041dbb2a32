// Package runtime holds the Go code that is the same for every user. scdgen copies it into each output.
package runtime

import "embed"

// ImportPath is the path under which the copied packages import each other here.
const ImportPath = "github.com/scdgen/scdgen/runtime/scd"

// FS holds the folder scd, tests included.
//
//go:embed scd/*.go scd/internal/engine/*.go
var FS embed.FS
