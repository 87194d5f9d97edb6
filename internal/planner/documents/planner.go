// Package documents answers from documents with no model. It stands around the instant planner, and settles
// whether a question is about the data, the documents or both.
package documents

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"assay/internal/knowledge"
	"assay/internal/knowledge/terms"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
)

// Planner is safe for concurrent use.
type Planner struct {
	// Planner is the instant planner of the open sources, and Whole that of them all as one.
	planner.Planner
	Whole   planner.Planner
	Library *Library
	Sources []Source
	// HasModel leaves the wording, and whatever is unsure, to a model.
	HasModel bool
}

// Decide asks the data first. The documents get what it declines, unless that sounds like a question for the data.
func (p Planner) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	search, isSearchable := p.addressed(r.Question)
	if at := cues().InData.FindStringIndex(r.Question); at != nil || !isSearchable {
		if at != nil {
			r.Question = r.Question[at[1]:]
		}
		return p.Planner.Decide(ctx, r)
	}
	if at := cues().InDocuments.FindStringIndex(search.Question); at != nil {
		search.Question = search.Question[at[1]:]
		found, err := p.Library.find(ctx, r.Runner.Scope.Access, search, mostCited)
		if !found.Says && !p.HasModel {
			return p.unsaid(r, search, found, planner.Decision{}), err
		}
		return p.quoting(r, search, planner.Decision{}), err
	}
	d, err := p.Planner.Decide(ctx, r)
	switch {
	case err != nil || r.Unread || d.Intent == planner.Data && r.Trial:
		return d, err
	case d.Intent == planner.Data, d.Intent == planner.Clarify:
		return p.unlessStated(ctx, r, search, d)
	case d.Intent != planner.Declined && d.Intent != planner.Refused:
		return d, nil
	}
	if mixed, ok, err := p.withFigure(ctx, r, search); ok || err != nil {
		return mixed, err
	}
	return p.fromDocuments(ctx, r, search, d)
}

// addressed takes a source's name off the front of a question. One with no documents has nothing to search.
func (p Planner) addressed(question string) (_ plan.Search, isSearchable bool) {
	byLength := func(a, b Source) int { return len(b.Name) - len(a.Name) }
	for _, s := range slices.SortedStableFunc(slices.Values(p.Sources), byLength) {
		if n := len(s.Name) + 1; len(p.Sources) > 1 && len(question) > n && strings.EqualFold(question[:n], s.Name+":") {
			return plan.Search{Question: strings.TrimSpace(question[n:]), Source: s.ID},
				slices.ContainsFunc(p.Library.Shelves, func(shelf Shelf) bool { return shelf.Source == s.ID })
		}
	}
	return plan.Search{Question: question}, true
}

// unlessStated asks which is meant when a document states what the data would work out, such as "the minimum order".
func (p Planner) unlessStated(ctx context.Context, r planner.Request, search plan.Search, d planner.Decision) (planner.Decision,
	error) {
	if terms.IntentOf(search.Question) == terms.Tally {
		return d, nil
	}
	q := p.read(search.Question)
	if completed, ok := p.Library.following(r, q); ok {
		// The thread is on the documents, so they have the first word.
		found, err := p.Library.find(ctx, r.Runner.Scope.Access, completed, mostCited)
		if d.Continues = found.Says; found.Says {
			return p.quoting(r, completed, d), nil
		}
		return d, err
	}
	if q.wantsRecords || len(q.words) < 2 || cues().FollowUp.MatchString(q.folded) {
		return d, nil
	}
	found, err := p.Library.find(ctx, r.Runner.Scope.Access, search, mostCited)
	switch {
	case err != nil:
		return planner.Decision{}, err
	case found.Says && (q.namesDocument || q.wantsRule):
		return p.quoting(r, search, d), nil
	case !q.isAlsoAnsweredBy(found):
		return d, nil
	}
	return planner.Decision{Intent: planner.Clarify, Language: d.Language, Reason: locale.M("documents.which"), Options: []string{
		d.Language.Say(locale.M("documents.in_documents", "question", search.Question)),
		d.Language.Say(locale.M("documents.in_data", "question", r.Question))}}, nil
}

// fromDocuments takes a question that the data declined.
func (p Planner) fromDocuments(ctx context.Context, r planner.Request, search plan.Search, d planner.Decision) (planner.Decision,
	error) {
	q := p.read(search.Question)
	if d.Intent == planner.Refused && q.namesData && !q.wantsRule || r.Trial && !q.namesDocument ||
		!strings.ContainsFunc(search.Question, unicode.IsLetter) {
		return d, nil
	}
	completed, follows := p.Library.following(r, q)
	switch {
	case follows && p.HasModel:
		return d, nil // it restates a follow-up better
	case follows:
		found, err := p.Library.find(ctx, r.Runner.Scope.Access, completed, mostCited)
		// A longer one may stand alone after all, as "is it possible to work remotely?" does.
		if d.Continues = found.Says || len(q.words) < 2; found.Says {
			return p.quoting(r, completed, d), nil
		} else if err != nil || d.Continues {
			return p.unsaid(r, completed, found, planner.Decision{Language: d.Language, Continues: true}), err
		}
	case d.Continues && r.Previous != nil && !q.namesDocument:
		return d, nil // a follow-up to an answer from the data
	}
	found, err := p.Library.find(ctx, r.Runner.Scope.Access, search, mostCited)
	switch {
	case err != nil:
		return planner.Decision{}, err
	case q.isAnsweredBy(found):
		return p.quoting(r, search, d), nil
	case d.Intent == planner.Refused:
		return d, nil
	case found.Says:
		d.Options = append(d.Options, d.Language.Say(locale.M("documents.in_documents", "question", search.Question)))
		if q.namesDocument {
			d.Reason = locale.M("documents.needs_both")
		}
		return d, nil
	case !q.namesDocument && (q.wantsRecords || q.leansToData):
		return d, nil
	}
	if q.namesDocument || !slices.ContainsFunc(p.Sources, func(s Source) bool { return len(s.Catalog.Tables) > 0 }) {
		d.Reason = locale.Message{}
	}
	return p.unsaid(r, search, found, d), nil
}

// quoting decides on a search. With a model it hands the search on, for the model to word what it finds.
func (p Planner) quoting(r planner.Request, search plan.Search, d planner.Decision) planner.Decision {
	language := planner.LanguageOf(search.Question, d.Language)
	if d.Continues {
		language = planner.LanguageOf(r.Question, d.Language)
	}
	if p.HasModel && !r.Trial {
		return planner.Decision{Language: language, Search: &search}
	}
	quoted := planner.Decision{Intent: planner.Data, Language: language, Plan: plan.OfSearch(search)}
	if search.Whole() != r.Question {
		quoted.Restated = search.Whole()
	}
	return quoted
}

// unsaid declines a question that the documents do not answer, after any reason that the data gave.
func (p Planner) unsaid(r planner.Request, search plan.Search, found knowledge.Result, d planner.Decision) planner.Decision {
	const mostWords = 4
	reason := locale.M("documents.unsaid")
	if d.Reason.Key != "" {
		reason = locale.M("documents.neither", "reason", d.Reason)
	} else if unknown := found.Unknown; len(unknown) > 0 && len(unknown) <= mostWords {
		for i, word := range unknown {
			unknown[i] = "“" + word + "”"
		}
		reason = locale.M("documents.unsaid.words", "words", locale.Or(unknown))
	}
	reason = planner.WithGaps(reason, p.Library.list(r.Runner.Scope.Access, search.Source))
	return planner.Decision{Language: planner.LanguageOf(r.Question, d.Language), Reason: reason, Continues: d.Continues}
}
