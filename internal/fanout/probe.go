package fanout

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/engine"
	"assay/internal/sqltree"
)

// maxProbes bounds the queries for one statement. Past it, what is in doubt counts as repeated.
const maxProbes = 24

// prober asks the data what the structure leaves open. Its queries pass the guard, and so see just
// the rows that the statement saw.
type prober struct {
	session *engine.Session
	guarded engine.Guarded
	answers map[string]bool
}

// judge returns a finding unless the data shows some reading of the suspect to be sound.
func (p *prober) judge(ctx context.Context, s suspect) (*Finding, error) {
	// The reading that leaves the fewest tables loose is the likeliest, and the one to report.
	slices.SortStableFunc(s.readings, func(a, b []*unit) int { return len(s.loose(a)) - len(s.loose(b)) })
	for _, reading := range s.readings {
		for p.findKey(ctx, &s, reading) {
		}
		if len(s.loose(reading)) == 0 {
			return nil, nil
		}
	}
	for _, reading := range s.readings {
		if statement, ok := s.repeatsQuery(ctx, reading); ok && p.isEmpty(ctx, statement) {
			return nil, nil
		}
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	reading := s.readings[0]
	var names []string
	for _, u := range reading {
		names = append(names, u.name)
	}
	// Of the loose tables, the one at fault is joined to what is fixed.
	fixed, loose := s.fixed(reading), s.loose(reading)
	joined := slices.IndexFunc(loose, func(u *unit) bool { return len(fixedColumns(u, fixed)) > 0 })
	return &Finding{
		Aggregate: cmp.Or(s.text, s.node.Text("function_name")),
		Repeated:  strings.Join(names, " and "), By: loose[max(joined, 0)].name,
	}, nil
}

// findKey looks for a loose table whose fixed columns are unique in the data, and reports whether it found one.
func (p *prober) findKey(ctx context.Context, s *suspect, reading []*unit) bool {
	fixed := s.fixed(reading)
	for _, u := range s.loose(reading) {
		key := fixedColumns(u, fixed)
		if u.table == "" || len(key) == 0 {
			continue
		}
		names := make([]string, len(key))
		for i, column := range key {
			names[i] = sqltree.QuoteName(column.name)
		}
		if p.isEmpty(ctx, fmt.Sprintf("SELECT 1 FROM %s GROUP BY %s HAVING count(*) > 1 LIMIT 1", sqltree.QuoteName(u.table), strings.Join(names, ", "))) {
			s.dependencies = append(s.dependencies, dependency{idsOf(key), []variable{u.row}})
			return true
		}
	}
	return false
}

func fixedColumns(u *unit, fixed map[variable]bool) []output {
	return slices.DeleteFunc(slices.Clone(u.columns), func(o output) bool { return !fixed[o.id] })
}

// isEmpty reports whether a probe ran and found no row. One that fails clears nothing.
func (p *prober) isEmpty(ctx context.Context, statement string) bool {
	if _, asked := p.answers[statement]; !asked && len(p.answers) < maxProbes {
		g := p.guarded
		g.SQL, g.MaxRows = statement, 1
		result, _, err := p.session.RunGuarded(ctx, g)
		p.answers[statement] = err == nil && len(result.Rows) == 0
	}
	return p.answers[statement]
}
