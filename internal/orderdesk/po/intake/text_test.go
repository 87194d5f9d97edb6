package intake_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"assay/internal/orderdesk/po/intake"
)

const (
	short     = "PO Number: 881\nCustomer: Acme\n\nSKU    Qty   Price\nA100   10    2.50\nB200   4     10.00\n"
	shortRead = "881; Acme; : A100 10 @2.5, B200 4 @10"
)

var texts = map[string]struct{ text, want string }{
	"a typewritten form": {`                 PURCHASE ORDER
Sold to: Birch Works, Inc.              P.O. No.: 45-0098
Ship to: Dock 4, 18 Mill Rd             Date: 03/17/2026

Ln  Part No.   Description                  Qty  UM   Unit Price    Amount
--  --------   -----------                  ---  --   ----------    ------
 1  FA-1032    Wedge anchor 1/2 x 4,      1,200  EA         0.42    504.00
               zinc, box of 50 pcs
 2             Shop towels                    3  BX        18.00     54.00
 3  00420      Hex nut M10                  500             0.05     25.00
                                                    Subtotal        583.00
                                                    Tax 8.25%        48.10
                                                    Freight          35.00
                                                    TOTAL USD      $666.10`,
		"45-0098; Birch Works, Inc.; 2026-03-17: FA-1032/Wedge anchor 1/2 x 4, zinc, box of 50 pcs 1200 EA @0.42, Shop towels 3 BX @18, " +
			"00420/Hex nut M10 500 @0.05"},
	"copied from a sheet": {"Hi Dana,\nplease enter PO# 7731 for us.\n\nItem\tDescription\tQty\tPrice\nA100\t\t10\t$2.50\n" +
		"\tHose clamp\t4\t$1,010.00\n\nThanks!\nSam\n555-0134", "7731; ; : A100 10 @2.5, Hose clamp 4 @1010"},
	"copied from a PDF, with single spaces": {`Purchase Order 5512
Order Date: March 4, 2026 Customer ID: C17
Line Item Number Description Quantity UOM Unit Price Total
1 A100 Anchor 10 mm pack of 25 12 PK $7.25 $87.00
2 B200 Bolt M8 x 40 1,000 EA $0.11 $110.00
Total: $197.00
Payment terms net 30`, "5512; C17; 2026-03-04: A100/Anchor 10 mm pack of 25 12 PK @7.25, B200/Bolt M8 x 40 1000 EA @0.11"},
	"Markdown": {"**PO:** X-9\n\n| Qty | Unit | Description | Price each |\n|---|---|---|---|\n| 2 | roll | Tape | 3.10 |\n| 1 | | Knife | 9 |\n",
		"X-9; ; : Tape 2 roll @3.1, Knife 1 @9"},
	"Indonesian": {`SURAT PESANAN
Nomor     : 014/PO/III/2026
Tanggal   : 5 Maret 2026
Pemesan   : CV Sinar Jaya
Kepada    : PT Penjual Makmur

No   Nama Barang         Jumlah   Satuan   Harga Satuan     Total
1    Semen 50 kg         40       sak      Rp 65.000        Rp 2.600.000
2    Besi beton 10 mm    1.200    batang   Rp 78.500        Rp 94.200.000
Jumlah                                                      Rp 96.800.000
Diskon 2%                                                   Rp 1.936.000
PPN 11%                                                     Rp 10.435.040
Total Bayar                                                 Rp 105.299.040`,
		"014/PO/III/2026; CV Sinar Jaya; 2026-03-05: Semen 50 kg 40 sak @65000, Besi beton 10 mm 1200 batang @78500"},
	"prices per hundred": {"PO-3301\nPart    Qty     Price        Amount\nW-1     2500    4.20/C       105.00\nW-2     500     $31 per 1000   15.50\n" +
		"W-3     2       6.00/EA      12.00\nTotal 132.50", "PO-3301; ; : W-1 2500 @0.042, W-2 500 @0.031, W-3 2 @6"},
	"quoted in a reply": {"Go ahead with this.\n\n> PO: 12\n> Code   Qty\n> A100   5\n> B200   6\n>\n> Deliver to gate 7",
		"12; ; : A100 5, B200 6"},
	"pasted CSV":                 {"PO,SKU,Qty,Price\n1,A,2,3.00\n2,B,1,4.00\n", "1; ; : A 2 @3\n2; ; : B 1 @4"},
	"two orders":                 {short + "Total 65.00\n\n" + strings.Replace(short, "881", "882", 1), shortRead + "\n882; Acme; : A100 10 @2.5, B200 4 @10"},
	"a date that reads two ways": {"Date: 03/04/2026\n" + short, shortRead},
	"tax within the total":       {short + "Total incl. VAT 65.00\nof which VAT 10.83", shortRead},

	"a list under headings": {"Hello, order for Twin Tools, PO no. TT/88.\n\nQty  Item\n12   M8 washers\n3    Safety goggles, clear\n\nRegards",
		"TT/88; ; : M8 washers 12, Safety goggles, clear 3"},
	"a boxed report": {"ORDER NO: 00071    CUSTOMER NO: 00420\n+------+-------+-----+--------+\n| Line | Part  | Qty | Price  |\n" +
		"+------+-------+-----+--------+\n| 1    | 7001  | 5   | 1.125  |\n| 2    | 7002  | 1   | 12.50  |\n+------+-------+-----+--------+\n" +
		"Total lines: 2\nTotal quantity: 6\nTotal amount: 18.13", "00071; 00420; : 7001 5 @1.125, 7002 1 @12.5"},
	"sections": {"P.O. 9A\nSKU   Qty   Price   Total\nSite A\nA100  2     5.00    10.00\nSubtotal            10.00\nSite B\n" +
		"B200  1     7.00    7.00\nSubtotal            7.00\nTotal               17.00", "9A; ; : A100 2 @5, B200 1 @7"},
	"totals side by side": {short + "\nSubtotal   Tax    Total\n65.00      5.00   70.00", shortRead},
	"a currency column": {"Item   Description   Qty   Price         Amount\nA100   Anchor        10    USD 2.50      USD 25.00\nTotal USD 25.00",
		"; ; : A100/Anchor 10 @2.5"},
	"a free line":                      {"SKU    Qty   Price\nA100   10    2.50\nS-1    1     0.00\nC300   2\nTotal 25.00", "; ; : A100 10 @2.5, S-1 1 @0, C300 2"},
	"headings on two lines":            {"Part     Order   Unit    Line\nNumber   Qty     Price   Total\nA100     10      2.50    25.00", "…LOOK…"},
	"a second table that is not known": {short + "\nArtikel   Menge\nC300      7", shortRead + " LOOK …C300 7”"},
	"a total in the first row":         {"Order total: 80.00\n" + short, shortRead + " LOOK The lines come to…"},
	"a line in the first row":          {"Send 5 boxes of gloves, and these:\n" + short, shortRead + " LOOK …5 boxes…"},
	"an earlier version below":         {short + "Total 65.00\n\nOn Monday, Sam wrote:\n> SKU    Qty   Price\n> A100   12    2.50", "… LOOK …"},
	"an earlier version, and no total": {short + "\nOn Monday, Sam wrote:\n> SKU    Qty   Price\n> A100   12    2.50", "… LOOK …"},
	"a total that is not the lines'": {short + "Order total: $75.00",
		shortRead + " LOOK The lines come to 65…, and the original's total is 75…."},
	"a lost line hidden by a charge": {short + "Subtotal 75.00\nFreight 10.00\nDiscount 10.00\nTotal 75.00", "… LOOK …"},
	"a line without a quantity":      {short + "C300         4.00\n", shortRead + " LOOK This may belong…C300 4.00”"},
	"a word for a quantity":          {short + "C300   TBD\n", shortRead + " LOOK This may belong…C300 TBD”"},
	"a word for a price":             {short + "C300   2     quote\n", "… LOOK …C300 2 quote…"},
	"a return":                       {short + "C300   -2    4.00\n", shortRead + " LOOK …C300 -2 4.00”"},
	"more in a postscript":           {short + "Total 65.00\n\nPS: and 5 boxes of gloves", shortRead + " LOOK …5 boxes of gloves”"},
	"a line in a sentence":           {short + "\nOh, and 3 of C300 please", shortRead + " LOOK …3 of C300…"},
	"a change above the table":       {"Please make it 20 for the anchors.\n" + short, shortRead + " LOOK The sender may be changing…"},
	"a line's discount": {"SKU   Qty   Price   Disc   Amount\nA100  10    2.50    10%    22.50",
		"; ; : A100 10 @2.5 LOOK Line 1: The quantity times the price is not the line's amount of 22.5."},
	"a line after a gap": {"Item   Qty\nA100   5\n\nand for the other site\n\nB200   6\n\nPhone:   5550134", "; ; : A100 5 LOOK …“B200 6”"},
	"an invoice":         {"INVOICE\n" + short, shortRead + " LOOK It is headed “INVOICE”…"},
	"half of an order":   {short + "\nPage 1 of 2", shortRead + " LOOK It says “Page 1 of 2”…"},
	"prose": {"PO 4410\nPlease send 10 anchors at $2.50 and 4 bolts at $10.",
		"4410; ; :  LOOK The order in order.txt could not be read. It has no plain table…Other layouts need a model, and none is set."},
	"an unclear decimal mark": {"SKU   Qty   Price\nA100  2     1,250", "…:  LOOK …unclear decimal mark…"},
}

