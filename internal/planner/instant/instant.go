// Package instant plans questions with no model. It reads every word of a question against the catalog
// and its values, ranks the readings that make a sound query, and declines unless one stands out.
package instant

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/instant/grammar"
	"assay/internal/planner/instant/lex"
	"assay/internal/planner/instant/method"
	"assay/internal/planner/instant/schema"
	"assay/internal/planner/wish"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/values"
)

const (
	// mostWords is far above a real question, and bounds the work that one can cause.
	mostWords    = 80
	mostReadings = 400
	// farFetched is how much more than the plainest reading of the words another may cost. When the plain
	// one makes no sense, declining is safer than reaching for an odd one.
	farFetched = 2.2
	// pastRefusal takes its place once a reading made sense as words, and the data could not answer it.
	pastRefusal = 0.95
	// pastAstray does once a reading made a query that does not fit the words.
	pastAstray = 0.35

	// Readings within tooClose are asked about, and those within worthOffering are offered as options.
	tooClose      = 0.02
	worthOffering = 0.7
)

// Planner is the instant planner for one source. It is safe for concurrent use.
type Planner struct {
	schema *schema.Schema
	lexer  *lex.Lexer
	trials memo
	// understood tells whether a next question gets a plan, and readsBack whether an option is read as what it says.
	understood, readsBack *frames
}

// New returns a planner over the catalog and the values that one caller may see.
func New(c *catalog.Catalog, index *values.Index) *Planner {
	s := schema.New(c)
	return &Planner{schema: s, lexer: lex.New(s, index), trials: newMemo(), understood: newFrames(), readsBack: newFrames()}
}

// Name is what the trace calls this planner.
func (*Planner) Name() string { return planner.Instant }

// Decide plans a question. What it cannot read, it declines.
func (p *Planner) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	if r.Follows != nil {
		return p.vouch(ctx, r)
	}
	if r.Trial && r.Previous == nil {
		return wish.Grant(ctx, r, p.try)
	}
	if question, confirmed := cutConfirmation(r); confirmed {
		r.Question = yes(locale.English) + ": " + question // a bare "yes" may be to a chart
	}
	return wish.Grant(ctx, r, p.read)
}

// vouch says whether a next question would get a plan, and may leave the plan out.
func (p *Planner) vouch(ctx context.Context, r planner.Request) (planner.Decision, error) {
	scope := query.Scope{Catalog: p.schema.Catalog, Today: r.Today}
	o := cutBlanks(r.Question, *r.Follows, scope, r.Runner.Language)
	if !r.Unread {
		defer p.understood.claim(o)()
	}
	if ok, _ := p.understood.recall(o); ok {
		return planner.Decision{Intent: planner.Data}, nil
	} else if r.Unread {
		return planner.Decision{}, nil
	}
	// One that is known to fail is read again, since a taught word may fill its gap.
	d, err := wish.Grant(ctx, r, p.try)
	if err == nil {
		p.understood.learn(o, d.Intent == planner.Data)
	}
	return d, err
}

func (p *Planner) try(ctx context.Context, r planner.Request) (planner.Decision, error) {
	return p.trials.get(memoKey{question: r.Question, today: r.Today.String()}, func() (planner.Decision, error) { return p.read(ctx, r) })
}

func (p *Planner) read(ctx context.Context, r planner.Request) (planner.Decision, error) {
	t := turn{Planner: p, Request: r, context: grammar.Context{Schema: p.schema, Today: r.Today}, language: locale.English}
	if r.Previous != nil && len(r.Previous.Plan.Steps) > 0 {
		t.language, t.last = r.Previous.Language, r.Previous.Plan.Steps[0]
		if t.context.Previous = t.last.Query; t.last.Analysis != nil {
			t.context.Previous = t.measured(*t.last.Query)
		}
	}
	t.Question, t.confirmed = cutConfirmation(r)
	if lex.Length(t.Question) > mostWords {
		return t.decline("too_long", "most", mostWords), nil
	}
	t.words = p.lexer.Scan(t.Question, t.language, t.context.Previous != nil)
	t.language = t.words.Language
	d := t.decide(ctx)
	d.Continues = d.Intent != planner.Data && t.words.Opens(lex.FollowUp)
	return d, ctx.Err()
}

