package workspace

import (
	"context"
	"reflect"
	"regexp"
	"slices"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner"
	"assay/internal/query"
	"assay/internal/words"
)

// best keeps, of several sources that fit, the one whose query a follow-up edits. Otherwise it keeps those
// that know every word as it was typed, if any do.
func (j *jury) best(ctx context.Context, fits []verdict, r planner.Request) []verdict {
	if len(fits) < 2 {
		return fits
	}
	if at := slices.IndexFunc(fits, func(v verdict) bool { return v.isSubjectOf(r) }); at >= 0 && j.stage == instantStage {
		r.Previous, r.Trial = nil, true
		if alone, err := j.hear(ctx, fits[at].member, r); err == nil && !reflect.DeepEqual(alone.Plan, fits[at].Plan) {
			return fits[at : at+1]
		}
	}
	sound := slices.DeleteFunc(slices.Clone(fits), verdict.isCorrected)
	if slices.ContainsFunc(sound, func(v verdict) bool { return v.Intent == planner.Data }) {
		return sound
	}
	return fits
}

func (v verdict) isCorrected() bool {
	return slices.ContainsFunc(v.Assumptions, func(m locale.Message) bool { return m.Key == "instant.corrected" })
}

// pairs finds two words that a question sets side by side.
var pairs = regexp.MustCompile(`(?i)(\pL+) (?:and|vs\.?|versus|against|dan|dibanding) (?:the |total )*(\pL+)`)

// overreaches reports whether a source made one figure of two that are set side by side, one of which may be
// another source's. A budget alone takes "spend and budget" for two words for its amounts.
func (j *jury) overreaches(v verdict, question string) bool {
	if v.Intent != planner.Data || j.stage != instantStage {
		return false
	}
	q := v.Plan.Steps[0].Query
	if q == nil || slices.ContainsFunc(q.Measures, func(m query.Measure) bool { return !reflect.DeepEqual(m, q.Measures[0]) }) {
		return false
	}
	return len(q.Measures) > 1 || slices.ContainsFunc(pairs.FindAllStringSubmatch(question, -1), func(pair []string) bool {
		return v.hasFigure(pair[1]) && j.isForeign(pair[2], v) || j.isForeign(pair[1], v) && v.hasFigure(pair[2])
	})
}

// crosses reports whether a question that one source could read names another's figure, which a link reaches.
func (j *jury) crosses(ctx context.Context, v verdict, r planner.Request) bool {
	isForeign := func(word string) bool { return j.isForeign(word, v) }
	if j.stage != instantStage || len(j.whole.bridges) == 0 || !slices.ContainsFunc(words.OfText(r.Question), isForeign) {
		return false
	}
	r.Trial = true
	whole, err := j.hear(ctx, j.whole, r)
	if err != nil || whole.Intent != planner.Data || whole.Plan.Steps[0].Query == nil {
		// A reading that is yet to be confirmed still has the other's figure, which the one source would mistake.
		return err == nil && whole.Guessed
	}
	scope := query.Scope{Catalog: j.whole.catalog, Access: j.whole.access, Today: r.Today}
	compiled, err := query.Compile(ctx, *whole.Plan.Steps[0].Query, scope, query.DuckDB)
	return err == nil && slices.ContainsFunc(j.whole.bridges,
		func(l catalog.Link) bool { return slices.Contains(compiled.Used.Links, l.Name) })
}

func (j *jury) isForeign(word string, to verdict) bool {
	return !to.hasFigure(word) && j.whole.hasFigure(word)
}

// hasFigure reports whether a word is in the name of a metric, a measure or a table.
func (m *member) hasFigure(word string) bool {
	word = words.Singular(words.Fold(word))
	says := func(name string) bool {
		return slices.ContainsFunc(words.OfName(name), func(own string) bool { return words.Singular(own) == word })
	}
	return slices.ContainsFunc(m.visible.Metrics, func(m catalog.Metric) bool { return says(m.Name) }) ||
		slices.ContainsFunc(m.visible.Tables, func(t *catalog.Table) bool {
			return says(t.Name) ||
				slices.ContainsFunc(t.Columns, func(c *catalog.Column) bool { return c.Role == catalog.Measure && says(c.Name) })
		})
}
