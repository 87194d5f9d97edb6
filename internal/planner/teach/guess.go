package teach

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/instant/vocabulary"
	"assay/internal/words"
)

// What speaks for a guess, and the most values of a column that are looked through.
const (
	scoreAlike, scoreKin, scoreSlot, scoreCryptic = 8, 6, 2, 1
	mostValues                                    = 300
)

// person matches the endings that mostly name one, as in "trainer", and not those of "cluster", "tier" or "sector".
var person = regexp.MustCompile(`(?:ist|ian|[^ti]er|[^t]or)$`)

// gap is an unknown phrase in its question.
type gap struct {
	phrase string
	term   lex.Term
	// before holds the terms up to it, and after is the next one.
	before []lex.Term
	after  lex.Term
	// isOrdinary is set when Assay knows what the phrase means, so that the data just lacks it.
	isOrdinary bool
	// isName is set for what looks like a name or a code, which only a stored value can be.
	isName bool
}

// guesses ranks what a phrase may plausibly mean. Ignoring it comes last.
func (p Planner) guesses(question, phrase string, known []lex.Sense, l locale.Language) []Meaning {
	g, ok := p.gapAt(question, phrase, known, l)
	if !ok {
		return nil
	}
	var all []Meaning
	scores, s := map[Meaning]float64{}, p.Schema()
	for _, t := range s.Things {
		if m, score := meaningOf(t, ""), g.score(s, t); m.Kind != "" && score > 0 && !PassesOff(phrase, t, "") {
			all, scores[m] = append(all, m), score+g.nearness(s, t)
		}
		if t.Has(catalog.Category, catalog.Label) && !t.Column.Personal && t.Column.Stats.Distinct <= mostValues {
			for _, value := range p.Values.Commonest(t.Table.Name, t.Column.Name, mostValues) {
				if m := meaningOf(t, value); resemblesValue(phrase, value) {
					all, scores[m] = append(all, m), scoreAlike+g.nearness(s, t)
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Meaning) int { return cmp.Compare(scores[b], scores[a]) })
	if all = all[:min(len(all), mostTrials)]; g.mayBeChatter() {
		all = append(all, Meaning{Kind: Nothing})
	}
	return all
}

// gapAt reads the question with a stand-in for the phrase. Other unknown words ask for a chart or a method.
func (p Planner) gapAt(question, phrase string, known []lex.Sense, l locale.Language) (gap, bool) {
	things := p.Schema().Things
	if len(things) == 0 {
		return gap{}, false
	}
	senses := append(slices.Clip(known), lex.Sense{Phrase: phrase, Thing: things[0]})
	for _, other := range p.Knowing(senses).Scan(question, l).Unknown() {
		senses = append(senses, lex.Sense{Phrase: other})
	}
	for _, reading := range p.Knowing(senses).Scan(question, l).Readings(1) {
		if at := slices.IndexFunc(reading.Terms, func(t lex.Term) bool { return t.Text == phrase }); at >= 0 {
			g := gap{phrase: phrase, term: reading.Terms[at], before: reading.Terms[:at], after: append(reading.Terms, lex.Term{})[at+1]}
			g.isOrdinary = slices.ContainsFunc(words.OfText(phrase), vocabulary.OfBusiness().Knows) || PassesOff(phrase, nil, "")
			letters := []rune(phrase)
			if strings.HasPrefix(question, phrase) {
				letters = letters[1:] // any word may open a sentence with a capital
			}
			hasCapital := slices.ContainsFunc(letters, unicode.IsUpper)
			g.isName = strings.ContainsFunc(phrase, unicode.IsDigit) || hasCapital && question != strings.ToUpper(question)
			return g, true
		}
	}
	return gap{}, false
}

// score is zero for a thing that nothing speaks for. That a figure fits the sentence is never enough, since any would.
func (g gap) score(s *schema.Schema, t *schema.Thing) float64 {
	isKind := t.Entity != nil && t.Entity.Name != catalog.PlainRow ||
		t.Has(catalog.Category, catalog.Flag) && s.EntityOf(t) == nil && t.Column.DatePart == "" && t.Column.Stats.Distinct > 1
	switch {
	case resembles(g.phrase, t):
		return scoreAlike
	case g.isName:
		return 0
	case isKind && isKin(g.phrase, t):
		return scoreKin
	case g.isOrdinary, person.MatchString(keyOf(g.phrase)) && !t.IsParty() && !t.IsAgent() && !isCryptic(t.Name()):
		return 0
	case isKind && g.namesKind() && (t.Entity != nil || g.last().Class != lex.Count):
		return scoreSlot
	case t.IsMeasure() && isCryptic(t.Name()):
		return scoreCryptic
	}
	return 0
}

func (g gap) last() lex.Term { return append([]lex.Term{{}}, g.before...)[len(g.before)] }

func (g gap) follows(classes ...lex.Class) bool {
	return slices.ContainsFunc(g.before, func(t lex.Term) bool { return slices.Contains(classes, t.Class) })
}

// namesKind reports whether the phrase stands where things are counted, ranked or told apart: "by …", "top 5 …".
func (g gap) namesKind() bool {
	switch last := g.last().Class; {
	case g.term.Marks != 0 && last != lex.List:
		return false
	case last == lex.By:
		return !g.follows(lex.Top, lex.Most, lex.Many) // things are ranked by a figure
	case last == lex.Number && g.follows(lex.Top), last == lex.Which && g.after.Class != "":
		return true
	case slices.Contains([]lex.Class{lex.Per, lex.Count, lex.Top, lex.List, lex.Distinct}, last):
		return true
	}
	return g.after.Marks == 0 && slices.Contains([]lex.Class{lex.Which, lex.Top}, g.after.Class) && g.last().Thing == nil
}

// nearness, below one, favours what lies close to the things that the question names, and has few values.
func (g gap) nearness(s *schema.Schema, t *schema.Thing) float64 {
	from := s.Main()
	if at := slices.IndexFunc(g.before, func(t lex.Term) bool { return t.Thing != nil }); at >= 0 {
		from = g.before[at].Thing.Table
	}
	near := 0.0
	if from != nil {
		if path, ok := s.Path(from.Name, t.Table.Name); ok && path.ToOne() {
			near = 0.4 + 0.1/float64(1+len(path))
		}
	}
	switch isSplit := g.last().Class == lex.By || g.last().Class == lex.Per; {
	case t.Has(catalog.Flag), t.Entity != nil && t.Is(vocabulary.Event), isSplit && t.IsRow() && t.Table == from:
		return near / 2
	case isSplit == (t.Entity == nil):
		return near + 0.2
	}
	return near
}

// mayBeChatter reports whether the phrase stands apart from the rest. Beside a noun or as a verb it may be a
// condition, and leaving it out would answer another question.
func (g gap) mayBeChatter() bool {
	last, n := g.last(), len(g.before)
	endsClause := n == 0 || g.term.After(lex.AfterBreak) || last.Class == lex.Period || last.Class == lex.Grain ||
		n > 1 && last.Class == lex.Thing && !last.Thing.IsMeasure() && slices.Contains([]lex.Class{lex.By, lex.Per}, g.before[n-2].Class)
	opensClause := g.after.Class == "" || g.after.After(lex.AfterBreak) ||
		slices.Contains([]lex.Class{lex.Which, lex.List, lex.Count, lex.Amount}, g.after.Class)
	isVerb := strings.HasSuffix(g.phrase, "ed") || strings.HasSuffix(g.phrase, "ing")
	return endsClause && opensClause && g.term.Marks&^lex.AfterBreak == 0 && !g.isOrdinary && !g.isName && !isVerb
}
