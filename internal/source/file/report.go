package file

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"assay/internal/source/cache"
	"assay/internal/source/file/importer"
	"assay/internal/source/file/stack"
	"assay/internal/table"
)

// Stored is a file that is kept under a safe name.
type Stored struct {
	// Name is what the user called it. It names the tables, and no two files of a source may share it.
	Name string
	Corrections
}

// Corrections are the user's word on how one file is read. What they leave empty is worked out.
type Corrections struct {
	DateOrder string                         `json:"date_order,omitempty" enum:"dmy,mdy,ymd"`
	Decimal   string                         `json:"decimal,omitempty" enum:"point,comma"`
	Encoding  string                         `json:"encoding,omitempty" maxLength:"40"`
	Sheets    map[string]importer.Correction `json:"sheets,omitempty" doc:"By name. That of a text file is empty."`
}

// Check refuses corrections that no file could meet.
func (c Corrections) Check() error {
	_, err := c.settings()
	return err
}

// Report is what the import of one file decided.
type Report struct {
	Document string        `json:"document,omitempty" doc:"Its path among the source's documents, if it is one."`
	Encoding string        `json:"encoding,omitempty" doc:"That of a text file."`
	Notes    []string      `json:"notes,omitempty"`
	Sheets   []SheetReport `json:"sheets"`
}

// SheetReport is what was decided about one table of a file.
type SheetReport struct {
	Sheet     string         `json:"sheet" doc:"Its name in the file."`
	Table     string         `json:"table,omitempty" doc:"The table that holds its rows. It has none if it was left out."`
	HeaderRow int            `json:"header_row,omitempty" doc:"Absent when no row names the columns, or the format does."`
	Rows      int64          `json:"rows"`
	Notes     []string       `json:"notes,omitempty" doc:"What was done, such as the rows that were skipped."`
	Warnings  []string       `json:"warnings,omitempty" doc:"What could change a figure."`
	Columns   []ColumnReport `json:"columns,omitempty"`
}

// ColumnReport is what was decided about one column.
type ColumnReport struct {
	Column    string     `json:"column" doc:"Its name in the file."`
	Name      string     `json:"name"`
	Type      table.Type `json:"type"`
	DateOrder string     `json:"date_order,omitempty"`
	Decimal   string     `json:"decimal,omitempty"`
	Doubt     string     `json:"doubt,omitempty" doc:"Why it is held as text, and what settles that."`
}

// Explain returns what the import decided, by each file's path. An identical copy has no report.
func Explain(ctx context.Context, paths []string, o Options) (map[string]Report, error) {
	_, opened, err := open(ctx, paths, o)
	if err != nil {
		return nil, err
	}
	reports := map[string]Report{}
	maps.Copy(reports, opened.Reports)
	for _, d := range opened.Documents {
		reports[d.Path] = Report{Document: d.Name, Sheets: []SheetReport{}}
	}
	return reports, nil
}

// Forget lets the next sweep remove the imports of a file that is gone.
func Forget(path string, o Options) error {
	store, err := cache.Open(o.CacheDir, o.Organization)
	if err == nil {
		(&importer.Importer{Store: store}).Forget(path)
	}
	return err
}

// reports covers only stored files, so that the record of a folder stays small.
func (b *builder) reports(tables []*stack.Table) map[string]Report {
	if len(b.stored) == 0 {
		return nil
	}
	holders := map[[2]string]string{}
	for _, t := range tables {
		for _, part := range t.Parts {
			holders[[2]string{part.File, part.Original}] = t.Name
		}
	}
	reports := map[string]Report{}
	for _, in := range b.inputs {
		report := Report{Encoding: in.Encoding, Notes: in.Notes}
		if len(in.Sheets) == 1 && in.Sheets[0].Original == "" {
			report.Encoding = cmp.Or(in.Encoding, in.settings.Encoding)
		}
		for _, sheet := range in.Sheets {
			report.Sheets = append(report.Sheets, reportOn(sheet, holders[[2]string{in.name, sheet.Original}]))
		}
		for _, name := range leftOut(in.settings) {
			report.Sheets = append(report.Sheets, SheetReport{Sheet: name})
		}
		reports[in.stamp.Path] = report
	}
	return reports
}

func reportOn(sheet importer.Sheet, holder string) SheetReport {
	t := sheet.Table
	report := SheetReport{Sheet: sheet.Original, Table: holder, HeaderRow: sheet.HeaderRow, Rows: t.Rows, Notes: t.Notes,
		Warnings: t.Warnings}
	for i, stored := range sheet.Columns {
		if stored.Added {
			continue
		}
		c := t.Columns[i]
		column := ColumnReport{Column: cmp.Or(stored.Original, c.Name), Name: c.Name, Type: c.Type,
			DateOrder: string(stored.Order), Decimal: string(stored.Mark)}
		if c.Doubt != nil {
			column.Doubt = c.Doubt.Cause + " " + c.Doubt.Remedy
		}
		report.Columns = append(report.Columns, column)
	}
	return report
}

func leftOut(s importer.Settings) (sheets []string) {
	for name, c := range s.Sheets {
		if c.LeaveOut && name != "" {
			sheets = append(sheets, name)
		}
	}
	slices.Sort(sheets)
	return sheets
}
