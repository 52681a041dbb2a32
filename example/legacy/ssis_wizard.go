package legacy

// Shopper replaces the SSIS wizard, with its fixed, changing and historical attributes. It keeps
// Current/Expired beside the dates, renames the key, and copies a column that another job fills.
type Shopper struct {
	ID            string   `scd:"key,size=15,column=ShopperAlternateKey"`
	BirthYear     *int16   `scd:"type0,column=BirthYear"`
	FirstStore    *string  `scd:"type0,onchange=ignore,size=40,column=FirstStore"`
	Gender        *string  `scd:"type1,size=1,column=Gender"`
	MaritalStatus *string  `scd:"type2,column=MaritalStatus"`
	YearlyIncome  *float64 `scd:"type2,column=YearlyIncome"`
	TotalChildren *uint8   `scd:"type2,column=TotalChildren"`
	Occupation    *string  `scd:"type2,size=100,column=Occupation"`
}
