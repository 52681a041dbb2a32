// Package templates holds the SQL that scdgen renders, and each driver's bulk path.
//
// The folder shared has the standard text. A dialect's folder replaces some of the fragments in
// shared/fragments.tmpl, lists the engine's reserved words, and has the Go file that is copied
// into the dialect's generated package. The folder singlecommit is for engines without transactions.
// aliases.go is copied into the generated package scd.
package templates

import "embed"

// FS holds one folder for each dialect, the folders shared and singlecommit, and aliases.go.
//
//go:embed aliases.go */*.tmpl */reserved.txt */driver.go
var FS embed.FS
