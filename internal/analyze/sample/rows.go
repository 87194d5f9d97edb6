package sample

import (
	"context"
	"slices"

	"assay/internal/analyze/subject"
	"assay/internal/catalog"
	"assay/internal/query"
)

// mostColumns keeps a query over every column well within the limits of one.
const mostColumns = 200

// Rows is a table's rows as they are stored, as the input of other queries. Unlike the table itself, it gives a
// snapshot's rows of every date, and the text of a column that could not be read for sure.
type Rows struct {
	Query   query.Query
	Columns []Column
}

// Column is one column of Rows.
type Column struct {
	*catalog.Column
	Field query.Field
	// Value reads it from the input.
	Value query.Value
}

// RowsOf lists some columns of a table's rows, under the subject's filters. It warns when it leaves columns out.
func RowsOf(s *subject.Subject, table string, fields []query.Field) Rows {
	fields = slices.DeleteFunc(slices.Clone(fields), func(f query.Field) bool { return s.ColumnOf(&f).IsMasked() })
	if len(fields) > mostColumns {
		fields = fields[:mostColumns]
		s.Warn("sample.wide", "table", table, "most", mostColumns)
	}
	rows := Rows{Query: query.Query{Table: table, Filters: slices.Clone(s.Query.Filters)}}
	for _, f := range fields {
		name := f.Column
		if f.Table != table {
			name = f.String()
		}
		rows.Query.Dimensions = append(rows.Query.Dimensions, query.Dimension{Name: name, Value: query.Value{Field: &f}})
		rows.Columns = append(rows.Columns, Column{s.ColumnOf(&f), f, query.Column(query.Input, name)})
	}
	return rows
}

// Count counts the rows that pass some filters.
func Count(filters ...query.Filter) query.Measure {
	return query.Measure{Agg: query.Count, Value: query.Value{Table: query.Input}, Filters: filters}
}

// Figures holds the number of rows, and for each column the figures that were asked of it.
type Figures struct {
	Rows  int64
	Cells [][]any
}

// Each reads some measures of each column, in one pass. None of them may add up amounts.
func (r Rows) Each(ctx context.Context, s *subject.Subject, measuresOf func(Column) []query.Measure) (Figures, error) {
	measures, ends := []query.Measure{Count()}, []int{1}
	for _, c := range r.Columns {
		measures = append(measures, measuresOf(c)...)
		ends = append(ends, len(measures))
	}
	read, err := s.Read(ctx, query.Query{From: &r.Query, Measures: measures})
	if err != nil {
		return Figures{}, err
	}
	figures := Figures{Rows: read.Rows[0][0].(int64)}
	for i := range r.Columns {
		figures.Cells = append(figures.Cells, read.Rows[0][ends[i]:ends[i+1]])
	}
	return figures, nil
}
