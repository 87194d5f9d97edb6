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
		return call("COALESCE", ident(d.Name), typed{expr: ident(d.keys[0]), typ: d.types[d.keys[0]].typ}.asText())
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

func (d *dimension) entityCells(r *row) []cell {
	var cells []cell
	for i, name := range d.keys {
		cells = append(cells, cell{name: name, typed: r.read(d.entity.Key[i])})
	}
	label := r.read(d.label()[0])
	if len(d.label()) > 1 {
		pieces := mapped(d.label(), func(name string) expr { return r.read(name).asText() })
		label = typed{expr: sql("NULLIF(CONCAT_WS(' ', {}), '')", joined(", ", pieces)), typ: table.Text}
	}
	if d.entity.Repeats && len(cells) > 0 {
		// Rows with no key are many things, and none of their labels names them all.
		label.expr = only(label.expr, or(mapped(cells, func(c cell) expr { return notNull(c.expr) })...))
	}
	return append(cells, cell{name: d.Name, typed: label, isLabel: len(cells) > 0})
}

// cut puts a value in its bucket of time, part of time or bin.
func (c *compiler) cut(d Dimension, value typed) typed {
	switch {
	case d.Part != "":
		return c.part(value, d.Part)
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
		return typed{expr: c.dialect.truncate(string(Hour), value.expr), typ: table.Timestamp}
	}
	if d.Grain == Day {
		return value.asDay()
	}
	return typed{expr: cast(c.dialect.truncate(string(d.Grain), value.expr), table.Date), typ: table.Date}
}

// binned rounds before and after it divides, since in binary 0.3 ÷ 0.1 falls just short of 3.
func binned(value typed, width float64) typed {
	requireNumber(value, "A bin")
	w := cast(param(width), table.Number)
	lower := arithmetic(sql("FLOOR(ROUND({}, 9))", arithmetic(value.expr, "/", w)), "*", w)
	if value.typ == table.Integer && width == math.Trunc(width) {
		return typed{expr: cast(lower, table.Integer), typ: table.Integer, unit: value.unit}
	}
	return typed{expr: sql("ROUND({}, 12) + 0", lower).binding(addition), typ: table.Number, unit: value.unit} // + 0 turns -0 into 0
}

func requireNumber(value typed, purpose string) {
	if !value.typ.IsNumeric() {
		panic(unanswerable("Use a column of numbers.", "%s needs numbers, and %s is of type %s.", purpose, value.description(), value.typ))
	}
}
