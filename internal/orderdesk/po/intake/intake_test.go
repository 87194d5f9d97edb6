package intake_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"assay/internal/orderdesk/po/intake"
	"assay/internal/problem"
)

// read writes each order as "number/id/name: item|part|description|quantity|unit|price", with "!" before a warning.
func read(t *testing.T, content string) string {
	t.Helper()
	orders, err := intake.Reader{}.Orders(t.Context(), intake.File{Name: "order.csv", Content: []byte(content)})
	if err != nil {
		if p := problem.From(err); p.Kind != problem.Usage && p.Kind != problem.TooLarge ||
			strings.Contains(p.Error(), "assay-order-") {
			t.Errorf("the error is not the sender's to mend: %v", err)
		}
		return "error: " + problem.From(err).Cause
	}
	var all []string
	for _, o := range orders {
		text := o.PONumber + "/" + o.CustomerID + "/" + o.CustomerName + ":"
		for _, l := range o.Lines {
			var price any = ""
			if l.Price() != nil {
				price = *l.Price()
			}
			text += fmt.Sprintf(" %s|%s|%s|%v|%s|%v", l.ItemID, l.CustomerPart, l.Description, l.Quantity, l.Unit, price)
		}
		all = append(all, strings.Join(append([]string{text}, o.Warnings...), " !"))
	}
	return strings.Join(all, "\n")
}

var files = map[string]struct{ content, want string }{
	"the order file's own names": {"po_number,customer_id,item_id,customer_part,description,quantity,unit,unit_price,price_per\n" +
		"P1,C1,00120,,Bolt,10,EA,250,100\nP1,C1,,007,,2,,,\n", "P1/C1/: 00120||Bolt|10|EA|2.5 |007||2||"},
	"a form": {"Purchase Order,,,\nSold to:,Acme Ltd,PO No.,00815\n\nItem,Part #,Description,Qty,UoM,Unit Price ($),Amount\n" +
		"1,0042,Hex bolt,\"1,200\",EA,$0.25,$300.00\n2,A7,Nut,3,BX,\"$1,000.50\",\"$3,001.50\"\n,,,,,Subtotal,\"$3,301.50\"\n,,,,,,Thank you!\n",
		"00815//Acme Ltd: 0042|0042|Hex bolt|1200|EA|0.25 A7|A7|Nut|3|BX|1000.5"},
	"labels in one cell":       {"PO #4471\nCustomer ID: C9\nSKU,Qty,Price\nA,1,2\n", "4471/C9/: A|A||1||2"},
	"labels over their values": {"PO Number,Date,Customer\n77,2026-01-02,Acme\n\nSKU,Qty,Price\nA,1,2\n", "77//Acme: A|A||1||2"},
	"semicolons and commas":    {"Kode Barang;Jumlah;Harga Satuan\nA;1.500;2,75\n", "//: A|A||1500||2.75"},
	"UTF-16 and tabs":          {"\xff\xfeS\x00K\x00U\x00\t\x00Q\x00t\x00y\x00\t\x00C\x00o\x00s\x00t\x00\n\x00\xe9\x00\t\x002\x00\t\x003\x00", "//: é|é||2||3"},
	"several orders": {"PO,Customer,SKU,Qty,Price\n1,Acme,A,1,2\n,,B,1,2\n2,Birch,A,3,2\n",
		"1//Acme: A|A||1||2 B|B||1||2\n2//Birch: A|A||3||2"},
	"a price per hundred": {"Item,Qty,Price per 100\nHex bolt,500 EA,12\n", "//: ||Hex bolt|500|EA|0.12"},
	"trade letters":       {"SKU,Qty,Price,Per\nA,1,50,M\nB,1,50,E\n", "//: A|A||1||0.05 B|B||1||50"},
	"an item named Total": {"Description,Qty,Price\nTotal station,1,900\nTotal,1,\n", "//: ||Total station|1||900"},
	"a line with no amount": {"SKU,Qty,Price\nA,1,2\nB,,2\n",
		`//: A|A||1||2 !Row 3, "B", lacks a quantity or an item, and was left out.`},
	"a total of every column":     {"SKU,Qty,Price\nA,2,5\nB,1,3\nGrand total,3,8\n", "//: A|A||2||5 B|B||1||3"},
	"a total under the PO number": {"PO number,SKU,Qty,Price\nP1,A,2,5\nTotal,,2,5\n", "P1//: A|A||2||5"},
	"a total that disagrees": {"SKU,Qty,Price,Total\nA,200,25,50\n",
		"//: A|A||200||25 !In row 2, the quantity times the price is not the line's total."},
	"a total is no price": {"SKU,Qty,Total\nA,2,50\n",
		"//: A|A||2|| !No column is headed as a unit price, so the lines have none."},
	"JSON": {"\ufeff {\"lines\": [{\"item_id\": \"A\", \"quantity\": 1}]}", "//: A|||1||"},

	"an unclear decimal mark": {"SKU;Qty;Price\nA;1;1,250\n", "error: The numbers under \"Price\""},
	"two currencies":          {"SKU,Qty,Price\nA,1,$2\nB,1,€2\n", "error: The numbers under \"Price\""},
	"an unquoted comma":       {"SKU,Qty,Price\nA,1,2\nB,1,200,3\nC,1,2\n", "error: Row 3 has more cells"},
	"a word for a price":      {"SKU,Qty,Price\nA,1,call us\n", `error: In row 2, "call us"`},
	"a return":                {"SKU,Qty,Price\nA,-1,2\n", "error: Row 2 needs a quantity above 0."},
	"too many lines":          {"SKU,Qty\n" + strings.Repeat("A,1\n", 1001), "error: It has 1001 lines"},
	"no headings":             {"a,b\n1,2\n", "error: No row has headings"},
	"nothing":                 {" \n", "error: The file is empty."},
	"a picture":               {"\x89PNG\r\n\x1a\n\x00\x00\x00\x00", "error: It is not a PDF"},
	"a broken workbook":       {"PK\x03\x04 and no more", "error: "},
}

func TestFiles(t *testing.T) {
	t.Parallel()
	for name, c := range files {
		if got := read(t, c.content); got != c.want && (!strings.HasPrefix(c.want, "error") || !strings.HasPrefix(got, c.want)) {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAWorkbookWithACoverSheet(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	_ = book.SetCellValue("Sheet1", "A1", "Terms and conditions")
	_, _ = book.NewSheet("Order")
	for at, row := range map[string][]any{"B2": {"P.O. Number", nil, 5512}, "B3": {"Account no.", "00017"},
		"B5": {"Vendor SKU", "Our part", "Quantity", "Price each"}, "B6": {"00042", 9001, 3, 0.0125}, "B8": {"Total", nil, nil,
			0.0375}} {
		_ = book.SetSheetRow("Order", at, &row)
	}
	var saved bytes.Buffer
	if err := book.Write(&saved); err != nil {
		t.Fatal(err)
	}
	if got, want := read(t, saved.String()), "5512/00017/: 00042|9001||3||0.0125"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzOrders(f *testing.F) {
	for _, c := range files {
		f.Add(c.content[:min(len(c.content), 500)])
	}
	f.Add(`"`)
	f.Fuzz(func(t *testing.T, content string) { read(t, content) })
}
