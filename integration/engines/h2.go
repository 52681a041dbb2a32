package engines

func vendorOrH2(dialect string) *Engine {
	return &Engine{Name: dialect, Dialect: dialect, Emulated: true, missing: func() string { return "todo" }}
}
