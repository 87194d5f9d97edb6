package grammar

import (
	"slices"

	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/schema"
)

// frame is what a question asks, with word order gone but for the positions that its parts keep.
type frame struct {
	measures []*measure
	groups   []*grouping
	conds    []*condition
	// nouns are the things that no rule took, in order. Subject and shown are picked from them.
	nouns   []noun
	subject *grouping
	shown   []*schema.Thing
	// dates are time columns that were named apart from any period: "shipped", "the due date".
	dates []item
	rank  *ranking
	limit int
	// showsAll is set by "the details".
	showsAll bool
	// said holds the first of each kind of word that colours the whole question.
	said map[lex.Class]placed
}

type placed struct {
	lex.Term
	at, verbs int
}

type noun struct {
	item
	at int
	// asked is set when the words before it ask for it: "which", "list", "top 5".
	asked bool
}

// ranking is a "top", "most" or "latest".
type ranking struct {
	lex.Term
	at, limit int
	// by is the figure that it was joined to, if any.
	by *measure
}

func (k *ranking) desc() bool { return k.Arg != argAsc }

func (f *frame) has(classes ...lex.Class) bool {
	return slices.ContainsFunc(classes, func(c lex.Class) bool { _, ok := f.said[c]; return ok })
}

func (f *frame) rankedBy() *measure {
	if f.rank == nil {
		return nil
	}
	return f.rank.by
}

func (f *frame) ranksAs(class lex.Class) bool { return f.rank != nil && f.rank.Class == class }

// colouring lists the words that may stand anywhere. Each is either harmless, or must be used by build.
var colouring = []lex.Class{
	lex.Again, lex.Among, lex.Amount, lex.Both, lex.Distinct, lex.Earlier, lex.Fresh, lex.Growth, lex.Holding, lex.Inside,
	lex.List, lex.Name, lex.Newly, lex.Rest, lex.Running, lex.Share, lex.Sort, lex.Them, lex.Trade, lex.Unit, lex.Verb,
	lex.Versus, lex.When, lex.Which, lex.Who,
}

func (r *reader) collect() {
	r.said = map[lex.Class]placed{}
	verbs := 0
	for i, it := range r.items {
		if it.After(lex.AfterVerb) && !it.After(lex.AfterWith) || r.at(i-1).is(lex.Verb, lex.Trade) {
			verbs++
		}
		if it.After(lex.AfterOr) && it.cond == nil {
			r.unplaced("or")
		}
		switch {
		case it.cond != nil:
			it.cond.at, it.cond.verbs, it.cond.text = i, verbs, it.Text
			if it.cond.members == nil {
				it.cond.marks = it.Marks
			}
			r.conds = append(r.conds, it.cond)
		case it.measure != nil:
			it.measure.at, it.measure.marks = i, it.Marks
			r.measures = append(r.measures, it.measure)
		case it.group != nil:
			r.groups = append(r.groups, it.group)
		case it.isRank():
			r.collectRank(i)
		case it.is(colouring...):
			r.collectWord(i, verbs)
		default:
			r.collectNoun(i)
		}
	}
}

func (r *reader) collectWord(i, verbs int) {
	if r.at(i).is(lex.Who) && len(r.nouns) == 1 && r.nouns[0].isNoun() && r.nouns[0].Thing.IsParty() {
		r.items[i].Class = lex.Which // "operator siapa" asks which operator
	}
	it := r.at(i)
	earlier, repeated := r.said[it.Class]
	opensClause := it.After(lex.AfterBreak | lex.AfterAnd | lex.AfterTo | lex.AfterGap)
	switch {
	case it.is(lex.Again) && it.Arg == "" && i > 0 && !r.at(i-1).is(lex.Again), it.is(lex.Again, lex.Them) && r.Previous == nil:
		r.unplaced(it.Text)
	case it.is(lex.Who, lex.When) && (len(r.nouns) > 0 || len(r.measures) > 0) && !it.After(lex.AfterBreak):
		r.unplaced(it.Text)
	case it.is(lex.List) && (it.Marks == 0 && r.at(i-1).is(lex.Which) || len(r.measures) > 0 && r.at(i+1).isNoun() && it.After(lex.AfterGap) && !it.After(lex.AfterBreak|lex.AfterAnd)):
		// In "which show" and "visited the show house" the word is no verb.
		r.unplaced(it.Text)
	case it.is(lex.Who) && r.at(i+1).isEntity() && r.at(i+1).Plural && r.at(i+1).Marks == 0:
		r.unplaced(r.at(i + 1).Text) // in "who bills the most" it is one
	case it.is(lex.Which) && len(r.measures) > 0 && r.at(i+1).isNoun() && !opensClause:
		// "The cities which banks are in".
		r.unplaced(it.Text)
	case it.is(lex.Trade) && repeated && earlier.at == r.said[lex.Amount].at+1 && earlier.Marks == 0 && r.has(lex.Amount):
		// In "how much rent do we pay" the first is a noun.
		r.unplaced(earlier.Text)
	case !repeated || (earlier.Arg == "" || earlier.Arg == argEither) && it.Arg != "":
		r.said[it.Class] = placed{it.Term, i, verbs}
	}
}

