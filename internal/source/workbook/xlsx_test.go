package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"assay/internal/source/grid/gridtest"
)

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func saved(t testing.TB, book *excelize.File, options ...excelize.Options) []byte {
	t.Helper()
	var content bytes.Buffer
	must(t, book.Write(&content, options...))
	return content.Bytes()
}

func TestAWorkbookFromAnotherLibrary(t *testing.T) {
	t.Parallel()
	for _, date1904 := range []bool{false, true} {
		book := excelize.NewFile()
		style := func(cell string, s excelize.Style) error {
			id, err := book.NewStyle(&s)
			return errors.Join(err, book.SetCellStyle("Sheet1", cell, cell, id))
		}
		_, err := book.NewSheet("Rates & more")
		must(t, err,
			book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &date1904}),
			book.SetSheetRow("Sheet1", "B2", &[]any{"007", 1234.5678, 0.25, true, time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC)}),
			style("C2", excelize.Style{CustomNumFmt: new(`[$€-407]#,##0`)}),
			style("D2", excelize.Style{NumFmt: 9}),
			style("F2", excelize.Style{NumFmt: 14}),
			style("Z900", excelize.Style{NumFmt: 14}),
			book.SetCellFormula("Sheet1", "A4", "C2*2"),
			book.SetCellValue("Rates & more", "A1", 1),
			book.SetSheetVisible("Rates & more", false))
		// The name says .xls, and the content decides.
		gridtest.Want(t, Open, gridtest.Write(t, "book.xls", saved(t, book)),
			"[Sheet1]", "", `- "007" €1234.5678 0.25% true 2024-02-29`, "", "#UNCALCULATED", "[Rates & more] hidden", "1")
	}
}

