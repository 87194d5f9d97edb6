package infer_test

import (
	"fmt"
	"strings"
	"testing"

	"assay/internal/access"
	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/engine/enginetest"
	"assay/internal/infer"
	"assay/internal/query"
	"assay/internal/source"
	"assay/internal/sqltree"
	"assay/internal/table"
)

var full = access.Full("test", enginetest.Source)

type fixture struct {
	testing.TB
	session *engine.Session
	dataset *source.Dataset
}

// open makes a source whose tables each come from a file of their own, and declare only their types.
func open(t testing.TB, setup string) fixture {
	t.Helper()
	data := enginetest.Data(t, setup)
	f := fixture{t, enginetest.Lease(t, full, data, engine.Limits{}), &source.Dataset{Data: data, Declared: &catalog.Catalog{}}}
	for _, mount := range data.Mounts {
		result, err := f.session.Run(t.Context(), query.Statement{SQL: "FROM " + sqltree.QuoteName(mount.Table) + " LIMIT 0"}, 0)
		f.check(err)
		declared := &catalog.Table{Name: mount.Table, Files: []string{mount.Table + ".csv"}}
		for _, c := range result.Columns {
			declared.Columns = append(declared.Columns, &catalog.Column{Name: c.Name, Type: c.Type})
		}
		f.dataset.Declared.Tables = append(f.dataset.Declared.Tables, declared)
	}
	return f
}

func (f fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) infer() *catalog.Catalog {
	f.Helper()
	c, err := infer.Catalog(f.Context(), f.session, f.dataset)
	f.check(err)
	return c
}

// total compiles a metric and runs it.
func (f fixture) total(c *catalog.Catalog, metric string) string {
	f.Helper()
	result := f.run(c, query.Query{Measures: []query.Measure{{Metric: metric}}})
	return fmt.Sprint(result.Rows[0][len(result.Columns)-1])
}

func (f fixture) run(c *catalog.Catalog, q query.Query) table.Table {
	f.Helper()
	compiled, err := query.Compile(f.Context(), q, query.Scope{Catalog: c, Access: full}, query.DuckDB)
	f.check(err)
	result, err := f.session.Run(f.Context(), compiled.Statement, 0)
	f.check(err)
	return result
}

// join joins the parts that are not empty.
func join(parts ...string) string { return strings.Join(strings.Fields(strings.Join(parts, " ")), " ") }

func when(set bool, text string) string {
	if set {
		return text
	}
	return ""
}

func describeColumn(c *catalog.Column) string {
	return join(string(c.Role), when(c.Role == catalog.Measure, string(c.Unit)), c.DatePart, when(c.Averaged, "averaged"),
		strings.Join(c.Yes, "|"), when(c.Personal, "personal"))
}

// outline has a line for each link, entity and metric, and for each table's time.
func outline(c *catalog.Catalog) (lines []string) {
	for _, t := range c.Tables {
		if t.Time != "" {
			lines = append(lines, join("time", t.Name+"."+t.Time, when(t.Snapshot != "", "snapshot")))
		}
	}
	for _, l := range c.Links {
		lines = append(lines, join(fmt.Sprintf("link %s: %s%v > %s%v", l.Name, l.From, l.FromColumns, l.To, l.ToColumns), when(l.Default, "default")))
	}
	for _, e := range c.Entities {
		lines = append(lines, join(fmt.Sprintf("entity %s: %s%v", e.Name, e.Table, e.Key), when(len(e.Label) > 0, fmt.Sprint("as ", e.Label)),
			when(e.LabelRepeats, "shared"), when(e.Repeats, "repeats")))
	}
	for _, m := range c.Metrics {
		lines = append(lines, join("metric", m.Name+":", m.Table, m.Expression, when(m.Reversals != "", "reversals "+m.Reversals)))
	}
	return lines
}
