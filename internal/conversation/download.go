package conversation

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"assay/internal/auth"
	"assay/internal/export"
	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/table"
	"assay/internal/words"
)

// Download picks a file.
type Download struct {
	Format string `query:"format" enum:"csv,xlsx" default:"csv"`
	Table  int    `query:"table" minimum:"-1" default:"-1" doc:"By default, the first table as CSV and every table in a workbook."`
}

// File is a download that is ready to write.
type File struct {
	Name, ContentType string
	Write             func(io.Writer) error
}

// Download returns all the rows of an answer as they were when it was given, or refuses.
func (s *Service) Download(ctx context.Context, caller auth.Caller, id string, f Download) (File, error) {
	a, err := s.Answer(ctx, caller, id)
	if err != nil {
		return File{}, err
	}
	isWorkbook := f.Format == "xlsx"
	var tables []table.Table
	for i, t := range a.Tables {
		if i != max(f.Table, 0) && (!isWorkbook || f.Table >= 0 || t.Supporting) {
			continue
		}
		if !isWorkbook && t.IsCut() {
			return s.longCSV(ctx, a, i)
		}
		if t, err = s.wholeTable(ctx, a, i); err != nil {
			return File{}, err
		}
		if t.IsCut() {
			return File{}, notKept(t)
		}
		tables = append(tables, t)
	}
	if len(tables) == 0 {
		return File{}, problem.Missing("table")
	}
	return FileOf(f.Format, tables...), nil
}

// longCSV writes the rows past the cut as they are decoded. Held all at once, they keep the collector busy.
func (s *Service) longCSV(ctx context.Context, a Stored, position int) (File, error) {
	t := a.Tables[position]
	packed, err := s.packedRest(ctx, a, position)
	if packed == nil {
		return File{}, cmp.Or(err, notKept(t))
	}
	file := FileOf("csv", t)
	file.Write = func(w io.Writer) error {
		return export.CSVInBlocks(w, t.Columns, false, func(add func([][]any) error) error {
			if err := add(t.Rows); err != nil {
				return err
			}
			return unpackRest(packed, add)
		})
	}
	return file, nil
}

// FileOf names a file after its first table. A workbook holds every table, and any other format the first as CSV.
func FileOf(format string, tables ...table.Table) File {
	const mostWords = 10
	named := words.OfText(TitleOf(tables[0].Title))
	name := cmp.Or(strings.Join(named[:min(len(named), mostWords)], "-"), "answer")
	if format == "xlsx" {
		return File{name + ".xlsx", export.WorkbookType, func(w io.Writer) error { return export.Workbook(w, tables...) }}
	}
	return File{name + ".csv", export.CSVType, func(w io.Writer) error { return export.CSV(w, tables[0], false) }}
}

func notKept(t table.Table) error {
	count := locale.English.Integer
	return problem.New("The table is too large to download.",
		fmt.Sprintf("Only %s of its %s rows were kept. A table is kept whole up to %s cells, within the limits on a query.",
			count(int64(len(t.Rows))), count(t.TotalRows), count(MaxKeptCells)),
		"Ask for fewer rows or columns, such as one year at a time.").OfKind(problem.TooLarge).See(docsPage + "#downloads")
}
