package web_test

import (
	"fmt"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/web/webtest"
)

func TestAClerkHoldsAPastedOrderAgainstItsOriginal(t *testing.T) {
	s := apitest.Start(t, apitest.Options{Settings: app.Settings{Demo: true}})
	if _, err := s.OpenDemoDesk(t.Context()); err != nil {
		t.Fatal(err)
	}
	sound := s.Admin.Get("/orders/" + s.Admin.Get("/orders").Field("items.0.id"))
	item := func(line int) string { return sound.Field(fmt.Sprintf("lines.%d.item.id", line)) }
	text := fmt.Sprintf("PO Number: 4410\nCustomer: %s\n<img src=x onerror=alert(1)>\n\nPart No    Qty   Unit   Price   Amount\n"+
		"%s    1     EA     2.50    25.00\n%s    4     BX     10.00   40.00\n%s    two   EA     4.00    8.00\n\nFreight 12.00\nTotal 85.00",
		sound.Field("customer.name"), item(0), item(1), item(2))
	p := webtest.Open(t, s)
	p.SignIn(s.Admin)
	p.Visit("/orders")
	p.Click("Upload orders")
	p.Type("Or paste an order", text)
	p.Look("order-paste")
	p.Click("Read the text")
	p.See("Needs a look")
	p.See("<img src=x onerror=alert(1)>")
	wantText(t, p, `css=[data-line="1"] .orders-reasons`, "amount of 25")
	wantText(t, p, "css=.orders-paper td:first-child mark[data-origin='2']", item(1))
	p.Wait(`!document.querySelector('.orders-stale') && document.querySelector('.orders-bar .primary').disabled`)
	p.Look("order-original")

	p.Click("Correct")
	p.Type("css=dialog [name=quantity]", "10")
	p.Look("order-correct")
	p.Click("Save the correction")
	p.See("Corrected")
	p.Click("Add a line")
	p.Type("Item id or part number", item(2))
	p.Type("css=dialog [name=quantity]", "2")
	p.Type("Price on the PO", "4")
	p.Click("Add the line")
	p.See("The lines add up")
	p.Click("It agrees with the original")
	p.Wait(`!document.querySelector('.orders-bar .primary').disabled`)
	if name, file := p.Download("Download the original"); name != "order.txt" || !strings.Contains(string(file), "Freight 12.00") {
		t.Errorf("%s holds %s", name, file)
	}
}
