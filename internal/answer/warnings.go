package answer

import (
	"slices"

	"assay/internal/answer/readas"
	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/query"
)

// warnings returns all that could change how a step's figures should be read.
func (n Narrator) warnings(r plan.Result) []string {
	var warnings []string
	switch {
	case r.Skipped:
		warnings = append(warnings, n.say("warn.skipped", "step", r.Step.ID))
	case r.Err != nil:
		p := problem.From(r.Err)
		warnings = append(warnings, n.say("warn.failed", "step", r.Step.ID, "why", n.Language.Translate(p.Problem+" "+p.Cause)))
	}
	for _, f := range r.Findings {
		if !slices.ContainsFunc(r.Findings, func(other plan.Finding) bool { return implies(other, f) }) {
			warnings = append(warnings, n.finding(r, f))
		}
	}
	if r.Err != nil {
		return warnings
	}
	if r.Compiled != nil {
		for _, m := range r.Compiled.Warnings {
			warnings = append(warnings, n.Language.Say(m))
		}
	}
	return append(warnings, n.sourceWarnings(r.Used)...)
}

// implies reports whether an incomplete period already tells what another finding would: that a trend
// has no other period, or that the data stops within the time asked about.
func implies(bucket, f plan.Finding) bool {
	if bucket.Check != plan.PartialBucket {
		return false
	}
	stopsThere := bucket.Field.Table == f.Field.Table && bucket.Field.Column == f.Field.Column && bucket.Covered.To.Equal(f.Covered.To.Time)
	return f.Check == plan.OneBucket || f.Check == plan.PartlyOutside && stopsThere &&
		!f.Asked.From.Before(f.Covered.From.Time) && f.Asked.From.Before(f.Covered.To.Time)
}

func (n Narrator) sourceWarnings(used query.Usage) []string {
	var warnings []string
	for _, t := range n.tablesOf(used) {
		warnings = append(warnings, each(t.Warnings, n.Language.Translate)...)
		if len(t.Rivals) > 0 {
			warnings = append(warnings, n.say("warn.rivals", "table", t.Name, "rivals", locale.And(t.Rivals)))
		}
		warnings = append(warnings, n.doubts(columnsOf(used, t))...)
	}
	return warnings
}

func (n Narrator) doubts(columns []*catalog.Column) []string {
	var warnings []string
	for _, c := range columns {
		if c.IsMasked() {
			warnings = append(warnings, n.say("warn.masked", "column", c.Name))
		} else if c.Doubt != nil {
			warnings = append(warnings, n.say("warn.doubt", "column", c.Name, "cause", n.Language.Translate(c.Doubt.Cause),
				"remedy", n.Language.Translate(c.Doubt.Remedy)))
		}
	}
	return warnings
}

// finding words what the checkpoint caught. An empty result is left to the text.
func (n Narrator) finding(r plan.Result, f plan.Finding) string {
	t := r.Table
	switch f.Check {
	case plan.Empty:
		return ""
	case plan.ChartMisfit:
		return n.misfit(f.Misfit, r.Chart)
	case plan.Cut:
		return n.say("warn.cut", "shown", n.Language.Integer(int64(len(t.Rows))), "total", n.Language.Integer(t.TotalRows))
	case plan.OneBucket:
		return n.say("warn.one_bucket", "grain", locale.M("readas.grain."+t.Columns[f.Columns[0]].Grain))
	case plan.AllNull:
		var names []string
		for _, column := range f.Columns {
			names = append(names, n.names().Word(t.Columns[column].Name))
		}
		return n.say("warn.all_null", "columns", locale.And(names))
	case plan.PartialBucket:
		grain, _ := f.Asked.Grain()
		return n.say("warn.partial_bucket", "bucket", n.Language.Bucket(f.Asked.From.Time, string(grain)), "days", days(f.Covered))
	}
	p := readas.New(r.Compiled.Query, n.Scope, n.Language)
	return n.say("warn."+string(f.Check), "when", p.Period(f.Asked), "column", p.Column(f.Field), "days", days(f.Covered))
}

func days(p query.Period) locale.Days {
	return locale.Days{First: p.From.Time, Last: p.To.AddDate(0, 0, -1)}
}
