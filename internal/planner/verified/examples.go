package verified

import (
	"context"

	"assay/internal/plan"
	"assay/internal/planner/verified/template"
	"assay/internal/query"
)

// Example is a verified question that is safe to show to a model.
type Example struct {
	Question string
	Plan     plan.Plan
}

// Examples returns at most limit questions that are like the given one, the most alike first. Values that
// a model may not see are replaced by placeholders, and a question is left out where they cannot be.
func (p *Planner) Examples(ctx context.Context, question string, today query.Date, limit int) ([]Example, error) {
	// Below this, two questions share little more than words of grammar.
	const leastLikeness = 0.08
	alike, err := p.mostAlike(ctx, template.Read(question))
	if err != nil {
		return nil, err
	}
	var examples []Example
	shown := map[string]bool{}
	for _, e := range alike {
		if len(examples) >= limit || e.likeness < leastLikeness {
			break
		}
		if shown[e.pattern] {
			continue
		}
		o, err := p.usable(ctx, e.entry, today)
		if err != nil {
			return nil, err
		}
		if o == nil {
			continue
		}
		// Another user's question may name rows that this one cannot see.
		hide := p.data.HideValues || e.Author != p.library.User && len(p.data.Access.RowFilters) > 0
		if text, pl, ok := o.Example(today, template.Privacy{AllValues: hide, ReadsPersonal: o.uses.readsPersonal(p.data.Catalog)}); ok {
			examples, shown[e.pattern] = append(examples, Example{text, pl}), true
		}
	}
	return examples, nil
}
