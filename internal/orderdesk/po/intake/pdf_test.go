package intake_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"assay/internal/orderdesk/po/intake"
)

func classic(number string) func(*form) {
	return func(f *form) {
		f.title("Acme Supply")
		f.say("18 Mill Road, Dayton, OH 45402\nPhone 937-555-0134")
		f.title("PURCHASE ORDER")
		f.columns("LL", 270, 270)
		f.rows("Vendor:\nNorthwind Fasteners\n4 Dock St|Ship To:\nAcme Warehouse 2\n90 Canal St")
		f.columns("LLLL", 135, 135, 135, 135)
		f.rows("P.O. Number|Date|Ship Via|Terms", number+"|March 10, 2026|UPS Ground|Net 30")
		f.columns("LLRLRR", 70, 200, 50, 50, 80, 90)
		f.rows("Item #|Description|Qty|Unit|Unit Price|Line Total",
			"A100|Wedge anchor, zinc plated carbon steel, 1/2 in by 4 in, with nut and washer|1,200|EA|$0.42|$504.00",
			"B200|Hex bolt|3|BX|$18.00|$54.00", "||||Subtotal|$558.00", "||||Sales Tax|$40.46", "||||Shipping|$25.00", "||||TOTAL|$623.46")
		f.say("Send 2 copies of your invoice. Changes over $100.00 need our approval, and we may cancel after 30 days.")
	}
}

const classicRead = "; Acme Supply; 2026-03-10: A100/Wedge anchor, zinc plated carbon steel, 1/2 in by 4 in, with nut and washer " +
	"1200 EA @0.42, B200/Hex bolt 3 BX @18"

func long(repeatsHeader bool, pages int) func(*form) {
	return func(f *form) {
		f.columns("LLRRR", 70, 220, 60, 90, 90)
		for page := range pages {
			if page > 0 {
				f.AddPage()
			}
			f.say(fmt.Sprintf("Birch Works\nPurchase Order No. 7781   Page %d of 3", page+1))
			if page == 0 || repeatsHeader {
				f.rows("Part Number|Description|Quantity|Price|Extension")
			}
			for i := range 30 {
				f.rows(fmt.Sprintf("P-%d|Washer|2|1.50|3.00", page*30+i))
			}
			f.rows(fmt.Sprintf("|%s|||%d.00", map[bool]string{true: "Order total", false: "Carried forward"}[page == 2], 90*(page+1)))
		}
	}
}

func washers(n int) string {
	var lines []string
	for i := range n {
		lines = append(lines, fmt.Sprintf("P-%d/Washer 2 @1.5", i))
	}
	return "7781; Birch Works; : " + strings.Join(lines, ", ")
}

func TestPDFs(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		draw func(*form)
		want string
	}{
		"a classic form":              {classic("PO-1042"), "PO-1042" + classicRead},
		"three pages":                 {long(true, 3), washers(90)},
		"three pages with one header": {long(false, 3), washers(90)},
		"two pages of three":          {long(true, 2), washers(60) + " LOOK …Page 1 of 3…"},
		"two orders": {func(f *form) { classic("1042")(f); f.AddPage(); classic("1043")(f) },
			"1042" + classicRead + "\n1043" + classicRead},
		"an ERP's, with two part numbers and descriptions below": {func(f *form) {
			f.columns("LL", 300, 240)
			f.rows("Bill To: Twin Tools|Order Number: 4500012345", "Account No: C3|Order Date: 17-Mar-2026")
			f.columns("LLLLRLRLR", 30, 75, 75, 70, 55, 40, 60, 40, 70)
			f.rows("Line|Your Part\nNumber|Our Part\nNumber|Due Date|Order\nQty|U/M|Unit\nPrice|Per|Extended\nPrice",
				"10|FA-1|77001|04/01/2026|2,500|EA|4.20|C|105.00")
			f.say("        Flat washer, grade 8")
			f.rows("20|FA-2||04/15/2026|10|BX|7.00||70.00")
			f.say("        Cable tie")
			f.say("Total Order Value: 175.00 USD")
		}, "4500012345; C3 Twin Tools; 2026-03-17: FA-1 2500 EA @0.042, FA-2 10 BX @7"},
		"European": {func(f *form) {
			f.title("Nordlicht Bau GmbH")
			f.say("Purchase order no. B-2026/118\nDate: 23.02.2026")
			f.columns("LLLRRR", 35, 80, 180, 70, 80, 90)
			f.rows("Pos.|Article no.|Description|Quantity|Price|Amount", "1|100.200|Screw 4,5 x 40|1.500 pcs|0,08 €|120,00 €",
				"2|100.300|Drill|2 pcs|1.249,50 €|2.499,00 €", "||Net total|||2.619,00 €", "||VAT 19 %|||497,61 €", "||Grand total|||3.116,61 €")
		}, "B-2026/118; Nordlicht Bau GmbH; 2026-02-23: 100.200/Screw 4,5 x 40 1500 pcs @0.08, 100.300/Drill 2 pcs @1249.5"},
		"Indonesian": {func(f *form) {
			f.title("PT Karya Abadi")
			f.columns("LLLL", 70, 200, 70, 200)
			f.rows("Kepada|: PT Penjual Makmur|No. PO|: KA/26/0031", "Alamat|: Jl. Merdeka 5|Tanggal|: 18/02/2026")
			f.columns("LLRLRR", 30, 200, 50, 60, 100, 100)
			f.rows("No.|Uraian|Qty|Satuan|Harga (Rp)|Jumlah", "1|Kertas A4 80 gsm|20|rim|52.500|1.050.000", "2|Tinta hitam|3|botol|95.000|285.000",
				"||||Sub Total|1.335.000", "||||PPN 11%|146.850", "||||Grand Total|1.481.850")
			f.say("Terbilang: satu juta empat ratus delapan puluh satu ribu delapan ratus lima puluh rupiah")
		}, "KA/26/0031; PT Karya Abadi; 2026-02-18: Kertas A4 80 gsm 20 rim @52500, Tinta hitam 3 botol @95000"},
		"a line printer's": {func(f *form) {
			f.SetFont("Courier", "", 9)
			f.say("DELTA MRO CO\nPO NUMBER: 99120        DATE: 2026-01-09")
			f.say("QTY  UOM  STOCK NO  DESCRIPTION         COST     AMOUNT\n 12  EA   G-77      GLOVE NITRILE 9     1.10      13.20\n" +
				"100  FT   H-2       HOSE 3/8            0.85      85.00\n                                TOTAL            98.20")
		}, "99120; DELTA MRO CO; 2026-01-09: G-77/GLOVE NITRILE 9 12 EA @1.1, H-2/HOSE 3/8 100 FT @0.85"},
		"no prices": {func(f *form) {
			f.say("Customer: Acme Supply\nPO #: 31")
			f.columns("LLR", 90, 250, 60)
			f.rows("SKU|Description|Qty", "A100|Anchor|10", "B200|Bolt|4")
			f.say("Deliver to gate 7")
		}, "31; Acme Supply; : A100/Anchor 10, B200/Bolt 4"},
		"no prices, and a line alone on the last page": {func(f *form) {
			f.columns("LLR", 90, 250, 60)
			f.rows("SKU|Description|Qty", "A100|Anchor|10")
			f.AddPage()
			f.rows("B200|Bolt|4")
		}, "; ; : A100/Anchor 10 LOOK …B200 Bolt 4”"},
		"a scanned second page": {func(f *form) { classic("1")(f); f.AddPage(); f.scan() }, "1" + classicRead + " LOOK …pictures…: 2."},
		"a scan":                {(*form).scan, "; ; :  LOOK The document \"po.pdf\" cannot be read. It is a scan…"},
		"a password":            {func(f *form) { f.SetProtection(0, "a", "b"); classic("1")(f) }, "; ; :  LOOK …encrypted…"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, summary(t, intake.Reader{}, "po.pdf", pdfOf(t, c.draw)), c.want) })
	}
	expect(t, summary(t, intake.Reader{}, "po", []byte("%PDF-1.7 and no more")), "; ; :  LOOK …damaged…")
}

