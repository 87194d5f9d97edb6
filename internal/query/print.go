package query

import (
	"slices"
	"strconv"
	"strings"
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
	// plain holds the names that stand for others in a database.
	plain map[name]string
	// room is the most bytes that a database's statement may have, or 0.
	room int
	// inlines writes values out, in place of parameters.
	inlines bool
}

func newPrinter(d Dialect, tables []string, room int) *printer {
	return &printer{
		dialect: d, numbers: map[any]int{}, taken: namesOf(tables), names: map[*cte]string{}, plain: map[name]string{}, room: room,
	}
}

// printStatement writes a whole statement. No step takes the name of one of the tables.
func printStatement(s *selection, d Dialect, tables []string, room int) Statement {
	return newPrinter(d, tables, room).statement(s)
}

func (p *printer) statement(s *selection) Statement {
	d := p.dialect
	p.gather(s.expr())
	if d.isDatabase() {
		p.taken = namesOf(mapped(p.ctes, func(c *cte) string { return p.names[c] }))
	}
	lead := "WITH "
	for _, c := range p.ctes {
		p.out.WriteString(lead)
		how := ""
		if c.isView {
			how = d.inline
		} else if c.isShared {
			how = "MATERIALIZED "
		}
		p.expr(sql("{} AS "+how+"{}", c.expr(), c.body.expr()))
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
		if p.dialect.isDatabase() {
			p.names[e.cte] = p.taken.plain(e.cte.name)
		} else {
			p.names[e.cte] = p.taken.unique(e.cte.name)
		}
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
		lines = append(lines, p.clauses(p.dialect.staged(part))...)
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
	if s.limit > 0 && p.dialect.top {
		word += " TOP (" + strconv.Itoa(s.limit) + ")"
	}
	if slices.ContainsFunc(s.columns, func(c selected) bool { return len(c.args) > 0 }) {
		separator = ",\n  "
	}
	clause(word, separator, mapped(s.columns, selected.aliased))
	if !s.from.isZero() {
		lines = append(lines, sql("FROM {}", s.from))
	}
	lines = append(lines, s.joins...)
	clause("WHERE", "\n  AND ", mapped(s.where, conjunct))
	clause("GROUP BY", ", ", s.groupKeys())
	clause("ORDER BY", ", ", s.orderBy)
	if s.limit > 0 && !p.dialect.top {
		lines = append(lines, sql("LIMIT "+strconv.Itoa(s.limit)))
	}
	return lines
}

// groupKeys has positions for the columns, so that no expression is written twice.
func (s *selection) groupKeys() []expr {
	keys := exprs(s.groupBy)
	for i, c := range s.columns {
		if c.key != nil {
			keys = append(keys, sql(strconv.Itoa(i+1)))
		}
	}
	return keys
}

func (c selected) aliased() expr {
	if c.as == "" || c.name == (name{text: c.as}) {
		return c.expr
	}
	return sql("{} AS {}", c.expr, ident(c.as))
}

func (p *printer) selection(s *selection) { p.expr(joined("\n", p.clauses(p.dialect.staged(s)))) }

func (p *printer) newline() { p.out.WriteString("\n" + strings.Repeat("  ", p.depth)) }

func (p *printer) expr(e expr) {
	if p.room > 0 && p.out.Len() > p.room {
		panic(p.dialect.tooLarge())
	}
	if p.dialect.noBooleans && e.isTest && !e.asked {
		e = byTruth(e, one, zero)
	} else if p.dialect.noBooleans && e.asked && !e.isTest {
		e.asked = false
		e = holds(test("{} = 1", e))
	}
	switch other, differs := p.dialect.spell(e); {
	case differs:
		p.expr(other)
	case e.value != nil && p.inlines:
		p.constant(e.value)
	case e.value != nil:
		p.parameter(e.value)
	case e.name != (name{}):
		p.name(e.name)
	case e.cte != nil:
		p.out.WriteString(p.dialect.quote(p.names[e.cte]))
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

// name gives a table's alias and a column different names, since BigQuery would mistake one for the other.
func (p *printer) name(n name) {
	text := n.text
	if p.dialect.isDatabase() {
		if p.plain[n] == "" {
			p.plain[n] = p.taken.plain(text)
		}
		text = p.plain[n]
	}
	p.out.WriteString(p.dialect.quote(text))
}

// parameter gives a database only text to bind. Other values are written out, from their parsed form:
// drivers type them each in its own way, and a constant lets an engine skip partitions.
func (p *printer) parameter(value any) {
	d, key := p.dialect, value
	switch v := value.(type) {
	case moment:
		if value = string(v); d.isDatabase() {
			p.out.WriteString("'" + string(v) + "'")
			return
		}
	case untyped:
		value = string(v)
	case bool, int64, float64:
		if d.isDatabase() {
			p.expr(literal(v).expr)
			return
		}
	}
	if p.numbers[key] == 0 || d.parameter == "?" {
		p.args = append(p.args, value)
		p.numbers[key] = len(p.args)
	}
	if p.room > 0 && len(p.args) > d.maxParameters {
		panic(d.tooLarge())
	}
	p.out.WriteString(Parameter(d, p.numbers[key]))
}
