package semantic

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/sqltree"
)

func (im *importer) metric(m metric) error {
	// "Sales by brand" would name one total, and take the place of that breakdown.
	if strings.Contains(spoken(m.name), " by ") {
		return because("no_place")
	}
	sql, tree, err := im.formula(m.expression)
	if err != nil {
		return err
	}
	home, note, err := im.homeOf(m, tree)
	if err != nil {
		return err
	}
	if err := im.checkTimes(m, home); err != nil {
		return err
	}
	name, description, synonyms := spoken(m.name), "", []string{}
	m.describe(name, &description, &synonyms)
	// A guess must not answer to the team's own word.
	var edits []catalog.Fields
	for _, guess := range im.scope.Catalog.Metrics {
		if guess.Inferred && slices.Contains(synonyms, guess.Name) {
			edits = append(edits, catalog.Fields{"name": guess.Name, "remove": true})
		}
	}
	edits = append(edits, catalog.Fields{"name": name, "table": home, "description": description, "synonyms": synonyms, "reversals": "",
		"expression": strings.ReplaceAll(sql, sqltree.QuoteName(home)+".", ""), "unit": ""})
	if err := im.apply(catalog.Fields{"tables": im.quantities(tree), "metrics": edits}); err != nil {
		return err
	}
	if note != nil {
		im.Notes = append(im.Notes, im.language.Say(locale.M("semantic.joined", "name", m.name, "home", home, "tables", locale.And(note))))
	}
	return im.markAverage(name)
}

// markAverage asks the compiler whether a metric's groups add up.
func (im *importer) markAverage(name string) error {
	added := im.scope.Catalog.Metric(name)
	added.Averaged = false
	compiled, err := query.Compile(im.ctx, query.Query{Measures: []query.Measure{{Metric: name}}}, im.scope, query.DuckDB)
	if err == nil {
		added.Averaged = !compiled.Outputs[len(compiled.Outputs)-1].Additive
	}
	return err
}

// formula writes an expression over the catalog's tables and columns.
func (im *importer) formula(expression string) (sql string, tree *sqltree.Expr, err error) {
	sql, err = renamed(im.ctx, expression, func(name []string) (string, error) {
		field := name[len(name)-1]
		holders := slices.DeleteFunc(slices.Clone(im.datasets), func(d *dataset) bool {
			if len(name) > 1 {
				return d.table == nil || !strings.EqualFold(d.name, name[len(name)-2])
			}
			return d.table == nil || d.field(field) == nil && d.table.Column(field) == nil
		})
		if len(holders) != 1 {
			return "", because("unknown", "name", name[0])
		}
		// Two datasets on one table are told apart only by their links, which a formula does not name.
		if slices.ContainsFunc(im.datasets, func(d *dataset) bool {
			return d != holders[0] && d.table != nil && d.table.Name == holders[0].table.Name
		}) && im.isReferredTo(holders[0]) {
			return "", because("roles", "table", holders[0].table.Name)
		}
		return holders[0].read(im.ctx, field)
	})
	if err == nil {
		tree, err = sqltree.ParseExpr(im.ctx, sql)
	}
	if unread, ok := errors.AsType[*problem.Error](err); ok {
		err = because("formula", "cause", im.language.Translate(unread.Cause))
	}
	return sql, tree, err
}

func (im *importer) isReferredTo(d *dataset) bool {
	return slices.ContainsFunc(im.relationships, func(r relationship) bool { return strings.EqualFold(r.to, d.name) })
}

// homeOf returns the table whose rows every aggregate folds. An aggregate of a linked table's own values would
// count them once for each row that refers to them, so it passes only where repeats change nothing; joined names those.
func (im *importer) homeOf(m metric, tree *sqltree.Expr) (home string, joined []string, _ error) {
	tables := tablesIn(tree)
	if d, err := im.dataset(m.home); err == nil && !slices.Contains(tables, d.table.Name) {
		tables = append(tables, d.table.Name)
	} else if err != nil && m.home != "" {
		return "", nil, err
	}
	at := slices.IndexFunc(tables, func(from string) bool {
		return !slices.ContainsFunc(tables, func(to string) bool {
			paths := im.scope.Catalog.Paths(from, to)
			return from != to && (len(paths) != 1 || !paths[0].ToOne())
		})
	})
	if len(tables) == 0 {
		return "", nil, because("no_home")
	} else if at < 0 {
		return "", nil, because("two_tables", "tables", locale.And(tables))
	}
	for e := range tree.All() {
		own := tablesIn(&sqltree.Expr{Args: e.Args})
		switch {
		case !e.IsAggregate() || len(own) == 0 || slices.Contains(own, tables[at]):
		case e.Distinct || e.Op == "min" || e.Op == "max":
			joined = append(joined, own...)
		default:
			return "", nil, because("two_tables", "tables", locale.And(tables))
		}
	}
	return tables[at], joined, nil
}

func tablesIn(tree *sqltree.Expr) []string {
	found := map[string]bool{}
	for e := range tree.All() {
		if e.Op == sqltree.OpColumn && len(e.Name) == 2 {
			found[e.Name[0]] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// checkTimes refuses a metric that a period would cut by another date than the model says.
func (im *importer) checkTimes(m metric, home string) error {
	for _, time := range m.times {
		d, field, _ := strings.Cut(strings.Trim(time, `"`), `"."`)
		table, columns, err := im.side(d, []string{field})
		if err != nil || table != home || columns[0] != im.scope.Catalog.Table(home).Time {
			return because("own_time", "time", field, "table", home)
		}
	}
	return nil
}

// quantities makes a measure of each number that the model adds up, and inference took for a code.
func (im *importer) quantities(tree *sqltree.Expr) []catalog.Fields {
	columns := map[string][]catalog.Fields{}
	for e := range tree.All() {
		if e.Op != "sum" && e.Op != "avg" || len(e.Args[0].Name) != 2 {
			continue
		}
		table := e.Args[0].Name[0]
		c := im.scope.Catalog.Table(table).Column(e.Args[0].Name[1])
		if (c.Role == catalog.Key || c.Role == catalog.Category) &&
			!slices.ContainsFunc(columns[table], func(f catalog.Fields) bool { return f["name"] == c.Name }) {
			columns[table] = append(columns[table], catalog.Fields{"name": c.Name, "role": catalog.Measure})
		}
	}
	var tables []catalog.Fields
	for table, edits := range columns {
		tables = append(tables, catalog.Fields{"name": table, "columns": edits})
	}
	return tables
}