const htmlOrder = `<html><p>Order no. 6001<br>Customer: Birch Works</p><table><tr><th>Product<th>SKU<th>Qty<th>Price<th>Total
<tr><td>Anchor<br><small>zinc</small><td>A100<td>10<td>$2.50<td>$25.00<tr><td><b>Bolt</b><td>B200<td>4<td>$10.00<td>$40.00
<tr><td colspan=4 align=right>Discount<td>-$5.00<tr><td colspan=4 align=right>Total<td>$60.00</table>`

const htmlRead = "A100/Anchor zinc 10 @2.5, B200/Bolt 4 @10"

func TestPagesThatABrowserPrinted(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("chromium"); err != nil {
		t.Skip("chromium is not on the path")
	}
	const style = `<style>body{font:13px sans-serif}table{width:100%;border-collapse:collapse}td,th{padding:6px;text-align:left}
		section{break-after:page}.r{text-align:right}</style>`
	page := style + "<section>" + htmlOrder + `</section>
		<section><div style="display:flex;justify-content:space-between"><div><h2>Twin Tools</h2>9 Elm St<br>Austin, TX</div>
		<div class=r><h1>Purchase Order</h1>PO #: 6002<br>Date: Feb 2, 2026</div></div><table border=1>
		<tr><th>#<th>Item<th style="width:30%">Description<th class=r>Qty<th class=r>Rate<th class=r>Amount
		<tr><td>1<td>C300<td>Brass hose clamp with a slotted screw, for hoses of 20 to 32 mm, sold singly<td class=r>25<td class=r>4.00<td class=r>100.00
		<tr><td>2<td>D400<td>Tape<td class=r>2<td class=r>1,050.00<td class=r>2,100.00</table>
		<p class=r>Sub Total 2,200.00<p class=r><b>Total $2,200.00</b></section>
		<section><p>Bill to: Acme Supply<p>PO Number: 6003<table><thead><tr><th>Qty<th>Description<th>Unit price<th>Amount</thead>` +
		strings.Repeat("<tr><td>3<td>Glove<td>2.00<td>6.00", 50) + "<tr><td><td><td>Total<td>300.00</table></section>"
	dir := t.TempDir()
	in, out := filepath.Join(dir, "po.html"), filepath.Join(dir, "po.pdf")
	if err := os.WriteFile(in, []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}
	flags := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking " +
		"--disable-component-update --disable-sync --no-pdf-header-footer")
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	said, err := exec.CommandContext(t.Context(), "chromium", append(flags, "--user-data-dir="+dir, "--print-to-pdf="+out, in)...).CombinedOutput()
	content, readErr := os.ReadFile(out)
	if err != nil || readErr != nil {
		t.Fatal(err, readErr, string(said))
	}
	expect(t, summary(t, intake.Reader{}, "po.pdf", content), "6001; Birch Works; : "+htmlRead+"\n"+
		"6002; Twin Tools; 2026-02-02: C300/Brass hose clamp with a slotted screw, for hoses of 20 to 32 mm, sold singly 25 @4, D400/Tape 2 @1050\n"+
		"6003; Acme Supply; : "+strings.Repeat("Glove 3 @2, ", 49)+"Glove 3 @2")
}
