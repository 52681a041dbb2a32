package legacy

// Client replaces a pair of T-SQL MERGEs, one for each type: an IDENTITY, DATE columns, a CHAR key and no flag.
type Client struct {
	SourceCode    string `scd:"key,column=SourceCode"`
	FirstName     string `scd:"type1,column=FirstName"`
	LastName      string `scd:"type1,column=LastName"`
	MaritalStatus string `scd:"type2,column=MaritalStatus"`
	Country       string `scd:"type2,column=Country"`
}
