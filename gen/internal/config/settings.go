package config

import (
	"go/token"
	"maps"
	"slices"
	"time"
)

// Settings describe the tables of one dimension. An empty column name means "no such column".
type Settings struct {
	Schema PerDialect `json:",omitempty"`
	Table  string
	// Staging is empty if there is no staging table.
	Staging string
	// CurrentView is empty for the usual name.
	CurrentView    string     `json:",omitempty"`
	NoCurrentView  bool       `json:",omitempty"`
	Source         string     `json:",omitempty"`
	SourceSchema   PerDialect `json:",omitempty"`
	IdentifierCase string
	Adopted        bool     `json:",omitempty"`
	SkipDialects   []string `json:",omitempty"`

	Surrogate       string
	SurrogateColumn string
	SurrogateType   string
	Sequence        string `json:",omitempty"`

	ValidFrom       string
	ValidTo         string
	TimeType        string
	EndMarker       *time.Time
	InclusiveEnd    bool   `json:",omitempty"`
	TimeZone        string `json:",omitempty"`
	WindowsTimeZone string `json:",omitempty"`
	CurrentFlag     string
	FlagValues      FlagValues
	CreatedColumn   string                `json:",omitempty"`
	UpdatedColumn   string                `json:",omitempty"`
	Unmanaged       map[string]PerDialect `json:",omitempty"`
	UniqueCurrent   bool                  `json:",omitempty"`

	CurrentTable   string        `json:",omitempty"`
	DurableKey     string        `json:",omitempty"`
	LateWindow     time.Duration `json:",omitempty"`
	MaxDeleteShare float64       `json:"-"`
	// MaxFuture is zero if times may lie any distance ahead.
	MaxFuture time.Duration `json:"-"`

	FirstValidFrom  *time.Time `json:",omitempty"`
	UnknownMember   *int64     `json:",omitempty"`
	InferredMembers string     `json:",omitempty"`

	Rejects   bool     `json:",omitempty"`
	UndoLoads int      `json:",omitempty"`
	Scope     []string `json:",omitempty"`

	// NewFields is "fill" or "version".
	NewFields string                   `json:"-"`
	Migrate   Instructions             `json:"-"`
	Fields    map[string]FieldSettings `json:"-"`
	// Places holds the position of each key that the file sets.
	Places map[string]token.Position `json:"-"`
}

// Serves reports whether the dimension is generated for one of the file's dialects.
func (s *Settings) Serves(dialect string) bool { return !slices.Contains(s.SkipDialects, dialect) }

// Instructions allow the changes that scdgen migrate would not make by itself.
type Instructions struct {
	// Renamed maps the old name of a table or column to its new one.
	Renamed map[string]string
	// Accept maps an item of the shape to its new definition.
	Accept map[string]string
}

// FieldSettings are the settings of one field, under [dimension.Struct.field.Name].
type FieldSettings struct {
	Pos           token.Position
	StagingColumn string
	SQLType       PerDialect
}

// FlagValues are what the flag column holds on current and on closed versions.
type FlagValues struct {
	Type            FlagType
	Current, Closed string
}

// FlagType is the TOML type of the flag's values.
type FlagType string

// The types that a flag may have.
const (
	BoolFlag FlagType = "bool"
	IntFlag  FlagType = "integer"
	TextFlag FlagType = "text"
)

// PerDialect is text that may differ between dialects. The key "default" serves the others.
type PerDialect map[string]string

const otherDialects = "default"

// For returns the text for a dialect, or "".
func (p PerDialect) For(dialect string) string {
	if text, ok := p[dialect]; ok {
		return text
	}
	return p[otherDialects]
}

// The values of the setting "surrogate".
const (
	Identity    = "identity"
	Sequence    = "sequence"
	NoSurrogate = "none"
)

// NamePlaceholder stands for the struct's name in snake case, in any name that a setting gives.
const NamePlaceholder = "{name}"

func builtIn() Settings {
	return Settings{
		Table:           "dim_" + NamePlaceholder,
		Staging:         "stg_" + NamePlaceholder,
		IdentifierCase:  "keep",
		Surrogate:       Identity,
		SurrogateColumn: NamePlaceholder + "_sk",
		SurrogateType:   "int64",
		ValidFrom:       "valid_from",
		ValidTo:         "valid_to",
		TimeType:        "timestamp",
		EndMarker:       new(time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)),
		CurrentFlag:     "is_current",
		FlagValues:      FlagValues{BoolFlag, "true", "false"},
		NewFields:       "fill",
		MaxDeleteShare:  0.2,
		MaxFuture:       24 * time.Hour,
		Places:          map[string]token.Position{},
	}
}

