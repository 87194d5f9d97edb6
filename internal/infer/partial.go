package infer

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"assay/internal/catalog"
	"assay/internal/engine"
	"assay/internal/query"
	"assay/internal/table"
)

// A partial table is a database's, and larger than its sample. Tendencies come from the sample. What sums
// and refusals rest on is asked of the database, and if no answer comes in time, the safe side is taken.

// One question to a database may take surveyTime, and none starts later than surveysTime into an inference.
const (
	surveyTime  = 10 * time.Second
	surveysTime = 60 * time.Second
)

// hurried returns a probe that gives databases a bounded time.
func hurried(ctx context.Context, s *engine.Session) probe {
	return probe{ctx: ctx, session: s, surveysEnd: time.Now().Add(surveysTime)}
}

// survey asks about all rows of a partial table. Without a deadline a failure is kept, since a user waits
// to hear whether an edit fits.
func (p *probe) survey(name string, q query.Query) (rows [][]any, isKnown bool) {
	if p.err != nil {
		return nil, false
	}
	if p.surveysEnd.IsZero() {
		result, err := p.session.Survey(p.ctx, name, q)
		p.err = err
		return result.Rows, err == nil
	}
	ctx, cancel := context.WithTimeout(p.ctx, min(surveyTime, time.Until(p.surveysEnd)))
	defer cancel()
	result, err := p.session.Survey(ctx, name, q)
	p.err = p.ctx.Err()
	return result.Rows, err == nil
}

func (p *probe) isPartial(t *catalog.Table) bool { return p.session.Partial(t.Name) != nil }

func rowsOf(name string) query.Measure {
	return query.Measure{Name: "assay rows", Agg: query.Count, Value: query.Value{Table: name}}
}

func folded(agg query.Aggregate, c *column) query.Measure {
	return query.Measure{Name: fmt.Sprint(agg, " ", c.Name), Agg: agg, Value: query.Column(c.owner.Name, c.Name)}
}

// grouped counts the rows of each combination of some columns that has no NULL.
func grouped(name string, columns ...string) query.Query {
	q := query.Query{Measures: []query.Measure{rowsOf(name)}}
	for _, column := range columns {
		q.Dimensions = append(q.Dimensions, query.Dimension{Value: query.Column(name, column)})
		q.Filters = append(q.Filters, query.Filter{Value: query.Column(name, column), Op: query.NotNull})
	}
	return q
}

// staysUnique reports whether columns that are unique in a table's sample are known to be so in all its rows.
func (p *probe) staysUnique(t *catalog.Table, columns []string) bool {
	live, u := p.session.Partial(t.Name), query.Unique{Table: t.Name, Columns: columns}
	if live == nil || live.Enforces(u) {
		return true
	}
	repeats, isKnown := p.survey(t.Name, u.Repeats())
	if !isKnown && p.err == nil {
		t.Notes = append(t.Notes, fmt.Sprintf("The database did not say in time whether (%s) repeats, so no key or link rests on it.",
			strings.Join(columns, ", ")))
	}
	return isKnown && len(repeats) == 0
}

// staysFilled reports whether columns are known to hold no NULL.
func (p *probe) staysFilled(t *catalog.Table, columns []string) bool {
	if slices.Equal(p.session.Partial(t.Name).Table.Key, columns) ||
		!slices.ContainsFunc(columns, func(name string) bool { return t.Column(name).Stats.Nulls > 0 }) {
		return true
	}
	var blank query.Filter
	for _, name := range columns {
		blank.Any = append(blank.Any, query.Filter{Value: query.Column(t.Name, name), Op: query.IsNull})
	}
	rows, isKnown := p.survey(t.Name, query.Query{Measures: []query.Measure{rowsOf(t.Name)}, Filters: []query.Filter{blank}})
	return isKnown && rows[0][0] == int64(0)
}

