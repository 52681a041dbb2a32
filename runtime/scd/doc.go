// Package scd loads and reads slowly changing dimensions. [Loader] describes all that it can do.
//
// Programs need not import it: the package scd that scdgen writes has an alias for each name that they use.
// So options, results, errors and transactions are the same in all generated packages.
package scd
