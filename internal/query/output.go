package query

import (
	"slices"

	"assay/internal/table"
)

// finish selects the result's columns, and describes them.
func (b *builder) finish(r *relation) {
	r.result, r.currencies = b.kept(), map[string]string{}
	show := func(e expr, name string, kind OutputKind, index int) *Output {
		f := b.figures[name]
		r.result.add(e, name)
		r.outputs = append(r.outputs, Output{Column: table.Column{Name: name, Type: f.typ, Unit: f.unit}, Kind: kind, Index: index})
		currencies := b.currenciesAt(&b.q, name)
		if len(currencies) > 0 && kind != GrowthOutput && f.unit != table.Fraction {
			r.currencies[name] = currencies[0]
		}
		out := &r.outputs[len(r.outputs)-1]
		out.Additive = f.sums && !f.overlaps && len(currencies) == 0 && (!f.isBalance || b.timeDimension(&b.q) < 0)
		return out
	}
	for i, d := range b.dims {
		if out := show(d.shown(), d.Name, DimensionOutput, i); out.Type.IsTime() {
			out.Grain = string(d.Grain)
		}
		if d.entity != nil && d.entity.LabelRepeats {
			for _, key := range d.keys {
				show(ident(key), key, KeyOutput, i)
			}
		}
		if d.Expr != "" {
			b.noteFormula(d.Name, notation(b.parse(d.Expr), disjunction))
		}
	}
	for i, m := range b.q.Measures {
		for kind, name := range b.q.columnsFor(m.Name, !m.Hidden) {
			if !m.Hidden && b.figures[name].typ != "" {
				show(ident(name), name, MeasureOutput+OutputKind(kind), i)
			}
		}
		b.noteMeasureFormula(m)
	}
	if len(r.outputs) == 0 {
		panic(malformed("Show at least one measure.", "Every measure is hidden, and there is no dimension."))
	}
	b.offerOperand(r)
}

// offerOperand prepares the query for use in a filter: as the set of its first dimension, or as one value.
func (b *builder) offerOperand(r *relation) {
	columns := mapped(r.outputs, func(o Output) string { return o.Name })
	if len(b.dims) > 0 {
		columns = b.dims[0].identity()
	}
	if len(columns) != 1 || len(b.dims) > 0 && slices.ContainsFunc(b.mixedCurrencies(&b.q), func(f Field) bool { return b.q.dimensionOn(f) == 0 }) {
		return
	}
	rows := r.result.unsorted()
	rows.columns = []selected{{expr: ident(columns[0])}}
	r.operand, r.operandType = rows.named("operand"), b.figures[columns[0]].typed
}