func (r *reader) collectRank(i int) {
	it := r.at(i)
	k := &ranking{Term: it.Term, at: i, limit: it.limit}
	if next := r.at(i + 1); next.measure != nil && !next.After(lex.AfterBreak|lex.AfterVerb) {
		k.by = next.measure
	}
	if old := r.rank; old != nil {
		// "Top 5 by highest sales" says one ranking twice, and in "top 5 cheapest" the second has the direction.
		if old.Class != lex.Top && it.Class != lex.Top || old.limit > 0 && k.limit > 0 {
			r.unplaced(it.Text)
		}
		if it.is(lex.Top) {
			k, old = old, k
		}
		k.limit = max(k.limit, old.limit)
	}
	r.rank = k
}

func (r *reader) collectNoun(i int) {
	it, next := r.at(i), r.at(i+1)
	beforeNoun := next.Marks == 0 && (next.isNoun() || next.is(lex.Grain) || next.cond != nil)
	switch {
	case it.is(lex.By) && (next.measure != nil || next.isRank() || next.is(lex.Amount, lex.Growth, lex.Share) ||
		next.is(lex.Trade) && it.Arg == ""):
		r.said[lex.By] = placed{Term: it.Term, at: i}
	case isLimit(it) && r.limit == 0 && beforeNoun && !it.After(lex.AfterAnd) &&
		(it.Marks != 0 || r.at(i-1).measure == nil || r.at(i-1).measure.isCount()) && (len(r.nouns) == 0 || it.After(lex.AfterOf) && next.Plural):
		r.limit = int(it.Number)
	case isTime(it) && (it.Verbal || it.Loose && (!isTime(next) || !next.continuesList()) || !r.isAskedAt(i) ||
		it.Thing.Column.DatePart == "" && r.at(i-1).is(lex.Latest)):
		r.dates = append(r.dates, it)
	case groupingOf(it) != nil:
		r.nouns = append(r.nouns, noun{item: it, at: i, asked: r.isAskedAt(i)})
	default:
		r.unplaced(it.Text)
	}
}

// isAskedAt reports whether the words before a noun, past any that describe it, ask for it.
func (r *reader) isAskedAt(i int) bool {
	if r.at(i).After(lex.AfterWith|lex.AfterFrom|lex.AfterTo) && i > 0 {
		return false
	}
	for column := r.at(i).isColumn(); i > 0; {
		i--
		switch it := r.at(i); {
		case column && r.at(i+1).continuesList() && (it.is(lex.Thing, lex.Name) || it.measure != nil):
			// A further member of a list is asked for when the first is.
		case it.is(lex.Which, lex.List, lex.Who, lex.Top, lex.Most, lex.Latest, lex.Sort, lex.Number, lex.Again, lex.Fresh):
			return true
		case it.measure != nil && r.at(i-1).isRank() && r.at(i+1).Marks == 0:
			return true
		case it.cond == nil && !it.is(lex.Distinct, lex.Name, lex.Newly, classGroup):
			return false
		}
	}
	return true
}

// anchor returns the thing that the question is mostly about, or nil.
func (r *reader) anchor() *schema.Thing {
	if r.subjectThing() != nil {
		return r.subject.thing
	}
	for _, n := range r.nouns {
		if n.isEntity() {
			return n.Thing
		}
	}
	for _, g := range r.groups {
		if g.thing != nil {
			return g.thing
		}
	}
	for _, c := range r.conds {
		if c.column != nil {
			return c.column
		}
	}
	if len(r.dates) > 0 {
		return r.dates[0].Thing
	}
	return nil
}

// subjectThing returns what the question lists or ranks, or nil when that is nothing, or time.
func (r *reader) subjectThing() *schema.Thing {
	if r.subject == nil {
		return nil
	}
	return r.subject.thing
}

// asksFigure reports whether the words ask for a number rather than for things.
func (r *reader) asksFigure() bool { return len(r.measures) > 0 || r.has(lex.Amount, lex.Share) }
