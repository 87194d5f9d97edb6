package resident

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"assay/internal/table"
)

type kind int

const (
	// untyped is the kind of a bare NULL.
	untyped kind = iota
	boolean
	// exact is a whole number or a decimal.
	exact
	float
	text
	date
)

type typ struct {
	kind
	// scale is how many of an exact number's digits follow the point.
	scale int
}

const mostScale = 18

var whole = typ{kind: exact}

// cell is one value. Its number holds an exact number's digits, a float's bits, a date's Unix time, or 1 for true.
type cell struct {
	number int64
	text   string
	isNull bool
}

var null = cell{isNull: true}

func truth(is bool) cell {
	if is {
		return cell{number: 1}
	}
	return cell{}
}

func (c cell) isTrue() bool { return c == cell{number: 1} }

func ofFloat(f float64) cell {
	require(!math.IsNaN(f) && !math.IsInf(f, 0))
	return cell{number: int64(math.Float64bits(f))}
}

func (c cell) float() float64 { return math.Float64frombits(uint64(c.number)) }

func (c cell) time() time.Time { return time.Unix(c.number, 0).UTC() }

// compare orders two values that are not NULL.
func (k kind) compare(a, b cell) int {
	switch k {
	case text:
		return strings.Compare(a.text, b.text)
	case float:
		return cmp.Compare(a.float(), b.float())
	default:
		return cmp.Compare(a.number, b.number)
	}
}

func sum(a, b int64) int64 {
	total := a + b
	require((total > a) == (b > 0))
	return total
}

func product(a, b int64) int64 {
	const safe = 1 << 62
	require(math.Abs(float64(a)*float64(b)) < safe)
	return a * b
}

// common is the type to which values of two types are brought before they meet.
func common(a, b typ) typ {
	switch {
	case a.kind == untyped || a.kind == exact && b.kind == float:
		return b
	case b.kind == untyped || a.kind == float && b.kind == exact:
		return a
	}
	require(a.kind == b.kind)
	return typ{a.kind, max(a.scale, b.scale)}
}

// cast makes only the conversions that have one right result.
func (c cell) cast(from, to typ) cell {
	// A float holds every whole number up to this, so one division rounds as reading the digits would.
	const floatsWholes = 1 << 53
	switch {
	case c.isNull || from == to:
		return c
	case from.kind == exact && to.kind == exact && from.scale < to.scale:
		return cell{number: product(c.number, int64(math.Pow10(to.scale-from.scale)))}
	case from.kind == exact && to.kind == float && c.number > -floatsWholes && c.number < floatsWholes:
		return ofFloat(float64(c.number) / math.Pow10(from.scale))
	case from == whole && to.kind == text:
		return cell{text: strconv.FormatInt(c.number, 10)}
	case from.kind == text && to.kind == date:
		day, err := time.Parse(time.DateOnly, c.text)
		require(err == nil)
		return cellOf(day)
	}
	panic(unsure{})
}

// shown returns the cell as a result holds it.
func (c cell) shown(from typ, as table.Type) any {
	switch {
	case c.isNull:
		return nil
	case as == table.Number:
		return c.cast(from, typ{kind: float}).float()
	case as == table.Integer && from == whole:
		return c.number
	case as == table.Text && from.kind == text:
		return c.text
	case as == table.Date && from.kind == date:
		return c.time()
	case as == table.Boolean && from.kind == boolean:
		return c.isTrue()
	}
	panic(unsure{})
}
