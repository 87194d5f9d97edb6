package verify_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"assay/internal/answer/verify"
	"assay/internal/locale"
	"assay/internal/table"
)

// world is random evidence of one shape. Its rows stand in a known order, which the frames rely on.
type world struct {
	verify.Evidence
	random *rand.Rand
	words  map[string]string
	// names maps a slot such as "A" to its cell, and cells one such as "A.m".
	names, cells map[string]verify.Figure
	measure      table.Column
	size         float64
}

var dimensions = []struct {
	column, plural, indonesian string
	values                     []string
}{
	{"customer", "customers", "pelanggan", []string{"Acme Corp", "Bolt & Sons", "St. Clair Foods", "3M Supply", "O'Neill Ltd.", "PT Sinar Jaya", "Top Notch Tools"}},
	{"region", "regions", "wilayah", []string{"West", "East", "North", "South", "Central", "North East", "Jawa Barat"}},
	{"product_name", "products", "produk", []string{"Robot 3000", "Desk Lamp", "Cable 2m", "Kite", "High Chair", "Côte de Blaye", "X-200 Drill"}},
	{"Country", "countries", "negara", []string{"Germany", "USA", "Brazil", "United Kingdom", "Japan", "Peru", "Indonesia"}},
}

var measures = []struct{ column, english, indonesian string }{
	{"sales", "sales", "penjualan"}, {"total_revenue", "revenue", "pendapatan"}, {"Profit", "profit", "laba"}, {"sales", "revenue", "omzet"},
}

