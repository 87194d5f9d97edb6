package engine

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"assay/internal/table"
)

// column says how one column of a result gets from DuckDB's type to one of package table's.
type column struct {
	table.Column
	// read is SQL around the column's position, which gives a value that the driver carries exactly.
	read string
}

const (
	asText = "#%[1]d::VARCHAR"
	// An infinite date has no day to show, and becomes NULL.
	ifFinite = "CASE WHEN isfinite(#%[1]d) THEN #%[1]d END"
)

// readings are tried in order, and any other type is shown as DuckDB prints it. Wide integers, decimals
// and floats travel as their digits, so that each is rounded at most once and 0.1 stays 0.1.
var readings = []struct {
	duckType *regexp.Regexp
	shown    table.Type
	read     string
}{
	{regexp.MustCompile(`^(U?(TINYINT|SMALLINT|INTEGER)|BIGINT)$`), table.Integer, "#%[1]d::BIGINT"},
	{regexp.MustCompile(`^(UBIGINT|U?HUGEINT|BIGNUM|DECIMAL\(\d+, ?0\))$`), table.Integer, asText},
	{regexp.MustCompile(`^DOUBLE$`), table.Number, "#%[1]d"},
	{regexp.MustCompile(`^(FLOAT|DECIMAL\(\d+, ?\d+\))$`), table.Number, asText},
	{regexp.MustCompile(`^BOOLEAN$`), table.Boolean, "#%[1]d"},
	{regexp.MustCompile(`^DATE$`), table.Date, ifFinite},
	{regexp.MustCompile(`^TIMESTAMP(_S|_MS|_NS)?$`), table.Timestamp, ifFinite},
	{regexp.MustCompile(`^TIMESTAMP WITH TIME ZONE$`), table.Timestamp, "(" + ifFinite + ")::TIMESTAMP"},
}

func columnOf(name, duckType string) column {
	for _, r := range readings {
		if r.duckType.MatchString(duckType) {
			return column{table.Column{Name: name, Type: r.shown}, r.read}
		}
	}
	return column{table.Column{Name: name, Type: table.Text}, asText}
}

func (c column) selectItem(position int) string { return fmt.Sprintf(c.read, position) }

// cell converts a value from the driver. NaN and the infinities, which JSON cannot hold, become NULL.
func (c column) cell(value any) (any, error) {
	if digits, ok := value.(string); ok && c.Type.IsNumeric() {
		if c.Type == table.Integer {
			if whole, err := strconv.ParseInt(digits, 10, 64); err == nil {
				return whole, nil
			}
		}
		// ParseFloat reads "nan" and "inf", but not the "-nan" that 0/0 prints.
		if digits == "-nan" {
			return nil, nil
		}
		var err error
		if value, err = strconv.ParseFloat(digits, 64); err != nil {
			return nil, fmt.Errorf("read column %q: %w", c.Name, err)
		}
	}
	if number, ok := value.(float64); ok && (math.IsNaN(number) || math.IsInf(number, 0)) {
		return nil, nil
	}
	return value, nil
}

// settle returns the column as it is reported. Integers that do not all fit 64 bits become numbers.
func (c column) settle(rows [][]any, i int) table.Column {
	overflows := func(row []any) bool { _, wide := row[i].(float64); return wide }
	if c.Type != table.Integer || !slices.ContainsFunc(rows, overflows) {
		return c.Column
	}
	for _, row := range rows {
		if number, ok := table.Float(row[i]); ok {
			row[i] = number
		}
	}
	return table.Column{Name: c.Name, Type: table.Number}
}
