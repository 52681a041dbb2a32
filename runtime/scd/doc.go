// Package scd loads and reads slowly changing dimensions.
//
// Each tagged struct, say Customer, has a CustomerLoader, which the package of your database makes:
//
//	dim := postgres.NewCustomer(db)
//	err := dim.CreateSchema(ctx)
//	res, err := dim.Load(ctx, customers, scd.Options{})
//
// [Loader] describes all that it can do. The SQL that it runs is in the .sql files of that package.
package scd
