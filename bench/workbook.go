package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

var workbookRows = flag.Int64("workbook-rows", 500_000, "about how many rows the workbook has")

// measureWorkbook times whole processes, from a workbook that neither has seen to the sales of each region.
func (b bench) measureWorkbook() error {
	python, err := pythonWith("pandas")
	if err != nil {
		return err
	}
	lines := filepath.Join(b.dir, "workbook.csv")
	book := filepath.Join(*keepIn, fmt.Sprintf("orders-%d.xlsx", *workbookRows))
	sum, err := writeOrders(lines, *workbookRows*bytesPerOrderLine)
	if _, missing := os.Stat(book); err == nil && missing != nil {
		err = convertInChild(lines, book, "xlsx")
	}
	if err != nil {
		return err
	}
	q := drawn{Ask: "sales by region"}
	ours, ownErr := timed(b.assay, "ask", "--json", "--home", filepath.Join(b.dir, "workbook-home"), q.Ask, book)
	theirs, otherErr := timed(python, "-c", rivalsProgram, "read-workbook", book)
	want, err := theirs.rows()
	if err = errors.Join(ownErr, otherErr, err); err != nil {
		return err
	}
	fmt.Printf("\n| a workbook of %d rows | Assay | pandas with openpyxl | faster by | least |\n", sum.rows)
	fmt.Println("| --- | --: | --: | --: | --: |")
	printRace("the first answer, ms", []sample{ours}, []sample{theirs})
	fmt.Printf("| CPU ms | %.0f | %.0f | | |\n", inMS(ours.cpu), inMS(theirs.cpu))
	fmt.Printf("| peak MB | %d | %d | | |\n", ours.peakBytes/1e6, theirs.peakBytes/1e6)
	return checkAnswer(q, ours, want)
}
