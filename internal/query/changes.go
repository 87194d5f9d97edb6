package query

import (
	"assay/internal/catalog"
	"assay/internal/table"
)

// Cut parts a table's rows by a time or an integer that grows when a row is written.
type Cut struct {
	Table  *catalog.Table
	Column *catalog.Column
	// At is a time.Time or an int64.
	At any
}

// Since is Rows for those at or past the cut, and those whose column is empty.
func (c Cut) Since(d Dialect) (_ Statement, err error) {
	defer catch(&err)
	s, marker := d.scan(c.Table), d.column(c.Table.Name, c.Column)
	s.where = append(s.where, or(isNull(marker.expr), compare(marker, ">=", operand(c.At, marker.typ))))
	for _, column := range c.Table.Columns {
		s.add(d.column(c.Table.Name, column).expr, column.Name)
	}
	return printStatement(s, d, nil, 0), nil
}

// Tally counts all the other rows, by their day or by their integer's remainder. So it changes when a row
// comes, goes, or has its column moved.
func (c Cut) Tally(d Dialect) (_ Statement, _ []table.Column, err error) {
	defer catch(&err)
	const prime = "1009"
	before, marker := d.scan(c.Table), d.column(c.Table.Name, c.Column)
	before.where = append(before.where, compare(marker, "<", operand(c.At, marker.typ)))
	bucket := marker.asDay()
	if marker.typ == table.Integer {
		bucket.expr = arithmetic(marker.expr, "%", numeral(prime)).as("remainder", string(table.Integer))
	}
	before.add(bucket.expr, "bucket")
	s := selectFrom(before.as("marked"), ident("bucket"), call("COUNT", star))
	s.groupBy = []typed{{expr: ident("bucket"), typ: bucket.typ}}
	return printStatement(s, d, nil, 0), []table.Column{{Type: bucket.typ}, {Type: table.Integer}}, nil
}
