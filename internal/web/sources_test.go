package web_test

import (
	"net/http"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/auth"
	"assay/internal/source/lake/laketest"
	"assay/internal/web/webtest"
)

// messy has a title, dates that fit two orders, postcodes that pass for numbers, and a last row that passes for a total.
const messy = `Shipments of the quarter

shipped,customer,<b>kind</b>,area,amount
01/02/2024,Alder,<u>tea</u>,1010,10
03/02/2024,Birch,rice,2020,20
05/03/2024,Cedar,rice,1010,40
,Total,,,5
`

func TestFromAMessyFileToATaughtAnswer(t *testing.T) {
	s := apitest.Start(t, apitest.Options{})
	p := webtest.Open(t, s)
	look := func(name string) {
		t.Helper()
		if p.Look(name); webtest.Eval[int](p, strings.Replace(planted, "main", ":is(main, dialog)", 1)) > 0 {
			t.Errorf("%s has elements made from users' text", name)
		}
	}
	p.SignIn(s.Admin)
	p.Visit("/sources?connect")
	p.See("assay lake bind s3://BUCKET/FOLDER --tenant TENANT --organization local")
	look("sources-connect")
	p.Click("Close")
	p.Upload("<img src=x>.csv", []byte(messy))
	p.See("Rows 1–3 of 3")
	source := webtest.Eval[string](p, "location.pathname")

	correctTheImport(t, p, look)
	editTheCatalog(t, p, s.Admin, source, look)
	teachFromAReview(t, p, s.Admin, look)
	changeTheFiles(t, p, look)

	p.Click("Share")
	p.Click("Everyone in the organization")
	p.Click("Save")
	p.See("Shared with everyone")
	p.SignIn(s.Viewer)
	p.Visit(source + "?tab=catalog")
	p.See("largest")
	p.Gone("Add a metric")

	p.SignIn(s.Admin)
	p.Visit("/sources")
	p.Click("Manage <img src=x>")
	p.Click("Rename")
	p.Type("Name", "Shipments")
	p.Click("Save")
	p.See("Shipments")
	look("sources-list")
	p.Click("Manage Shipments")
	p.Click("Delete")
	p.Click("Delete")
	p.See("No sources yet")
}

func correctTheImport(t *testing.T, p *webtest.Page, look func(string)) {
	p.Click("Files and import")
	p.See("Row 3")
	p.See("Left out row 7")
	look("sources-files")
	p.Click("Correct")
	p.Type("Date order", "Day first")
	p.Type("Table name", "shipments")
	p.Type("Type of area", "Text")
	p.Click("Keep totals and the rows below the table")
	look("sources-correct")
	p.Click("Import again")
	p.See("4 rows")
	p.See("Date · Day first")
	p.Click("Preview")
	wantText(t, p, "css=tbody tr:first-child", "2024-02-01")
	wantText(t, p, "css=thead", "<b>kind</b>")
	look("sources-preview")
}

func editTheCatalog(t *testing.T, p *webtest.Page, colleague *apitest.Client, source string, look func(string)) {
	teach := func(word string) {
		colleague.Post(source+"/catalog/words",
			map[string]string{"kind": "column", "table": "shipments", "name": "customer", "word": word}).OK()
	}
	p.Expect(http.StatusConflict, http.StatusBadRequest)
	p.Click("Catalog")
	p.Click("Edit the column customer in shipments")
	p.Type("Description", "Who took the goods")
	p.Click("Personal data")
	teach("consignee")
	p.Click("Save")
	p.See("they changed this entry too (Also called: consignee)")
	look("sources-conflict")
	p.Click("Save")
	p.See("The catalog is saved.")
	wantText(t, p, "css=.sources-catalog", "consignee")
	wantText(t, p, "css=.sources-catalog", "Who took the goods")
	p.Gone("Personal data") // It was inferred, and is now unmarked.
	look("sources-catalog")

	p.Click("YAML")
	if name, content := p.Download("Download"); name != "catalog.yaml" || !strings.Contains(string(content), "consignee") {
		t.Errorf("the download %s holds %s", name, content)
	}
	look("sources-yaml")
	p.Upload("mine.yaml", []byte("time_zone: Asia/Jakarta\n"))
	p.Wait("document.querySelector('textarea').value === 'time_zone: Asia/Jakarta\\n'")
	teach("receiver")
	p.Click("Save")
	p.Click("Replace it with mine")
	// The toast of the earlier save may still show, so it proves nothing.
	saved := func() string { return colleague.Get(source + "/catalog/yaml").Field("yaml") }
	apitest.Eventually(t, "the saved catalog", func() bool { return strings.Contains(saved(), "Asia/Jakarta") })
	if p.Settle(); strings.Contains(saved(), "receiver") {
		t.Errorf("the catalog is %s", saved())
	}
}

