package lineage

import "slices"

// relation is a table, or the result of a query.
type relation struct {
	alias   string
	columns []column
	// opaque is set when the names or the order of the columns are not known. Each may then be any of them.
	opaque bool
}

type column struct {
	name string
	Origin
}

func opaque(o Origin) relation { return relation{columns: []column{{Origin: merge(o)}}, opaque: true} }

func (r relation) all() Origin {
	origins := make([]Origin, len(r.columns))
	for i, c := range r.columns {
		origins[i] = c.Origin
	}
	return merge(origins...)
}

// at returns the origin of one column of a result that has width columns.
func (r relation) at(i, width int) Origin {
	if r.opaque || len(r.columns) != width {
		return r.all()
	}
	return r.columns[i].Origin
}

// named gives the relation and its first columns the names that a FROM clause or a CTE lists. DuckDB
// makes up names for columns that have none or share one, so those leave the relation opaque.
func (r relation) named(alias string, names []string) relation {
	r.alias, r.columns = fold(alias), slices.Clone(r.columns)
	seen := map[string]bool{}
	for i := range r.columns {
		c := &r.columns[i]
		if i < len(names) {
			c.name = fold(names[i])
		}
		r.opaque = r.opaque || seen[c.name] || c.name == "" && c.Private
		seen[c.name] = true
	}
	return r
}

// find returns what the name may stand for, and whether the relation surely has it.
func (r relation) find(name string) (origins []Origin, sure bool) {
	if r.opaque {
		return []Origin{r.all()}, false
	}
	if i := slices.IndexFunc(r.columns, func(c column) bool { return c.name == name }); i >= 0 {
		return []Origin{r.columns[i].Origin}, true
	}
	return nil, false
}

// scope is what one level of a statement can refer to.
type scope struct {
	outer     *scope
	ctes      map[string]relation
	relations []relation
	// selected holds the select list so far, whose aliases later expressions may use.
	selected []column
	// merged is set when a join drops columns, so that a star is not its relations side by side.
	merged bool
}

func (s *scope) cte(name string) (relation, bool) {
	for ; s != nil; s = s.outer {
		if r, ok := s.ctes[fold(name)]; ok {
			return r, true
		}
	}
	return relation{}, false
}

// resolve returns all that a dotted name may stand for, from the innermost level out.
func (s *scope) resolve(path []string) (origins []Origin) {
	for sure := false; s != nil && !sure; s = s.outer {
		for _, r := range s.relations {
			found, has := r.lookUp(path)
			origins, sure = append(origins, found...), sure || has
		}
		for _, c := range s.selected {
			if c.name == fold(path[0]) {
				origins = append(origins, c.Origin)
			}
		}
	}
	return origins
}

// lookUp reads a dotted name as table.column, as a whole row, or as a column and its fields.
func (r relation) lookUp(path []string) (origins []Origin, sure bool) {
	first := fold(path[0])
	switch {
	case r.alias == first && len(path) > 1:
		if origins, sure = r.find(fold(path[1])); origins != nil {
			return origins, sure
		}
	case r.alias == first:
		if origins, sure = r.find(first); !sure {
			origins = []Origin{r.all()}
		}
		return origins, sure
	}
	origins, sure = r.find(first)
	return origins, sure && len(path) == 1
}
