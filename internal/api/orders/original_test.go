package orders_test

import (
	"net/http"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/blob"
	"assay/internal/llm/llmtest"
	"assay/internal/orderdesk/orders"
	"assay/internal/orderdesk/po"
)

const pasted = "PO: 881\nCustomer: Acme Supply\n\nSKU    Qty   Price\nA100   10    2.50\nB200   4     10.00\n"

func (d desk) paste(text string) orders.Order {
	d.t.Helper()
	return d.get(d.Member.Post("/orders/paste", orders.Pasted{Text: text}).OK().Field("items.0.id"))
}

func (d desk) change(o orders.Order, edit orders.Edit) (changed orders.Order) {
	d.t.Helper()
	edit.Version = o.Version
	d.Member.Do(http.MethodPatch, "/orders/"+o.ID, edit).OK().Into(&changed)
	return changed
}

func (d desk) originals() int {
	d.t.Helper()
	files, err := d.Files.List(d.t.Context(), blob.OfSource(d.source, "orders"))
	same(d.t, "listing", err, nil)
	return len(files)
}

func TestAnOrderInDoubtWaitsForAClerk(t *testing.T) {
	eachDesk(t, func(t *testing.T, d desk) {
		marks := func() []string {
			return []string{d.Viewer.Get("/orders").Field("items.0.needs_look"), d.stored("SELECT CAST(max(needs_look) AS TEXT) FROM work_items")}
		}
		o := d.paste(pasted + "Total 73.00")
		same(t, "the marks", marks(), "[true 1]")
		same(t, "the inbox", d.Member.Get("/work-items").Field("items.0.needs_look"), true)
		holds(t, d.submit(o.ID, "order").Want(http.StatusConflict).Text, "needs a look")
		d.submit(o.ID, "quote").Want(http.StatusConflict)
		d.Member.Do(http.MethodPatch, "/orders/"+o.ID, orders.Edit{Version: o.Version, Add: []po.Line{line("C300", 0, 4)}}).
			Want(http.StatusBadRequest)

		o = d.change(o, orders.Edit{Add: []po.Line{line("C300", 2, 4)}})
		same(t, "once it adds up", []any{marks(), o.Total, o.Lines[2].Item.ID, o.Reading.AddsUp}, "[[false 0] 73 C300 true]")
		same(t, "the same text again", d.paste(pasted+"Total 73.00").Version, o.Version)
		o = d.change(o, orders.Edit{Lines: []orders.LineEdit{{Line: 1, Remove: true},
			{Line: 2, Correct: &orders.Correction{Quantity: new(5.0), Unit: new("EA"), UnitPrice: new(11.0)}}}})
		same(t, "after changes", []any{o.NeedsLook, o.Total, o.Lines[0].Origin}, "[true 63 2]")
		holds(t, d.verdicts(o.ID), "flagged ok; enough not_stocked")
		d.change(o, orders.Edit{Confirm: true})
		d.submit(o.ID, "order").OK()
		holds(t, d.Viewer.Get("/orders/"+o.ID+"/events").Text, "confirmed", "line_removed", "B200: 5 EA × 11", "line_added")
	})
}

func TestAnOriginalIsKeptAsLongAsItsOrders(t *testing.T) {
	eachDesk(t, func(t *testing.T, d desk) {
		const mail = "From: Birch Works <pat@birch.example>\r\nDate: Tue, 14 Jan 2025 08:00:00 +0700\r\nContent-Type: text/html\r\n\r\n" +
			"<script>alert(1)</script><table><tr><th>SKU<th>Qty<tr><td>C300<td>2</table>"
		got := d.Member.Post("/orders/upload", apitest.Files{"po.eml": mail}).OK()
		same(t, "the mail", []string{got.Field("items.0.customer.id"), got.Field("items.0.intake"), got.Field("items.0.received_at")},
			"[C2 email 2025-01-14T01:00:00Z]")
		path := "/orders/" + got.Field("items.0.id")
		same(t, "its text", d.Viewer.Get(path+"/original").OK().Field("parts.0.rows.3.cells.0.0.text"), "C300")
		file := d.Viewer.Get(path + "/original/file").OK()
		same(t, "its file", []string{file.Text, file.Header.Get("Content-Type")}, []string{mail, "application/octet-stream"})
		d.Member.Post("/orders/upload", apitest.Files{"po.eml": mail}).OK()
		same(t, "files after a repeat", d.originals(), 1)

		two := d.Member.Post("/orders/upload", apitest.Files{"po.csv": "PO,SKU,Qty\n1,A100,1\n2,A100,1\n"}).OK()
		for i, left := range []int{2, 1} {
			d.Member.Do(http.MethodDelete, "/orders/"+two.Field([]string{"items.0.id", "items.1.id"}[i]), nil).OK()
			same(t, "files", d.originals(), left)
		}
		d.Admin.Do(http.MethodDelete, "/sources/"+d.source, nil).OK()
		apitest.Eventually(t, "the file's deletion", func() bool { return d.originals() == 0 })
		same(t, "texts", d.stored("SELECT file FROM order_originals"), "")
	})
}

func TestFreeLayouts(t *testing.T) {
	t.Parallel()
	const prose = "Acme Supply needs 10 of A100 at 2.50 and 4 of B200 at 10.00, total 65.00"
	model := llmtest.New(llmtest.Call("record_orders", `{"orders": [{"customer_name": "Acme Supply", "lines": [
		{"code": "A100", "quantity": 4, "unit_price": 2.5}, {"code": "B200", "quantity": 4, "unit_price": 10}]}]}`), llmtest.Say("No order."))
	d := open(t, nil, apitest.Options{Model: model})
	o := d.paste(prose)
	same(t, "the reasons", []any{o.Reading.ByModel, len(o.Reading.Reasons), len(o.Lines[0].Reasons), len(o.Lines[1].Reasons)}, "[true 1 1 0]")
	same(t, "corrected", d.edit(o.ID, orders.LineEdit{Line: 1, Correct: &orders.Correction{Quantity: new(10.0)}}).Blockers, "[]")

	o = d.paste("The usual, please.")
	same(t, "an order that was not read", []any{o.NeedsLook, len(o.Lines)}, "[true 0]")
	d.Member.Get("/orders/" + o.ID + "/suggestions").OK()
	d.Member.Do(http.MethodPatch, "/orders/"+o.ID, orders.Edit{Version: o.Version, Confirm: true}).Want(http.StatusUnprocessableEntity)
	o = d.change(o, orders.Edit{CustomerID: "C1", PONumber: new("9"), Add: []po.Line{line("A100", 1, 2.5)}, Confirm: true})
	same(t, "once entered", []any{o.Title, o.Blockers}, "[9 []]")
}
