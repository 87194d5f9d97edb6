package database

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/table"
)

// maxListed bounds each list of a schema. The largest ERP databases have a few hundred thousand columns.
const maxListed = 2_000_000

// Runner is the part of an Engine that runs statements.
type Runner interface {
	Run(ctx context.Context, st query.Statement, sink Sink) error
}

// Listing reads a schema with three SELECTs on an engine's catalog. Each gives the columns named here, in
// this order, and its rows in any order. NULL counts as empty text.
type Listing struct {
	// Tables gives table_schema, table_name, form (a Form), remark, row_estimate.
	Tables query.Statement
	// Columns gives table_schema, table_name, place (its position), column_name, native, nullable (YES or NO),
	// remark, for each column that the user may read.
	Columns query.Statement
	// Keys, if the engine has any, gives table_schema, table_name, place (in the key), column_name, key_name,
	// kind (primary, unique or foreign), to_schema, to_table, to_column.
	Keys query.Statement
	// ShowKeys, if set, gives the rows of Keys for an engine that tells them to no SELECT.
	ShowKeys func(ctx context.Context, schemas []string) ([][]string, error)
	// Digest is an aggregate around {}, a list of columns, that changes with any of their values and not with
	// the order of rows.
	Digest string
	// Catalog, if set, comes before the schema in each table's Path.
	Catalog string
	Reading func(native string) Reading
}

// Texts runs a statement on the catalog, and gives its cells as text. NULL is empty.
func Texts(ctx context.Context, e Runner, st query.Statement) ([][]string, error) {
	var rows texts
	err := (&converter{sink: &rows}).run(ctx, e, st)
	return rows, err
}

type texts [][]string

func (*texts) Columns(columns []table.Column) error {
	for i := range columns {
		columns[i].Type = table.Text
	}
	return nil
}

func (t *texts) Row(cells []any) error {
	if len(*t) == maxListed {
		return problem.New("The database's schema is too large to read.", "It has more than 2,000,000 columns.",
			"Name the schemas that you need in the address, or grant its user fewer tables.").
			OfKind(problem.TooLarge).See(docsPage + "#limits")
	}
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i], _ = cell.(string)
	}
	*t = append(*t, row)
	return nil
}

// list runs a statement whose rows must have so many cells, which a server that only poses as one may not send.
func list(ctx context.Context, e Runner, st query.Statement, cells int) ([][]string, error) {
	if st.SQL == "" {
		return nil, nil
	}
	rows, err := Texts(ctx, e, st)
	if err == nil && len(rows) > 0 && len(rows[0]) != cells {
		return nil, Stranger.Of(fmt.Errorf("the catalog gave %d columns in place of %d", len(rows[0]), cells))
	}
	return rows, err
}

// Identify runs a SELECT of one row: the version, whether TLS is in use (1 or 0), and whether the user may write.
func Identify(ctx context.Context, e Runner, st query.Statement) (Server, error) {
	rows, err := list(ctx, e, st, 3)
	if err != nil || len(rows) != 1 {
		return Server{}, cmp.Or(err, error(Stranger))
	}
	return Server{Version: rows[0][0], Encrypted: rows[0][1] == "1", MayWrite: rows[0][2] == "1"}, nil
}

// Fingerprint has the server digest the three lists, so that only three rows travel.
func (l Listing) Fingerprint(ctx context.Context, e Runner) (string, error) {
	hash := sha256.New()
	for _, part := range []struct {
		query.Statement
		columns string
	}{
		{l.Tables, "form, remark"},
		{l.Columns, "place, column_name, native, nullable, remark"},
		{l.Keys, "place, column_name, key_name, kind, to_schema, to_table, to_column"},
	} {
		if part.SQL == "" {
			continue
		}
		digest := strings.ReplaceAll(l.Digest, "{}", "table_schema, table_name, "+part.columns)
		part.SQL = "SELECT COUNT(*) AS listed, " + digest + " AS digest FROM (" + part.SQL + ") listing"
		rows, err := Texts(ctx, e, part.Statement)
		if err != nil {
			return "", err
		}
		fmt.Fprintln(hash, rows)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16]), nil
}

type tableName struct{ schema, name string }

// Read lists the tables. One that is made or dropped between the three statements is left out.
func (l Listing) Read(ctx context.Context, e Runner) (*Schema, error) {
	tableRows, err := list(ctx, e, l.Tables, 5)
	if err != nil {
		return nil, err
	}
	columnRows, err := list(ctx, e, l.Columns, 7)
	if err != nil {
		return nil, err
	}
	keyRows, err := list(ctx, e, l.Keys, 9)
	if err != nil {
		return nil, err
	}
	tables := map[tableName]*Table{}
	for _, row := range tableRows {
		tables[tableName{row[0], row[1]}] = l.table(row)
	}
	for _, row := range byPlace(columnRows) {
		if t := tables[tableName{row[0], row[1]}]; t != nil {
			t.Add(Column{Name: row[3], Native: row[4], Reading: l.Reading(row[4]), Nullable: row[5] != "NO", Comment: row[6]})
		}
	}
	if l.ShowKeys != nil {
		schemas := map[string]bool{}
		for name := range tables {
			schemas[name.schema] = true
		}
		if keyRows, err = l.ShowKeys(ctx, slices.Collect(maps.Keys(schemas))); err != nil {
			return nil, err
		}
	}
	addKeys(tables, byPlace(keyRows))
	return NewSchema(slices.Collect(maps.Values(tables))), nil
}

func (l Listing) table(row []string) *Table {
	t := &Table{Schema: row[0], Name: row[1], Path: row[:2:2], Form: Form(row[2]), Comment: row[3], Rows: -1}
	if l.Catalog != "" {
		t.Path = []string{l.Catalog, t.Schema, t.Name}
	}
	if rows, err := strconv.ParseFloat(row[4], 64); err == nil && rows >= 0 {
		t.Rows = int64(rows)
	}
	return t
}

// byPlace sorts by the third cell, a whole number.
func byPlace(rows [][]string) [][]string {
	slices.SortFunc(rows, func(a, b []string) int { return cmp.Or(len(a[2])-len(b[2]), cmp.Compare(a[2], b[2])) })
	return rows
}

func addKeys(tables map[tableName]*Table, rows [][]string) {
	keys := map[[4]string]*ForeignKey{}
	for _, row := range rows {
		id := [4]string{row[0], row[1], row[5], row[4]}
		if keys[id] == nil {
			keys[id] = &ForeignKey{Name: row[4], ToSchema: row[6], ToTable: row[7]}
		}
		keys[id].Columns, keys[id].ToColumns = append(keys[id].Columns, row[3]), append(keys[id].ToColumns, row[8])
	}
	for _, id := range slices.SortedFunc(maps.Keys(keys), func(a, b [4]string) int { return slices.Compare(a[:], b[:]) }) {
		switch t, kind := tables[tableName{id[0], id[1]}], id[2]; {
		case t == nil:
		case kind == "primary":
			t.Key = keys[id].Columns
		case kind == "unique":
			t.Unique = append(t.Unique, keys[id].Columns)
		default:
			t.ForeignKeys = append(t.ForeignKeys, *keys[id])
		}
	}
}
