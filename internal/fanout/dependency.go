package fanout

import (
	"slices"

	"assay/internal/sqltree"
)

// variable stands for a column, an expression, or which row of a unit is meant.
type variable int

// dependency says that rows which agree on some variables agree on others.
type dependency struct{ from, to []variable }

// unit is a source of rows that are counted as its own: a table, or the groups of a subquery.
type unit struct {
	name string
	row  variable
	// table and columns are set for a stored table, whose keys can be probed.
	table   string
	columns []output
	// branches are set for a UNION ALL.
	branches []*branch
	// shadowOf is set on a stand-in for a unit inside a branch, which carries that unit's amounts out of the UNION ALL.
	shadowOf *unit
}

// value is a column or an expression.
type value struct {
	id variable
	// terms lists, for each amount that the value adds up, the units whose rows that amount belongs to.
	terms [][]*unit
	// isRate marks a value such as a price, whose sum only makes sense over the rows that it is joined to.
	isRate bool
}

type output struct {
	name string
	value
}

// relation is a FROM item or the result of a query.
type relation struct {
	alias   string
	outputs []output
	// units are those whose joined rows make its rows.
	units []*unit
	// isOpen is set when it has columns whose names are not known.
	isOpen bool
	// node is its place in the FROM clause.
	node sqltree.Node
}

// closure returns all that the given variables fix.
func closure(dependencies []dependency, given []variable) map[variable]bool {
	fixed := map[variable]bool{}
	for _, v := range given {
		fixed[v] = true
	}
	for size := -1; size != len(fixed); {
		size = len(fixed)
		for _, d := range dependencies {
			if !slices.ContainsFunc(d.from, func(v variable) bool { return !fixed[v] }) {
				for _, v := range d.to {
					fixed[v] = true
				}
			}
		}
	}
	return fixed
}

func rowsOf(units []*unit) []variable {
	rows := make([]variable, len(units))
	for i, u := range units {
		rows[i] = u.row
	}
	return rows
}

func idsOf(outputs []output) []variable {
	ids := make([]variable, len(outputs))
	for i, o := range outputs {
		ids[i] = o.id
	}
	return ids
}

func unitsOf(relations []*relation) (units []*unit) {
	for _, r := range relations {
		units = append(units, r.units...)
	}
	return units
}

// owners lists the units of all terms, once each.
func owners(terms [][]*unit) (units []*unit) {
	for _, u := range slices.Concat(terms...) {
		if !slices.Contains(units, u) {
			units = append(units, u)
		}
	}
	return units
}

func termsOf(values []value) (terms [][]*unit) {
	for _, v := range values {
		terms = append(terms, v.terms...)
	}
	return terms
}
