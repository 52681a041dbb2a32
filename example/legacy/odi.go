package legacy

// Employee replaces an Oracle Data Integrator mapping: a start date and a numeric flag, no end date
// and no surrogate. A salary is overwritten on the current row only.
type Employee struct {
	ID         int64    `scd:"key,column=empid"`
	Name       *string  `scd:"type2,size=30,column=empname"`
	Department *string  `scd:"type3,size=30,column=deptname"`
	Salary     *float64 `scd:"type1,scope=current,precision=6,scale=2"`
}
