package query

import (
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// figure is what is known about a result column.
type figure struct {
	typed
	// sums is set for a sum or a count of rows: with no rows it amounts to 0.
	sums bool
	// counts is set for a count of any kind, which is never NULL.
	counts bool
	// overlaps is set when one thing may be counted in several groups.
	overlaps bool
	// isBalance is set for a level at a moment, which does not add up over time.
	isBalance bool
}

// aggregate is one call of an aggregate function, under its name in expressions.
type aggregate struct {
	function string
	distinct bool
	args     []typed
	when     []expr
	fraction float64
}

var aggregateFunctions = map[Aggregate]string{
	Sum: "sum", Avg: "avg", Min: "min", Max: "max", Count: "count", CountDistinct: "count", Median: "median",
	Percentile: "quantile_cont", StdDev: "stddev_samp", Variance: "var_samp", Correlation: "corr",
}

// fold writes an aggregate over the leg's rows.
func (l *leg) fold(a aggregate) expr {
	if a.function == "sum" || a.function == "avg" {
		requireQuantity(a.args[0].of)
	}
	args := slices.Clone(a.args)
	if len(args) == 0 && len(a.when) == 0 {
		return folded("count", typed{expr: star})
	} else if len(args) == 0 {
		args = []typed{{expr: one}}
	}
	if a.function == "corr" && l.dialect.isDatabase() {
		a.when = slices.Concat(a.when, mapped(exprs(args), notNull))
	}
	for i, arg := range args {
		if !slices.Contains([]string{"sum", "count", "min", "max"}, a.function) {
			arg = typed{expr: inDoubles(arg.expr), typ: table.Number}
		}
		args[i] = l.perRow(typed{expr: only(arg.expr, a.when...), typ: arg.typ})
	}
	switch {
	case a.function == "median":
		return percentile(args[0], 0.5)
	case a.function == "quantile_cont":
		return percentile(args[0], a.fraction)
	case a.function == "corr" && l.dialect.isDatabase():
		// For values that never vary, databases give NULL, NaN or rounding noise.
		varies := func(t typed) expr { return test("{} < {}", folded("min", t), folded("max", t)) }
		return only(folded("corr", args...), mapped(args, varies)...)
	case a.function == "corr":
		// Values that never vary give NaN, which would sort above every number.
		return sql("NULLIF({}, CAST('NaN' AS DOUBLE))", folded("corr", args...))
	case a.distinct && a.function != "min" && a.function != "max":
		e := folded(a.function, typed{expr: args[0].exact(), typ: args[0].typ})
		e.text, e.op = strings.ToUpper(a.function)+"(DISTINCT {})", "distinct "+e.op
		return e
	}
	return folded(a.function, args...)
}

// percentile interpolates between the two nearest values.
func percentile(value typed, fraction float64) expr {
	e := folded("percentile", literal(fraction), typed{expr: cast(value.expr, table.Number)})
	e.text = "PERCENTILE_CONT({}) WITHIN GROUP (ORDER BY {})"
	return e
}

func requireQuantity(c *catalog.Column) {
	if c != nil && (c.Role == catalog.Key || c.Role == catalog.Category) {
		panic(unanswerable("Count its values, or give it the role measure in the catalog.",
			"The values of %s name things, so adding them up has no meaning.", c.Name))
	}
}

// measure writes a metric or an aggregate, narrowed by its own filters.
func (l *leg) measure(m Measure, own []Filter) figure {
	when := l.narrowing(own)
	var f figure
	switch {
	case m.Metric != "":
		f = l.metricFigure(l.metric(m.Metric), when)
	case m.Agg == Count || m.Agg == CountDistinct:
		f = l.count(m, when)
	default:
		f = l.statistic(m, when)
	}
	f.overlaps = f.overlaps || l.fansOut
	return f
}

func (l *leg) metricFigure(m *catalog.Metric, when []expr) figure {
	b, tree, folds := l.binder(m.Expression), l.parse(m.Expression), 0
	b.fold = func(a aggregate) expr {
		folds++
		a.when = slices.Concat(when, a.when)
		return l.fold(a)
	}
	f := figure{typed: b.bind()}
	if folds == 0 {
		panic(b.fault("there is no aggregate such as sum"))
	}
	isCount := func(e *sqltree.Expr) bool { return e.Op == "count" || e.Op == "count_if" }
	f.sums = !m.Averaged && isLinear(tree, func(e *sqltree.Expr) bool { return (e.Op == "sum" || isCount(e)) && !e.Distinct })
	f.counts = isLinear(tree, isCount)
	if f.overlaps = f.counts && !f.sums; m.Unit != "" {
		f.unit = m.Unit
	}
	return f
}

// isLinear reports whether an expression only adds and scales terms, so that it adds up as they do.
func isLinear(e *sqltree.Expr, isTerm func(*sqltree.Expr) bool) bool {
	linear := func(i int) bool { return isLinear(e.Args[i], isTerm) }
	constant := func(i int) bool { return e.Args[i].Op == sqltree.OpLiteral }
	switch e.Op {
	case "+", "-":
		return linear(0) && linear(1)
	case "*":
		return constant(0) && linear(1) || constant(1) && linear(0)
	case "/":
		return constant(1) && linear(0)
	case sqltree.OpNegate, "round":
		return linear(0)
	case "coalesce":
		return len(e.Args) == 2 && e.Args[1].Value == int64(0) && linear(0)
	}
	return isTerm(e)
}

func (l *leg) count(m Measure, when []expr) figure {
	a := aggregate{function: "count", distinct: m.Agg == CountDistinct, when: when}
	if m.Field != nil || m.Expr != "" {
		a.args = []typed{l.value(m.Value)}
	} else if m.Entity != "" && l.entity(m.Entity).Repeats {
		a.distinct, a.args = true, mapped(l.entity(m.Entity).Key, l.read)
	}
	if !a.distinct && (m.Entity != "" || m.Field != nil && slices.Equal(l.table.Key, []string{m.Field.Column})) {
		l.restsOn(l.table.Key, false)
	}
	if key := exprs(a.args); len(key) > 1 {
		a.when = slices.Concat(when, mapped(key, notNull))
		if l.dialect.isDatabase() {
			key = mapped(a.args, typed.asText)
		}
		a.args = []typed{{expr: call("ROW", key...)}}
	}
	return figure{typed: typed{expr: l.fold(a), typ: table.Integer}, counts: true, sums: !a.distinct, overlaps: a.distinct}
}

func (l *leg) statistic(m Measure, when []expr) figure {
	read := func(v Value) typed {
		if !l.route(v.place().table, v.place().via).path.ToOne() {
			panic(unanswerable("Put the value of the more detailed table first.", "A row of %s has many rows of %s.", l.table.Name, v.place().table))
		}
		return quantity(m.Agg, l.value(v))
	}
	a := aggregate{function: aggregateFunctions[m.Agg], args: []typed{read(m.Value)}, when: when, fraction: m.Fraction}
	value := a.args[0]
	f := figure{typed: typed{typ: table.Number, unit: value.unit}, sums: m.Agg == Sum}
	switch m.Agg {
	case Sum, Min, Max:
		f.typ = value.typ
	case Variance:
		f.unit = ""
	case Correlation:
		f.unit, a.args = "", append(a.args, read(*m.With))
	case Avg:
		if m.With != nil {
			f.expr = l.weightedAverage(value, read(*m.With), when)
			return f
		}
	}
	f.expr = l.fold(a)
	return f
}

// quantity checks that a value suits an aggregate. A flag counts 1 for yes, so its average is a rate.
func quantity(agg Aggregate, value typed) typed {
	if agg == Min || agg == Max {
		return value
	}
	if isFlag(value.of) || value.typ == table.Boolean {
		value = typed{expr: typed{expr: isYes(value), typ: table.Boolean}.convert(table.Integer), typ: table.Integer}
		if agg == Avg {
			value.unit = table.Fraction
		}
	}
	requireNumber(value, "The aggregate "+string(agg))
	return value
}

func (l *leg) weightedAverage(value, weight typed, when []expr) expr {
	requireQuantity(value.of)
	sum := func(value typed, when []expr) expr {
		return l.fold(aggregate{function: "sum", args: []typed{{expr: value.expr, typ: value.typ}}, when: when})
	}
	return divide(sum(typed{expr: arithmetic(cast(value.expr, table.Number), "*", weight.expr)}, when),
		sum(weight, append(slices.Clone(when), notNull(value.expr))))
}
