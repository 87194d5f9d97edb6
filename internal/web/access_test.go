package web_test

import (
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/web/webtest"
)

func TestAnAdminLimitsAMemberAndViewsAsThem(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{})
	source := s.Admin.Upload(apitest.Files{
		"orders.csv": "region,amount,cost,card\nNorth,1000,7,4111111111111234\nSouth,23,5,5500000000005678\n"})
	p := webtest.Open(t, s)
	p.SignIn(s.Admin)
	p.Visit("/settings/access")
	p.Click("New policy")
	p.Click("orders")
	p.Type("Name", "Sales, own region")
	p.Click("All members")
	p.Click("Add a row filter")
	p.Type("Keep rows by", "A SQL condition")
	p.Type("Condition", "area = 'South'")
	p.Click("css=.access-table summary")
	p.Type("cost", "Hidden")
	p.Type("card", "Last four only")
	p.Expect(400)
	p.Click("Save")
	p.See("The policy does not fit the table orders.")
	p.Type("Keep rows by", "A member's attribute")
	p.Type("Attribute", "region")
	p.Click("Save")
	p.See("Seen in full")
	p.Click("css=.access-table summary")
	p.Look("policy")

	p.Visit("/settings/access")
	p.See("orders.region is their region · Hidden: cost · Masked: card")
	p.Look("access")
	p.Click("css=.item:nth-child(2) .item-aside > .button:first-child")
	p.See("Denied until set: region")
	p.Type("css=[name=attributes]", "region: South")
	p.Look("attributes")
	p.Click("Save")
	p.Gone("Denied until set")
	p.Click("View as Member")
	p.See("You are viewing Assay as Member.")
	p.Visit("/sources/" + source)
	p.See("****5678")
	p.Gone("North")
	p.Look("viewing")
	p.Click("Stop viewing")
	p.See("Sales, own region")
}
