package web_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"assay/internal/api/apitest"
	"assay/internal/web/webtest"
)

const supplyTerms = "# Supply terms\n\n## Late fee\n\nInvoices go by post. A late fee of 2% a month is charged on `<img src=x>` balances. " +
	"Disputed lines are set aside until both sides have agreed on them.\n\n" +
	"## Prices\n\n| Item | Price | Late delivery fee |\n| --- | --- | --- |\n| Kettle | $40 | $4 |\n| Teapot | $25 | $2 |\n"

func TestFromADocumentToItsMarkedPage(t *testing.T) {
	s := apitest.Start(t, apitest.Options{})
	id := s.Member.Post("/sources", apitest.Files{"terms.md": supplyTerms, "scan.pdf": "%PDF-1.7 cut short"}).OK().Field("id")
	p := webtest.Open(t, s)
	p.SignIn(s.Member)
	p.Visit("/sources/" + id)
	p.See("1 document could not be read")
	p.See("It is damaged")
	p.Look("documents-source")

	p.Visit("/?sources=" + id)
	p.Type("css=textarea", "What is the late fee?")
	p.Press(kb.Enter)
	if marked := p.Text("css=.documents-citations mark"); !strings.HasPrefix(marked, "A late fee of 2%") {
		t.Errorf("the answer marks %q", marked)
	}
	p.Look("documents-answer")
	p.Click("css=.prose .documents-number")
	if marked := p.Text("css=dialog mark"); !strings.Contains(marked, "<img src=x>") {
		t.Errorf("the page marks %q", marked)
	}
	p.Look("documents-viewer")
	if name, content := p.Download("Download the original"); name != "terms.md" || string(content) != supplyTerms {
		t.Errorf("the original came as %s", name)
	}
}
