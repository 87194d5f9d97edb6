package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// growFormats times the first answer from a file of each format, which must add up as the CSV did.
func (b bench) growFormats(t *timesheet) error {
	csv := filepath.Join(b.dir, "orders.csv")
	want, err := writeOrders(csv, int64(t.size)*bytesPerOrderLine)
	for _, format := range []string{"csv", "percent.csv", "parquet", "json", "jsonl", "sqlite", "xlsx"} {
		path := filepath.Join(b.dir, "in "+format, "orders"+filepath.Ext("."+format))
		if err = cmp.Or(err, t.err, convertInChild(csv, path, format)); err != nil {
			return err
		}
		s, err := importer{run: b.firstAnswer}.checked(path, b.home(), want)
		t.note("the first answer from "+strings.Replace(format, "percent.csv", "csv with percent signs", 1), s, err)
	}
	return nil
}

// growRows takes all the rows of one table out again, and reports on them.
func (b bench) growRows(t *timesheet) error {
	csv := filepath.Join(b.dir, "orders.csv")
	sum, err := writeOrders(csv, int64(t.size)*bytesPerOrderLine)
	if err != nil {
		return err
	}
	const all, objective = "SELECT order_id, order_date, customer, product, quantity, sales FROM orders", "Raise sales."
	run := func(name string, args ...string) {
		t.command(name, b.assay, append(args, "--home", b.home(), "--today", today, csv)...)
	}
	run("`assay ask`, the first time", "ask", questions[1])
	run("`assay ask` again", "ask", questions[1])
	run("`assay sql --csv` of every row", "sql", "--csv", all)
	if lines := bytes.Count(t.samples[2].output, []byte("\n")); t.err == nil && int64(lines) != sum.rows+1 {
		return fmt.Errorf("%d lines were printed for %d rows", lines, sum.rows)
	}
	t.samples[2].output = nil
	run("`assay report`, as PDF", "report", "--objective", objective, "--question", questions[1],
		"-o", filepath.Join(b.dir, "report.pdf"))
	return b.onServer(t, csv, func(source string) {
		var id string
		t.answer(source, object{"question": questions[0]})
		t.request("run an analysis", 1, func() {
			setup := object{"objective": objective, "questions": questions, "sources": []string{source}}
			id = "/analyses/" + t.do("POST", "/analyses", setup).ID
			state := t.do("POST", id+"/run", nil).State
			for ; state == "queued" || state == "running"; state = t.do("GET", id+"/run", nil).State {
				time.Sleep(50 * time.Millisecond)
			}
		})
		t.request("download its report as PDF", 3, func() { t.do("GET", id+"/reports/1/file?format=pdf", nil) })
		t.request("answer with every row", 1, func() { id = "/answers/" + t.answer(source, object{"sql": all}).ID })
		t.request("download them as CSV", 1, func() { t.do("GET", id+"/download", nil) })
		t.request("download them as a workbook", 1, func() { t.do("GET", id+"/download?format=xlsx", nil) })
		t.request("a page of them, sorted by name", 3, func() { t.do("GET", id+"/tables/0?sort=2&offset=1000", nil) })
	})
}

// growTables asks of a folder with orders and many other files, each of which refers to an earlier one.
func (b bench) growTables(t *timesheet) error {
	folder := filepath.Join(b.dir, "tables")
	err := os.Mkdir(folder, 0o700)
	if err == nil {
		_, err = writeOrders(filepath.Join(folder, "orders.csv"), 1e5)
	}
	for i := 1; i < t.size && err == nil; i++ {
		name := tableName(i)
		text := fmt.Appendf(nil, "%[1]s_id,%[2]s_id,name,status,created_date,%[1]s_weight\n", name, tableName(i/3))
		for n := range 500 {
			text = fmt.Appendf(text, "%d,%d,%s %d,%s,2025-%02d-%02d,%d.5\n", n+1, n*7%400+1, name, n,
				[]string{"open", "held"}[n%2], n%12+1, n%28+1, n)
		}
		err = os.WriteFile(filepath.Join(folder, name+".csv"), text, 0o600)
	}
	if err != nil {
		return err
	}
	for _, name := range []string{"`assay ask`, the first time", "`assay ask` again"} {
		t.command(name, b.assay, "ask", "--home", b.home(), "--today", today, questions[1], folder)
	}
	return b.onServer(t, folder, func(source string) {
		t.request("an answer", *runs, func() { t.answer(source, object{"question": questions[1]}) })
		t.request("guarded SQL", *runs, func() { t.answer(source, object{"sql": "SELECT sum(sales) FROM orders"}) })
		t.read("complete a question", "/suggestions?q=sales+by+cus")
		t.read("the catalog", "/sources/"+source+"/catalog")
		t.visit(map[string]string{"the source's page": "/sources/" + source})
	})
}

func tableName(i int) string { return fmt.Sprintf("zone%c%c%c", 'a'+i/676%26, 'a'+i/26%26, 'a'+i%26) }
