package lineage

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"assay/internal/query"
	"assay/internal/sqltree"
)

// The functions whose result does not follow the general rule of computed.
var (
	counting  = strings.Fields("count count_star count_if countif approx_count_distinct row_number rank dense_rank percent_rank cume_dist ntile")
	picking   = strings.Fields("greatest least ifnull concat concat_ws || min max any_value first last")
	comparing = strings.Fields("~~ !~~ ~~* !~~* contains starts_with ends_with prefix suffix ^@")
	// respelling functions leave a constant recognisable.
	respelling = strings.Fields("lower upper trim || concat")
	arithmetic = strings.Fields("+ - * / // ** ^ add subtract multiply divide pow power")
	// dating functions give a date's year, or a period that it lies in.
	dating = strings.Fields("year date_part datepart date_trunc datetrunc strftime date")
	// ordered aggregates may take their values from WITHIN GROUP (ORDER BY …).
	ordered = strings.Fields("mode quantile quantile_cont quantile_disc percentile_cont percentile_disc")
	clocks  = strings.Fields("current_date current_timestamp current_time")
)

// within follows every expression directly below a node, other than in the given fields.
func (w *walker) within(n sqltree.Node, in *scope, except ...string) []Origin {
	var origins []Origin
	var visit func(value any)
	visit = func(value any) {
		switch v := value.(type) {
		case []any:
			for _, item := range v {
				visit(item)
			}
		case map[string]any:
			if v["class"] != nil {
				origins = append(origins, w.expression(v, in))
			} else {
				origins = append(origins, w.within(v, in)...)
			}
		}
	}
	for _, field := range slices.Sorted(maps.Keys(n)) {
		if !slices.Contains(except, field) {
			visit(n[field])
		}
	}
	return origins
}

func (w *walker) expression(n sqltree.Node, in *scope) Origin {
	switch class, kind := n.Text("class"), n.Text("type"); {
	case class == "CONSTANT":
		return w.constant(n)
	case class == "COLUMN_REF":
		return w.name(n.Texts("column_names"), in)
	case class == "STAR":
		return w.star(n, in).all()
	case class == "POSITIONAL_REFERENCE":
		return w.star(nil, in).all()
	case class == "FUNCTION", class == "WINDOW":
		return w.call(n, in)
	case class == "CAST":
		child := w.expression(n.Node("child"), in)
		child.Field = nil
		return child
	case class == "CASE":
		return w.cases(n, in)
	case class == "SUBQUERY":
		return w.subquery(n, in)
	case class == "COMPARISON":
		return w.comparison(kind == "COMPARE_EQUAL" || kind == "COMPARE_NOTEQUAL", in, n.Node("left"), n.Node("right"))
	case class == "BETWEEN":
		return w.comparison(false, in, n.Node("input"), n.Node("lower"), n.Node("upper"))
	case kind == "COMPARE_IN", kind == "COMPARE_NOT_IN":
		return w.comparison(true, in, n.Nodes("children")...)
	case kind == "OPERATOR_COALESCE":
		options := w.within(n, in)
		return chosen(merge(options...), options...)
	}
	return computed(w.within(n, in)...)
}

func (w *walker) name(path []string, in *scope) Origin {
	switch origins := in.resolve(path); {
	case len(origins) > 0 && !slices.ContainsFunc(origins[1:], func(o Origin) bool { return !sameField(o.Field, origins[0].Field) }):
		return origins[0]
	case len(origins) > 0:
		return merge(origins...)
	case len(path) > 1:
		// An expression in a typed query names linked tables without joining them.
		return w.field(query.Field{Table: path[len(path)-2], Column: path[len(path)-1]})
	case slices.Contains(clocks, fold(path[0])):
		return Origin{}
	}
	return unknown
}

func sameField(a, b *query.Field) bool {
	return a != nil && b != nil && a.Table == b.Table && a.Column == b.Column
}

func arguments(call sqltree.Node) []sqltree.Node {
	args := call.Nodes("arguments")
	for i, arg := range args {
		args[i] = arg.Node("expression")
	}
	return args
}

func (w *walker) call(n sqltree.Node, in *scope) Origin {
	name, path := n.Text("function_name"), n.Node("qualified_name").Texts("path")
	if slices.Contains(comparing, name) && len(path) < 2 {
		return w.comparison(false, in, arguments(n)...)
	}
	var args []Origin
	for _, arg := range arguments(n) {
		args = append(args, w.expression(arg, in))
	}
	// In name.lower(), what looks like a schema is the first argument.
	if len(path) > 1 && path[0] != "main" {
		args = append(args, w.name(path[:len(path)-1], in))
	} else if len(path) > 1 {
		args = append(args, in.resolve(path[:len(path)-1])...)
	}
	// A filter or a partition only chooses rows, as WHERE does. So does an order, but for the ordered aggregates.
	w.within(n, in, "arguments", "order_bys")
	if keys := w.within(n.Node("order_bys"), in); slices.Contains(ordered, name) && len(keys) > 0 {
		return computed(append(args, keys...)...)
	}
	return w.applied(name, args)
}

// applied returns the origin of a function's result.
func (w *walker) applied(name string, args []Origin) Origin {
	all := merge(args...)
	switch {
	case slices.Contains(counting, name):
		return w.counted()
	case name == "sum" && !all.Data:
		return chosen(w.counted(), all)
	case name == "*" && slices.ContainsFunc(args, isZero):
		return Origin{Private: all.Private, Literals: []Literal{{Text: "0"}}}
	case slices.Contains(picking, name) && len(args) > 1:
		return chosen(all, args...)
	case slices.Contains(picking, name):
		return all
	case name == "round" && len(args) > 0:
		return Origin{Private: all.Private, Data: args[0].Data, Literals: args[0].Literals, Factors: args[0].Factors}
	case slices.Contains(arithmetic, name):
		return reckoned(all)
	case slices.Contains(dating, name):
		all = computed(all)
		for _, arg := range args {
			all.Dated = cmp.Or(all.Dated, arg.Dated)
		}
		return all
	}
	return computed(all)
}

func isZero(o Origin) bool {
	return !o.Data && len(o.Literals) == 1 && strings.Trim(o.Literals[0].Text, "0.") == ""
}

func (w *walker) cases(n sqltree.Node, in *scope) Origin {
	var conditions, options []Origin
	for _, check := range n.Nodes("case_checks") {
		conditions = append(conditions, w.expression(check.Node("when_expr"), in))
		options = append(options, w.expression(check.Node("then_expr"), in))
	}
	return chosen(merge(conditions...), append(options, w.within(n, in, "case_checks")...)...)
}

func (w *walker) subquery(n sqltree.Node, in *scope) Origin {
	inner := w.query(n.Node("subquery").Node("node"), in).all()
	if n.Text("subquery_type") == "SCALAR" {
		return inner
	}
	return computed(append(w.within(n, in, "subquery"), inner, w.counted())...)
}
