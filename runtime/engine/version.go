package engine

// Generated code states the Version that it was written for, and compiles only if that lies between these two.
// They count changes to what the generated Go and SQL expect of the runtime, not releases.
const (
	// Version is what scdgen writes today. Raise it when the output needs something that an older runtime lacks.
	Version = 1
	// MinVersion is the oldest output that still runs. Raise it to Version when older output no longer does.
	MinVersion = 1
)

// EnforceVersion is unsigned, so that a negative difference of versions is a compile error.
type EnforceVersion uint
