package catalog

import "assay/internal/table"

// Physical says where a table lies in a database. DuckDB ignores it, since a local copy goes by the
// catalog's names and holds only the rows that match. It is never changed, so copies share it.
type Physical struct {
	// Path is the qualified name, unquoted and in the database's letter case: {"public", "Orders"}.
	Path []string
	// Only holds for every row that is ever read, such as those of one tenant.
	Only []Match `json:",omitempty"`
	// Sample is a clause of the engine's own, such as TABLESAMPLE. Only query.Rows prints it.
	Sample string `json:"-"`
}

// Match holds a column of the database, which need not be in the catalog, to one value.
type Match struct {
	Column string
	Type   table.Type
	Value  string
}
