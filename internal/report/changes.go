package report

import (
	"cmp"
	"slices"

	"assay/internal/analyze/subject"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/query"
	"assay/internal/table"
)

// changes is how a refresh differs from the version that it ran again.
type changes struct {
	language locale.Language
	version  int
	items    []change
	// restated counts the figures that changed in periods which had ended when they were reported.
	restated, same int
}

type change struct {
	entry  Entry
	notes  []Block
	tables []table.Table
}

func (c *changes) say(key string, slots ...any) string {
	return c.language.Say(locale.M("report.changes."+key, slots...))
}

// add compares an entry with its refresh. Where that is about another period, again gives the earlier period on today's data.
func (c *changes) add(was, now Entry, again func() Entry) {
	item := change{entry: now}
	switch {
	case !now.HasResult():
	case now.Role == Profile && now.For == "":
		return
	case !was.HasResult():
		item.notes = append(item.notes, block(Paragraph, c.say("recovered")))
	case now.isQuoted():
		if was.Answer.Citations[0].Quote == now.Answer.Citations[0].Quote {
			c.same++
			return
		}
		item.notes = append(item.notes, block(Paragraph, c.language.Say(locale.M("documents.changed",
			"was", was.Answer.Citations[0].Quote, "now", now.Answer.Citations[0].Quote))))
	default:
		same := now
		if !sameScope(was, now) {
			item.notes = append(item.notes, block(Paragraph, c.say("scope", "now", titleOf(now), "was", titleOf(was))))
			if !isSeries(now.Answer.Tables[0]) && now.Method() == "" {
				c.tabulate(&item, "periods", differences(was, now))
			}
			same = again()
		}
		if same.HasResult() && sameScope(was, same) {
			c.compare(&item, was, same)
		} else if was.Method() != plan.Forecast {
			item.notes = append(item.notes, block(Note, c.say("unchecked")))
		}
		if len(item.notes)+len(item.tables) == 0 {
			c.same++
			return
		}
	}
	c.items = append(c.items, item)
}

// sameScope reports whether two results of a plan are about the same days. Drivers and forecasts pick their own.
func sameScope(a, b Entry) bool {
	first, second := a.days(), b.days()
	return first.From.Equal(second.From.Time) && first.To.Equal(second.To.Time) &&
		(a.Method() != plan.Drivers && a.Method() != plan.Forecast || a.Answer.ReadAs == b.Answer.ReadAs)
}

// days is the period that the entry was run for, or else the one that its plan names, or else zero.
func (e Entry) days() query.Period {
	if e.Period != nil {
		return e.Period.Bounds(e.Today)
	}
	if q := e.Plan.Steps[0].Query; q != nil {
		if i := slices.IndexFunc(q.Filters, query.Filter.KeepsPeriod); i >= 0 {
			return q.Filters[i].Period.Bounds(e.Today)
		}
	}
	return query.Period{}
}

func (c *changes) compare(item *change, was, now Entry) {
	var restated, other []difference
	last := lastEnd(was)
	for _, d := range differences(was, now) {
		ends := cmp.Or(d.ends, was.days().To)
		// A row past the end of a series is a new period. Any other new row was missing from a period that was reported.
		isNewPeriod := d.was == nil && !d.ends.IsZero() && d.ends.After(last.Time)
		if !ends.IsZero() && !ends.After(was.Today.Time) && !isNewPeriod && was.Method() != plan.Forecast {
			restated = append(restated, d)
		} else {
			other = append(other, d)
		}
	}
	c.restated += len(restated)
	c.tabulate(item, "restatements", restated)
	c.tabulate(item, "figures", other)
	if was.Answer.Tables[0].IsCut() || now.Answer.Tables[0].IsCut() {
		item.notes = append(item.notes, block(Note, c.say("cut")))
	}
}

// tabulate adds a table for each unit among the differences, since a column has one.
func (c *changes) tabulate(item *change, title string, all []difference) {
	first := len(item.tables)
	for _, d := range all {
		at := slices.IndexFunc(item.tables[first:], func(t table.Table) bool { return t.Columns[2].Unit == d.column.Unit })
		gap, scale := subject.DifferenceColumn(c.say("change"), d.column.Unit)
		if at < 0 {
			at = len(item.tables) - first
			item.tables = append(item.tables, table.Table{Title: c.say("title."+title, "title", titleOf(item.entry)),
				Columns: []table.Column{
					{Name: c.say("row"), Type: table.Text}, {Name: c.say("figure"), Type: table.Text},
					{Name: c.say("was", "version", c.version), Type: table.Number, Unit: d.column.Unit},
					{Name: c.say("now"), Type: table.Number, Unit: d.column.Unit}, gap,
				}})
		}
		row := []any{cmp.Or(d.row, c.say("all")), locale.Capital(d.column.Name), d.was, d.now, nil}
		if d.was != nil && d.now != nil {
			row[4] = scale * (subject.Number(d.now) - subject.Number(d.was))
		}
		t := &item.tables[first+at]
		t.Rows, t.TotalRows = append(t.Rows, row), t.TotalRows+1
	}
}

func (w *writer) changes(c *changes) {
	w.add("changes", block(Paragraph, c.say("intro", "version", c.version)))
	switch {
	case len(c.items) == 0:
		w.add("changes", block(Paragraph, c.say("none")))
	case c.restated == 0:
		w.add("changes", block(Paragraph, c.say("not_restated")))
	}
	for _, item := range c.items {
		e := item.entry
		if w.add("changes", block(Heading, cmp.Or(e.For, titleOf(e)))); !e.HasResult() {
			w.add("changes", block(Alert, w.say("failed", "reason", w.reason(e))))
		}
		w.add("changes", item.notes...)
		for _, t := range item.tables {
			w.Tables = append(w.Tables, t)
			w.add("changes", w.evidence(len(w.Tables)-1, answerRows, []int{0, 1, 2, 3, 4}))
		}
	}
	if len(c.items) > 0 && c.same > 0 {
		w.add("changes", block(Note, c.say("same", "count", c.same)))
	}
}
