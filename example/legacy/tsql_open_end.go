package legacy

// Subscriber replaces a T-SQL MERGE that leaves the end date NULL, compares only the address,
// and reads a staging table that has an identity of its own.
type Subscriber struct {
	ID      int32   `scd:"key,column=sub_id"`
	Name    *string `scd:"carry,size=50,column=sub_nm"`
	Year    *string `scd:"carry,size=10,column=sub_year"`
	Address *string `scd:"type2,size=500,column=sub_add"`
}
