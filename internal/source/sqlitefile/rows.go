package sqlitefile

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"assay/internal/source/grid"
)

// quote uses backticks, because SQLite reads an unknown name in double quotes as text.
func quote(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

func (d *database) rows(sheet grid.Sheet) iter.Seq2[[]grid.Cell, error] {
	// A unary plus changes no value, but hides the declared type by which the driver would parse dates.
	columns := make([]string, len(sheet.Header))
	for i, name := range sheet.Header {
		columns[i] = "+" + quote(name)
	}
	query := fmt.Sprintf("SELECT %s FROM %s", strings.Join(columns, ", "), quote(sheet.Name))
	return grid.Stream(func(emit grid.Emit) error {
		if err := d.scan(query, nil, emit); err != nil {
			return d.explain(err)
		}
		return nil
	})
}

func (d *database) scan(query string, args []any, emit grid.Emit) error {
	rows, err := d.tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	names, err := rows.Columns()
	if err != nil {
		return err
	}
	cells, targets := make([]grid.Cell, len(names)), make([]any, len(names))
	for i := range cells {
		targets[i] = (*storedCell)(&cells[i])
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		if err := emit(cells); err != nil {
			return err
		}
	}
	return rows.Err()
}

// storedCell scans one of SQLite's five storage classes.
type storedCell grid.Cell

func (c *storedCell) Scan(value any) error {
	var cell grid.Cell
	switch value := value.(type) {
	case nil:
	case int64:
		cell = grid.Cell{Kind: grid.Number, Text: strconv.FormatInt(value, 10)}
	case float64:
		cell = grid.FloatCell(value)
	case string:
		cell = grid.TextCell(value)
	case []byte:
		cell = grid.Cell{Kind: grid.Failure, Text: "#BLOB"}
	default:
		return fmt.Errorf("the driver gave a %T", value)
	}
	*c = storedCell(cell)
	return nil
}