func TestMergedLabelsRepeatButNumbersAndHeadingsDoNot(t *testing.T) {
	t.Parallel()
	book := excelize.NewFile()
	for i, row := range [][]any{{"Region", "Sales"}, {nil, "Net", "Target"}, {"East", 1, 10}, {nil, 2}, {nil, 3}} {
		must(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	must(t, book.MergeCell("Sheet1", "A1", "A2"), book.MergeCell("Sheet1", "B1", "C1"),
		book.MergeCell("Sheet1", "A3", "A4"), book.MergeCell("Sheet1", "C3", "C4"))
	gridtest.Want(t, Open, gridtest.Write(t, "a.xlsx", saved(t, book)),
		"[Sheet1]", `"Region" "Sales"`, `- "Net" "Target"`, `"East" 1 10`, `"East" 2`, "- 3")

	gridtest.Want(t, Open, gridtest.Write(t, "a.xls", biffOf(nil, 0,
		rec(recordLabel, 0, 1, 0, narrow("East")), rec(recordNumber, 0, 0, 0, 1.0), rec(recordNumber, 1, 0, 0, 2.0),
		rec(recordMergeCells, 1, 0, 1, 1, 1))), "[S]", `1 "East"`, `2 "East"`)
}

func zipped(t testing.TB, parts map[string]string) []byte {
	t.Helper()
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for name, text := range parts {
		part, err := archive.Create(name)
		must(t, err)
		_, err = part.Write([]byte(text))
		must(t, err)
	}
	must(t, archive.Close())
	return content.Bytes()
}

// xlsxOf wraps a sheet's XML, and settings for the workbook's own part.
func xlsxOf(t testing.TB, sheet, settings string) []byte {
	return zipped(t, map[string]string{
		"_rels/.rels": `<Relationships><Relationship Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet name="S" r:id="a"/><sheet name="Chart" r:id="c"/></sheets>` +
			settings + `</workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="/xl/Sheet.xml"/>
			<Relationship Id="b" Type="x/sharedStrings" Target="texts.xml"/><Relationship Id="c" Type="x/chartsheet" Target="c.xml"/></Relationships>`,
		"xl/texts.xml": `<sst><si><r><t>Ri</t></r><r><t>ch</t></r><rPh><t>guide</t></rPh></si><si><t/></si><si><t>a_x000A_b_x005F_x000A_</t></si></sst>`,
		"xl/sheet.xml": sheet,
	})
}

func sheetOf(rows string) string { return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>" }

func TestEveryKindOfCell(t *testing.T) {
	t.Parallel()
	sheet := sheetOf(`
		<row><c t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>2</v></c><c t="inlineStr"><is><t>a &amp; b</t></is></c></row>
		<x:row r="3"><x:c r="B3"><x:v>261.95999999999998</x:v></x:c><x:c><x:v>12345678901234567891</x:v></x:c><c><v>1E-3</v></c></x:row>
		<row><c t="e"><v>#N/A</v></c><c t="b"><v>0</v></c><c t="d"><v>2024-01-31T00:00:00</v></c><c t="d"><v>2024-01-31T08:30:00Z</v></c></row>
		<row><c><f>A1</f><v>0</v></c><c t="str"><f>""</f><v></v></c><c><f>A1</f><v/></c><c t="str"><f>A1</f><v>12</v></c></row>`)
	lines := []string{"[S]", `"Rich" - "a\nb_x000A_" "a & b"`, "", "- 261.96 12345678901234567891 0.001", "#N/A false 2024-01-31 2024-01-31T08:30:00"}
	gridtest.Want(t, Open, gridtest.Write(t, "a.xlsx", xlsxOf(t, sheet, "")), append(lines, `0 - #UNCALCULATED "12"`)...)
	gridtest.Want(t, Open, gridtest.Write(t, "a.xlsx", xlsxOf(t, sheet, `<calcPr fullCalcOnLoad="1"/>`)),
		append(lines, `#UNCALCULATED - #UNCALCULATED "12"`)...)
}

func TestBadWorkbooksAreExplained(t *testing.T) {
	t.Parallel()
	whole := saved(t, excelize.NewFile())
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "_rels/.rels", Method: zip.Deflate, UncompressedSize64: 1 << 40})
	must(t, err, archive.Close())
	const damagedSheet = `sheet "S" is cut off or damaged`
	for name, c := range map[string]struct {
		content []byte
		cause   string
	}{
		"empty":          {nil, "empty"},
		"cut":            {whole[:len(whole)/2], "cut off"},
		"locked":         {saved(t, excelize.NewFile(), excelize.Options{Password: "secret"}), "password"},
		"web page":       {[]byte("<html><table>"), "not an Excel workbook"},
		"tabs":           {[]byte("\t\nname\tvalue\n"), "not an Excel workbook"},
		"archive":        {zipped(t, map[string]string{"a.txt": "a"}), "another kind"},
		"bomb":           {bomb.Bytes(), "limit of 64 MB"},
		"huge value":     {xlsxOf(t, sheetOf("<row><c><v>"+strings.Repeat("1", maxTokenBytes+9000)+"</v></c></row>"), ""), "limit of 16 MB"},
		"cut sheet":      {xlsxOf(t, "<worksheet><sheetData><row><c><v>1</v></c></row>", ""), damagedSheet},
		"missing string": {xlsxOf(t, sheetOf(`<row><c t="s"><v>3</v></c></row>`), ""), damagedSheet},
		"far row":        {xlsxOf(t, sheetOf(`<row r="999999999"><c><v>3</v></c></row>`), ""), damagedSheet},
		"far column":     {xlsxOf(t, sheetOf(`<row><c r="ZZZZZZZZZZZZZZZ1"><v>3</v></c></row>`), ""), damagedSheet},
	} {
		gridtest.WantProblem(t, Open, gridtest.Write(t, name+".xlsx", c.content), c.cause)
	}
	gridtest.WantProblem(t, Open, filepath.Join(t.TempDir(), "missing.xlsx"), "no such file")
}

func FuzzSheetXML(f *testing.F) {
	f.Add(sheetOf(`<row r="2"><c r="B2" t="s" s="1"><v>0</v></c><c t="inlineStr"><is><t>_x0041_</t></is></c><c><f/></c></row>`), `[$€-407]0.0%;"a"\h`)
	f.Fuzz(func(t *testing.T, sheet, code string) {
		parseFormat(code).cell(45000.5, epoch1900)
		content := xlsxOf(t, sheet, "")
		sheets, err := readSheets(bytes.NewReader(content), int64(len(content)))
		must(t, err)
		checkCells(t, sheets)
	})
}

func BenchmarkXLSX(b *testing.B) {
	const rows, columns = 50_000, 8
	var sheet strings.Builder
	for row := 1; row <= rows; row++ {
		fmt.Fprintf(&sheet, `<row r="%d">`, row)
		for column := range columns {
			fmt.Fprintf(&sheet, `<c r="%c%d" s="1"><v>%d.25</v></c>`, 'A'+column, row, row)
		}
		sheet.WriteString("</row>")
	}
	book, err := Open(gridtest.Write(b, "a.xlsx", xlsxOf(b, sheetOf(sheet.String()), "")))
	must(b, err)
	defer func() { must(b, book.Close()) }()
	for b.Loop() {
		for _, err := range book.Sheets[0].Rows {
			must(b, err)
		}
	}
	b.ReportMetric(float64(b.N*rows*columns)/b.Elapsed().Seconds(), "cells/s")
}
