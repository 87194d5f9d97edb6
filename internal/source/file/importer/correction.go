package importer

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"assay/internal/source/file/layout"
	"assay/internal/source/file/typing"
	"assay/internal/table"
)

// Correction is the user's word on one sheet. Its zero value leaves all to the importer.
type Correction struct {
	Name        string   `json:"name,omitempty" maxLength:"100" doc:"What to name its table."`
	HeaderRow   int      `json:"header_row,omitempty" minimum:"-1" doc:"The row that names the columns, or -1 if none does."`
	HeaderRows  int      `json:"header_rows,omitempty" minimum:"0" maximum:"20" doc:"How many rows name the columns together."`
	Ranges      []string `json:"ranges,omitempty" maxItems:"50" doc:"The cells of each table with its header, such as A5:F40."`
	KeepColumns bool     `json:"keep_columns,omitempty" doc:"Turn no columns, such as months, into rows."`
	LeaveOut    bool     `json:"leave_out,omitempty"`
	KeepFooter  bool     `json:"keep_footer,omitempty" doc:"Read the rows that look like totals or remarks as data."`
	// Columns goes by the names in the file. A name that it does not have is passed over, so that a
	// correction outlasts a new file or header.
	Columns map[string]ColumnCorrection `json:"columns,omitempty"`
}

// ColumnCorrection is the user's word on one column.
type ColumnCorrection struct {
	Name string     `json:"name,omitempty" maxLength:"200"`
	Type table.Type `json:"type,omitempty" enum:"text,number,date"`
}

// EverySheet stands for any sheet in Settings. No workbook allows it as a name.
const EverySheet = "*"

// locate finds a sheet's tables, and applies the user's corrections to them. Those of a second table are under the
// sheet's name and "#2".
func (j *job) locate(ctx context.Context, whole *found, sheet layout.Sheet) ([]*found, error) {
	c, ok := j.settings.Sheets[whole.Name]
	if !ok {
		c = j.settings.Sheets[EverySheet]
	}
	sheet.Name, sheet.HeaderRow, sheet.HeaderRows = whole.Name, c.HeaderRow, c.HeaderRows
	sheet.KeepFooter, sheet.KeepColumns, sheet.Measure = c.KeepFooter, c.KeepColumns, j.settings.Measure
	for _, text := range c.Ranges {
		area, _ := layout.ParseArea(text) // checked with the other settings
		sheet.Areas = append(sheet.Areas, area)
	}
	tables, err := layout.Find(ctx, sheet)
	if err != nil {
		return nil, err
	}
	var all []*found
	for i, located := range tables {
		f := *whole
		if f.table, f.original = located, whole.Name; i > 0 {
			f.original = fmt.Sprintf("%s#%d", whole.Name, i+1)
			c = j.settings.Sheets[f.original]
		}
		if f.Name = cmp.Or(c.Name, tableName(whole.Name, located.Title)); c.LeaveOut && i > 0 {
			continue
		}
		if err := f.correct(ctx, c); err != nil {
			return nil, err
		}
		all = append(all, &f)
	}
	return all, nil
}

// tableName puts a title after its sheet's name, which then comes in front only when two tables clash.
func tableName(sheet, title string) string {
	const mostWords = 6
	parts := strings.Fields(strings.ReplaceAll(title, "/", " "))
	if title = strings.Join(parts[:min(len(parts), mostWords)], " "); sheet == "" || title == "" {
		return sheet + title
	}
	return sheet + TitleMark + title
}

// TitleMark parts a sheet's name from the title of one of its tables.
const TitleMark = " / "

func (f *found) correct(ctx context.Context, c Correction) (err error) {
	f.originals = map[string]string{}
	var retyped []layout.Column
	var names []string
	for i := range f.table.Columns {
		column := &f.table.Columns[i]
		if wanted := c.Columns[column.Name].Type; wanted != "" {
			column.Profile = column.Profile.Wanting(wanted)
			retyped = append(retyped, *column)
		}
		names = append(names, cmp.Or(c.Columns[column.Name].Name, column.Name))
	}
	for i, name := range layout.UniqueNames(names) {
		f.originals[name], f.table.Columns[i].Name = f.table.Columns[i].Name, name
	}
	if len(retyped) == 0 {
		return nil
	}
	err = layout.Each(ctx, f.table.Rows, func(row layout.Row) error {
		for _, column := range retyped {
			column.Profile.Add(row.At(column.Index), row.Number)
		}
		return nil
	})
	for _, column := range retyped {
		if err == nil && column.Profile.Lacks() {
			err = &layout.Fault{Cause: fmt.Sprintf("Column %s holds no %s.", typing.Quote(column.Name), c.Columns[column.Name].Type),
				Remedy: "Choose another type for it."}
		}
	}
	return err
}
