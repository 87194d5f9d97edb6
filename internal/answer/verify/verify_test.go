package verify_test

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"assay/internal/answer/verify"
	"assay/internal/table"
)

func tableOf(columns []table.Column, rows ...[]any) table.Table {
	return table.Table{Columns: columns, Rows: rows, TotalRows: int64(len(rows))}
}

func evidence(name string) verify.Evidence {
	sales := table.Column{Name: "sales", Type: table.Number}
	switch name {
	case "trend":
		month := func(m time.Month) time.Time { return time.Date(2024, m, 1, 0, 0, 0, 0, time.UTC) }
		return verify.Evidence{Question: "sales by month", Tables: []table.Table{tableOf(
			[]table.Column{{Name: "month", Type: table.Date, Grain: "month"}, sales},
			[]any{month(1), 100.0}, []any{month(2), 150.0}, []any{month(3), 130.0})}}
	case "comparison":
		return verify.Evidence{Question: "sales in 2024 against 2023", Tables: []table.Table{tableOf(
			[]table.Column{sales, {Name: "sales before", Type: table.Number}, {Name: "sales change", Type: table.Number},
				{Name: "sales growth", Type: table.Number, Unit: table.Fraction}}, []any{80.0, 100.0, -20.0, -0.2})}}
	case "budget":
		return verify.Evidence{Question: "budget against actual", Tables: []table.Table{tableOf(
			[]table.Column{{Name: "department", Type: table.Text}, {Name: "budget", Type: table.Number}, {Name: "actual", Type: table.Number}},
			[]any{"Legal", 100.0, 120.0}, []any{"IT", 200.0, 150.0})}}
	case "years":
		return verify.Evidence{Question: "orders and profit per year", Tables: []table.Table{tableOf(
			[]table.Column{{Name: "year", Type: table.Integer}, orders, {Name: "profit", Type: table.Number}},
			[]any{int64(2021), int64(1993), -500.0}, []any{int64(2022), int64(0), 70.0})}}
	case "passage":
		return verify.Evidence{Passages: []string{"Returns are accepted within 30 days. Gold members get 15% off. Silver members get 5% off."}}
	}
	sales.Unit = "USD"
	e := verify.Evidence{Question: "sales by customer in 2024", Tables: []table.Table{
		tableOf([]table.Column{{Name: "customer", Type: table.Text}, sales, orders, {Name: "share", Type: table.Number, Unit: table.Fraction}},
			[]any{"Acme Corp", 1204311.5, int64(30), 0.4986}, []any{"Bolt", 902000.0, int64(42), 0.3735},
			[]any{"St. Louis Co", 300000.0, int64(11), 0.1242}, []any{"{t0.r0.sales}", 9000.0, int64(2), 0.0037}),
		tableOf([]table.Column{sales}, []any{2415311.5}),
	}}
	switch name {
	case "cut":
		e.Tables[0].TotalRows, e.Orders = 90, map[int]verify.Order{0: {Column: "sales", Descending: true}}
	case "unsorted":
		e.Tables[0].TotalRows = 90
	case "threshold":
		e.Question = "who made more than $500,000 in the last 90 days?"
	}
	return e
}

type example struct {
	evidence, text, want string
	passes               bool
}

func examples(t testing.TB) (all []example) {
	t.Helper()
	data, err := os.ReadFile("testdata/cases.txt")
	if err != nil {
		t.Fatal(err)
	}
	var section string
	for line := range strings.Lines(string(data)) {
		switch mark, rest, _ := strings.Cut(strings.TrimSpace(line), " "); mark {
		case "##":
			section = rest
		case "+", "-":
			text, want, _ := strings.Cut(strings.ReplaceAll(rest, `\n`, "\n"), " => ")
			all = append(all, example{section, text, want, mark == "+"})
		}
	}
	return all
}

func TestExamples(t *testing.T) {
	t.Parallel()
	for _, x := range examples(t) {
		got, err := verify.Prose(x.text, evidence(x.evidence))
		switch {
		case x.passes && (err != nil || x.want != "" && got.Text != x.want):
			t.Errorf("%s: got %q, %v", x.text, got.Text, err)
		case !x.passes && (err == nil || got.Text != "" || !strings.Contains(err.Error(), x.want)):
			t.Errorf("%s: got %v, want an error with %q", x.text, err, x.want)
		case !x.passes && !strings.Contains(x.text, "Acme Corp") && strings.Contains(err.Error(), "Acme Corp"):
			t.Errorf("%s: the error quotes a cell: %v", x.text, err)
		}
	}
}

func TestFiguresHaveAddresses(t *testing.T) {
	t.Parallel()
	got, err := verify.Prose("Bolt made {t0.r1.sales} from 42 orders. Total sales were about $2.4 million.", evidence("ranking"))
	want := []verify.Figure{{Text: "$902,000", Row: 1, Column: 1}, {Text: "42", Row: 1, Column: 2}, {Text: "$2.4 million", Table: 1}}
	if err != nil || !reflect.DeepEqual(got.Figures, want) {
		t.Errorf("got %v, %v", got.Figures, err)
	}
}

