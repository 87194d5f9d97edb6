package layout

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
)

func sheetOf(text string) Sheet {
	var rows []Row
	for i, line := range strings.Split(text, "\n") {
		row := Row{Number: i + 1}
		for cell := range strings.SplitSeq(line, "|") {
			row.Cells = append(row.Cells, grid.TextCell(cell))
		}
		rows = append(rows, row)
	}
	return Sheet{Rows: Listed(rows)}
}

// report is a clean table of stores in regions, and one way to lay it out.
type report struct {
	*rand.Rand
	header, grouping, subtotal, grand string
	amounts                           int
	lines                             []string
	// want holds each amount as "region store amount".
	want []string
}

func (r *report) oneOf(choices ...string) string { return choices[r.IntN(len(choices))] }

func (r *report) add(region, store string, amounts []int) {
	cells := []string{region, store}
	if r.grouping == "heading" || r.grouping == "parent" {
		cells = []string{region + store}
	}
	for _, amount := range amounts {
		cells = append(cells, strconv.Itoa(amount))
	}
	if len(amounts) > 0 && r.header == "Jan|Feb|Mar|Total" {
		cells = append(cells, strconv.Itoa(amounts[0]+amounts[1]+amounts[2]))
	}
	r.lines = append(r.lines, strings.Join(cells, "|"))
}

func (r *report) addRegion(region string, all []int) {
	sums, at := make([]int, r.amounts), len(r.lines)
	for i := range 2 + r.IntN(4) {
		store, amounts := region[:2]+"town "+string(rune('a'+i)), make([]int, r.amounts)
		for m := range amounts {
			amounts[m] = 100 + r.IntN(9000)
			sums[m], all[m] = sums[m]+amounts[m], all[m]+amounts[m]
			r.want = append(r.want, fmt.Sprint(region, " ", store, " ", amounts[m]))
		}
		if r.grouping == "column" || r.grouping == "once" && i == 0 {
			r.add(region, store, amounts)
		} else {
			r.add("", store, amounts)
		}
	}
	stores := slices.Clone(r.lines[at:])
	switch r.grouping {
	case "heading":
		r.lines = append(append(r.lines[:at], region), stores...)
	case "parent", "outline":
		r.lines = r.lines[:at]
		r.add(region, "", sums)
		r.lines = append(r.lines, stores...)
		return
	}
	if r.subtotal != "none" {
		r.add(strings.ReplaceAll(r.subtotal, "*", region), "", sums)
	}
}

func dress(seed uint64) *report {
	r := &report{Rand: rand.New(rand.NewPCG(seed, 1))}
	r.grouping = r.oneOf("column", "once", "heading", "parent", "outline")
	r.subtotal = r.oneOf("none", "* total", "Subtotal", "Jumlah *", "Total for *", "")
	r.header = r.oneOf("Sales", "Units|Sales", "Jan|Feb|Mar|Total", "2022|2023|2024")
	r.amounts = min(strings.Count(r.header, "|")+1, 3)
	if r.grouping == "heading" && r.subtotal == "none" || r.IntN(2) == 0 {
		r.grand = "gaps"
	}
	labels := "Region|Store|"
	if r.grouping == "heading" || r.grouping == "parent" {
		labels = "Store|"
	}
	r.lines = strings.Split(r.oneOf("", "Acme Ltd\n", "Acme Ltd\nStore report\n\n", "Period:|March\n\n")+labels+r.header, "\n")
	all := make([]int, r.amounts)
	for _, region := range []string{"North", "South", "East", "West", "Coast"}[:2+r.IntN(4)] {
		if r.grand == "gaps" {
			r.lines = append(r.lines, "")
		}
		r.addRegion(region, all)
	}
	if label := r.oneOf("none", "Total", "GRAND TOTAL", "J U M L A H", "", "Company"); label != "none" {
		r.add(label, "", all)
	}
	r.lines = append(r.lines, r.oneOf("", "\nSource: our books", "\n\nStaff\nName|Grade|Pay\nAnn|a|10\nBo|b|25\nCy|b|70"))
	return r
}

// amountsOf lists a table's amounts as report.want does.
func amountsOf(t *Table) (got []string) {
	for row, err := range t.Rows {
		if err != nil {
			return append(got, err.Error())
		}
		var labels []string
		for _, column := range t.Columns {
			switch cell := row.At(column.Index); {
			case column.Name == "month" || column.Name == "year":
			case typing.KindOf(cell) == typing.Word:
				labels = append(labels, cell.Text)
			case typing.KindOf(cell) == typing.Number:
				got = append(got, strings.Join(labels, " ")+" "+cell.Text)
			}
		}
	}
	return got
}

