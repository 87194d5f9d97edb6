package query

import (
	"math"
	"slices"

	"assay/internal/catalog"
	"assay/internal/table"
	"assay/internal/words"
)

// dimension is a Dimension with the columns that carry it through the select tree.
type dimension struct {
	Dimension
	entity *catalog.Entity
	// keys name the columns of an entity's key, when its label is something else.
	keys []string
	// labelsLate is set when the legs group by the key alone, and the label is joined to the groups.
	// On 6 million rows and 20,000 keys that took 32 ms, against 148 ms for a label on every row.
	labelsLate bool
	// types holds what the legs found in each column, by name.
	types map[string]typed
}

func (b *builder) newDimension(d Dimension) *dimension {
	dim := &dimension{Dimension: d, types: map[string]typed{}}
	if d.Entity == "" {
		return dim
	}
	dim.entity = b.entity(d.Entity)
	if key := dim.entity.Key; !slices.Equal(dim.label(), key) || len(key) > 1 {
		dim.keys = mapped(key, func(column string) string {
			if b.taken.has(column) || len(words.OfName(column)) == 1 {
				column = d.Name + " " + column
			}
			return b.taken.unique(column)
		})
	}
	dim.labelsLate = len(dim.keys) > 0 && len(b.q.Measures) > 0 && slices.Equal(dim.entity.Key, b.table(dim.entity.Table).Key)
	isText := func(name string) bool { return columnOf(b.table(dim.entity.Table), name).Type == table.Text }
	if b.dialect.blind && slices.ContainsFunc(dim.entity.Key, isText) {
		dim.labelsLate = false // no index would find a key that has another collation
	}
	return dim
}

func (d *dimension) label() []string {
	if len(d.entity.Label) > 0 {
		return d.entity.Label
	}
	return d.entity.Key
}

// identity names the columns that tell groups apart.
func (d *dimension) identity() []string {
	if len(d.keys) > 0 {
		return d.keys
	}
	return []string{d.Name}
}

// shown is the result column. A thing whose label is missing goes by its key.
func (d *dimension) shown() expr {
	if len(d.keys) == 1 && d.types[d.Name].typ == table.Text {
		return call("COALESCE", ident(d.Name), typed{expr: ident(d.keys[0]), typ: d.types[d.keys[0]].typ}.asLabel())
	}
	return ident(d.Name)
}

// cell is one column of a dimension in a leg.
type cell struct {
	name string
	typed
	// isLabel marks a column that follows from the others, and is not grouped by.
	isLabel bool
}

func (d *dimension) keyCells(r *row) (cells []cell) {
	for i, name := range d.keys {
		cells = append(cells, cell{name: name, typed: r.read(d.entity.Key[i])})
	}
	return cells
}

func (d *dimension) readLabel(r *row) typed {
	if len(d.label()) == 1 {
		return r.read(d.label()[0])
	}
	pieces := mapped(d.label(), func(name string) expr { return r.read(name).asLabel() })
	return typed{expr: sql("NULLIF(CONCAT_WS(' ', "+joined(", ", pieces).text+"), '')", pieces...).as("words", ""), typ: table.Text}
}

func (d *dimension) entityCells(r *row) []cell {
	cells := d.keyCells(r)
	if d.labelsLate {
		return cells
	}
	label := d.readLabel(r)
	if d.entity.Repeats && len(cells) > 0 {
		// Rows with no key are many things, and none of their labels names them all.
		label.expr = only(label.expr, or(mapped(cells, func(c cell) expr { return notNull(c.expr) })...))
	}
	return append(cells, cell{name: d.Name, typed: label, isLabel: len(cells) > 0})
}

// labelled joins to the groups the labels that the legs left out.
func (b *builder) labelled(groups *cte) *cte {
	const name = "groups"
	s := selectFrom(aliased(groups.expr(), name), sql("{}.*", alias(name)))
	aliases := namesOf([]string{name})
	for _, d := range b.dims {
		if d.labelsLate {
			r := b.rowAmong(aliases, d.entity.Table)
			r.restsOn(d.entity.Key, false)
			s.leftJoin(r.sel.from, mapped(d.keyCells(r), func(c cell) expr {
				return compare(c.typed, "=", typed{expr: qualified(name, c.name), typ: c.typ})
			}))
			d.types[d.Name] = d.readLabel(r)
			s.add(d.types[d.Name].expr, d.Name)
		}
	}
	if len(s.joins) == 0 {
		return groups
	}
	s.where = b.contending(groups, name)
	return s.named("labelled")
}

// manyLabels is the size of a table from which it pays to look up only the labels that a ranking could show.
const manyLabels = 20_000

// contending keeps the groups that are no worse than the last one within the limit. Labels only settle their ties.
func (b *builder) contending(groups *cte, as string) []expr {
	q := b.q
	isLarge := func(d *dimension) bool { return d.labelsLate && b.table(d.entity.Table).Rows >= manyLabels }
	if b.dialect.isDatabase() || !slices.ContainsFunc(b.dims, isLarge) || q.Limit == 0 || len(q.LimitPer)+len(q.Having) > 0 ||
		slices.ContainsFunc(q.Measures, Measure.isDerived) || len(q.Order) == 0 || !slices.Contains(measureNames(q.Measures), q.Order[0].By) {
		return nil
	}
	// Computed twice, a floating-point sum could differ in its last digit.
	groups.isShared = true
	by := b.grouped(q.Order[0].By)
	leaders := selectFrom(groups.expr(), by.expr)
	leaders.orderBy, leaders.limit = []expr{sortKey(by, q.Order[0].Desc)}, q.Limit
	last, worse := "max", "{} > {}"
	if q.Order[0].Desc {
		last, worse = "min", "{} < {}"
	}
	return []expr{untrue(test(worse, qualified(as, q.Order[0].By), selectFrom(leaders.as("leaders"), folded(last, by)).expr()))}
}

// cut puts a value in its bucket of time, part of time or bin.
func cut(d Dimension, value typed) typed {
	switch {
	case d.Part != "":
		return partOf(value, d.Part)
	case d.Bin != 0:
		return binned(value, d.Bin)
	case d.Grain == "" || d.Grain == Year && isYear(value):
		return value
	case isYear(value):
		panic(unanswerable("Ask by year.", "The column %s holds only the year.", value.of.Name))
	}
	requireTime(value, "Grouping by "+string(d.Grain))
	if d.Grain == Hour {
		requireClock(value)
		return typed{expr: truncate(string(Hour), value.expr), typ: table.Timestamp}
	}
	if d.Grain == Day {
		return value.asDay()
	}
	return typed{expr: cast(truncate(string(d.Grain), value.expr), table.Date), typ: table.Date}
}

// binned rounds before and after it divides, since in binary 0.3 ÷ 0.1 falls just short of 3.
func binned(value typed, width float64) typed {
	requireNumber(value, "A bin")
	w := cast(param(width), table.Number)
	lower := arithmetic(call("FLOOR", round(arithmetic(value.expr, "/", w), sql("9"))), "*", w)
	if value.typ == table.Integer && width == math.Trunc(width) {
		return typed{expr: cast(lower, table.Integer), typ: table.Integer, unit: value.unit}
	}
	return typed{expr: arithmetic(round(lower, sql("12")), "+", zero), typ: table.Number, unit: value.unit} // + 0 turns -0 into 0
}

func requireNumber(value typed, purpose string) {
	if !value.typ.IsNumeric() {
		panic(unanswerable("Use a column of numbers.", "%s needs numbers, and %s is of type %s.", purpose, value.description(), value.typ))
	}
}
