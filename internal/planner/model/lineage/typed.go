package lineage

import (
	"context"
	"slices"

	"assay/internal/catalog"
	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/sqltree"
)

// typed follows a resolved query. Its relation has every name of the result, though not in their order.
func (t *Tracer) typed(ctx context.Context, q query.Query) relation {
	inputs := map[string]relation{}
	if q.From != nil {
		inputs[query.Input] = t.typed(ctx, *q.From)
	}
	var result relation
	for _, d := range q.Dimensions {
		origin := t.entity(d.Entity, true)
		if d.Entity == "" {
			origin = t.value(ctx, d.Value, inputs)
		}
		result.columns = append(result.columns, column{fold(d.Name), origin})
	}
	for _, m := range q.Measures {
		origin := t.measure(ctx, m, result, inputs)
		result.columns = append(result.columns, column{fold(m.Name), origin})
		if q.Compare != nil {
			for _, name := range []string{query.Before(m.Name), query.Change(m.Name), query.Growth(m.Name)} {
				result.columns = append(result.columns, column{fold(name), origin})
			}
		}
	}
	return result
}

func (t *Tracer) measure(ctx context.Context, m query.Measure, earlier relation, inputs map[string]relation) Origin {
	switch metric := t.catalog.Metric(m.Metric); {
	case metric != nil:
		origin := t.value(ctx, query.Value{Table: metric.Table, Expr: metric.Expression}, nil)
		return Origin{Private: origin.Private, Data: true}
	case plan.Counts(m):
		return t.counted()
	case m.Formula != "":
		return t.value(ctx, query.Value{Table: query.Input, Expr: m.Formula}, map[string]relation{query.Input: earlier})
	case m.Calc != "":
		of, isKnown := earlier.find(fold(m.Of))
		over, hasOver := earlier.find(fold(m.Over))
		if !isKnown || m.Over != "" && !hasOver {
			return unknown
		}
		return computed(append(of, over...)...)
	case m.With != nil:
		return merge(t.value(ctx, m.Value, inputs), computed(t.value(ctx, *m.With, inputs)))
	case m.Agg == query.Sum || m.Agg == query.Avg:
		if origin := t.value(ctx, m.Value, inputs); origin.Data {
			return computed(origin)
		}
	}
	return merge(t.value(ctx, m.Value, inputs))
}

// entity returns the origin of an entity's key, with or without its label.
func (t *Tracer) entity(name string, labelled bool) Origin {
	e := t.catalog.Entity(name)
	if e == nil {
		return unknown
	}
	shown, origin := e.Key, t.counted()
	if labelled {
		shown = slices.Concat(e.Key, e.Label)
	}
	table := t.catalog.Table(e.Table)
	origin.Private = origin.Private || slices.ContainsFunc(shown, func(c string) bool { return t.IsPrivate(table.Column(c)) })
	return origin
}

func (t *Tracer) value(ctx context.Context, v query.Value, inputs map[string]relation) Origin {
	input, hasInput := inputs[query.Input]
	switch {
	case v.Field != nil && hasInput:
		if found, sure := input.find(fold(v.Field.Column)); sure {
			return found[0]
		}
		return unknown
	case v.Field != nil:
		return t.field(*v.Field)
	}
	origin, _, _ := t.expr(ctx, v.Expr, v.Table, inputs)
	return origin
}

// expr follows an expression whose bare names are a table's columns. After an error its origin is unknown.
func (t *Tracer) expr(ctx context.Context, text, table string, inputs map[string]relation) (Origin, []located, error) {
	const before = "SELECT "
	sql := before + text
	if table != "" {
		sql += "\nFROM " + sqltree.QuoteName(table)
	}
	if _, err := sqltree.ParseExpr(ctx, text); err != nil {
		return unknown, nil, err
	}
	result, w, err := t.statement(ctx, sql, inputs)
	for i := range w.constants {
		w.constants[i].start -= len(before)
	}
	return result.at(0, 1), w.constants, err
}

// Formula returns a metric's expression with hidden in place of each constant that it tests a private value against.
func (t *Tracer) Formula(ctx context.Context, m catalog.Metric, hidden string) string {
	_, constants, err := t.expr(ctx, m.Expression, m.Table, nil)
	if err != nil {
		return hidden
	}
	return splice(m.Expression, constants, func(c Constant) any {
		if c.Against != nil && c.Against.Private {
			return hidden
		}
		return c.Value
	})
}
