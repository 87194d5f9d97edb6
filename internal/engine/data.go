// Package engine runs SQL on DuckDB: in the process when Assay compiled it, and behind the guard when
// a user or a model wrote it.
package engine

// Data is where the rows of one source lie.
type Data struct {
	// Source is the id that an access value must grant.
	Source string
	// Version changes whenever any row or column does.
	Version string
	Mounts  []Mount
	// Rollups is the folder for the source's rollups, which goes when the source does. Without one there are none.
	Rollups string `json:"-"`
}

// Mount gives a table its rows: a relation in an immutable DuckDB file, Parquet files read in place, or a live table.
type Mount struct {
	Table    string
	Database string
	Relation string
	Parquet  []string
	// From is SQL that the source wrote, which gives the rows of the Parquet files. Empty means all of them.
	From string `json:",omitempty"`
	// Stamps, if there are any, has one for each Parquet file. A statement fails once a file differs from its stamp.
	Stamps []Stamp `json:",omitempty"`
	// Native is where the source will look for a DuckDB copy of the Parquet files, with the rows in Relation.
	Native string `json:"-"`
	// Live is set for a table whose rows stay in its database. DuckDB has no table of that name, so no
	// statement can take a part of it for the whole.
	Live *Live `json:"-"`
	// Columns are the columns to show. Expr reads each from the Parquet files; in a Database they are stored ready.
	Columns []MountColumn
}

// MountColumn is one column of a mounted table.
type MountColumn struct {
	Name string
	// Expr is SQL that the source wrote. Empty means the stored column of the same name.
	Expr string
}