func TestPastedText(t *testing.T) {
	t.Parallel()
	for name, c := range texts {
		t.Run(name, func(t *testing.T) { expect(t, summary(t, intake.Reader{}, "order.txt", []byte(c.text)), c.want) })
	}
}

func TestFoundValuesAreMarkedInTheOriginal(t *testing.T) {
	t.Parallel()
	orders, err := intake.Reader{}.Orders(t.Context(), intake.File{Name: "order.txt", Content: []byte(short + "Total: 65.00")})
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for _, row := range orders[0].Original[0].Rows {
		for _, cell := range row.Cells {
			for _, span := range cell {
				if span.Found {
					span.Text = "[" + strings.Repeat("'", span.Line) + span.Text + "]"
				}
				got.WriteString(span.Text)
			}
			got.WriteString("|")
		}
	}
	expect(t, got.String(), "PO Number: [881]|Customer: [Acme]|SKU|Qty|Price|['A100]|['10]|['2.50]|[''B200]|[''4]|[''10.00]|Total: [65.00]|")
}

// holdsTogether checks that what was not read is marked, and that what is marked has a reason.
func holdsTogether(t *testing.T, text string) {
	t.Helper()
	orders, _ := intake.Reader{}.Orders(t.Context(), intake.File{Name: "order.txt", Content: []byte(text)})
	for _, o := range orders {
		if _, err := json.Marshal(o.Totals); err != nil || o.Unread != nil && o.IsSure() || !o.IsSure() && len(o.Reasons("en")) == 0 {
			t.Errorf("%q is marked wrongly", text)
		}
	}
}

func seeds(t testing.TB) []string {
	all := []string{string(sent(t, letter("PO 1", short).HTML([]byte(htmlOrder)).AddAttachment([]byte(short), "text/plain", "a.txt")))}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		all = append(all, texts[name].text)
	}
	return all
}

func TestSplicedTexts(t *testing.T) {
	t.Parallel()
	all, random := seeds(t), rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		text := all[random.IntN(len(all))]
		for range 3 {
			other, at := all[random.IntN(len(all))], random.IntN(len(text)+1)
			from := random.IntN(len(other))
			text = text[:at] + other[from:min(from+random.IntN(40), len(other))] + text[min(at+random.IntN(10), len(text)):]
		}
		holdsTogether(t, text)
	}
}

func FuzzPapers(f *testing.F) {
	for _, text := range seeds(f) {
		f.Add(text)
	}
	f.Fuzz(holdsTogether)
}
