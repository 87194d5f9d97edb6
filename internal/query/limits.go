package query

// The limits of one query, with all the queries inside it.
const (
	maxDepth  = 16    // queries and filters within each other
	maxParts  = 2000  // measures, dimensions and filters
	maxValues = 10000 // operands of filters
	maxTables = 1000  // tables read by the SQL, each time counted
	maxCount  = 40000 // grains in a span or a relative period: over a century of days

	maxStatement = 1000000 // bytes of SQL for a database, which is all that Trino and BigQuery take
)

type sizer struct{ parts, values int }

func checkSize(q *Query) { new(sizer).query(q, 0) }

func (s *sizer) count(parts, depth int) {
	switch s.parts += parts; {
	case depth > maxDepth:
		panic(malformed("Flatten it.", "It is nested more than %d deep.", maxDepth))
	case s.parts > maxParts:
		panic(malformed("Split it into several queries.", "It has more than %d measures, dimensions and filters.", maxParts))
	case s.values > maxValues:
		panic(malformed("Put long lists of values in a file.", "It has more than %d values.", maxValues))
	}
}

func (s *sizer) query(q *Query, depth int) {
	if q == nil {
		return
	}
	s.count(len(q.Measures)+len(q.Dimensions)+len(q.Order)+len(q.LimitPer), depth)
	s.query(q.From, depth+1)
	s.filters(q.Filters, depth)
	s.filters(q.Having, depth)
	for _, m := range q.Measures {
		s.filters(m.Filters, depth)
	}
	if q.Compare != nil {
		s.filters(q.Compare.Against, depth)
	}
}

func (s *sizer) filters(filters []Filter, depth int) {
	for _, f := range filters {
		s.values += len(f.Values)
		s.count(1, depth)
		s.query(f.Query, depth+1)
		s.filters(f.Any, depth+1)
		s.filters(f.All, depth+1)
		if f.Has != nil {
			s.filters(f.Has.Filters, depth+1)
		}
	}
}
