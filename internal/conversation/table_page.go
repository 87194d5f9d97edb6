package conversation

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"assay/internal/auth"
	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/table"
	"assay/internal/words"
)

// View picks rows of a table. Sort and Row are -1 when they are not used.
type View struct {
	Sort   int  `query:"sort" minimum:"-1" default:"-1" doc:"The position of the column to sort by. Blanks come last."`
	Desc   bool `query:"desc"`
	Offset int  `query:"offset" minimum:"0"`
	Limit  int  `query:"limit" minimum:"1" maximum:"500" default:"50"`
	Row    int  `query:"row" minimum:"-1" default:"-1" doc:"Gives the page that holds this row of the answer, whatever the offset."`
}

// TablePage is some rows of an answer's table.
type TablePage struct {
	Title     string         `json:"title"`
	Columns   []table.Column `json:"columns" nullable:"false"`
	Rows      []PageRow      `json:"rows" nullable:"false"`
	Offset    int            `json:"offset"`
	KeptRows  int            `json:"kept_rows" doc:"How many rows can be paged through."`
	TotalRows int64          `json:"total_rows"`
	Summary   string         `json:"summary"`
	Note      string         `json:"note,omitempty" doc:"Says when not all rows were kept."`
}

// PageRow is one row, raw and in the reader's language.
type PageRow struct {
	Row   int      `json:"row" doc:"Its position in the answer, which figures point to."`
	Cells []any    `json:"cells" nullable:"false"`
	Texts []string `json:"texts" nullable:"false"`
}

// TablePage sorts all the kept rows of a table, and returns one page of them.
func (s *Service) TablePage(ctx context.Context, caller auth.Caller, id string, position int, v View) (TablePage, error) {
	a, err := s.Answer(ctx, caller, id)
	if err != nil {
		return TablePage{}, err
	}
	if position < 0 || position >= len(a.Tables) {
		return TablePage{}, problem.Missing("table")
	}
	t := a.Tables[position]
	if v.Sort >= len(t.Columns) || v.Offset < 0 || v.Limit < 1 {
		return TablePage{}, refused(problem.Usage, "The table has no such page.", fmt.Sprintf("It has %d columns.", len(t.Columns)),
			"Sort by a column's position, from 0.")
	}
	if t, err = s.wholeTable(ctx, a, position); err != nil {
		return TablePage{}, err
	}
	return pageOf(t, v, caller.Speaks()), nil
}

func pageOf(t table.Table, v View, l locale.Language) TablePage {
	order := sorted(t, v)
	if at := slices.Index(order, v.Row); at >= 0 {
		v.Offset = at - at%v.Limit
	}
	order = order[min(v.Offset, len(order)):]
	order = order[:min(v.Limit, len(order))]
	p := TablePage{Title: t.Title, Columns: t.Columns, Rows: make([]PageRow, len(order)), Offset: v.Offset, KeptRows: len(t.Rows),
		TotalRows: t.TotalRows}
	for i, row := range order {
		p.Rows[i].Row = row
		for c, column := range t.Columns {
			cell := t.Rows[row][c]
			p.Rows[i].Cells = append(p.Rows[i].Cells, column.Portable(cell))
			p.Rows[i].Texts = append(p.Rows[i].Texts, l.Cell(column, cell))
		}
	}
	total := l.Integer(t.TotalRows)
	if p.Summary = l.Template("conversation.rows.none"); len(order) > 0 {
		p.Summary = l.Say(locale.M("conversation.rows", "first", l.Integer(int64(v.Offset+1)), "last",
			l.Integer(int64(v.Offset+len(order))), "total", total))
	}
	if t.IsCut() {
		p.Note = l.Say(locale.M("conversation.rows.cut", "kept", l.Integer(int64(len(t.Rows))), "total", total))
	}
	return p
}

// sorted returns the rows' positions in the view's order. Equal rows keep the order of the answer.
func sorted(t table.Table, v View) []int {
	switch {
	case v.Sort < 0:
		order := make([]int, len(t.Rows))
		for i := range order {
			order[i] = i
		}
		return order
	case t.Columns[v.Sort].Type == table.Number:
		return sortedBy(t, v, func(cell any) float64 { number, _ := table.Float(cell); return number })
	case t.Columns[v.Sort].Type == table.Text:
		folded := map[string]string{}
		return sortedBy(t, v, func(cell any) string {
			text, _ := cell.(string)
			if _, isKnown := folded[text]; !isKnown {
				folded[text] = words.Fold(text)
			}
			return folded[text]
		})
	}
	return sortedBy(t, v, func(cell any) (whole int64) {
		if moment, ok := cell.(time.Time); ok {
			return moment.UnixMicro()
		}
		if whole, _ = cell.(int64); cell == true {
			return 1
		}
		return whole
	})
}

// sortedBy sorts only the distinct keys, which are often far fewer than the rows.
func sortedBy[K cmp.Ordered](t table.Table, v View, keyOf func(cell any) K) []int {
	rowsOf := map[K][]int{}
	var blanks []int
	for i, row := range t.Rows {
		if row[v.Sort] == nil {
			blanks = append(blanks, i)
		} else {
			key := keyOf(row[v.Sort])
			rowsOf[key] = append(rowsOf[key], i)
		}
	}
	keys := slices.Sorted(maps.Keys(rowsOf))
	if v.Desc {
		slices.Reverse(keys)
	}
	order := make([]int, 0, len(t.Rows))
	for _, key := range keys {
		order = append(order, rowsOf[key]...)
	}
	return append(order, blanks...)
}