func TestAnyLayoutGivesTheSameRowsOrADoubt(t *testing.T) {
	t.Parallel()
	const layouts = 1000
	doubted, failed := 0, 0
	for seed := range uint64(layouts) {
		r := dress(seed)
		text := strings.Join(r.lines, "\n")
		tables, err := Find(t.Context(), sheetOf(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := amountsOf(tables[0]); tables[0].Doubt != nil {
			doubted++
		} else if !slices.Equal(got, r.want) {
			if failed++; failed <= 3 {
				t.Errorf("seed %d:\n%s\ngave %q", seed, text, got)
			}
		}
	}
	if failed > 0 || doubted > layouts/50 {
		t.Errorf("of %d layouts, %d were misread and %d doubted", layouts, failed, doubted)
	}
}

func TestPlainTablesKeepEveryRow(t *testing.T) {
	t.Parallel()
	const tables = 1500
	doubted := 0
	for seed := range uint64(tables) {
		random := rand.New(rand.NewPCG(seed, 2))
		rows, columns, largest := 3+random.IntN(40), 1+random.IntN(3), []int{5, 20, 100, 5000}[random.IntN(4)]
		text := "name|kind|a|b|c"[:len("name|kind")+2*columns]
		for row := range rows {
			text += fmt.Sprintf("\nitem %d|%s", row, []string{"red", "red", "blue", "green", ""}[random.IntN(5)])
			for range columns {
				text += fmt.Sprint("|", random.IntN(largest))
			}
		}
		found, err := Find(t.Context(), sheetOf(text))
		if err != nil || len(found) != 1 || found[0].Count != int64(rows) || len(found[0].Columns) != columns+2 {
			t.Errorf("seed %d: %v, %v:\n%s", seed, err, found[0].Notes, text)
		} else if found[0].Doubt != nil {
			doubted++
		}
	}
	if doubted > tables/200 {
		t.Errorf("%d of %d tables were doubted", doubted, tables)
	}
}

func TestOrderLinesWithGapsAndAFirmNamedTotalAreKept(t *testing.T) {
	t.Parallel()
	const rows = 1500
	random := rand.New(rand.NewPCG(1, 3))
	text := "store|customer|quantity|price"
	for row := range rows {
		store, customer := []string{"Acme", "Bolt", "Core", "Total Wine"}[random.IntN(4)], fmt.Sprint("c", row/9)
		if row/100%3 == 2 {
			customer = ""
		}
		text += fmt.Sprintf("\n%s|%s|%d|%d.5", store, customer, 1+random.IntN(12), random.IntN(9))
	}
	tables, err := Find(t.Context(), sheetOf(text))
	if err != nil || tables[0].Count != rows || tables[0].Doubt != nil {
		t.Errorf("%d rows, %v, %v, %v", tables[0].Count, tables[0].Notes, tables[0].Doubt, err)
	}
}

func TestALargeReportIsRearrangedToo(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	text.WriteString("order|item|amount")
	for i := range smallCells / 10 {
		fmt.Fprintf(&text, "\no%d|nail|%d\no%[1]d|bolt|7\no%[1]d total||%[3]d", i, i, i+7)
	}
	tables, err := Find(t.Context(), sheetOf(text.String()))
	if err != nil || tables[0].Count != smallCells/10*2 || tables[0].Doubt != nil {
		t.Errorf("%d rows, %v, %v", tables[0].Count, tables[0].Doubt, err)
	}
}

func FuzzFind(f *testing.F) {
	for seed := range uint64(30) {
		f.Add(strings.Join(dress(seed).lines, "\n"))
	}
	f.Add("||Age|Child||Adult\n||Lived|No|Yes|No|Yes\nClass|Sex\n1st|Male||0|5|118|57\n|Female||0|1|4|140")
	f.Add("ult\n||Lived|NonYes|No|Yes\nClass|Sex\n1st|Male||0|5|118|5") // a column that the header does not reach
	f.Add("a|b||c|d\nx|1||y|2\nz|3||w|4\nq|5\n\nLine|2023|2024\nSales|90|80\nCosts|30|10\nProfit|60|70\n* note")
	f.Fuzz(func(t *testing.T, text string) {
		tables, _ := Find(t.Context(), sheetOf(text))
		for _, table := range tables {
			var count int64
			if table.Rows != nil {
				table.Rows(func(Row, error) bool { count++; return true })
			}
			if count != table.Count {
				t.Errorf("counted %d rows, then %d", table.Count, count)
			}
		}
	})
}
