package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/query"
	"assay/internal/sqltree"
	"assay/internal/table"
)

// samplesSchema holds a view of each live table's sample. Only RunOnSamples looks there.
const samplesSchema = "assay_samples"

// widest holds the type whose reading also serves the others of its kind.
var widest = map[table.Type]string{table.Number: "FLOAT", table.Timestamp: "TIMESTAMP WITH TIME ZONE"}

// RunOnSamples is Run for describing the data, and never for answering: each live table shows only its sample.
// Giving the types of its columns saves a third of a small statement's time.
func (s *Session) RunOnSamples(ctx context.Context, st query.Statement, types ...table.Type) (table.Table, error) {
	in, columns := s.instance, make([]column, len(types))
	for i, t := range types {
		columns[i] = columnOf("", cmp.Or(widest[t], duckTypes[t]))
	}
	if len(in.live) == 0 {
		return s.run(ctx, in, st, 0, "", columns...)
	}
	if err := in.mountSamples(); err != nil {
		s.engine.drop(in)
		return table.Table{}, s.failed(ctx, err)
	}
	return s.run(ctx, in, st, 0, "SET search_path = 'main,"+samplesSchema+"'", columns...)
}

func (in *instance) attachSamples() error {
	script, attached := []string{"CREATE SCHEMA " + samplesSchema}, map[string]bool{}
	for name, live := range in.live {
		sample := Mount{Database: live.Sample, Relation: live.Table.Name}
		if !attached[live.Sample] {
			attached[live.Sample], script = true, append(script, sample.attach())
		}
		script = append(script, fmt.Sprintf("CREATE VIEW %s.%s AS FROM %s", samplesSchema, sqltree.QuoteName(name), sample.from()))
	}
	_, err := in.db.Exec(strings.Join(script, ";\n"))
	return err
}

// Partial returns a live table whose sample lacks some of its rows, and nil for any other table.
func (s *Session) Partial(name string) *Live {
	if live := s.instance.live[name]; live != nil && !live.IsWhole {
		return live
	}
	return nil
}

// HasPartial reports whether the sample of some live table lacks rows.
func (s *Session) HasPartial() bool {
	return slices.ContainsFunc(s.instance.data.Mounts, func(m Mount) bool { return s.Partial(m.Table) != nil })
}

// Survey runs a typed query over every row of one live table, as its database declares it: with no links,
// snapshots, currencies or time zone, and whatever the session's access.
func (s *Session) Survey(ctx context.Context, name string, q query.Query) (table.Table, error) {
	in := s.instance
	plain := *in.live[name].Table
	plain.Name, plain.Key = name, nil
	return s.Ask(ctx, q, query.Scope{Access: access.Full(in.access.Organization, in.data.Source),
		Catalog: &catalog.Catalog{Source: in.data.Source, Tables: []*catalog.Table{&plain}}})
}

// Ask prepares a typed query, and returns all its rows.
func (s *Session) Ask(ctx context.Context, q query.Query, scope query.Scope) (table.Table, error) {
	p, err := s.Prepare(ctx, q, scope)
	if err != nil {
		return table.Table{}, err
	}
	return s.Execute(ctx, p, 0)
}

// FirstRows returns some rows of a live table as they now stand, for a preview. Its TotalRows says nothing of the others.
func (s *Session) FirstRows(ctx context.Context, name string, offset, limit int) (result table.Table, err error) {
	in := s.instance
	if in.access.IsRestricted() {
		return result, errTypedOnly(name)
	}
	live := in.live[name]
	if int64(offset+limit) > in.limits.mostRows(len(live.Table.Columns)) {
		return result, in.limits.resultTooLarge()
	}
	st, err := query.Rows(live.Remote.Dialect(), live.Table, live.Table.Columns, offset+limit)
	if err != nil {
		return result, err
	}
	result.Columns = columnsOf(live.Table.Columns)
	err = live.Remote.Run(ctx, st, result.Columns, func(cells []any) error {
		if offset--; offset < 0 {
			result.Rows = append(result.Rows, cells)
		}
		return nil
	})
	return result, err
}