// turn is one question while it is planned.
type turn struct {
	*Planner
	planner.Request
	context  grammar.Context
	words    *lex.Question
	language locale.Language
	// confirmed is set when the user has said that a guess at the question was right.
	confirmed bool
	// last is the main step of the answer before, if there was one.
	last plan.Step
}

var smallTalk = []struct {
	turn   lex.Turn
	intent planner.Intent
}{{lex.Inventory, planner.Inventory}, {lex.Help, planner.Help}, {lex.Thanks, planner.Thanks}, {lex.Greeting, planner.Greeting}}

func (t turn) decide(ctx context.Context) planner.Decision {
	for _, talk := range smallTalk {
		if t.words.Is(talk.turn) {
			return planner.Decision{Intent: talk.intent, Language: t.language}
		}
	}
	cues := method.Find(t.Question, t.words.MethodPhrases())
	analysis := t.analyse(ctx, cues, true)
	if analysis.Intent != planner.Declined {
		return analysis
	}
	plain := t.plain(ctx)
	if plain.Intent != planner.Declined || plain.Guessed {
		return plain
	}
	if other := t.analyse(ctx, cues, false); other.Intent != planner.Declined || other.Reason.Key != "" {
		return other
	} else if analysis.Reason.Key != "" {
		return analysis
	} else if len(cues) > 0 && plain.Reason.Key == "instant.unknown" {
		return t.decline("no_subject") // the unknown words are the method's own
	}
	return plain
}

// plain reads a question that names no method of analysis.
func (t turn) plain(ctx context.Context) planner.Decision {
	if t.words.Opens(lex.Explain) {
		return t.decline("explain")
	}
	if d, ok := t.guessOn(); ok {
		return d
	}
	if d, ok := t.carryOn(ctx); ok {
		return d
	}
	parses, misfit := t.parse()
	switch {
	case t.words.Opens(lex.Write) && (len(parses) == 0 || !t.words.OpensWithName() && !leavesOut(parses[0], t.context)):
		return planner.Decision{Intent: planner.Refused, Language: t.language, Reason: locale.M("instant.read_only")}
	case misfit != nil && len(misfit.Choices) > 0:
		return t.askWhichValue(misfit)
	case len(parses) > 0 && t.isMalformed(ctx, parses[0].Query):
		return t.decline("unsound")
	case len(parses) > 0 && !t.confirmed && (t.leansOnDeclined(parses[0]) || t.skipsDeclined(parses[0])):
		return t.decline("ask_in_full")
	case len(parses) > 0 && t.words.Ongoing() != "" && takesEveryRow(parses[0]):
		return t.decline("unplaced", "words", t.words.Ongoing())
	case len(parses) > 0:
		return t.choose(parses)
	case misfit != nil:
		return planner.Decision{Language: t.language, Reason: misfit.Reason}
	}
	return t.declineUnknown()
}

// leansOnDeclined reports whether words that name no figure, such as "only wholesale customers" or "how many were
// rejected?", go on from a question that got no answer.
func (t turn) leansOnDeclined(c candidate) bool {
	if t.Previous != nil || len(t.Recent) == 0 || t.Recent[len(t.Recent)-1].Decision.Intent != planner.Declined {
		return false
	}
	t.words = t.lexer.Scan(t.Question, t.language, true)
	t.context.Previous = t.measured(query.Query{Table: plan.HomeOf(c.Query, t.schema.Catalog)})
	again, misfit := t.parse()
	if len(again) == 0 {
		return misfit.NeedsWholeQuestion() && len(c.Query.Filters) == 0
	}
	namesNothing := !slices.ContainsFunc(c.terms, func(term lex.Term) bool { return term.Class == lex.Thing })
	goesOn := func(term lex.Term) bool { return term.Class == lex.Again && term.Arg != "narrow" }
	return again[0].Edits && (slices.ContainsFunc(again[0].terms, goesOn) || namesNothing || len(c.Query.Measures) == 0)
}

