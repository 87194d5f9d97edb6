package query

import (
	"slices"

	"assay/internal/catalog"
)

// frame is where the fields of filters and dimensions are looked for.
type frame struct {
	// row is the one being filtered or grouped.
	*row
	// passed holds the rows that a Has went through to reach it, nearest first.
	passed []*row
	// entry is set when row stands for the end of this path, and fields are named from its start.
	entry catalog.Path
}

// route is a path from a row.
type route struct {
	from *row
	path catalog.Path
}

func (r route) end() *row { return r.from.follow(r.path) }

// route finds a table. Inside a Has, a table on the way is that very row, and not any row that shares
// a parent with it.
func (f frame) route(table string, via []string) route {
	if len(f.entry) > 0 {
		return route{f.row, f.path(f.entry[0].Start(), table, via)[len(f.entry):]}
	}
	if len(via) == 0 && len(f.passed) > 0 {
		rows := append([]*row{f.row}, f.passed...)
		if i := slices.IndexFunc(rows, func(r *row) bool { return r.table.Name == table }); i >= 0 {
			return route{from: rows[i]}
		}
		if i := slices.IndexFunc(rows, func(r *row) bool { return f.reachesOne(r.table.Name, table) }); i >= 0 {
			return route{rows[i], f.path(rows[i].table.Name, table, nil)}
		}
	}
	return route{f.row, f.path(f.table.Name, table, via)}
}

// place names a table, and the links that lead to it.
type place struct {
	table string
	via   []string
}

// place returns where a resolved value lies. An expression reads only to-one rows from there.
func (v Value) place() place {
	if v.Field != nil {
		return place{v.Field.Table, v.Field.Via}
	}
	return place{table: v.Table}
}

func (s *schema) placeOf(d Dimension) place {
	if d.Entity != "" {
		return place{s.entity(d.Entity).Table, d.Via}
	}
	if d.Field == nil {
		return place{d.Table, d.Via}
	}
	return d.place()
}

func (f frame) at(p place) *row { return f.route(p.table, p.via).end() }

func (f frame) gapTo(p place) (gap, bool) {
	r := f.route(p.table, p.via)
	return r.from.firstGap(r.path)
}

func (f frame) value(v Value) typed { return f.at(v.place()).value(v) }

// value reads a value that lies in this row.
func (r *row) value(v Value) typed {
	if v.Field != nil {
		return r.read(v.Field.Column)
	}
	return r.binder(v.Expr).bind()
}

func (r *row) binder(text string) *binder {
	return &binder{compiler: r.compiler, text: text, column: func(name []string) typed {
		field, path := r.reference(r.table.Name, name)
		return r.follow(path).read(field.Column)
	}}
}
