// Package legacy takes over five tables of the kind that hand-written MERGEs, Oracle Data Integrator
// and the SSIS wizard keep today. Each is one struct, with its layout in scdgen.toml.
package legacy

//go:generate go tool scdgen