func TestWords(t *testing.T) {
	t.Parallel()
	today := time.Date(2025, 3, 12, 0, 0, 0, 0, time.UTC)
	for text, passes := range map[string]bool{
		"Do you mean the highest sales or the most orders over 500?":        true,
		"The data covers 2021 to 2023, so it has nothing for 2019 or 2025.": true,
		"There are 1,200 orders, but no costs.":                             true,
		"Top 10 customers in the last 12 months":                            true,
		"Which one do you mean: 2022 or March 2023?":                        true,
		"There are two date columns. Which one?":                            true,
		"Sales were about 3 million.":                                       false,
		"Margins are usually 20%.":                                          false,
		"The data starts in 2015.":                                          false,
		"Sales were {t0.r0.c0}.":                                            false,
	} {
		if err := verify.Words(text, "who is best above 500 in 2019?", today, "orders: 1,200 rows, 2021-01-04 to 2023-12-30"); (err == nil) != passes {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestGateShowsOnlySentencesThatPassed(t *testing.T) {
	t.Parallel()
	g := verify.NewGate(evidence("ranking"))
	for _, step := range []struct {
		piece, shown string
		fails        bool
	}{
		{piece: "Acme made $1."}, {piece: "2M. "}, {piece: "Bolt made {t0.r", shown: "Acme made $1.2M. "},
		{piece: "0.sales}. Bolt is second. ", fails: true}, {piece: "Acme leads. Yes.", fails: true},
	} {
		if shown, err := g.Write(step.piece); shown != step.shown || (err != nil) != step.fails {
			t.Errorf("after %q: got %q, %v", step.piece, shown, err)
		}
	}
	if shown, err := g.Close(); shown != "" || err == nil || g.Checked().Text != "Acme made $1.2M. " {
		t.Errorf("got %q, %v, %q", shown, err, g.Checked().Text)
	}
}

func TestLongTextIsRefused(t *testing.T) {
	t.Parallel()
	for _, text := range []string{strings.Repeat("word ", 1000), strings.Repeat("Acme leads. ", 2000)} {
		if _, err := verify.Prose(text, evidence("ranking")); err == nil {
			t.Errorf("%d bytes passed", len(text))
		}
	}
}

func TestOrderOf(t *testing.T) {
	t.Parallel()
	result := evidence("ranking").Tables[0]
	const selected = "SELECT c, sum(x) AS sales, count(*), 1 FROM t GROUP BY 1 "
	for rest, want := range map[string]verify.Order{
		"":                                 {},
		"ORDER BY sales DESC LIMIT 4":      {Column: "sales", Descending: true, Limited: true},
		"ORDER BY sum(x) LIMIT 10":         {Column: "sales"},
		"ORDER BY 3 DESC, 1":               {Column: "orders", Descending: true},
		"ORDER BY max(x) LIMIT 4":          {Limited: true},
		"ORDER BY sales LIMIT 10 OFFSET 2": {Limited: true},
		"(":                                {Limited: true},
	} {
		if got := verify.OrderOf(t.Context(), selected+rest, result); got != want {
			t.Errorf("%s: got %+v, want %+v", rest, got, want)
		}
	}
}

// FuzzGate checks that no text or cell causes a panic, that streaming changes nothing, and that each
// figure is in the text and has a cell.
func FuzzGate(f *testing.F) {
	for _, x := range examples(f) {
		f.Add(x.text, x.evidence, "Bolt", uint8(len(x.text)))
	}
	f.Fuzz(func(t *testing.T, text, name, cell string, size uint8) {
		e := evidence(name)
		if len(e.Tables) > 1 {
			e.Tables[0].Rows[1][0] = cell
		}
		whole, err := verify.Prose(text, e)
		if refusal := new(*verify.Error); err != nil && !errors.As(err, refusal) {
			t.Fatalf("got %T", err)
		}
		g, shown := verify.NewGate(e), ""
		for piece := range slices.Chunk([]byte(text), 1+int(size%7)) {
			released, _ := g.Write(string(piece))
			shown += released
		}
		rest, streamErr := g.Close()
		if (err == nil) != (streamErr == nil) || err == nil && shown+rest != whole.Text {
			t.Fatalf("whole: %q, %v; streamed: %q, %v", whole.Text, err, shown+rest, streamErr)
		}
		for _, figure := range whole.Figures {
			if !strings.Contains(whole.Text, figure.Text) || e.Tables[figure.Table].Rows[figure.Row][figure.Column] == nil {
				t.Fatalf("%+v is not in %q", figure, whole.Text)
			}
		}
	})
}
