package query

// Unique is a set of columns in which a result takes no two rows of a table to agree.
type Unique struct {
	Table   string
	Columns []string
	// Blanks is set when two NULLs would agree too, as they do in a group and do not in a join.
	Blanks bool
}

// Repeats is a query of one table that has a row only if the columns are not unique.
func (u Unique) Repeats() Query {
	const rows = "assay rows"
	q := Query{Measures: []Measure{{Name: rows, Agg: Count, Value: Value{Table: u.Table}}},
		Having: []Filter{{Measure: rows, Op: Greater, Values: []any{1}}}, Limit: 1}
	for _, name := range u.Columns {
		if q.Dimensions = append(q.Dimensions, Dimension{Value: Column(u.Table, name)}); !u.Blanks {
			q.Filters = append(q.Filters, Filter{Value: Column(u.Table, name), Op: NotNull})
		}
	}
	return q
}

// restsOn records columns that were unique when a live table was described, and may have ceased to be.
func (r *row) restsOn(columns []string, blanks bool) {
	if r.table.Live && len(columns) > 0 {
		r.unique = appendNew(r.unique, Unique{r.table.Name, columns, blanks})
	}
}
