package model

import (
	"context"
	"regexp"
	"slices"

	"assay/internal/answer"
	"assay/internal/exhibit"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/model/mask"
	"assay/internal/planner/model/prompt"
	"assay/internal/planner/model/reading"
	"assay/internal/planner/model/reply"
	"assay/internal/problem"
)

// The conversation that writes plans is never shown a passage, in this turn or a later one. Passages go to requests of
// their own (see package reading), and all that comes back from those into a plan is a number.

// documents names those that can be searched.
func (t *turn) documents() (names []string) {
	const longestName = 80
	for _, d := range t.Runner.Listed() {
		if names = append(names, prompt.Quote(t.vault.Text(d.Path), longestName)); len(names) == prompt.MostDocuments {
			break
		}
	}
	return names
}

// mayRead reports whether a model may be shown passages.
func (t *turn) mayRead() bool { return !t.config.HideValues && !t.Runner.NoProse }

// read answers from the documents. If the model's words fail their check, the passages are quoted.
func (t *turn) read(ctx context.Context, search plan.Search) (planner.Decision, error) {
	d := planner.Decision{Intent: planner.Data, Plan: plan.OfSearch(search)}
	var passages []exhibit.Citation
	var err error
	if t.mayRead() {
		if passages, err = t.Runner.Documents.Nearest(ctx, t.Runner.Scope.Access, search); err != nil {
			return d, err
		}
	}
	if len(passages) > 0 {
		r := reading.Reading{Question: search.Whole(), Passages: passages, Vault: passageVault{t.vault}}
		message, err := t.send(ctx, r.Request())
		if err != nil {
			return d, err
		}
		if reading.SaysNone(message.Text) {
			return t.unsaid(), nil
		}
		if written, err := r.Check(message.Text, t.language); err == nil {
			search.Quotes = written.Quotes
			d.Plan, d.Prose = plan.OfSearch(search), answer.Prose{Text: written.Text}
		}
	}
	t.Runner.Language = t.language
	if d.Outcome = new(t.Runner.Run(ctx, d.Plan)); isUnanswerable(d.Outcome.Err) {
		return t.unsaid(), nil
	}
	return d, nil
}

func isUnanswerable(err error) bool {
	return err != nil && problem.From(err).Kind == problem.Unanswerable
}

func (t *turn) unsaid() planner.Decision {
	return planner.Decision{Intent: planner.Refused, Reason: planner.WithGaps(locale.M("documents.unsaid"), t.Runner.Listed())}
}

// passageVault masks phone numbers too, as in a stored note.
type passageVault struct{ *mask.Vault }

func (v passageVault) Text(text string) string { return v.Stored(v.Vault.Text(text)) }

// withFigures returns a plan's arguments with a number in place of each figure that it wants from a document.
// It returns a response instead when one is not to be had.
func (t *turn) withFigures(ctx context.Context, arguments []byte) ([]byte, *response) {
	wanted, language, err := reply.ReadFigures(arguments)
	switch {
	case err != nil:
		return nil, new(fault("The call could not be read: "+err.Error(), prompt.Notice().Repair))
	case len(wanted) > 0 && len(t.Runner.Listed()) == 0:
		return nil, new(fault("There are no documents to take a figure from.", prompt.Notice().Repair))
	}
	for _, w := range wanted {
		search, ok := t.figures[w]
		if !ok {
			var reason locale.Message
			if search, reason, err = t.figure(ctx, w); err != nil {
				return nil, &response{err: err}
			} else if search.Figure == nil {
				t.language = language
				return nil, new(decided(planner.Decision{Intent: planner.Refused,
					Reason: planner.WithGaps(reason, t.Runner.Listed())}))
			}
			t.figures[w], t.taken = search, append(t.taken, search)
		}
		t.given.Add(search.Figure.Number())
		t.facts = append(t.facts, search.Figure.Number()+" "+search.Figure.Unit)
		slot := regexp.QuoteMeta("[[" + w.ID + "]]")
		arguments = regexp.MustCompile(`\\"`+slot+`\\"|"`+slot+`"|'`+slot+`'|`+slot).ReplaceAll(arguments,
			[]byte(search.Figure.Number()))
	}
	return arguments, nil
}

// figure finds one figure of the unit that is wanted. A model chooses only where the words alone find none.
func (t *turn) figure(ctx context.Context, w reply.Figure) (_ plan.Search, why locale.Message, _ error) {
	const mostChoices = 30
	phrase, document := t.checked(w.Phrase), t.checked(w.Document)
	all, search, err := t.Runner.Documents.Figures(ctx, t.Runner.Scope.Access, phrase, document)
	if err != nil {
		return search, why, err
	}
	all = slices.DeleteFunc(all, func(s plan.Stated) bool { return s.Unit != w.Unit })
	statements, isSure := planner.Agreed(all)
	if isSure {
		return search.Taking(statements[:min(len(statements), answer.MostCitations)]...), why, nil
	}
	// Which of two documents is meant is for the user to say.
	isOneDocument := !slices.ContainsFunc(statements, func(s plan.Stated) bool { return s.Path != statements[0].Path })
	if all = all[:min(len(all), mostChoices)]; len(all) > 0 && isOneDocument && t.mayRead() {
		message, err := t.send(ctx, reading.Choice(passageVault{t.vault}, phrase+", in "+document+", for: "+t.Question, all))
		if err != nil {
			return search, why, err
		}
		if chosen, ok := reading.Chosen(message.Text, all); ok && !chosen.Unclear {
			return search.Taking(chosen), why, nil
		}
	}
	return search, planner.NoFigure(phrase, document, statements), nil
}

// cited adds to a decision the searches behind the figures that its plan uses.
func (t *turn) cited(ctx context.Context, d planner.Decision) planner.Decision {
	if d.Outcome == nil || len(d.Outcome.Results) != len(d.Plan.Steps) {
		return d
	}
	searches := t.taken
	if len(searches) == 0 {
		searches = t.Carried()
	}
	p := d.Plan.Citing(searches...)
	own := len(d.Plan.Steps)
	if len(p.Steps) == own {
		return d
	}
	found := t.Runner.Run(ctx, plan.Plan{Steps: p.Steps[own:]})
	d.Plan, d.Outcome = p, &plan.Outcome{Plan: p, Results: slices.Concat(d.Outcome.Results, found.Results), Err: d.Outcome.Err}
	for _, r := range found.Results {
		if r.Err != nil {
			d.Outcome.Results[0].Err, d.Outcome.Err = r.Err, r.Err
		}
	}
	for i, step := range p.Steps[:own] {
		if err := t.Runner.CheckCurrency(p, step, d.Outcome.Results[i]); err != nil {
			d.Outcome.Results[0].Err, d.Outcome.Err = err, err
		}
	}
	return d
}
