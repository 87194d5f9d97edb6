package lake

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"assay/internal/source/parquet"
	"assay/internal/sqltree"
)

// exactScan returns what reads a table's files, and its columns. One scan of them all would round a column to its
// least scale where some file gives it 38 digits, so files that differ in this are scanned apart.
func exactScan(ctx context.Context, db *sql.DB, files []file) (from string, columns []parquet.Column, notes []string, err error) {
	from = scan(files)
	if columns, notes, err = parquet.Describe(ctx, db, from); err != nil {
		return "", nil, nil, err
	}
	finer, err := finerScales(ctx, db, files, columns)
	if err != nil || len(finer) == 0 {
		return from, columns, notes, err
	}
	if from, err = scanApart(ctx, db, files, finer); err != nil {
		return "", nil, nil, err
	}
	columns, notes, err = parquet.Describe(ctx, db, from)
	return from, columns, notes, err
}

// finerScales finds the columns that some file holds at a greater scale, by their names in lower case.
func finerScales(ctx context.Context, db *sql.DB, files []file, columns []parquet.Column) (map[string]int, error) {
	scales := map[string]int{}
	for _, c := range columns {
		if digits, scale := parquet.DecimalSize(c.SQLType); digits == parquet.MostDigits {
			scales[strings.ToLower(c.Name)] = scale
		}
	}
	if len(scales) == 0 || len(files) == 1 {
		return nil, nil //nolint:nilnil // there are none
	}
	rows, err := db.QueryContext(ctx, "SELECT name, max(scale) FROM parquet_schema("+pathList(files)+") WHERE scale > 0 GROUP BY name")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	finer := map[string]int{}
	for rows.Next() {
		var name string
		var scale int
		if err := rows.Scan(&name, &scale); err != nil {
			return nil, err
		}
		name = strings.ToLower(name)
		if least, isWide := scales[name]; isWide && scale > least {
			finer[name] = max(finer[name], scale)
		}
	}
	return finer, rows.Err()
}

// scanApart casts those columns in each group of files that agree on their types.
func scanApart(ctx context.Context, db *sql.DB, files []file, scales map[string]int) (string, error) {
	var selects []string
	groups := map[string][]file{}
	for _, f := range files {
		columns, _, err := parquet.Describe(ctx, db, scan([]file{f}))
		if err != nil {
			return "", err
		}
		var casts []string
		for _, c := range columns {
			if scale, isFiner := scales[strings.ToLower(c.Name)]; isFiner {
				// The first cast changes nothing, and tells the groups apart.
				casts = append(casts, fmt.Sprintf("%[1]s::%[2]s::%[3]s AS %[1]s", sqltree.QuoteName(c.Name), c.SQLType, parquet.WideDecimal(scale)))
			}
		}
		list := "*"
		if len(casts) > 0 {
			list += " REPLACE (" + strings.Join(casts, ", ") + ")"
		}
		if groups[list] = append(groups[list], f); !slices.Contains(selects, list) {
			selects = append(selects, list)
		}
	}
	for i, list := range selects {
		selects[i] = "SELECT " + list + " FROM " + scan(groups[list])
	}
	return "(" + strings.Join(selects, " UNION ALL BY NAME ") + ")", nil
}
