// Package dims declares the dimensions that the benchmark loads. Its generated code is not checked in.
package dims

import "time"

//go:generate go tool scdgen

// Plain has eight columns.
type Plain struct {
	ID  int64   `scd:"key"`
	C00 string  `scd:"type2,size=40"`
	C01 string  `scd:"type1,size=40"`
	C02 *string `scd:"type2,size=40"`
	C03 string  `scd:"type1,size=40"`
	C04 int64   `scd:"type2"`
	C05 float64 `scd:"type2"`
	C06 *string `scd:"type2,size=40"`
}

// Undoable is Plain with the setting undo_loads.
type Undoable Plain

// Random is Plain with a text key, which arrives in no order.
type Random struct {
	Code string  `scd:"key,size=40"`
	C00  string  `scd:"type2,size=40"`
	C01  string  `scd:"type1,size=40"`
	C02  *string `scd:"type2,size=40"`
	C03  string  `scd:"type1,size=40"`
	C04  int64   `scd:"type2"`
	C05  float64 `scd:"type2"`
	C06  *string `scd:"type2,size=40"`
}

// Feed is Plain with a time.
type Feed struct {
	ID       int64     `scd:"key"`
	C00      string    `scd:"type2,size=40"`
	C01      string    `scd:"type1,size=40"`
	C02      *string   `scd:"type2,size=40"`
	C03      string    `scd:"type1,size=40"`
	C04      int64     `scd:"type2"`
	C05      float64   `scd:"type2"`
	C06      *string   `scd:"type2,size=40"`
	Happened time.Time `scd:"time"`
}

// Wide has a hundred columns, with a composite text key. A quarter of them are mostly NULL.
type Wide struct {
	Region string  `scd:"key,size=10"`
	Code   string  `scd:"key,size=40"`
	C00    string  `scd:"type2,size=40"`
	C01    string  `scd:"type1,size=40"`
	C02    *string `scd:"type2,size=40"`
	C03    int64   `scd:"type2"`
	C04    string  `scd:"type2,size=40"`
	C05    string  `scd:"type1,size=40"`
	C06    *string `scd:"type2,size=40"`
	C07    int64   `scd:"type2"`
	C08    string  `scd:"type2,size=40"`
	C09    string  `scd:"type1,size=40"`
	C10    *string `scd:"type2,size=40"`
	C11    int64   `scd:"type2"`
	C12    string  `scd:"type2,size=40"`
	C13    string  `scd:"type1,size=40"`
	C14    *string `scd:"type2,size=40"`
	C15    int64   `scd:"type2"`
	C16    string  `scd:"type2,size=40"`
	C17    string  `scd:"type1,size=40"`
	C18    *string `scd:"type2,size=40"`
	C19    int64   `scd:"type2"`
	C20    string  `scd:"type2,size=40"`
	C21    string  `scd:"type1,size=40"`
	C22    *string `scd:"type2,size=40"`
	C23    int64   `scd:"type2"`
	C24    string  `scd:"type2,size=40"`
	C25    string  `scd:"type1,size=40"`
	C26    *string `scd:"type2,size=40"`
	C27    int64   `scd:"type2"`
	C28    string  `scd:"type2,size=40"`
	C29    string  `scd:"type1,size=40"`
	C30    *string `scd:"type2,size=40"`
	C31    int64   `scd:"type2"`
	C32    string  `scd:"type2,size=40"`
	C33    string  `scd:"type1,size=40"`
	C34    *string `scd:"type2,size=40"`
	C35    int64   `scd:"type2"`
	C36    string  `scd:"type2,size=40"`
	C37    string  `scd:"type1,size=40"`
	C38    *string `scd:"type2,size=40"`
	C39    int64   `scd:"type2"`
	C40    string  `scd:"type2,size=40"`
	C41    string  `scd:"type1,size=40"`
	C42    *string `scd:"type2,size=40"`
	C43    int64   `scd:"type2"`
	C44    string  `scd:"type2,size=40"`
	C45    string  `scd:"type1,size=40"`
	C46    *string `scd:"type2,size=40"`
	C47    int64   `scd:"type2"`
	C48    string  `scd:"type2,size=40"`
	C49    string  `scd:"type1,size=40"`
	C50    *string `scd:"type2,size=40"`
	C51    int64   `scd:"type2"`
	C52    string  `scd:"type2,size=40"`
	C53    string  `scd:"type1,size=40"`
	C54    *string `scd:"type2,size=40"`
	C55    int64   `scd:"type2"`
	C56    string  `scd:"type2,size=40"`
	C57    string  `scd:"type1,size=40"`
	C58    *string `scd:"type2,size=40"`
	C59    int64   `scd:"type2"`
	C60    string  `scd:"type2,size=40"`
	C61    string  `scd:"type1,size=40"`
	C62    *string `scd:"type2,size=40"`
	C63    int64   `scd:"type2"`
	C64    string  `scd:"type2,size=40"`
	C65    string  `scd:"type1,size=40"`
	C66    *string `scd:"type2,size=40"`
	C67    int64   `scd:"type2"`
	C68    string  `scd:"type2,size=40"`
	C69    string  `scd:"type1,size=40"`
	C70    *string `scd:"type2,size=40"`
	C71    int64   `scd:"type2"`
	C72    string  `scd:"type2,size=40"`
	C73    string  `scd:"type1,size=40"`
	C74    *string `scd:"type2,size=40"`
	C75    int64   `scd:"type2"`
	C76    string  `scd:"type2,size=40"`
	C77    string  `scd:"type1,size=40"`
	C78    *string `scd:"type2,size=40"`
	C79    int64   `scd:"type2"`
	C80    string  `scd:"type2,size=40"`
	C81    string  `scd:"type1,size=40"`
	C82    *string `scd:"type2,size=40"`
	C83    int64   `scd:"type2"`
	C84    string  `scd:"type2,size=40"`
	C85    string  `scd:"type1,size=40"`
	C86    *string `scd:"type2,size=40"`
	C87    int64   `scd:"type2"`
	C88    string  `scd:"type2,size=40"`
	C89    string  `scd:"type1,size=40"`
	C90    *string `scd:"type2,size=40"`
	C91    int64   `scd:"type2"`
	C92    string  `scd:"type2,size=40"`
	C93    string  `scd:"type1,size=40"`
	C94    *string `scd:"type2,size=40"`
	C95    int64   `scd:"type2"`
	C96    string  `scd:"type2,size=40"`
	C97    string  `scd:"type1,size=40"`
}
