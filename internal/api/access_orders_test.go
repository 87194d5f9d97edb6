package api_test

import (
	"net/http"

	"assay/internal/api/apitest"
	"assay/internal/auth"
)

// distributor is a source that takes orders, ready and shared with everyone.
func (w *world) distributor() string {
	return w.once("distributor", func() string {
		admin := w.as(w.Admin)
		id := w.ready(admin, admin.Post("/sources?name=distributor", apitest.Files{
			"dim_customers.csv": "customer_id,name\nC1,Acme\n", "dim_products.csv": "item_id,description\nA100,Anchor\n"}).OK().Field("id"))
		admin.Do(http.MethodPut, "/sources/"+id+"/sharing", map[string]bool{"everyone": true}).OK()
		return id
	})
}

func (w *world) arrival() map[string]any {
	return map[string]any{"source": w.distributor(), "po_number": w.unique("PO-"), "customer_id": "C1",
		"lines": []map[string]any{{"item_id": "A100", "quantity": 1, "unit_price": 2}}}
}

func (w *world) purchaseOrder() string {
	return w.own(w.as(w.Admin).Post("/orders", w.arrival()).OK().Field("id"))
}

func init() {
	first := map[string]int{"version": 1}
	reads := func(more ...string) row {
		return row{least: auth.Viewer, request: func(w *world, _ *apitest.Client) call {
			return call{ids: append([]string{w.once("submitted order", func() string {
				id := w.purchaseOrder()
				return w.as(w.Admin).Post("/orders/"+id+"/submit", first).OK().Field("id")
			})}, more...)}
		}}
	}
	changes := func(body any) row {
		return row{least: auth.Member, request: func(w *world, _ *apitest.Client) call {
			return call{ids: []string{w.purchaseOrder()}, body: body}
		}}
	}
	aboutERP := func(body any, status int) row {
		return row{least: auth.Admin, status: status, request: func(w *world, _ *apitest.Client) call {
			return call{ids: []string{w.distributor()}, body: body}
		}}
	}
	original := row{least: auth.Viewer, request: func(w *world, _ *apitest.Client) call {
		return call{ids: []string{w.once("pasted order", func() string {
			pasted := map[string]string{"source": w.distributor(), "text": "Item  Qty\nA100  7"}
			return w.own(w.as(w.Admin).Post("/orders/paste", pasted).OK().Field("items.0.id"))
		})}}
	}}
	noERP := map[string]string{"url": ""}
	addRows(map[string]row{
		"list-orders": {least: auth.Viewer}, "list-order-sources": {least: auth.Viewer}, "get-erp-contract": {},
		"receive-order": {least: auth.Member, request: func(w *world, _ *apitest.Client) call { return call{body: w.arrival(), namesIDs: true} }},
		"upload-orders": {least: auth.Member, request: func(w *world, _ *apitest.Client) call {
			return call{query: "source=" + w.distributor(), body: apitest.Files{"po.csv": "item,qty\nA100,1\n"}, namesIDs: true}
		}},
		"paste-orders": {least: auth.Member, request: func(w *world, _ *apitest.Client) call {
			return call{body: map[string]string{"source": w.distributor(), "text": "Item  Qty\nA100  1"}, namesIDs: true}
		}},
		"get-order-original": original, "download-order-original": original,
		"get-order": reads(), "run-order-checks": reads(), "run-order-check": reads("stock"), "suggest-order-matches": reads(),
		"find-order-customers": reads(), "find-order-items": reads(), "list-order-events": reads(), "download-order": reads(),
		"edit-order": changes(first), "submit-order": changes(first), "reopen-order": changes(nil), "delete-order": changes(nil),
		"get-order-settings": {least: auth.Admin},
		"set-order-settings": {least: auth.Admin, request: func(*world, *apitest.Client) call {
			return call{body: map[string]any{"tolerances": map[string]float64{"past_price": 0.05, "our_price": 0.005}}}
		}},
		"get-erp": aboutERP(nil, 0), "set-erp": aboutERP(noERP, 0), "test-erp": aboutERP(noERP, http.StatusBadRequest),
	})
}
