package importer

import (
	"cmp"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/source/file/layout"
	"assay/internal/source/file/typing"
	"assay/internal/source/grid"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// found is a sheet whose table has been located and profiled.
type found struct {
	grid.Sheet
	table        *layout.Table
	readings     []typing.Reading
	uncalculated int
	// original is the sheet's name in the file, and originals those of its renamed columns, by their new names.
	original  string
	originals map[string]string
}

// store decides every column's type, with the whole file as evidence, and then converts the rows.
func (j *job) store(ctx context.Context, imported *Import, tables []*found, commaSeparated bool) (*Import, error) {
	if len(tables) == 0 || len(tables[0].table.Columns) == 0 {
		return nil, grid.Unreadable(j.file.Path, "The file is empty: it holds no table.", "Export or download it again.")
	}
	imported.Evidence = j.decide(tables, commaSeparated)
	for i, f := range tables {
		relation := fmt.Sprintf("t%d", i)
		if err := j.create(ctx, f.describe(relation)); err != nil {
			return nil, err
		}
		if err := j.appendRows(ctx, f, relation); err != nil {
			return nil, err
		}
		imported.Sheets = append(imported.Sheets, f.describe(relation))
	}
	return imported, nil
}

// decide returns the file's own evidence.
func (j *job) decide(tables []*found, commaSeparated bool) (own typing.Evidence) {
	for _, f := range tables {
		for _, column := range f.table.Columns {
			own = own.With(column.Profile.Evidence())
		}
	}
	given := typing.Given{Order: j.settings.Order, Mark: j.settings.Mark, Evidence: own.With(j.settings.Evidence), CommaSeparated: commaSeparated}
	for _, f := range tables {
		for _, column := range f.table.Columns {
			reading := column.Profile.Decide(given)
			if slices.Contains(j.settings.AsText, ColumnRef{f.Name, column.Name}) {
				reading = column.Profile.AsText()
			}
			if doubt := f.table.Doubt; doubt != nil && reading.Type.IsNumeric() {
				looks := reading.Type
				reading = column.Profile.AsText()
				reading.Doubt = &catalog.Doubt{Looks: looks, Cause: doubt.Cause, Remedy: doubt.Remedy}
			}
			f.readings = append(f.readings, reading)
		}
	}
	alignLinks(tables)
	return own
}

// alignLinks holds both ends of a declared link as text when one end is, so that they still compare.
func alignLinks(tables []*found) {
	for _, from := range tables {
		for _, link := range from.Links {
			to := slices.IndexFunc(tables, func(f *found) bool { return f.Name == link.To })
			for i := 0; to >= 0 && i < min(len(link.FromColumns), len(link.ToColumns)); i++ {
				alignColumns(from, link.FromColumns[i], tables[to], link.ToColumns[i])
			}
		}
	}
}

func alignColumns(from *found, fromColumn string, to *found, toColumn string) {
	a, b := slices.Index(from.Header, fromColumn), slices.Index(to.Header, toColumn)
	isText := func(r typing.Reading) bool { return r.Type == table.Text && !r.Valueless }
	if a >= 0 && b >= 0 && (isText(from.readings[a]) || isText(to.readings[b])) {
		from.readings[a], to.readings[b] = from.table.Columns[a].Profile.AsText(), to.table.Columns[b].Profile.AsText()
	}
}

// describe lists the file's columns, and then one column of currencies for each that needs it.
func (f *found) describe(relation string) Sheet {
	sheet := Sheet{Mount: engine.Mount{Relation: relation}, Links: f.Links, Original: f.original,
		HeaderRow: f.table.Header.Number, Table: catalog.Table{
			Name: f.Name, Rows: f.table.Count, Key: f.Key,
			Notes: slices.Concat(f.Notes, f.table.TitleNotes, f.table.Notes), Warnings: slices.Clone(f.table.Warnings),
		}}
	t := &sheet.Table
	for i, r := range f.readings {
		t.Notes, t.Warnings = append(t.Notes, r.Notes...), append(t.Warnings, r.Warnings...)
		name := f.table.Columns[i].Name
		sheet.add(&catalog.Column{Name: name, Type: r.Type, Unit: r.Unit, Instant: r.Instant, Doubt: r.Doubt,
			Synonyms: f.table.Columns[i].Synonyms},
			Column{SQLType: r.SQLType(), Valueless: r.Valueless, Unsettled: r.NeedsOrder || r.NeedsMark,
				Original: cmp.Or(f.originals[name], name), Unnamed: f.table.IsPivot && name == layout.Unnamed,
				Order: r.Order(), Mark: r.Mark()}, "")
	}
	for i, r := range f.readings {
		if r.HasCurrencies {
			name := UnusedName(t, t.Columns[i].Name+"_currency")
			t.Columns[i].CurrencyColumn = name
			sheet.add(&catalog.Column{Name: name, Type: table.Text}, Column{SQLType: "VARCHAR", Added: true}, "")
		}
	}
	if doubt := f.table.Doubt; doubt != nil {
		t.Warnings = append(t.Warnings, doubt.Cause)
	}
	if f.Hidden {
		t.Notes = append(t.Notes, "The workbook hides this sheet.")
	}
	if f.uncalculated > 0 {
		t.Warnings = append(t.Warnings, fmt.Sprintf("Formulas that were saved without their results count as missing (%d in all). "+
			"Open the workbook in a spreadsheet program and save it again.", f.uncalculated))
	}
	if t.Rows == 0 {
		t.Warnings = append(t.Warnings, "The table has a header but no rows.")
	}
	return sheet
}

func (s *Sheet) add(described *catalog.Column, stored Column, expr string) {
	described.StoreAs(stored.SQLType)
	s.Table.Columns, s.Columns = append(s.Table.Columns, described), append(s.Columns, stored)
	s.Mount.Columns = append(s.Mount.Columns, engine.MountColumn{Name: described.Name, Expr: expr})
}

// UnusedName returns the name, numbered if the table has such a column already.
func UnusedName(t *catalog.Table, name string) string {
	names := make([]string, len(t.Columns), len(t.Columns)+1)
	for i, column := range t.Columns {
		names[i] = column.Name
	}
	return layout.UniqueNames(append(names, name))[len(names)]
}

func (j *job) create(ctx context.Context, sheet Sheet) error {
	columns := make([]string, len(sheet.Columns))
	for i, column := range sheet.Columns {
		columns[i] = sqltree.QuoteName(sheet.Table.Columns[i].Name) + " " + column.SQLType
	}
	_, err := j.draft.DB.ExecContext(ctx, "CREATE OR REPLACE TABLE "+sheet.Mount.Relation+" ("+strings.Join(columns, ", ")+")")
	return err
}

func (j *job) appendRows(ctx context.Context, f *found, relation string) error {
	conn, err := j.draft.DB.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(raw any) error {
		appender, err := duckdb.NewAppender(raw.(driver.Conn), "", "", relation)
		if err != nil {
			return err
		}
		var values []driver.Value
		var count int64
		err = layout.Each(ctx, f.table.Rows, func(row layout.Row) (err error) {
			count++
			if values, err = f.convert(row, values[:0]); err != nil {
				return err
			}
			return appender.AppendRow(values...)
		})
		if err == nil && count != f.table.Count {
			err = fmt.Errorf("counted %d rows, then %d", f.table.Count, count)
		}
		return errors.Join(err, appender.Close())
	})
}

func (f *found) convert(row layout.Row, values []driver.Value) ([]driver.Value, error) {
	var currencies []driver.Value
	for i := range f.readings {
		reading, column := &f.readings[i], f.table.Columns[i]
		value, currency, ok := reading.Convert(row.At(column.Index))
		if !ok {
			return nil, fmt.Errorf("row %d of column %q no longer fits its profile", row.Number, column.Name)
		}
		if values = append(values, value); reading.HasCurrencies {
			currencies = append(currencies, currency)
		}
	}
	return append(values, currencies...), nil
}
