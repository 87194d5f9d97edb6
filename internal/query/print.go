package query

import (
	"slices"
	"strconv"
	"strings"

	"assay/internal/sqltree"
)

// printer writes a select tree as indented SQL, and gathers its parameters.
type printer struct {
	dialect Dialect
	out     strings.Builder
	depth   int
	args    []any
	numbers map[any]int
	taken   names
	names   map[*cte]string
	ctes    []*cte // each after those that it reads
}

// printStatement writes a whole statement. No step takes the name of one of the tables.
func printStatement(s *selection, d Dialect, tables []string) Statement {
	p := &printer{dialect: d, numbers: map[any]int{}, taken: namesOf(tables), names: map[*cte]string{}}
	p.gather(s.expr())
	lead := "WITH "
	if slices.ContainsFunc(p.ctes, func(c *cte) bool { return c.recursive }) {
		lead = "WITH RECURSIVE "
	}
	for _, c := range p.ctes {
		p.out.WriteString(lead)
		p.expr(sql("{} AS {}", c.expr(), c.body.expr()))
		lead = ",\n"
	}
	if len(p.ctes) > 0 {
		p.newline()
	}
	p.selection(s)
	return Statement{SQL: p.out.String(), Args: p.args}
}

func (p *printer) gather(e expr) {
	if _, seen := p.names[e.cte]; e.cte != nil && !seen {
		p.names[e.cte] = ""
		p.gather(e.cte.body.expr())
		p.names[e.cte] = p.taken.unique(e.cte.name)
		p.ctes = append(p.ctes, e.cte)
	}
	if e.query != nil {
		p.gather(joined("", p.clauses(e.query)))
	}
	for _, arg := range e.args {
		p.gather(arg)
	}
}

// clauses returns the lines of a selection.
func (p *printer) clauses(s *selection) []expr {
	var lines []expr
	for i, part := range s.union {
		if i > 0 {
			lines = append(lines, sql("UNION ALL"))
		}
		lines = append(lines, p.clauses(part)...)
	}
	if len(s.union) > 0 {
		return lines
	}
	clause := func(word, separator string, parts []expr) {
		if len(parts) > 0 {
			lines = append(lines, sql(word+" {}", joined(separator, parts)))
		}
	}
	word, separator := "SELECT", ", "
	if s.distinct {
		word = "SELECT DISTINCT"
	}
	if slices.ContainsFunc(s.columns, func(c selected) bool { return len(c.args) > 0 }) {
		separator = ",\n  "
	}
	clause(word, separator, mapped(s.columns, selected.aliased))
	if s.from.text != "" || s.from.cte != nil || s.from.query != nil {
		lines = append(lines, sql("FROM {}", s.from))
	}
	lines = append(lines, s.joins...)
	conjunct := func(e expr) expr { return e.within(conjunction) }
	clause("WHERE", "\n  AND ", mapped(s.where, conjunct))
	clause("GROUP BY", ", ", s.groupBy)
	clause("ORDER BY", ", ", s.orderBy)
	if s.limit > 0 {
		lines = append(lines, p.dialect.limit(s.limit))
	}
	return lines
}

func (c selected) aliased() expr {
	if c.as == "" || c.text == sqltree.QuoteName(c.as) {
		return c.expr
	}
	return sql("{} AS {}", c.expr, ident(c.as))
}

func (p *printer) selection(s *selection) { p.expr(joined("\n", p.clauses(s))) }

func (p *printer) newline() { p.out.WriteString("\n" + strings.Repeat("  ", p.depth)) }

func (p *printer) expr(e expr) {
	switch {
	case e.value != nil:
		p.parameter(e.value)
	case e.cte != nil:
		p.out.WriteString(sqltree.QuoteName(p.names[e.cte]))
	case e.query != nil:
		p.out.WriteString("(")
		p.depth++
		p.newline()
		p.selection(e.query)
		p.depth--
		p.newline()
		p.out.WriteString(")")
	case len(e.args) == 0:
		p.out.WriteString(e.text)
	default:
		for i, piece := range strings.Split(e.text, "{}") {
			if i > 0 {
				p.expr(e.args[i-1])
			}
			p.out.WriteString(strings.ReplaceAll(piece, "\n", "\n"+strings.Repeat("  ", p.depth)))
		}
	}
}

func (p *printer) parameter(value any) {
	number, seen := p.numbers[value]
	mark, reusable := p.dialect.parameter(number)
	if !seen || !reusable {
		p.args = append(p.args, value)
		p.numbers[value] = len(p.args)
		mark, _ = p.dialect.parameter(len(p.args))
	}
	p.out.WriteString(mark)
}

// names hands out names that differ even to SQL, which ignores letter case.
type names map[string]bool

func namesOf(taken []string) names {
	n := names{}
	for _, name := range taken {
		n[strings.ToLower(name)] = true
	}
	return n
}

func (n names) has(name string) bool { return n[strings.ToLower(name)] }

func (n names) unique(wanted string) string {
	name := wanted
	for i := 2; n.has(name); i++ {
		name = wanted + " " + strconv.Itoa(i)
	}
	n[strings.ToLower(name)] = true
	return name
}
