package fanout

import (
	_ "embed" // for the aggregates
	"slices"
	"strings"
	"sync"

	"assay/internal/sqltree"
	"assay/internal/words"
)

//go:embed aggregates.txt
var aggregateList string

// aggregates gives the kind of each aggregate function.
var aggregates = sync.OnceValue(func() map[string]string {
	kinds := map[string]string{}
	for line := range strings.Lines(aggregateList) {
		kind, names, _ := strings.Cut(line, ":")
		for name := range strings.FieldsSeq(names) {
			kinds[name] = kind
		}
	}
	return kinds
})

// call is an aggregate or a window function.
type call struct {
	node       sqltree.Node
	arguments  []value
	partitions []variable
}

func (c call) folds() bool { return c.node.Text("class") != "WINDOW" }

func (c call) kind() string { return aggregates()[c.node.Text("function_name")] }

func (r *reader) call(n sqltree.Node, s *scope) value {
	c := call{node: n}
	for _, argument := range n.Nodes("arguments") {
		c.arguments = append(c.arguments, r.value(argument, s))
	}
	for _, key := range n.Nodes("partitions") {
		c.partitions = append(c.partitions, r.value(key, s).id)
	}
	for _, other := range append(n.Nodes("orders"), n.Node("filter")) {
		r.value(other, s)
	}
	if c.kind() == "skewed" && len(termsOf(c.arguments)) == 0 {
		// In percentile_cont(0.5) WITHIN GROUP (ORDER BY x), the order is the amount.
		for _, key := range n.Node("order_bys").Nodes("orders") {
			c.arguments = append(c.arguments, r.value(key, s))
		}
	}
	s.calls = append(s.calls, c)
	units := unitsOf(s.relations)
	v := value{id: r.newVariable(), terms: [][]*unit{units}}
	if n.Text("function_name") == "row_number" {
		// With "rn = 1", the partition picks one row.
		r.fix(append(slices.Clone(c.partitions), v.id), rowsOf(units)...)
	}
	return v
}

// suspect is an amount that the structure does not show to be counted once.
type suspect struct {
	call
	text  string
	scope *scope
	// readings are the sets of units that the amount may belong to. One sound reading is enough.
	readings     [][]*unit
	given        []variable
	dependencies []dependency
}

// suspect notes the doubtful aggregates of a SELECT.
func (r *reader) suspect(s *scope, groups []variable, isGrouped bool) {
	for _, c := range s.calls {
		// A window over groups runs after they have folded the joined rows.
		if c.isImmune() || !c.folds() && isGrouped {
			continue
		}
		for _, readings := range c.readings(unitsOf(s.relations)) {
			r.doubt(suspect{call: c, text: c.node.Source(r.guarded.SQL), scope: s, dependencies: r.dependencies,
				given: slices.Concat(groups, c.partitions, rowsOf(s.borrowed))}, readings)
		}
	}
}

// isImmune reports whether repeated rows leave a call right. DISTINCT mends a count, but a sum then loses equal amounts.
func (c call) isImmune() bool {
	return c.kind() == "" || c.kind() == "immune" || c.kind() == "count" && c.node.Flag("distinct")
}

// doubt notes an amount, unless the structure shows one of its readings to be sound.
func (r *reader) doubt(s suspect, readings [][]*unit) {
	for _, reading := range readings {
		s.readings = append(s.readings, withoutShadows(reading))
		r.intoBranches(s, reading)
	}
	if !slices.ContainsFunc(s.readings, func(reading []*unit) bool { return len(s.loose(reading)) == 0 }) {
		s.dependencies = slices.Clone(s.dependencies)
		r.suspects = append(r.suspects, s)
	}
}

// readings lists, for each amount of the call, the sets of units that it may belong to.
func (c call) readings(units []*unit) (amounts [][][]*unit) {
	var terms [][]*unit
	for _, argument := range c.arguments {
		if c.kind() != "count_if" && (c.kind() != "sum" || !argument.isRate) {
			terms = append(terms, argument.terms...)
		}
	}
	if len(terms) > 0 && c.kind() != "sum" {
		terms = [][]*unit{owners(terms)}
	}
	for _, term := range terms {
		amounts = append(amounts, [][]*unit{term})
	}
	if len(amounts) > 0 || len(units) == 0 {
		return amounts
	}
	// A plain count is of the table that its alias names, or else of whichever table the rows are.
	counted := slices.DeleteFunc(words.Concepts(c.node.Text("alias")), func(word string) bool {
		return slices.Contains([]string{"count", "number", "total", "n", "of", "quantity"}, word)
	})
	var named, anyone [][]*unit
	for _, u := range units {
		if anyone = append(anyone, []*unit{u}); len(counted) > 0 && slices.Equal(words.Concepts(u.table), counted) {
			named = append(named, []*unit{u})
		}
	}
	if len(named) > 0 {
		return [][][]*unit{named}
	}
	return [][][]*unit{anyone}
}

func (s suspect) fixed(reading []*unit) map[variable]bool {
	return closure(s.dependencies, slices.Concat(s.given, rowsOf(reading)))
}

// loose lists the units of the join that may have several rows for one row of the reading.
func (s suspect) loose(reading []*unit) []*unit {
	fixed := s.fixed(reading)
	return slices.DeleteFunc(unitsOf(s.scope.relations), func(u *unit) bool { return fixed[u.row] })
}
