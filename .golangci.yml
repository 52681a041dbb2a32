version: "2"

linters:
  enable: [errorlint, gocritic, misspell, nilerr, revive, rowserrcheck, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
  exclusions:
    # The generated code is the product, so it is linted too.
    generated: disable

formatters:
  enable: [gofmt]
  exclusions:
    generated: disable

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
