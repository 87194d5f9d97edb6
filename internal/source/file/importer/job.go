package importer

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"assay/internal/source/cache"
	"assay/internal/source/file/delimited"
	"assay/internal/source/file/layout"
	"assay/internal/source/grid"
	"assay/internal/source/jsonfile"
	"assay/internal/source/sqlitefile"
	"assay/internal/source/workbook"
)

// job is the import of one file into a draft.
type job struct {
	file     Stamp
	settings Settings
	draft    *cache.Draft
	report   func(fraction float64)
}

func (j *job) run(ctx context.Context, kind format) (*Import, error) {
	open := map[format]func(string) (*grid.Book, error){
		workbookFormat: workbook.Open, jsonFormat: jsonfile.Open, sqliteFormat: sqlitefile.Open,
	}[kind]
	if open == nil {
		return j.readText(ctx, kind)
	}
	book, err := open(j.file.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = book.Close() }()
	return j.readBook(ctx, book, kind)
}

func (j *job) readText(ctx context.Context, kind format) (*Import, error) {
	text, err := delimited.Open(ctx, j.file.Path, delimited.EncodingNamed(j.settings.Encoding), j.draft.Dir)
	if errors.Is(err, delimited.ErrNotText) || err == nil && kind == otherFormat && !text.Even {
		return nil, unknownFormat(j.file.Path, "Its content is in no format that Assay knows, or is damaged.")
	}
	if err != nil {
		return nil, err
	}
	if len(j.settings.Sheets) == 0 {
		if imported, err := j.readInBulk(ctx, text); imported != nil || err != nil {
			return imported, err
		}
	}
	// The text is read twice: once to learn the types, and once to convert.
	f := &found{Sheet: grid.Sheet{Notes: text.Notes}}
	tables, err := j.locate(ctx, f, text.Sheet(&byteMeter{total: 2 * text.Size, report: j.report}))
	if err != nil {
		return nil, err
	}
	return j.store(ctx, &Import{Encoding: text.Encoding}, tables, text.Separator == ',')
}

type byteMeter struct {
	done, total int64
	report      func(float64)
}

func (m *byteMeter) Write(p []byte) (int, error) {
	m.done += int64(len(p))
	m.report(float64(m.done) / float64(m.total))
	return len(p), nil
}

func (j *job) readBook(ctx context.Context, book *grid.Book, kind format) (*Import, error) {
	imported := &Import{Relational: kind == sqliteFormat, Notes: book.Notes}
	memory := &rowMemory{spare: rememberedCells, size: j.file.Size, report: j.report}
	var tables []*found
	for _, sheet := range book.Sheets {
		if sheet.View {
			imported.Notes = append(imported.Notes, fmt.Sprintf("Left out the view %q: only tables are read.", sheet.Name))
			continue
		}
		if j.settings.Sheets[sheet.Name].LeaveOut {
			imported.Notes = append(imported.Notes, fmt.Sprintf("Left out the sheet %q, as asked.", sheet.Name))
			continue
		}
		f := &found{Sheet: sheet}
		located, err := j.locate(ctx, f, layout.Sheet{Rows: memory.keep(f.numberedRows()), Header: sheet.Header, Epoch: sheet.SerialEpoch})
		if err != nil {
			return nil, err
		}
		if len(located[0].table.Columns) == 0 && f.uncalculated == 0 {
			imported.Notes = append(imported.Notes, fmt.Sprintf("Left out the sheet %q: it is empty.", sheet.Name))
			continue
		}
		tables = append(tables, located...)
	}
	return j.store(ctx, imported, tables, false)
}

// numberedRows also counts the formulas that were saved without their results.
func (f *found) numberedRows() iter.Seq2[layout.Row, error] {
	return func(yield func(layout.Row, error) bool) {
		number := 0
		f.uncalculated = 0
		for cells, err := range f.Rows {
			number++
			for i := range cells {
				if cells[i].Kind == grid.Failure && cells[i].Text == grid.Uncalculated {
					f.uncalculated++
				}
			}
			if !yield(layout.Row{Number: number, Cells: cells}, err) {
				return
			}
		}
	}
}

// Parsing is most of the cost of a workbook, so up to about 220 MB of cells are kept for the second pass.
const rememberedCells = 3 << 20

// rowMemory spares a second pass over the sheets that fit it, and estimates progress.
type rowMemory struct {
	spare      int
	seen, size int64
	report     func(float64)
}

func (m *rowMemory) keep(rows iter.Seq2[layout.Row, error]) iter.Seq2[layout.Row, error] {
	var kept []layout.Row
	whole, spent := false, 0
	return func(yield func(layout.Row, error) bool) {
		if whole {
			_ = slices.ContainsFunc(kept, func(row layout.Row) bool { return !yield(row, nil) })
			return
		}
		m.spare, kept = m.spare+spent, nil // an earlier pass stopped early
		spent = 0
		for row, err := range rows {
			m.count(row)
			spent += len(row.Cells) + 1
			if m.spare -= len(row.Cells) + 1; m.spare < 0 {
				kept = nil
			} else {
				kept = append(kept, layout.Row{Number: row.Number, Cells: slices.Clone(row.Cells)})
			}
			if !yield(row, err) {
				return
			}
		}
		whole = m.spare >= 0
	}
}

// count guesses, since a book does not tell how many cells it has: the guess nears the end but never reaches it.
func (m *rowMemory) count(row layout.Row) {
	const bytesPerCell, every = 12, 1024
	if m.seen += int64(len(row.Cells)) * bytesPerCell; row.Number%every == 0 {
		m.report(float64(m.seen) / float64(m.seen+m.size))
	}
}