// widen turns the statistics of a sample into those of the table. Estimate is the server's, or zero.
func (t *draft) widen(p *probe, estimate int64) {
	sampled, scanned := max(t.Rows, 1), t.where((*column).isScanned)
	q := query.Query{Measures: []query.Measure{rowsOf(t.Name)}}
	for _, c := range scanned {
		if q.Measures = append(q.Measures, folded(query.Count, c)); c.hasExtremes() {
			q.Measures = append(q.Measures, folded(query.Min, c), folded(query.Max, c))
		}
	}
	rows, isKnown := p.survey(t.Name, q)
	if t.Rows = max(estimate, sampled+1); isKnown {
		t.Rows, _ = rows[0][0].(int64)
	} else {
		t.uncounted = true
		t.Notes = append(t.Notes, "The database did not count this table in time, so its statistics are estimates, and its dates have no known range.")
	}
	for _, c := range t.columns {
		variety := c.variety()
		// Until it is counted, any column may have blanks.
		c.filled = max(min(int64(float64(c.filled)/float64(sampled)*float64(t.Rows)), t.Rows-1), 0)
		c.Stats.First, c.Stats.Last, c.estimated = time.Time{}, time.Time{}, true
		if at := slices.IndexFunc(q.Measures, func(m query.Measure) bool { return m.Name == folded(query.Count, c).Name }); at >= 0 && isKnown {
			if c.filled, _ = rows[0][at].(int64); c.hasExtremes() {
				c.Stats.SetExtremes(rows[0][at+1], rows[0][at+2])
			}
		}
		if c.Stats.Nulls = t.Rows - c.filled; variety > couldBeUnique {
			c.Stats.Distinct = int64(variety * float64(c.filled))
		}
	}
	t.countKinds(p)
	t.readRareValues(p)
}

func (c *column) hasExtremes() bool { return c.Type.IsNumeric() || c.Type.IsTime() }

// isScanned spares a warehouse, which bills by the column, the long texts.
func (c *column) isScanned() bool {
	return c.Type != table.Text || slices.Contains(c.owner.Key, c.Name) || c.namesRow || c.says.ends(hints().ID) ||
		c.subject.head() == "currency" || c.isCurrency()
}

// countKinds counts the dates, which tell monthly figures from daily ones. Where a table may hold balances it
// counts the things too, since the first rows of a snapshot are often all of one date.
func (t *draft) countKinds(p *probe) {
	holdsLevels := t.noun.has(hints().Level) || t.first(func(c *column) bool { return c.says.has(hints().Level) }) != nil
	columns := t.where(func(c *column) bool {
		return c.Type.IsTime() && (c.Type == table.Date || c.variety() < couldBeUnique) || holdsLevels && c.Type != table.Number
	})
	var q query.Query
	for _, c := range columns {
		q.Measures = append(q.Measures, folded(query.CountDistinct, c))
	}
	if len(columns) == 0 {
		return
	}
	if rows, isKnown := p.survey(t.Name, q); isKnown {
		for i, c := range columns {
			c.Stats.Distinct, _ = rows[0][i].(int64)
		}
	}
}

// readRareValues looks in all rows for a second currency, and for a status such as Cancelled. It assumes one if it cannot.
func (t *draft) readRareValues(p *probe) {
	isStatus := func(c *column) bool { return c.Type == table.Text && c.says.head() == "status" }
	for _, c := range t.where(func(c *column) bool { return c.Type != table.Number && c.isCurrency() || isStatus(c) }) {
		q := grouped(t.Name, c.Name)
		q.Limit = maxSamples
		rows, isKnown := p.survey(t.Name, q)
		if !isKnown {
			c.Stats.Distinct = max(c.Stats.Distinct, 2)
			continue
		}
		c.samples, c.Stats.Distinct = nil, max(c.Stats.Distinct, int64(len(rows)))
		for _, row := range rows {
			c.samples = append(c.samples, fmt.Sprint(row[0]))
		}
	}
}

// foundIn returns the share of some of from's values that a partial table holds. Two samples would seldom meet.
func (p *probe) foundIn(from, to []*column) float64 {
	const tried, mostRows = 200, 50_000
	names := quoteAll(namesOf(from), ", ")
	sought := p.rows(fmt.Sprintf("FROM (SELECT DISTINCT %s FROM %s WHERE %s IS NOT NULL) ORDER BY hash(%[1]s) LIMIT %[4]d",
		names, from[0].owner.quoted(), quoteAll(namesOf(from), " IS NOT NULL AND "), tried))
	among := query.Filter{Value: query.Column(to[0].owner.Name, to[0].Name), Op: query.Is}
	for _, row := range sought {
		text := fmt.Sprint(row[0])
		if _, err := strconv.ParseFloat(text, 64); err == nil || !to[0].Type.IsNumeric() {
			among.Values = append(among.Values, text)
		}
	}
	if len(among.Values) == 0 {
		return 0
	}
	q := grouped(to[0].owner.Name, namesOf(to)...)
	q.Filters, q.Limit = append(q.Filters, among), mostRows
	rows, _ := p.survey(to[0].owner.Name, q)
	held := map[string]bool{}
	for _, row := range rows {
		held[fmt.Sprintln(row[:len(to)]...)] = true
	}
	found := slices.DeleteFunc(slices.Clone(sought), func(row []any) bool { return !held[fmt.Sprintln(row...)] })
	return float64(len(found)) / float64(len(sought))
}
