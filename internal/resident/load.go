package resident

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2"

	"assay/internal/problem"
	"assay/internal/sqltree"
)

// stored is some columns of a table.
type stored struct {
	rows    int
	columns map[string]*storedColumn
}

type storedColumn struct {
	vector
	// codeOf finds a value's place. Once loaded, it is kept only where that is also its one row.
	codeOf map[cell]int32
	// starts holds each value's first row and then the end, if each value's rows lie together.
	starts []int32
}

func newColumn(t typ, rows int) *storedColumn {
	c := &storedColumn{vector: vector{&values{typ: t}, make([]int32, 0, rows)}}
	// Amounts seldom repeat.
	if c.isDistinct = t.kind != float && t.scale == 0; c.isDistinct {
		c.codeOf = map[cell]int32{}
	}
	return c
}

func (s *stored) bytes() (total int64) {
	if s == nil {
		return 0
	}
	const code, value, text, entry = 4, 9, 16, 64
	for _, c := range s.columns {
		total += int64(code*(len(c.codes)+len(c.starts)) + value*c.size() + entry*len(c.codeOf))
		for _, t := range c.texts {
			total += int64(text + len(t))
		}
	}
	return total
}

// load returns nil for a table that is too large. It leaves out a column that cannot be held exactly.
func load(ctx context.Context, db *sql.DB, relation string, names []string, most int) (_ *stored, err error) {
	defer problem.Recover(&err)
	s := &stored{columns: map[string]*storedColumn{}}
	quoted, row, targets := make([]string, len(names)), make([]any, len(names)), make([]any, len(names))
	for i, name := range names {
		quoted[i], targets[i] = sqltree.QuoteName(name), &row[i]
	}
	var textBytes int
	err = db.QueryRowContext(ctx, measuring(relation, quoted)).Scan(&s.rows, &textBytes)
	if err != nil || s.rows > most || textBytes > most*textEachRow {
		return nil, err
	}
	rows, err := db.QueryContext(ctx, "SELECT "+strings.Join(quoted, ", ")+" FROM "+relation)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	columns := make([]*storedColumn, len(types))
	for i, t := range types {
		attempt(func() { columns[i] = newColumn(typeOf(t.DatabaseTypeName()), s.rows) })
	}
	// A file that is read in place may have changed since it was counted.
	for s.rows = 0; err == nil && rows.Next(); s.rows++ {
		err = rows.Scan(targets...)
		for i, c := range columns {
			if c != nil && !attempt(func() { c.append(cellOf(row[i])) }) {
				columns[i] = nil
			}
		}
	}
	if err = cmp.Or(err, rows.Err()); err != nil || s.rows > most {
		return nil, err
	}
	for i, c := range columns {
		if c != nil {
			c.finish()
			s.columns[names[i]] = c
		}
	}
	return s, nil
}

// measuring is the SELECT of a table's rows and bytes of text. It fails for text with a collation, which no type's
// name tells.
func measuring(relation string, quoted []string) string {
	sizes := []string{"0"}
	for _, name := range quoted {
		sizes = append(sizes, fmt.Sprintf(`CASE WHEN typeof(%[1]s) = 'VARCHAR' AND %[1]s::VARCHAR <> ('' COLLATE "binary")
			THEN strlen(%[1]s::VARCHAR) ELSE 0 END`, name))
	}
	return "SELECT count(*), coalesce(sum(" + strings.Join(sizes, " + ") + "), 0)::BIGINT FROM " + relation
}

func (c *storedColumn) append(value cell) {
	code, isKnown := c.codeOf[value]
	if !isKnown {
		if code = int32(c.size()); c.isDistinct {
			c.codeOf[value] = code
		}
		c.add(value)
	}
	c.codes = append(c.codes, code)
}

func (c *storedColumn) finish() {
	if c.size() == len(c.codes) {
		return
	}
	if c.codeOf = nil; slices.IsSorted(c.codes) {
		for code := range int32(c.size() + 1) {
			start, _ := slices.BinarySearch(c.codes, code)
			c.starts = append(c.starts, int32(start))
		}
	}
}

var kinds = map[string]kind{"VARCHAR": text, "BOOLEAN": boolean, "DATE": date, "DOUBLE": float,
	"TINYINT": exact, "SMALLINT": exact, "INTEGER": exact, "BIGINT": exact, "HUGEINT": exact}

func typeOf(duckType string) typ {
	if digits, isDecimal := strings.CutPrefix(duckType, "DECIMAL("); isDecimal {
		scale, err := strconv.Atoi(strings.TrimSuffix(digits[strings.IndexByte(digits, ',')+1:], ")"))
		// One with no scale would pass for a whole number, to which DuckDB rounds no other decimal.
		require(err == nil && scale > 0 && scale <= mostScale)
		return typ{exact, scale}
	}
	k, ok := kinds[duckType]
	require(ok)
	return typ{kind: k}
}

// cellOf reads a value as the driver gives it.
func cellOf(value any) cell {
	switch v := value.(type) {
	case nil:
		return null
	case string:
		return cell{text: v}
	case bool:
		return truth(v)
	case float64:
		return ofFloat(v)
	case int8:
		return cell{number: int64(v)}
	case int16:
		return cell{number: int64(v)}
	case int32:
		return cell{number: int64(v)}
	case int64:
		return cell{number: v}
	case *big.Int:
		require(v.IsInt64())
		return cell{number: v.Int64()}
	case duckdb.Decimal:
		return cellOf(v.Value)
	case time.Time:
		require(v.Year() >= 1 && v.Year() <= 9999)
		return cell{number: v.Unix()}
	}
	panic(unsure{})
}
