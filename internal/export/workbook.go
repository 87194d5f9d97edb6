package export

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"

	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/table"
)

// The content types of the files.
const (
	CSVType      = "text/csv; charset=utf-8"
	WorkbookType = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
)

const (
	// sheetRows is how many rows fit under a header.
	sheetRows = excelize.TotalRows - 1
	// exactInteger is where Excel's 15 digits end. A longer id is written as text.
	exactInteger = 1e15
	// The widths of columns, in characters, and how many rows decide them.
	narrowest, widest, measuredRows = 10, 60, 200
)

// firstDate is the first day that Excel counts rightly.
var firstDate = time.Date(1900, time.March, 1, 0, 0, 0, 0, time.UTC)

// Workbook writes each table to a sheet named after it. A table that is longer than a sheet goes on
// in further sheets. Nothing is written to w unless every cell fits.
func Workbook(w io.Writer, tables ...table.Table) error { return workbook(w, tables, sheetRows) }

func workbook(w io.Writer, tables []table.Table, rowsPerSheet int) error {
	b := book{file: excelize.NewFile(), parts: map[string]sheet{}}
	defer b.file.Close()
	for _, t := range tables {
		for start := 0; start == 0 || start < len(t.Rows); start += rowsPerSheet {
			part := t
			part.Rows = t.Rows[start:min(start+rowsPerSheet, len(t.Rows))]
			if err := b.add(part); err != nil {
				return err
			}
		}
	}
	return b.write(w)
}

// book is a workbook whose sheets hold only their headers, and the rows that go under those.
type book struct {
	file   *excelize.File
	sheets []string
	// parts holds each sheet's rows, by its path in the archive.
	parts map[string]sheet
}

func (b *book) add(t table.Table) error {
	if err := checkFits(t); err != nil {
		return err
	}
	header, err := b.newSheet(t.Title)
	if err != nil {
		return err
	}
	styles, err := b.head(header, t)
	if err != nil {
		return err
	}
	b.parts[fmt.Sprintf("xl/worksheets/sheet%d.xml", header.SheetID)] = sheet{t, styles}
	return header.Flush()
}

// checkFits refuses what Excel would cut.
func checkFits(t table.Table) error {
	if len(t.Columns) > excelize.MaxColumns {
		return unfit(fmt.Sprintf("A sheet holds at most %d columns.", excelize.MaxColumns))
	}
	for _, row := range t.Rows {
		for _, cell := range row {
			if text, _ := cell.(string); len(text) > excelize.TotalCellChars && utf16Length(text) > excelize.TotalCellChars {
				return unfit(fmt.Sprintf("A cell holds at most %d characters, and a value has more.", excelize.TotalCellChars))
			}
		}
	}
	return nil
}

func (b *book) write(w io.Writer) error {
	packed, err := b.file.WriteToBuffer()
	if err != nil {
		return err
	}
	headed, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		return err
	}
	out := zip.NewWriter(w)
	// This packs several times as fast as the default, into a slightly larger file.
	out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, 3) })
	for _, part := range headed.File {
		if err := b.writePart(out, headed, part); err != nil {
			return err
		}
	}
	return out.Close()
}

func (b *book) writePart(out *zip.Writer, headed fs.FS, part *zip.File) error {
	rows, isSheet := b.parts[part.Name]
	if !isSheet {
		return out.Copy(part)
	}
	content, err := fs.ReadFile(headed, part.Name)
	if err != nil {
		return err
	}
	w, err := out.Create(part.Name)
	if err != nil {
		return err
	}
	return rows.write(w, content)
}

func (b *book) newSheet(title string) (*excelize.StreamWriter, error) {
	name := sheetName(title, "")
	for n := 2; slices.ContainsFunc(b.sheets, func(taken string) bool { return strings.EqualFold(taken, name) }); n++ {
		name = sheetName(title, fmt.Sprintf(" (%d)", n))
	}
	var err error
	if b.sheets = append(b.sheets, name); len(b.sheets) == 1 {
		err = b.file.SetSheetName(b.file.GetSheetName(0), name)
	} else {
		_, err = b.file.NewSheet(name)
	}
	if err != nil {
		return nil, err
	}
	return b.file.NewStreamWriter(name)
}

// head writes the header row, and returns the style of each column's cells.
func (b *book) head(header *excelize.StreamWriter, t table.Table) ([]int, error) {
	bold, err := b.file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true},
		Border: []excelize.Border{{Type: "bottom", Style: 1, Color: "808080"}}})
	if err != nil {
		return nil, err
	}
	styles, names := make([]int, len(t.Columns)), make([]any, len(t.Columns))
	for c, column := range t.Columns {
		if styles[c], err = b.file.NewStyle(&excelize.Style{CustomNumFmt: new(numberFormat(column))}); err != nil {
			return nil, err
		}
		if err := header.SetColWidth(c+1, c+1, width(t, c)); err != nil {
			return nil, err
		}
		names[c] = excelize.Cell{StyleID: bold, Value: column.Name}
	}
	if err := header.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return nil, err
	}
	return styles, header.SetRow("A1", names)
}

// numberFormat gives text the text format, so that editing a cell does not make it a formula either.
func numberFormat(c table.Column) string {
	digits := "#,##0.00"
	if c.Type == table.Integer {
		digits = "#,##0"
	}
	switch {
	case c.Type == table.Text:
		return "@"
	case c.Type == table.Date:
		return "yyyy-mm-dd"
	case c.Type == table.Timestamp:
		return "yyyy-mm-dd hh:mm:ss"
	case c.Type == table.Integer && (c.Unit == table.Code || c.Part != ""):
		return "0"
	case c.Type == table.Boolean || c.Unit == table.Code || c.Type == table.Number && c.Unit == "":
		return "General"
	case c.Unit == table.Fraction:
		return "0.0%"
	case c.Unit == table.Percent:
		return `0.0"%"`
	case c.Unit.IsMoney() && c.Unit != table.Money:
		return `"` + strings.NewReplacer(`"`, "", `\`, "").Replace(locale.Printable(string(c.Unit))) + ` "` + digits
	}
	return digits
}

func width(t table.Table, column int) float64 {
	c := t.Columns[column]
	most := utf8.RuneCountInString(c.Name)
	for _, row := range t.Rows[:min(len(t.Rows), measuredRows)] {
		most = max(most, utf8.RuneCountInString(locale.English.Cell(c, row[column])))
	}
	const margin = 4
	return float64(min(max(most, narrowest)+margin, widest))
}

// sheetName keeps what Excel allows of a title, with room for the suffix.
func sheetName(title, suffix string) string {
	name := []rune(strings.Map(func(r rune) rune {
		if strings.ContainsRune(`:\/?*[]'`, r) {
			return ' '
		}
		return r
	}, locale.Printable(title)))
	name = name[:min(len(name), excelize.MaxSheetNameLength)]
	for utf16Length(string(name)+suffix) > excelize.MaxSheetNameLength {
		name = name[:len(name)-1]
	}
	return cmp.Or(strings.TrimSpace(string(name)), "Result") + suffix
}

func utf16Length(text string) int { return len(utf16.Encode([]rune(text))) }

func unfit(cause string) error {
	return problem.New("The table does not fit in a workbook.", cause, "Download it as CSV.").
		OfKind(problem.TooLarge).See("docs/threads.md#downloads")
}
