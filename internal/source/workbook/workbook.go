// Package workbook reads Excel workbooks, both .xlsx and .xls, as the values that their cells store.
package workbook

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"assay/internal/source/grid"
)

var (
	zipSignature      = []byte("PK")
	compoundSignature = []byte{0xD0, 0xCF, 0x11, 0xE0}
)

// Open reads a workbook's list of sheets. The kind of workbook is told by content, not by name.
func Open(path string) (*grid.Book, error) {
	file, size, err := grid.OpenFile(path)
	if err != nil {
		return nil, err
	}
	sheets, err := readSheets(file, size)
	if err == nil && len(sheets) == 0 {
		err = errNoSheets
	}
	if err != nil {
		_ = file.Close()
		return nil, explain(path, "", err)
	}
	book := &grid.Book{Close: file.Close}
	for _, s := range sheets {
		book.Sheets = append(book.Sheets, grid.Sheet{
			Name: s.name, Hidden: s.hidden, SerialEpoch: s.epoch.day(),
			Rows: grid.Stream(func(emit grid.Emit) error { return explain(path, s.name, s.rows(emit)) }),
		})
	}
	return book, nil
}

func readSheets(file io.ReaderAt, size int64) ([]sheet, error) {
	head := make([]byte, 4)
	if _, err := file.ReadAt(head, 0); err != nil {
		return nil, err
	}
	switch {
	case bytes.HasPrefix(head, zipSignature):
		return readXLSX(file, size)
	case bytes.HasPrefix(head, compoundSignature):
		return readXLS(file, size)
	case head[0] == recordBOF&0xFF && head[1] <= recordBOF>>8:
		// Early versions of Excel wrote their records with no container around them.
		stream, err := readStream(io.NewSectionReader(file, 0, size), size)
		if err != nil {
			return nil, err
		}
		return readBIFF(stream)
	}
	return nil, ErrNotWorkbook
}

// refusal is a fault with a remedy of its own. Any other error means that the file is damaged.
type refusal struct{ cause, remedy string }

func (r *refusal) Error() string { return r.cause }

const saveAsXLSX = "Open it in a spreadsheet program and save it as .xlsx or CSV."

// ErrNotWorkbook is inside the problem of a file that only has a workbook's name.
var ErrNotWorkbook error = &refusal{
	"It is not an Excel workbook inside: some programs export web pages or plain text under that name.", saveAsXLSX}

var (
	errPassword  = &refusal{"The workbook is password-protected.", "Open it in Excel, remove the password, and save a copy."}
	errOldBIFF   = &refusal{"It is in the format of Excel 95 or earlier.", saveAsXLSX}
	errOtherKind = &refusal{"It is another kind of document, such as .xlsb, .ods or a zip archive.", saveAsXLSX}
	errNoSheets  = &refusal{"The workbook has no worksheet.", "Save it with the sheet that holds the data."}
)

func tooLarge(what string, limit int64) error {
	return &refusal{fmt.Sprintf("%s is over the limit of %d MB.", what, limit>>20), "Export the data as CSV, which has no such limit."}
}

func explain(path, sheetName string, err error) error {
	if err == nil {
		return nil
	}
	if known, ok := errors.AsType[*refusal](err); ok {
		return grid.Unreadable(path, known.cause, known.remedy).Because(err)
	}
	cause := "The workbook is cut off or damaged."
	if sheetName != "" {
		cause = fmt.Sprintf("Its sheet %q is cut off or damaged.", sheetName)
	}
	return grid.Unreadable(path, cause, "Download or export it again, or let Excel repair it and save a copy.").Because(err)
}
