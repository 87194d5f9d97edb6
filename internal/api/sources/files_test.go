package sources_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/blob"
	"assay/internal/registry"
)

func TestFilesKeepTheirNamesAndStack(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{})
	const header = "region,amount,order_date\n"
	d := upload(t, s, s.Member, apitest.Files{`..\..\<b>Sales 2024-01.csv`: header + "North,1000.5,2024-01-15\n"})
	path := "/sources/" + d.ID
	wantText(t, d.Files[0].Name, "<b>Sales 2024-01.csv")
	d = settled(t, s, s.Member, http.MethodPost, path+"/files",
		apitest.Files{"<b>Sales 2024-02.csv": header + "South,20,2024-02-15\n"})
	wantRows(t, ask(t, s, s.Member, "total amount"), "[[1020.5]]")
	var p registry.Preview
	s.Member.Get(path + "/preview?limit=1").OK().Into(&p)
	wantText(t, p, "Table:b_sales ", "1,000.50", "<b>Sales 2024-01.csv", "TotalRows:2")

	settled(t, s, s.Member, http.MethodDelete, path+"/files/"+d.Files[0].ID, nil)
	wantRows(t, ask(t, s, s.Member, "total amount"), "[[20]]")
	s.Member.Do(http.MethodDelete, path+"/files/"+d.Files[1].ID, nil).Want(http.StatusConflict)
}

func TestAFailedReplacementLeavesTheOldData(t *testing.T) {
	t.Parallel()
	eachStore(t, func(t *testing.T, s *apitest.Server) {
		d := upload(t, s, s.Member, apitest.Files{"orders.csv": ordersCSV})
		path := "/sources/" + d.ID
		file := path + "/files/" + d.Files[0].ID
		d = settled(t, s, s.Member, http.MethodPut, file, apitest.Files{"new.csv": ordersCSV + "West,1,2024-04-15,extra\n"})
		wantText(t, d.Source, "State:failed", "Answering:true", `"orders.csv"`, "Line 5")
		wantRows(t, ask(t, s, s.Member, "total amount"), "[[1050.5]]")
		wantText(t, settled(t, s, s.Member, http.MethodPost, path+"/revert", nil).State, "ready")

		d = settled(t, s, s.Member, http.MethodPut, file, apitest.Files{"new.csv": ordersCSV + "West,1,2024-04-15\n"})
		wantText(t, d.Files[0], "Name:orders.csv UploadedAs:new.csv")
		wantRows(t, ask(t, s, s.Member, "total amount"), "[[1051.5]]")
		apitest.Eventually(t, "the earlier files to go", func() bool {
			kept, _ := filepath.Glob(s.Files.Path(blob.OfSource(d.ID, "uploads", "*")))
			return len(kept) == 1
		})
	})
}

func twoSheets(t *testing.T) string {
	book := excelize.NewFile()
	for _, sheet := range []string{"Sheet1", "Scratch"} {
		if _, err := book.NewSheet(sheet); err != nil {
			t.Fatal(err)
		}
		for i, row := range [][]any{{"item", sheet + " count"}, {"bolt", 1}, {"nut", 2}} {
			if err := book.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row); err != nil {
				t.Fatal(err)
			}
		}
	}
	content, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func TestCorrections(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{})
	column := func(name, change string) string { return `{"sheets":{"":{"columns":{"` + name + `":` + change + `}}}}` }
	for name, c := range map[string]struct{ file, content, decided, correction, want string }{
		"date order": {"a.csv", "day,n\n01/02/2024,1\n03/04/2024,2\n", "set the date order to day first", `{"date_order":"dmy"}`,
			"2024-04-03"},
		"decimal":    {"a.csv", "item;weight\nx;1,234\ny;2,500\n", "choose point or comma", `{"decimal":"point"}`, "2,500]"},
		"encoding":   {"a.csv", "city,n\n\xa3\xf3d\xbc,1\nOpole,2\n", `"encoding":"Windows-1252"`, `{"encoding":"iso-8859-2"}`, "Łódź"},
		"header row": {"a.csv", "a,b\nitem,kind\nx,y\nz,w\n", `"header_row":1`, `{"sheets":{"":{"header_row":2}}}`, "Name:kind"},
		"no header":  {"a.csv", "a,b\nx,y\n", `"rows":1`, `{"sheets":{"":{"header_row":-1}}}`, "[[a b] [x y]]"},
		"as text":    {"a.csv", "item,size\nx,1.50\ny,2\n", `"type":"number"`, column("size", `{"type":"text"}`), "[[x 1.50] [y 2]]"},
		"as number": {"a.csv", "item,cost\nx,5\ny,call us\nz,7\n", "holds mostly numbers", column("cost", `{"type":"number"}`),
			"count as missing"},
		"as date": {"a.csv", "item,v\nx,20240131\ny,20240229\n", `"type":"integer"`, column("v", `{"type":"date"}`), "2024-02-29"},
		"column":  {"a.csv", "item,v\nx,1\ny,2\n", `"name":"v"`, column("v", `{"name":"volume"}`), "Name:volume"},
		"table":   {"a.csv", "item,v\nx,1\ny,2\n", `"table":"a"`, `{"sheets":{"":{"name":"Stock"}}}`, "Table:stock "},
		"sheet":   {"a.xlsx", twoSheets(t), `"sheet":"Scratch"`, `{"sheets":{"Scratch":{"leave_out":true}}}`, "Tables:[sheet1] "},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			member := s.Member.In(t)
			d := upload(t, s, member, apitest.Files{c.file: c.content})
			path := "/sources/" + d.ID
			wantText(t, member.Get(path).Text, c.decided)
			wantText(t, settled(t, s, member, http.MethodPut, path+"/files/"+d.Files[0].ID+"/corrections", c.correction).Source,
				"State:ready")
			var p registry.Preview
			member.Get(path + "/preview").OK().Into(&p)
			wantText(t, p, c.want)
		})
	}
}