func teachFromAReview(t *testing.T, p *webtest.Page, asker *apitest.Client, look func(string)) {
	review := func(question string) {
		if status := asker.Post("/ask", map[string]string{"question": question}).Field("status"); status != "cannot_answer" {
			t.Fatalf("%q is %s before it is taught", question, status)
		}
		p.Visit("/sources/reviews")
	}
	review("None of these: amount by patch")
	p.Click("Teach a word")
	p.Type("When people say", "patch")
	p.Type("They mean", "the column area in shipments")
	p.Click("Save")
	answered(p, 1)
	wantText(t, p, "css=.answer tbody tr:first-child", "1010\t50")
	look("sources-reviews")
	p.Click("Mark as handled")
	p.Gone("Mark as handled")

	review("largest wobble by customer")
	p.Click("Teach a metric")
	p.Type("Name", "largest wobble")
	p.Type("Formula", "max(amount) * 2")
	look("sources-metric")
	p.Click("Save")
	answered(p, 1)
	wantText(t, p, "css=.answer tbody tr:first-child", "80")

	answer := asker.Post("/ask", map[string]string{"question": "amount by patch"}).Field("id")
	asker.Post("/answers/"+answer+"/confirmation", map[string]string{}).OK()
	p.Click("<img src=x>")
	p.Click("Verified questions")
	p.See("amount by patch")
	look("sources-verified")
	p.Click("Approve")
	p.See("Serves everyone")
}

func changeTheFiles(t *testing.T, p *webtest.Page, look func(string)) {
	p.Click("Files and import")
	p.See("Drop more files here")
	p.Upload("crops.csv", []byte("crop,aisle\nrice,A\n"))
	p.See("2 files")
	replace := func(name, content string) {
		p.Click("Manage crops.csv")
		p.Click("Replace")
		p.See("Drop the new file here")
		p.Upload(name, []byte(content))
	}
	replace("broken.csv", "crop,aisle\nrice,A\nmaize,B\noats,C,surplus\n")
	p.Click("Correct how it is read, or delete it")
	p.See("Questions are still answered from the data as it was")
	look("sources-failed")
	p.Click("Give up the change")
	p.Wait("!document.querySelector('.note.bad, progress')")
	p.Click("Files and import")
	replace("newer.csv", "crop,aisle\nrice,A\n<u>tea</u>,B\n")
	p.See("replaced by newer.csv")

	p.Click("Catalog")
	p.Click("Add a link")
	p.Type("Name", "produce")
	p.Type("From", "crops.crop")
	p.Type("To", "shipments.<b>kind</b>")
	p.Click("Save")
	p.Text("css=.note.bad") // rice is shipped twice
	p.Type("From", "shipments.<b>kind</b>")
	p.Type("To", "crops.crop")
	p.Click("Save")
	p.Click("Edit the link produce")
	p.Type("Name", "harvest")
	p.Click("Save")
	p.Click("Manage harvest")
	wantText(t, p, "css=.sources-catalog", "shipments.<b>kind</b>\tcrops.crop")
	p.Click("Remove")
	p.Click("Remove")
	p.Gone("harvest")

	p.Click("Files and import")
	p.Click("Manage crops.csv")
	p.Click("Remove")
	p.Click("Remove")
	p.See("1 file ·")
	p.Gone("Reading")
}

func TestALakeSyncsFromItsPage(t *testing.T) {
	s := apitest.Start(t, apitest.Options{})
	lake := laketest.Sale("acme", "first", 10).Into(t, t.TempDir())
	id, err := s.BindLake(t.Context(), auth.FirstOrganization, lake, "acme", false)
	if err != nil {
		t.Fatal(err)
	}
	p := webtest.Open(t, s)
	p.SignIn(s.Member)
	p.Visit("/sources/" + id)
	p.See("Rows 1–1 of 1")
	laketest.Sale("acme", "second", 20).Into(t, lake)
	p.Click("Sync now")
	p.See("Rows 1–2 of 2")
	p.See("Newest file")
	p.Look("sources-lake")
}