func newWorld(shape string, l locale.Language, random *rand.Rand) *world {
	m := pick(random, measures)
	w := &world{random: random, names: map[string]verify.Figure{}, cells: map[string]verify.Figure{}, words: map[string]string{"m": m.english}}
	w.Language, w.Orders, w.size = l, map[int]verify.Order{}, math.Pow(10, 3+5*random.Float64())
	w.measure = table.Column{Name: m.column, Type: table.Number, Unit: pick(random, []table.Unit{"", table.Money, "USD", "IDR"})}
	if l == locale.Indonesian {
		w.words["m"] = m.indonesian
	}
	map[string]func(){
		"ranking": w.ranking, "top": w.top, "share": w.ranking, "trend": w.trend, "comparison": w.comparison,
		"change": w.change, "single": w.single, "grid": w.grid,
	}[shape]()
	return w
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

// near returns a multiple of the world's size, a little off.
func (w *world) near(multiple float64) float64 {
	return math.Round(100*w.size*multiple*(0.98+0.04*w.random.Float64())) / 100
}

func (w *world) dimension() (table.Column, []string) {
	d := pick(w.random, dimensions)
	w.words["d"], w.words["ds"] = strings.TrimSuffix(strings.ToLower(d.column), "_name"), d.plural
	if w.Language == locale.Indonesian {
		w.words["d"] = d.indonesian
	}
	var values []string
	for _, i := range w.random.Perm(len(d.values)) {
		values = append(values, d.values[i])
	}
	return table.Column{Name: d.column, Type: table.Text}, values
}

// add appends a table. Each row has a slot, and each column a suffix, which is empty for its name.
func (w *world) add(columns []table.Column, suffixes, slots []string, rows [][]any) {
	for r, slot := range slots {
		for c, suffix := range suffixes {
			if address := (verify.Figure{Table: len(w.Tables), Row: r, Column: c}); suffix == "" {
				w.names[slot] = address
			} else {
				w.cells[strings.TrimPrefix(slot+"."+suffix, ".")] = address
			}
		}
	}
	w.Tables = append(w.Tables, table.Table{Columns: columns, Rows: rows, TotalRows: int64(len(rows))})
}

func (w *world) beside(suffix string, unit table.Unit) table.Column {
	return table.Column{Name: w.measure.Name + " " + suffix, Type: table.Number, Unit: unit}
}

var orders = table.Column{Name: "orders", Type: table.Integer}

// ranking falls from A to E. B has the most orders and D the fewest.
func (w *world) ranking() {
	d, values := w.dimension()
	var rows [][]any
	total := 0.0
	for i, multiple := range []float64{10, 4.4, 3, 1.7, 1} {
		v := w.near(multiple)
		rows, total = append(rows, []any{values[i], v, int64([]int{300, 500, 200, 40, 100}[i] + w.random.IntN(50))}), total+v
	}
	for i := range rows {
		rows[i] = append(rows[i], rows[i][1].(float64)/total)
	}
	w.Question = fmt.Sprintf("%s by %s in 2024", w.words["m"], w.words["d"])
	w.add([]table.Column{d, w.measure, orders, w.beside("share", table.Fraction)}, []string{"", "m", "n", "share"}, strings.Fields("A B C D E"), rows)
	w.add([]table.Column{w.measure}, []string{"total"}, []string{""}, [][]any{{total}})
}

// top is a ranking that a limit has cut.
func (w *world) top() {
	w.ranking()
	w.Question, w.Orders[0] = "top 5: "+w.Question, verify.Order{Column: w.measure.Name, Descending: true, Limited: true}
}

// trend rises from A to its peak at D, dips at E, and recovers in part at F.
func (w *world) trend() {
	grain := pick(w.random, []string{"month", "month", "quarter", "year"})
	var rows [][]any
	total := 0.0
	for i, multiple := range []float64{1, 1.25, 1.6, 2.5, 1.4, 2} {
		v := w.near(multiple)
		start := time.Date(2019, 1, 1, 0, 0, 0, 0, time.UTC).AddDate(0, i*map[string]int{"month": 1, "quarter": 3, "year": 12}[grain], 0)
		rows, total = append(rows, []any{start, v}), total+v
	}
	if w.words["g"] = grain; w.Language == locale.Indonesian {
		w.words["g"] = map[string]string{"month": "bulan", "quarter": "kuartal", "year": "tahun"}[grain]
	}
	w.Question = w.words["m"] + " per " + w.words["g"]
	date := table.Column{Name: grain, Type: table.Date, Grain: pick(w.random, []string{grain, ""})}
	w.add([]table.Column{date, w.measure}, []string{"", "m"}, strings.Fields("A B C D E F"), rows)
	w.add([]table.Column{w.measure}, []string{"total"}, []string{""}, [][]any{{total}})
}

func (w *world) compared(now, before float64) ([]table.Column, []any) {
	w.Question, w.Facts = w.words["m"]+" in 2024 against the year before", []string{"order date in 2024, compared with 2023"}
	now, before = w.near(now), w.near(before)
	return []table.Column{w.measure, w.beside("before", w.measure.Unit), w.beside("change", w.measure.Unit), w.beside("growth", table.Fraction)},
		[]any{now, before, now - before, now/before - 1}
}

// comparison has A largest and rising, B rising fastest, and C falling.
func (w *world) comparison() {
	d, values := w.dimension()
	var columns []table.Column
	var rows [][]any
	for i, pair := range [][2]float64{{12, 9}, {5, 3}, {2, 2.7}} {
		var row []any
		columns, row = w.compared(pair[0], pair[1])
		rows = append(rows, append([]any{values[i]}, row...))
	}
	w.add(append([]table.Column{d}, columns...), []string{"", "m", "before", "change", "growth"}, strings.Fields("A B C"), rows)
}

// change is one figure that fell.
func (w *world) change() {
	columns, row := w.compared(3, 4)
	w.add(columns, []string{"now", "before", "change", "growth"}, []string{""}, [][]any{row})
}

func (w *world) single() {
	w.Question = w.words["m"] + " in Germany in March 2024"
	v, n := w.near(90), int64(120+w.random.IntN(4000))
	average := table.Column{Name: "avg_order_value", Type: table.Number, Unit: w.measure.Unit}
	w.add([]table.Column{w.measure, orders, average, {Name: "margin", Type: table.Number, Unit: table.Fraction}},
		[]string{"total", "n", "average", "margin"}, []string{""}, [][]any{{v, n, v / float64(n), 0.05 + 0.4*w.random.Float64()}})
}

// grid crosses A, B and C with X and Y. X leads in A and B, and Y in C; A leads in X, and C in Y.
func (w *world) grid() {
	d, values := w.dimension()
	var rows [][]any
	for i, multiple := range []float64{9, 4, 6, 2, 3, 7} {
		rows = append(rows, []any{values[i/2], []string{"Furniture", "Office Supplies"}[i%2], w.near(multiple)})
	}
	w.Question = fmt.Sprintf("%s by %s and category", w.words["m"], w.words["d"])
	w.add([]table.Column{d, {Name: "category", Type: table.Text}, w.measure}, []string{"name", "kind", "m"}, strings.Fields("AX AY BX BY CX CY"), rows)
	w.names["A"], w.names["B"], w.names["C"] = w.cells["AX.name"], w.cells["BX.name"], w.cells["CX.name"]
	w.names["X"], w.names["Y"] = w.cells["AX.kind"], w.cells["AY.kind"]
}
