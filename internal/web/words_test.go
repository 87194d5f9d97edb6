package web_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"assay/internal/api/apitest"
	"assay/internal/llm/llmtest"
	"assay/internal/web/webtest"
)

func TestFromAnUnknownWordToTheCatalog(t *testing.T) {
	files := apitest.Files{"orders.csv": "region,channel,amount,freight\nNorth,Web,10,1\nSouth,Web,20,2\nNorth,Phone,30,3\nSouth,Phone,5,1\n"}
	s := apitest.Start(t, apitest.Options{})
	id := s.Admin.Post("/sources", files).OK().Field("id")
	p := webtest.Open(t, s)
	p.SignIn(s.Admin)
	p.Visit("/sources/" + id + "?tab=words")
	p.See("No taught words")
	p.Visit("/?sources=" + id)
	p.Type("css=textarea", "amount by patch")
	p.Press(kb.Enter)
	p.See("I don't know “patch”")
	p.Look("words-asked")
	p.Click("“patch” means region")
	p.See("“patch” read as region")
	p.Visit("/sources/" + id + "?tab=words")
	p.See("“patch” means the column region")
	p.Look("words-taught")
	p.Click("Approve")
	p.See("No taught words")

	s = apitest.Start(t, apitest.Options{Model: llmtest.New(llmtest.Call("propose", `{
		"synonyms": [{"kind": "column", "table": "orders", "name": "region", "text": "turf"}],
		"descriptions": [{"kind": "column", "table": "orders", "name": "channel", "text": "How the order came in."}],
		"metrics": [{"name": "carriage load", "table": "orders", "expression": "sum(freight) / sum(amount)", "unit": "fraction"}]}`))})
	id = s.Admin.Post("/sources", files).OK().Field("id")
	p = webtest.Open(t, s)
	p.SignIn(s.Admin)
	p.Visit("/sources/" + id + "?tab=words")
	p.Click("Ask the model")
	p.See("carriage load: 10.8%")
	p.Look("words-proposed")
	p.Click("Dismiss")
	p.Gone("How the order came in.")
	p.Click("Accept all")
	p.See("No proposal is waiting")
}
