package intake

import (
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"assay/internal/orderdesk/po"
	"assay/internal/problem"
	"assay/internal/source/file/delimited"
	"assay/internal/source/file/layout"
	"assay/internal/source/grid"
	"assay/internal/source/workbook"
)

func errUnknownFormat() error {
	return po.Invalid("It is not a PDF, a mail, text, DOCX, HTML, JSON, CSV or an Excel workbook.")
}

// ofSheets gives a reader of sheets the file on disk that it needs.
func ofSheets(ctx context.Context, f File, read func(context.Context, string) ([]Read, error)) ([]Read, error) {
	if len(f.Content) > po.MaxBytes {
		return nil, po.Invalid("It is larger than %d MB.", po.MaxBytes>>20).OfKind(problem.TooLarge)
	}
	scratch, err := os.MkdirTemp("", "assay-order-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "order")
	if err := os.WriteFile(path, f.Content, 0o600); err != nil {
		return nil, err
	}
	orders, err := read(ctx, path)
	if fault, ok := errors.AsType[*layout.Fault](err); ok {
		err = grid.Unreadable(path, fault.Cause, fault.Remedy)
	}
	if known, ok := errors.AsType[*problem.Error](err); ok && known.Kind == problem.Failed {
		// The readers name the scratch copy, and take a damaged file for a failure of ours.
		return nil, problem.New("The order in "+f.Name+" could not be read.", known.Cause, known.Remediation).
			OfKind(problem.Usage).See(known.DocsURL)
	}
	if err == nil && len(orders) == 0 {
		err = po.Invalid("No row has headings for a quantity and for an item or a description, with lines below it.")
	}
	return orders, err
}

func ofDelimited(ctx context.Context, path string) ([]Read, error) {
	text, err := delimited.Open(ctx, path, nil, filepath.Dir(path))
	if errors.Is(err, delimited.ErrNotText) {
		return nil, errUnknownFormat()
	}
	if err != nil {
		return nil, err
	}
	rows, err := collect(text.Sheet(io.Discard).Rows)
	if err != nil {
		return nil, err
	}
	return sheet{rows: rows, separator: text.Separator}.orders()
}

// ofWorkbook reads every visible sheet that holds order lines.
func ofWorkbook(_ context.Context, path string) (all []Read, _ error) {
	book, err := workbook.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()
	for _, s := range book.Sheets {
		if s.Hidden {
			continue
		}
		rows, err := collect(func(yield func(layout.Row, error) bool) {
			number := 0
			for cells, err := range s.Rows {
				if number++; !yield(layout.Row{Number: number, Cells: cells}, err) {
					return
				}
			}
		})
		if err != nil {
			return nil, err
		}
		orders, err := sheet{rows: rows}.orders()
		if err != nil {
			return nil, err
		}
		all = append(all, orders...)
	}
	return all, nil
}

func collect(from iter.Seq2[layout.Row, error]) (rows []layout.Row, _ error) {
	for row, err := range from {
		if err != nil {
			return nil, err
		}
		if row.Cells = slices.Clone(row.Cells[:min(len(row.Cells), maxColumns)]); len(filled(row)) > 0 {
			rows = append(rows, row)
		}
		if len(rows) > maxRows {
			return nil, po.Invalid("It has more than %d rows.", maxRows).OfKind(problem.TooLarge)
		}
	}
	return rows, nil
}
