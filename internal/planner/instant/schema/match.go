package schema

import (
	"slices"

	"assay/internal/catalog"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

func (n *name) match(phrase []Word) (cost float64, ok bool) {
	business := vocabulary.OfBusiness()
	used := make([]bool, len(n.words))
	var saysMuch, added bool
	for _, word := range phrase {
		i := n.find(word, used)
		if i < 0 {
			extra, ok := n.costOfAdding(word)
			if !ok {
				return 0, false
			}
			cost, added = cost+extra, added || extra >= costAddedWord
			continue
		}
		used[i] = true
		saysMuch = saysMuch || !business.Is(word.Text, vocabulary.Minor, vocabulary.Joiner) && !n.isOwner(word)
		if word.Text != n.words[i].Text {
			cost += n.costOfOtherForm()
		}
	}
	if !slices.ContainsFunc(phrase, func(w Word) bool {
		return !business.Is(w.Text, vocabulary.Joiner) && n.find(w, make([]bool, len(used))) >= 0
	}) && len(n.words) > 1 {
		return 0, false
	}
	per := slices.IndexFunc(n.words, func(w Word) bool { return w.Text == "per" })
	if per > 0 && !slices.Contains(used[:per], true) || n.thing.Unit().IsMoney() && len(phrase) == 1 && business.Is(phrase[0].Text, vocabulary.Unit) {
		return 0, false // "kg" is no price per kg
	}
	for i := range n.words {
		if used[i] {
			continue
		}
		missing, ok := n.costOfOmitting(i, saysMuch)
		if !ok && n.thing.IsMeasure() && n.thing.Metric == nil && len(phrase) == 1 && business.Is(phrase[0].Text, vocabulary.Unit) &&
			!business.Is(n.words[i].Text, vocabulary.Unwanted) {
			missing, ok = costModifier, true
		}
		if !ok || added && missing >= costHead {
			return 0, false
		}
		cost += missing
	}
	return cost, true
}

// costOfOtherForm is higher for an entity: "billing" is less a bill than "shipping" is a ship date.
func (n *name) costOfOtherForm() float64 {
	if n.thing.Entity != nil {
		return 3 * costOtherForm
	}
	return costOtherForm
}

func (n *name) isOwner(word Word) bool {
	return slices.ContainsFunc(n.owner, func(w Word) bool { return w.Stem == word.Stem })
}

func (n *name) find(word Word, used []bool) int {
	for i, own := range n.words {
		if !used[i] && own.Stem == word.Stem {
			return i
		}
	}
	return -1
}

func (n *name) costOfAdding(word Word) (float64, bool) {
	business := vocabulary.OfBusiness()
	switch {
	case word.Text == "of" || word.Text == "the" || (n.thing.Span != nil || n.thing.Has(catalog.Flag)) && business.Is(word.Text, vocabulary.Joiner):
		return costSmallWord, n.thing.Entity == nil
	case word.Text == "we":
		// "Rent we collected".
		return costSmallWord, n.thing.IsMeasure() && vocabulary.IsParticiple(n.words[len(n.words)-1].Text)
	case n.isOwner(word):
		return costSmallWord, !word.Plural && (n.thing.IsMeasure() || slices.Contains(n.owner, word))
	case n.thing.Unit().IsDuration() && word.Text == "time":
		return costSmallWord, true
	case n.thing.IsMeasure() && business.Is(word.Text, vocabulary.Spending) &&
		business.Is(n.words[n.head].Text, vocabulary.Extra, vocabulary.Sum):
		// "Freight revenue", "pension deductions".
		return costAddedWord, n.thing.Unit().IsMoney()
	case n.thing.IsMeasure():
		return costAddedWord, business.Is(word.Text, vocabulary.AfterMeasure) &&
			(word.Text != "amount" && word.Text != "value" || n.thing.Unit().IsMoney())
	case n.thing.Entity != nil:
		return costAddedWord, word.Text == "name"
	case n.thing.Has(catalog.Time), n.thing.Has(catalog.Key) && word.Text != "number" && word.Text != "code":
		return 0, false
	}
	return costAddedWord, business.Is(word.Text, vocabulary.AfterText)
}

func (n *name) costOfOmitting(i int, saysMuch bool) (float64, bool) {
	business, word := vocabulary.OfBusiness(), n.words[i].Text
	switch {
	case n.thing.Span != nil, n.whole:
		return 0, business.Is(word, vocabulary.Joiner)
	case n.thing.Metric != nil && !business.Is(word, vocabulary.Joiner):
		// "Stock" is not the stock value, nor "order value" its average.
		return 0, false
	case business.Is(word, vocabulary.Joiner) || n.isOwner(n.words[i]):
		return costSmallWord, true
	case (word == "first" || word == "last") && n.words[len(n.words)-1].Text == "name":
		return 0, false
	case business.Is(word, vocabulary.Minor):
		return costMinorWord, true
	case saysMuch && n.thing.IsMeasure() && (business.Is(word, vocabulary.Recurring) || word == "quantity" && !slices.ContainsFunc(n.words, isHappening)):
		// "Scrap" is the scrap quantity, and "rent" the monthly rent.
		return costImplied, true
	case n.thing.IsMeasure() && business.Is(word, vocabulary.Ceiling) && !saysMuch:
		return 0, false // "kg" are not the kg that fit
	case i != n.head || !saysMuch && n.thing.Entity == nil:
		// "Hours" are those worked, before they are those planned or lost.
		if n.thing.IsMeasure() && business.Is(word, vocabulary.Planned, vocabulary.Unwanted, vocabulary.State) {
			return costModifier + costMinorWord, n.thing.Unit().IsDuration() || business.Is(word, vocabulary.Planned)
		}
		return costModifier, true
	case business.Is(word, vocabulary.Spending) && n.thing.Unit().IsMoney() && !n.thing.IsAveraged():
		// "Parts" may be the parts cost, and "fares" the fare revenue.
		return costHead, true
	}
	// A figure is never called by its modifier alone: "tax" is not the tax rate, though "days" may be days late.
	return costHead, n.thing.Has(catalog.Category, catalog.Flag) || n.thing.Column != nil && n.hasUnitWord()
}

func isHappening(w Word) bool {
	return vocabulary.IsParticiple(w.Text) || vocabulary.OfBusiness().Is(w.Text, vocabulary.Event)
}

func (n *name) hasUnitWord() bool {
	unit := words.Singular(string(n.thing.Column.Unit))
	return slices.ContainsFunc(n.words, func(w Word) bool { return w.Text == unit })
}
