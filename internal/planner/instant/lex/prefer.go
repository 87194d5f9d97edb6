package lex

import (
	"cmp"
	"slices"
)

// preferNouns makes a word that the data has as a name, such as "order" or "period", that name before it is a verb or padding.
func (q *Question) preferNouns(from int) {
	for i, verb := range q.edges[from] {
		class := verb.terms[0].Class
		named := slices.IndexFunc(q.edges[from], func(e edge) bool {
			t := e.terms[0]
			return t.Class == Thing && len(e.terms) == 1 && e.cost < costTerm+costVerb && (class == Trade && e.end == verb.end && !t.Verbal ||
				class == mark && e.end >= verb.end && (e.end == verb.end || q.isJoiner(e.end-1)) && len(verb.terms[0].Text) > 2)
		})
		if named >= 0 {
			q.edges[from][i].cost = max(verb.cost+costVerb, q.edges[from][named].cost+costForeign)
		}
	}
}

// preferNearTables keeps, of a phrase's many meanings, those in tables close to what the other words name.
func (q *Question) preferNearTables() {
	const mostMeanings, costPerHop, farthest = 10, 0.001, 6
	tables := make([][]string, len(q.edges))
	for i, edges := range q.edges {
		for _, e := range edges {
			if t := e.terms[len(e.terms)-1].Thing; t != nil && !slices.Contains(tables[i], t.Table.Name) {
				tables[i] = append(tables[i], t.Table.Name)
			}
		}
	}
	for i, edges := range q.edges {
		for j, e := range edges {
			thing := e.terms[len(e.terms)-1].Thing
			for at, others := range tables {
				if thing == nil || len(others) == 0 || len(others) > mostMeanings || at >= i && at < e.end {
					continue
				}
				nearest := farthest
				for _, other := range others {
					if path, ok := q.schema.Path(other, thing.Table.Name); ok {
						nearest = min(nearest, len(path))
					}
				}
				edges[j].cost += costPerHop * float64(nearest)
			}
		}
		slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Or(a.end-b.end, cmp.Compare(a.cost, b.cost)) })
		kept := map[int]int{}
		q.edges[i] = slices.DeleteFunc(edges, func(e edge) bool { kept[e.end]++; return kept[e.end] > mostMeanings })
	}
}