func TestACorrectionThatCannotBeMet(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{})
	d := upload(t, s, s.Member, apitest.Files{"orders.csv": ordersCSV})
	path := "/sources/" + d.ID + "/files/" + d.Files[0].ID + "/corrections"
	wantText(t, s.Member.Do(http.MethodPut, path, `{"encoding":"runes"}`).Want(http.StatusBadRequest).Problem(), "the encoding")
	for correction, want := range map[string]string{
		`{"sheets":{"":{"header_row":99}}}`:                      "Row 99 cannot be the header",
		`{"sheets":{"":{"columns":{"region":{"type":"date"}}}}}`: "holds no date",
	} {
		wantText(t, settled(t, s, s.Member, http.MethodPut, path, correction).Problem, want)
	}
	wantRows(t, ask(t, s, s.Member, "total amount"), "[[1050.5]]")
}

// swollen is a small archive whose list of parts says that it unpacks to 9 GB.
func swollen(t *testing.T) string {
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate,
		UncompressedSize64: 9 << 30}); err != nil {
		t.Fatal(err)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func TestRefusedUploadsLeaveNothing(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{})
	const part = "--b\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a.csv\"\r\n\r\nx,y\n1,2\n"
	form := s.Member.With("Content-Type", "multipart/form-data; boundary=b")
	for _, c := range []struct {
		client *apitest.Client
		body   any
		status int
		want   string
	}{
		{s.Member, apitest.Files{}, http.StatusBadRequest, "holds no file"},
		{s.Member, apitest.Files{"a.csv": ordersCSV, "b.csv": ""}, http.StatusBadRequest, `"b.csv" is empty`},
		{s.Member, apitest.Files{"a.csv": ordersCSV, "A.CSV": ordersCSV}, http.StatusBadRequest, "Two of its files"},
		{s.Member, apitest.Files{strings.Repeat("n", 300): ordersCSV}, http.StatusBadRequest, "longer than"},
		{s.Member, apitest.Files{"big.xlsx": swollen(t)}, http.StatusRequestEntityTooLarge, "Unpacked"},
		{s.Member, `{"path":"orders.csv"}`, http.StatusBadRequest, "multipart"},
		{form, part, http.StatusBadRequest, "not a whole multipart form"},
	} {
		wantText(t, c.client.Post("/sources", c.body).Want(c.status).Problem(), c.want)
	}
	if left, err := s.Files.List(t.Context(), ""); len(left) > 0 || err != nil {
		t.Errorf("files stay: %v", left)
	}
}

func TestUploadsKeepToTheOrganizationsQuota(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{Serving: app.Serving{UploadQuota: int64(2 * len(ordersCSV))}})
	one := apitest.Files{"a.csv": ordersCSV}
	first := upload(t, s, s.Member, one)
	settled(t, s, s.Member, http.MethodPost, "/sources/"+first.ID+"/files", one) // What is replaced no longer counts.
	second := upload(t, s, s.Admin, one)
	for _, path := range []string{"/sources", "/sources/" + first.ID + "/files"} {
		refusal := s.Member.Post(path, apitest.Files{"b.csv": "x\n1\n"}).Want(http.StatusRequestEntityTooLarge)
		wantText(t, refusal.Problem(), "uploads hold 178 B of the 178 B")
	}
	upload(t, s, s.Outsider, one)
	s.Admin.Do(http.MethodDelete, "/sources/"+second.ID, nil).OK()
	upload(t, s, s.Member, one)
}

func TestTidyingRemovesOnlyOldStrays(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{})
	folder := s.Files.Path(blob.OfSource(upload(t, s, s.Member, apitest.Files{"orders.csv": ordersCSV}).ID, "uploads"))
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	check(os.WriteFile(filepath.Join(folder, "abandoned.csv"), nil, 0o600))
	old, _ := filepath.Glob(folder + "/*")
	for _, path := range old {
		check(os.Chtimes(path, time.Time{}, s.Now().Add(-48*time.Hour)))
	}
	check(os.WriteFile(filepath.Join(folder, "arriving.csv"), nil, 0o600))
	check(s.Sources.Tidy(t.Context()))
	if left, _ := filepath.Glob(folder + "/*"); len(left) != 2 || strings.Contains(fmt.Sprint(left), "abandoned") {
		t.Errorf("these stay: %v", left)
	}
}

func TestAKeptFooterCountsAndWarnsIfItIsASum(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t, apitest.Options{})
	d := upload(t, s, s.Member, apitest.Files{"orders.csv": "region,amount\nNorth,10\nSouth,20\nEast,40\n,70\n"})
	wantRows(t, ask(t, s, s.Member, "total amount"), "[[70]]")
	settled(t, s, s.Member, http.MethodPut, "/sources/"+d.ID+"/files/"+d.Files[0].ID+"/corrections",
		map[string]any{"sheets": map[string]any{"": map[string]bool{"keep_footer": true}}})
	kept := ask(t, s, s.Member, "total amount")
	wantRows(t, kept, "[[140]]")
	wantText(t, kept.Warnings, "it is the sum of the rows above it")
}
