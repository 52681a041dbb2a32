package legacy

import "time"

// Article replaces an Oracle MERGE: a sequence, a Y/N flag, versions that end in 2099,
// audit columns, and changes dated by the source, to the second.
type Article struct {
	ID          int64      `scd:"key,column=article_id"`
	CategoryID  *int64     `scd:"type2"`
	Name        *string    `scd:"type2,size=50"`
	Description *string    `scd:"type2,size=200"`
	Price       *float64   `scd:"type2,precision=8,scale=2"`
	PriceSince  *time.Time `scd:"type2,precision=0"`
	Modified    time.Time  `scd:"time,precision=0,column=last_modified_date"`
}