// readers has one entry for each key of [defaults] and [dimension.Struct].
var readers = map[string]func(*Settings, value){
	"schema":          func(s *Settings, v value) { s.Schema = v.perDialect(value.name) },
	"table":           func(s *Settings, v value) { s.Table = v.name() },
	"staging":         func(s *Settings, v value) { s.Staging = v.optionalName("stg_" + NamePlaceholder) },
	"source":          func(s *Settings, v value) { s.Source = v.name() },
	"source_schema":   func(s *Settings, v value) { s.SourceSchema = v.perDialect(value.name) },
	"identifier_case": func(s *Settings, v value) { s.IdentifierCase = v.oneOf("keep", "lower", "upper") },
	"adopted":         func(s *Settings, v value) { s.Adopted = v.boolean() },
	"skip_dialects":   func(s *Settings, v value) { s.SkipDialects = v.dialects() },
	"current_view":    func(s *Settings, v value) { s.CurrentView, s.NoCurrentView = v.optionalName(""), v.data == false },

	"surrogate":        func(s *Settings, v value) { s.Surrogate = v.oneOf(Identity, Sequence, NoSurrogate) },
	"surrogate_column": func(s *Settings, v value) { s.SurrogateColumn = v.name() },
	"surrogate_type":   func(s *Settings, v value) { s.SurrogateType = v.oneOf("int64", "int32") },
	"sequence":         func(s *Settings, v value) { s.Sequence = v.name() },

	"valid_from":        func(s *Settings, v value) { s.ValidFrom = v.optionalName("valid_from") },
	"valid_to":          func(s *Settings, v value) { s.ValidTo = v.optionalName("valid_to") },
	"time_type":         func(s *Settings, v value) { s.TimeType = v.oneOf("timestamp", "milliseconds", "seconds", "date") },
	"end_marker":        func(s *Settings, v value) { s.EndMarker = v.timeOr("null") },
	"inclusive_end":     func(s *Settings, v value) { s.InclusiveEnd = v.boolean() },
	"time_zone":         func(s *Settings, v value) { s.TimeZone = v.name() },
	"windows_time_zone": func(s *Settings, v value) { s.WindowsTimeZone = v.name() },
	"current_flag":      func(s *Settings, v value) { s.CurrentFlag = v.optionalName("is_current") },
	"flag_values":       func(s *Settings, v value) { s.FlagValues = v.flagValues() },
	"created_column":    func(s *Settings, v value) { s.CreatedColumn = v.optionalName("created_at") },
	"updated_column":    func(s *Settings, v value) { s.UpdatedColumn = v.optionalName("updated_at") },
	"unique_current":    func(s *Settings, v value) { s.UniqueCurrent = v.boolean() },
	"unmanaged": func(s *Settings, v value) {
		s.Unmanaged = map[string]PerDialect{}
		for column, sqlType := range v.entries() {
			sqlType.checkName(column)
			s.Unmanaged[column] = sqlType.perDialect(value.sqlType)
		}
	},

	"current_table":    func(s *Settings, v value) { s.CurrentTable = v.optionalName(NamePlaceholder + "_current") },
	"durable_key":      func(s *Settings, v value) { s.DurableKey = v.optionalName(NamePlaceholder + "_dk") },
	"late_window":      func(s *Settings, v value) { s.LateWindow = v.duration() },
	"max_future":       func(s *Settings, v value) { s.MaxFuture = v.durationOrNone() },
	"max_delete_share": func(s *Settings, v value) { s.MaxDeleteShare = v.share() },

	"first_valid_from": func(s *Settings, v value) { s.FirstValidFrom = v.timeOr("none") },
	"unknown_member":   func(s *Settings, v value) { s.UnknownMember = new(v.integer(-1<<31, 0)) },
	"inferred_members": func(s *Settings, v value) { s.InferredMembers = v.optionalName("is_inferred") },

	"rejects":    func(s *Settings, v value) { s.Rejects = v.boolean() },
	"undo_loads": func(s *Settings, v value) { s.UndoLoads = int(v.integer(0, 1000)) },
	"scope":      func(s *Settings, v value) { s.Scope = v.names() },

	"new_fields": func(s *Settings, v value) { s.NewFields = v.oneOf("fill", "version") },
	"migrate":    func(s *Settings, v value) { readTable(&s.Migrate, v, instructionReaders) },

	"field": func(s *Settings, v value) {
		s.Fields = map[string]FieldSettings{}
		for name, table := range v.entries() {
			field := FieldSettings{Pos: table.pos()}
			readTable(&field, table, fieldReaders)
			s.Fields[name] = field
		}
	},
}

var instructionReaders = map[string]func(*Instructions, value){
	"renamed": func(i *Instructions, v value) { i.Renamed = v.namesByKey() },
	"accept":  func(i *Instructions, v value) { i.Accept = v.namesByKey() },
}

var fieldReaders = map[string]func(*FieldSettings, value){
	"staging_column": func(f *FieldSettings, v value) { f.StagingColumn = v.name() },
	"sql_type":       func(f *FieldSettings, v value) { f.SQLType = v.perDialect(value.sqlType) },
}

// with returns a copy of the settings, overridden by a table of the file.
func (s Settings) with(table value) Settings {
	s.Places = maps.Clone(s.Places)
	maps.Copy(s.Places, readTable(&s, table, readers))
	return s
}
