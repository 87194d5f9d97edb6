package query

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"assay/internal/sqltree"
)

// Rollup is a table's rows, folded by some keys. Each column is named by a digest of the SQL that fills it, with
// its joins, its time zone and its row filters. So a rollup holds under any catalog: after an edit, what
// changed simply has another name.
type Rollup struct {
	// Relation is the SQL that names it.
	Relation string `json:"-"`
	// Source is that of its shape.
	Table, Source string
	Rows          int64
	Columns       []string
	// Lead is the key by which its rows are sorted first.
	Lead Key
}

// Shape says how a rollup is made.
type Shape struct {
	Table string
	// From is the SQL of the table's visible rows.
	From string
	// Keys are in the order by which the rows are best sorted.
	Keys     []Key
	Partials []Partial
	// isFiltered is set if the scan that it serves has a filter on the first key.
	isFiltered bool
}

// Term is one column of a rollup.
type Term struct {
	Name string
	SQL  string `json:"-"`
	// Joins lead to the tables that SQL reads.
	Joins []string `json:"-"`
}

// Key is a value by which rows are folded.
type Key struct {
	Term
	// Values is about how many it has, or 0 if that is not known.
	Values int64
	IsTime bool
}

// Partial is an aggregate whose cells are folded again.
type Partial struct {
	Term
	// IsDistinct marks a count of distinct values. Its cells add up only if no value lies in two of them.
	IsDistinct bool
}

// Need is a scan that some rollup could make shorter.
type Need struct {
	// Shapes would each serve it. The first that proves small enough is the one to keep.
	Shapes []Shape
	// Reads is about how many rows it reads now.
	Reads int64
}

// Rolled is a compiled query that reads rollups where it can. Its result is the same.
type Rolled struct {
	// Statement is set only if Used is.
	Statement
	Used  []*Rollup
	Needs []Need
}

// Roll rewrites a query for DuckDB, and says what would help the scans of more than so many rows.
func (c *Compiled) Roll(rollups []*Rollup, leastRows int64) (rolled Rolled) {
	r := roller{rollups: rollups, leastRows: leastRows, rolled: &rolled, steps: map[*cte]*cte{}}
	if result := r.selection(c.result, false); len(rolled.Used) > 0 {
		rolled.Statement = printStatement(result, DuckDB, c.tables, 0)
	}
	return rolled
}

// Cells is the SELECT of the rollup's rows, with its keys first.
func (s Shape) Cells() string {
	cells := s.selecting(mapped(s.Terms(), func(t Term) string { return t.SQL + " AS " + t.Name })...)
	for i := range s.Keys {
		cells += map[bool]string{true: "\nGROUP BY ", false: ", "}[i == 0] + strconv.Itoa(i+1)
	}
	return cells + "\nHAVING count(*) > 0"
}

// Estimate is the SELECT of about how many cells there are. It needs little memory.
func (s Shape) Estimate() string {
	keys := append(mapped(s.Keys, func(k Key) string { return k.SQL }), "0")
	s.Partials = nil
	return s.selecting("approx_count_distinct(hash(" + strings.Join(keys, ", ") + "))")
}

// Overlaps is the SELECT of whether some distinct value is counted in two of the cells, which makes them useless.
// An order has one day and one customer, but many products.
func (s Shape) Overlaps(cells string) string {
	test := "SELECT false"
	for _, p := range s.Partials {
		if p.IsDistinct {
			whole := Shape{From: s.From, Partials: []Partial{p}}.selecting(p.SQL)
			test += " OR (SELECT coalesce(sum(" + p.Name + "), 0) FROM " + cells + ") <> (" + whole + ")"
		}
	}
	return test
}

func (s Shape) selecting(values ...string) string {
	var joins []string
	for _, t := range s.Terms() {
		for _, join := range t.Joins {
			joins = appendNew(joins, join)
		}
	}
	return "SELECT " + strings.Join(values, ", ") + "\nFROM " + strings.Join(append([]string{s.From}, joins...), "\n")
}

// Terms lists the keys, then the partials.
func (s Shape) Terms() []Term {
	return append(mapped(s.Keys, func(k Key) Term { return k.Term }), mapped(s.Partials, func(p Partial) Term { return p.Term })...)
}

// Name is equal for shapes that give the same rows in the same order.
func (s Shape) Name() string {
	return digest(append(mapped(s.Terms(), func(t Term) string { return t.Name }), s.From)...)
}

// Source is equal for shapes over the same rows.
func (s Shape) Source() string { return digest(s.From) }

// Lead is the key by which the rows are sorted first, if there is any.
func (s Shape) Lead() (lead Key) {
	if len(s.Keys) > 0 {
		lead = s.Keys[0]
	}
	return lead
}

// manyValues is how many a key must have before a filter on it skips more rows than a period does.
const manyValues = 200

// Skips is about how many times fewer rows than it has are read by the scan that it serves.
func (s Shape) Skips() int64 {
	if s.isFiltered {
		return s.Lead().skips()
	}
	return 1
}

// skips is about how many times fewer rows are read when they are sorted by the key and filtered on it.
func (k Key) skips() int64 {
	if k.IsTime {
		return 4
	}
	return min(max(k.Values/2, 1), manyValues)
}

// sortKeysFor puts first the keys by which filters skip the most.
func sortKeysFor(keys []Key, filtered map[string]bool) {
	worth := func(k Key) int64 {
		switch {
		case filtered[k.Name] && !k.IsTime && k.Values >= manyValues:
			return 2 * manyValues
		case k.IsTime && (filtered[k.Name] || len(filtered) == 0):
			return manyValues + 1
		case filtered[k.Name]:
			return k.skips()
		}
		return 0
	}
	slices.SortFunc(keys, func(a, b Key) int {
		return cmp.Or(cmp.Compare(worth(b), worth(a)), cmp.Compare(a.Values, b.Values), cmp.Compare(a.Name, b.Name))
	})
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return "r" + hex.EncodeToString(sum[:12])
}

// inlined prints a piece of SQL with its values written out, so that the text alone says what it computes.
func inlined(e expr, tables []string) string {
	p := newPrinter(DuckDB, tables, 0)
	p.inlines = true
	if e.cte == nil {
		p.expr(e)
		return p.out.String()
	}
	return "(" + p.statement(selectFrom(e, star)).SQL + ")"
}

func (p *printer) constant(value any) {
	switch v := value.(type) {
	case moment:
		p.constant(string(v))
	case string:
		p.out.WriteString(sqltree.QuoteText(v))
	default:
		p.expr(literal(v).expr)
	}
}
