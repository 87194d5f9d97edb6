package grammar

import (
	"cmp"
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/query"
)

// defaultTop is the length of "top customers".
const defaultTop = 10

func (r *reader) addOrder() {
	k := r.rank
	if k == nil {
		r.Query.Limit = r.limit
		r.sortList()
		return
	}
	order := query.Order{Desc: k.desc()}
	switch {
	case r.lists && r.orderBy != nil:
		order.By = dimensionOf(r.orderBy).DefaultName()
		if !r.hasDimension(r.orderBy) {
			r.Query.Dimensions = append(r.Query.Dimensions, dimensionOf(r.orderBy))
		}
	case r.lists:
		r.unplaced(k.Text)
		return
	case r.Query.Compare != nil && r.has(lex.Growth):
		order = r.growthOrder(k)
	default:
		order.By = mainName(r.Query.Measures)
		if last := len(r.Query.Measures) - 1; r.isSum() && last == len(r.measures) {
			order.By = r.Query.Measures[last].Name
		} else if r.isSum() {
			r.unplaced(r.measures[1].text) // they are to be ranked together, and could not be added
		}
	}
	r.Query.Order, r.Query.Limit = []query.Order{order}, k.limit
	r.use(lex.Sort)
	r.use(lex.By)
	if k.Class == lex.Sort {
		return
	}
	if r.Query.Limit == 0 {
		r.Query.Limit, r.Query.Ties = 1, true
		if r.ranksSeveral() {
			r.Query.Limit, r.Query.Ties = defaultTop, false
		}
	}
	for i, g := range r.dims {
		if slices.Contains(r.groups, g) && i < len(r.Query.Dimensions) {
			r.Query.LimitPer = append(r.Query.LimitPer, cmp.Or(r.Query.Dimensions[i].Name, r.Query.Dimensions[i].DefaultName()))
		}
	}
}

// ranksSeveral reports whether a ranking with no number asks for a list: "top customers", but not "the best customer".
func (r *reader) ranksSeveral() bool {
	if r.subject == nil || len(r.groups) > 0 {
		return false
	}
	return r.subject.plural || r.rank.Class == lex.Top && !r.subject.singular && !r.has(lex.Who, lex.Which)
}

// growthOrder ranks by the change, or by its percentage. "Fell the most" puts the most negative first.
func (r *reader) growthOrder(k *ranking) query.Order {
	name := mainName(r.Query.Measures)
	order := query.Order{By: query.Change(name), Desc: k.desc() != (r.said[lex.Growth].Arg == argDown)}
	if r.has(lex.Share) {
		order.By = query.Growth(name)
	}
	return order
}

// sortList orders a list by its first column, when only a direction was said: "alphabetically".
func (r *reader) sortList() {
	sort, said := r.said[lex.Sort]
	if !said || len(r.Query.Dimensions) == 0 {
		return
	}
	by, named := r.Query.Dimensions[0], r.at(sort.at+1).Thing
	if i := slices.IndexFunc(r.dims, func(g *grouping) bool { return named.Same(g.thing) }); i >= 0 {
		by = r.Query.Dimensions[i]
	}
	r.use(lex.Sort)
	r.Query.Order = []query.Order{{By: by.DefaultName(), Desc: sort.Arg == argDesc}}
}
