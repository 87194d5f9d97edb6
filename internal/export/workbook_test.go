package export

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"assay/internal/problem"
	"assay/internal/table"
)

func written(t *testing.T, rowsPerSheet int, tables ...table.Table) *excelize.File {
	t.Helper()
	var out bytes.Buffer
	if err := workbook(&out, tables, rowsPerSheet); err != nil {
		t.Fatal(err)
	}
	file, err := excelize.OpenReader(&out)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestCellsKeepTheirKindAndGetAFormat(t *testing.T) {
	t.Parallel()
	day := time.Date(2024, time.March, 5, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		column     table.Column
		cell       any
		raw, shown string
	}{
		{table.Column{Type: table.Text}, "=1+1", "=1+1", "=1+1"},
		{table.Column{Type: table.Text}, "00123", "00123", "00123"},
		{table.Column{Type: table.Text}, "<a> & _x000D_", "<a> & _x000D_", "<a> & _x000D_"},
		{table.Column{Type: table.Text}, "a_b _x0041_x0042_", "a_b _x0041_x0042_", "a_b _x0041_x0042_"},
		{table.Column{Type: table.Text}, " é\t\"😀\"\r\n]]> ", " é\t\"😀\"\r\n]]> ", " é\t\"😀\"\r\n]]> "},
		{table.Column{Type: table.Text}, "a\x00\xffb", "a\ufffd\ufffdb", "a\ufffd\ufffdb"},
		{table.Column{Type: table.Text}, nil, "", ""},
		{table.Column{Type: table.Number}, -1.5e300, "-1.5E+300", "-1.5E+300"},
		{table.Column{Type: table.Date}, firstDate, "61", "1900-03-01"},
		{table.Column{Type: table.Date}, time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC), "2958465", "9999-12-31"},
		{table.Column{Type: table.Number, Unit: "USD"}, 1234.567, "1234.567", "USD 1,234.57"},
		{table.Column{Type: table.Number, Unit: table.Fraction}, 0.185, "0.185", "18.5%"},
		{table.Column{Type: table.Number}, math.NaN(), "", ""},
		{table.Column{Type: table.Integer}, int64(12000), "12000", "12,000"},
		{table.Column{Type: table.Integer, Unit: table.Code}, int64(2024), "2024", "2024"},
		{table.Column{Type: table.Integer, Unit: table.Code}, int64(9007199254740993), "9007199254740993", "9007199254740993"},
		{table.Column{Type: table.Boolean}, true, "1", "TRUE"},
		{table.Column{Type: table.Date}, day, "45356", "2024-03-05"},
		{table.Column{Type: table.Timestamp}, day.Add(12 * time.Hour), "45356.5", "2024-03-05 12:00:00"},
		{table.Column{Type: table.Date}, day.AddDate(-200, 0, 0), "1824-03-05", "1824-03-05"},
	} {
		c.column.Name = "=name"
		file := written(t, sheetRows, table.Table{Title: "T", Columns: []table.Column{c.column}, Rows: [][]any{{c.cell}}})
		raw, _ := file.GetCellValue("T", "A2", excelize.Options{RawCellValue: true})
		shown, _ := file.GetCellValue("T", "A2")
		head, _ := file.GetCellFormula("T", "A1")
		formula, _ := file.GetCellFormula("T", "A2")
		if raw != c.raw || shown != c.shown || head+formula != "" {
			t.Errorf("%v holds %q, shows %q, and has the formula %q", c.cell, raw, shown, head+formula)
		}
	}
}

func TestALongTableGoesOnInFurtherSheets(t *testing.T) {
	t.Parallel()
	columns := []table.Column{{Name: "n", Type: table.Integer}}
	long := table.Table{Title: "Sales: by [region] and by product/month", Columns: columns}
	for n := range int64(5) {
		long.Rows = append(long.Rows, []any{n})
	}
	file, got := written(t, 2, long, table.Table{Columns: columns}, table.Table{Title: "RESULT", Columns: columns}), ""
	for _, name := range file.GetSheetList() {
		rows, _ := file.GetRows(name)
		dimension, _ := file.GetSheetDimension(name)
		got += fmt.Sprintln(name, dimension, rows)
	}
	const want = `Sales  by  region  and by produ A1:A3 [[n] [0] [1]]
Sales  by  region  and by p (2) A1:A3 [[n] [2] [3]]
Sales  by  region  and by p (3) A1:A2 [[n] [4]]
Result A1:A1 [[n]]
RESULT (2) A1:A1 [[n]]
`
	if got != want {
		t.Errorf("the sheets are\n%s", got)
	}
}

func TestTextThatExcelWouldCutIsRefused(t *testing.T) {
	t.Parallel()
	var out bytes.Buffer
	err := Workbook(&out, table.Table{Columns: []table.Column{{Type: table.Text}}, Rows: [][]any{{strings.Repeat("a", 40000)}}})
	if err == nil || problem.From(err).Kind != problem.TooLarge || out.Len() > 0 {
		t.Errorf("wrote %d bytes: %v", out.Len(), err)
	}
}
