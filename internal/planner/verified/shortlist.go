package verified

import (
	"context"

	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/verified/template"
)

// Shortlist is a question, and the verified ones that could answer it if they mean the same. Its
// questions have a placeholder for every value, number and period.
type Shortlist struct {
	Question   string
	Language   locale.Language
	Candidates []Candidate
}

// Candidate is a verified question whose slots the asked one fills.
type Candidate struct {
	ID       string
	Question string
	// Plan holds the asked question's values, numbers and periods.
	Plan plan.Plan
}

// Shortlist returns at most limit questions that account for every value, number, period and negation
// of the asked one. A follow-up gets none, since its meaning is not all in its words.
func (p *Planner) Shortlist(ctx context.Context, r planner.Request, limit int) (Shortlist, error) {
	w, language := template.Read(r.Question), locale.English
	if r.Previous != nil {
		if language = r.Previous.Language; w.LeansOnEarlierTurn() {
			return Shortlist{}, nil
		}
	}
	alike, err := p.mostAlike(ctx, w)
	if err != nil || len(alike) == 0 {
		return Shortlist{}, err
	}
	loose, ok := p.source.Loosen(w, language)
	if !ok {
		return Shortlist{}, nil
	}
	list, listed := Shortlist{Question: loose.Masked(), Language: loose.Language}, map[string]bool{}
	for _, e := range alike {
		if len(list.Candidates) >= limit {
			break
		}
		o, err := p.usable(ctx, e.entry, r.Today)
		if err != nil {
			return Shortlist{}, err
		}
		if o == nil || listed[e.pattern] {
			continue
		}
		filled, masked, fits := o.Adapt(loose, r.Today)
		if _, ok := p.resolve(ctx, filled, r.Today); fits && ok {
			list.Candidates, listed[e.pattern] = append(list.Candidates, Candidate{e.ID, masked, filled}), true
		}
	}
	return list, ctx.Err()
}
