package registry

import (
	"cmp"
	"context"
	"fmt"

	"assay/internal/auth"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
	"assay/internal/workspace"
)

// PreviewRequest asks for some rows of a table.
type PreviewRequest struct {
	Table  string `query:"table" maxLength:"500" doc:"Without one, the first."`
	Offset int    `query:"offset" minimum:"0"`
	Limit  int    `query:"limit" minimum:"1" maximum:"200" default:"50"`
}

// Preview is some rows of a table, in the order of its files, written in the caller's language.
type Preview struct {
	Tables    []string       `json:"tables" doc:"All of the source's tables."`
	Table     string         `json:"table"`
	Columns   []table.Column `json:"columns"`
	Rows      [][]string     `json:"rows" nullable:"false"`
	TotalRows int64          `json:"total_rows"`
	Notes     []string       `json:"notes,omitempty"`
	Warnings  []string       `json:"warnings,omitempty"`
}

// Preview returns some rows of one of a source's tables.
func (r *Registry) Preview(ctx context.Context, caller auth.Caller, id string, ask PreviewRequest) (p Preview, err error) {
	err = r.draft(ctx, caller, id, func(_ row, d workspace.Draft) error {
		shown := d.Runner.Scope.Catalog.For(d.Runner.Scope.Access)
		for _, t := range shown.Tables {
			p.Tables, ask.Table = append(p.Tables, t.Name), cmp.Or(ask.Table, t.Name)
		}
		t := shown.Table(ask.Table)
		if t == nil {
			return problem.Missing("table")
		}
		result, err := ask.read(ctx, d.Runner, t)
		p.Table, p.TotalRows, p.Notes, p.Warnings = t.Name, t.Rows, t.Notes, t.Warnings
		p.fill(result, t, cmp.Or(caller.Language, locale.English))
		return err
	})
	return p, err
}

func (ask PreviewRequest) read(ctx context.Context, r plan.Runner, t *catalog.Table) (table.Table, error) {
	if t.Live {
		return r.Session.FirstRows(ctx, t.Name, ask.Offset, ask.Limit)
	}
	rows, err := query.Visible(ctx, r.Scope, t.Name)
	if err != nil {
		return table.Table{}, err
	}
	rows.SQL = fmt.Sprintf("FROM (%s) %s LIMIT %d OFFSET %d", rows.SQL, sqltree.QuoteName(t.Name), ask.Limit, ask.Offset)
	return r.Session.Run(ctx, rows, 0)
}

func (p *Preview) fill(result table.Table, t *catalog.Table, language locale.Language) {
	p.Columns, p.Rows = result.Columns, make([][]string, len(result.Rows))
	for i, c := range p.Columns {
		if known := t.Column(c.Name); known != nil && c.Type.IsNumeric() {
			if p.Columns[i].Unit = known.Unit; known.Role != catalog.Measure {
				p.Columns[i].Unit = table.Code
			}
		}
	}
	for i, cells := range result.Rows {
		for j, cell := range cells {
			text := ""
			if cell != nil {
				text = language.Cell(p.Columns[j], cell)
			}
			p.Rows[i] = append(p.Rows[i], text)
		}
	}
}