// skipsDeclined reports whether a follow-up comes after one that got no answer, and is no second try at it. The period or
// the breakdown that was asked for then would be lost.
func (t turn) skipsDeclined(c candidate) bool {
	if !c.Edits || len(t.Recent) == 0 {
		return false
	}
	last := t.Recent[len(t.Recent)-1]
	if last.Decision.Intent != planner.Declined && last.Decision.Intent != planner.Clarify ||
		slices.Contains(last.Decision.Options, t.Question) {
		return false
	}
	declined := t.lexer.Scan(last.Question, t.language, true)
	return slices.ContainsFunc([][]lex.Class{{lex.Period}, {lex.By, lex.Per}}, func(classes []lex.Class) bool {
		return declined.Mentions(classes...) && !t.words.Mentions(classes...)
	})
}

// takesEveryRow reports whether a reading counts or lists things with no condition on them.
func takesEveryRow(c candidate) bool {
	q := c.Query
	narrows := func(m query.Measure) bool {
		return m.Agg != query.Count && m.Agg != query.CountDistinct || len(m.Filters) > 0
	}
	return len(q.Filters)+len(q.Having) == 0 && q.From == nil && !slices.ContainsFunc(q.Measures, narrows)
}

// leavesOut reports whether a follow-up such as "remove the cancelled ones" only narrows the last answer.
func leavesOut(c candidate, context grammar.Context) bool {
	return context.Previous != nil && len(c.terms) > 0 && c.terms[0].Class == lex.Not
}

// candidate is a reading that made a query.
type candidate struct {
	grammar.Parse
	terms []lex.Term
	// strain is what it assumes: about names, about the plainer readings that it passed over, and in the grammar.
	strain float64
}

// parse returns the different queries that the words can make, best first. Without any, it returns why the
// plainest reading failed. A name that fits several people is asked about, whatever else it might be.
func (t turn) parse() ([]candidate, *grammar.Misfit) {
	readings := t.words.Readings(mostReadings)
	var candidates []candidate
	var misfit *grammar.Misfit
	reach := math.Inf(1)
	for _, reading := range readings {
		if reach = min(reach, readings[0].Cost+farFetched); reading.Cost > reach {
			break
		}
		parse := grammar.Read(t.context, reading)
		if parse.Misfit == nil {
			strain := reading.Stretch + reading.Cost - readings[0].Cost + parse.Cost - parse.Joins
			parse.Cost += reading.Cost
			candidates = append(candidates, candidate{parse, reading.Terms, strain})
			continue
		}
		if len(candidates) == 0 && parse.Misfit.Astray {
			reach = min(reach, reading.Cost+pastAstray)
		}
		if len(candidates) == 0 && (misfit == nil || !misfit.IsAboutData() && parse.Misfit.IsAboutData()) {
			if misfit = parse.Misfit; misfit.IsAboutData() {
				reach = min(reach, reading.Cost+pastRefusal)
			}
		}
	}
	return contenders(candidates), misfit
}

// contenders returns the best candidate and those close to it, best first, with each query once.
func contenders(candidates []candidate) []candidate {
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.Cost, b.Cost) })
	var kept []candidate
	seen := map[string]bool{}
	for _, c := range candidates {
		if c.Cost > candidates[0].Cost+worthOffering {
			break
		}
		if key, _ := json.Marshal(c.Query); !seen[string(key)] {
			seen[string(key)] = true
			kept = append(kept, c)
		}
	}
	return kept
}

// isMalformed reports whether the compiler rejects a query as such. One that the data cannot answer goes
// on, since running it tells the user why.
func (t turn) isMalformed(ctx context.Context, q query.Query) bool {
	_, err := query.Resolve(ctx, q, t.scope())
	return err != nil && problem.From(err).Kind != problem.Unanswerable && problem.From(err).Kind != problem.Ambiguous
}
