package verified

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"assay/internal/catalog"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/verified/template"
	"assay/internal/planner/wish"
	"assay/internal/query"
	"assay/internal/values"
)

// mostChoices is how many values a user is asked to pick from.
const mostChoices = 8

// Shipped are verified questions that come with a pack. Their file's header explains its form.
type Shipped func() *shipment

type shipment struct {
	Slots     map[string][]string
	Phrases   map[string]string
	Questions []*shippedQuestion
}

type shippedQuestion struct {
	Title    map[locale.Language]string
	Wordings map[string][]string `yaml:",inline"`
	Defaults map[string]any
	Query    any
	Refuse   string
	Unless   []string
	Say      []string
	SayNone  []string `yaml:"say_none"`

	phrasings map[locale.Language]template.Phrasing
}

// Ship reads a file of questions on first use. It panics then if the file is broken: it is embedded, and
// its owner's tests read it.
func Ship(file []byte) Shipped {
	return sync.OnceValue(func() *shipment {
		s := &shipment{}
		if err := yaml.Unmarshal(file, s); err != nil {
			panic(fmt.Sprintf("shipped questions: %v", err))
		}
		var pairs []string
		for name, phrase := range s.Phrases {
			pairs = append(pairs, "<"+name+">", "("+phrase+")")
		}
		phrases := strings.NewReplacer(pairs...)
		for _, q := range s.Questions {
			q.phrasings = map[locale.Language]template.Phrasing{}
			for language, wordings := range q.Wordings {
				q.phrasings[locale.Language(language)] = template.ParsePhrasing(phrases.Replace(strings.Join(wordings, "|")))
			}
		}
		return s
	})
}

// Offer is a shipped question, and what it still needs of a source.
type Offer struct {
	Title string
	// Lacks is the first table or column that is not synced, or "".
	Lacks catalog.NotSynced
	// Err is why the question cannot be answered, whether for that reason or another.
	Err error
}

// Offers lists the questions.
func (s Shipped) Offers(ctx context.Context, scope query.Scope, language locale.Language) (offers []Offer) {
	for _, q := range s().Questions {
		if q.Refuse != "" {
			continue
		}
		offer := Offer{Title: q.Title[language]}
		_, offer.Err = q.filled(ctx, nil, scope)
		errors.As(offer.Err, &offer.Lacks)
		offers = append(offers, offer)
	}
	return offers
}

// Over returns the planner for the catalog and the values that one caller may see.
func (s Shipped) Over(c *catalog.Catalog, index *values.Index) planner.Planner {
	return shippedPlanner{s, template.NewSource(c, index)}
}

type shippedPlanner struct {
	shipped Shipped
	source  *template.Source
}

func (shippedPlanner) Name() string { return "verified" }

func (p shippedPlanner) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	if d, err := p.serve(ctx, r); err != nil || d.Intent != planner.Declined {
		return d, err
	}
	// The chart is added to the plan afterwards, so the plan must not have run.
	r.Trial = true
	if charted, err := wish.Rest(ctx, r, p.serve); err != nil || charted.Intent == planner.Data {
		return charted, err
	}
	return planner.Decision{}, nil
}

// serve takes the first question that the words fit. One that needs what is not synced is served too,
// since running it says so.
func (p shippedPlanner) serve(ctx context.Context, r planner.Request) (planner.Decision, error) {
	reader := &template.Reader{Source: p.source, Wording: template.Read(r.Question), Columns: p.shipped().Slots}
	if reader.Wording.IsTooLong() {
		return planner.Decision{}, nil
	}
	for _, q := range p.shipped().Questions {
		for _, reader.Language = range locale.Languages {
			said, ok := soleReading(reader.Match(q.phrasings[reader.Language]))
			if !ok {
				continue
			}
			if q.Refuse != "" {
				return q.refusal(r.Runner.Scope.Catalog, reader.Language), nil
			}
			if d, isOpen := askWhich(reader, said); isOpen {
				return d, nil
			}
			filled, err := q.filled(ctx, said, r.Runner.Scope)
			if err == nil || errors.As(err, new(catalog.NotSynced)) {
				d := planner.Decision{Intent: planner.Data, Language: reader.Language, Plan: plan.OfQuery(filled)}
				if r.Runner.Language = d.Language; err == nil && !r.Trial && len(q.Say) > 0 {
					if d.Outcome = new(r.Runner.Run(ctx, d.Plan)); d.Outcome.Err == nil {
						d.Prose = q.prose(d.Outcome.Results[0].Table, said, d.Language)
					}
				}
				return d, nil
			}
		}
	}
	return planner.Decision{}, ctx.Err()
}

// refusal declines instead when the source has a date of its own that may answer the question.
func (q *shippedQuestion) refusal(c *catalog.Catalog, language locale.Language) planner.Decision {
	for _, t := range c.Tables {
		for _, column := range t.Columns {
			isIn := func(word string) bool { return strings.Contains(strings.ToLower(column.Name), word) }
			if column.Role == catalog.Time && slices.ContainsFunc(q.Unless, isIn) {
				return planner.Decision{}
			}
		}
	}
	return planner.Decision{Intent: planner.Refused, Language: language, Reason: locale.M(q.Refuse)}
}

// soleReading fails when the readings differ in what they say, and not just in which words they skip.
func soleReading(readings []template.Slots) (template.Slots, bool) {
	alike := func(a, b template.Said) bool {
		return a.Number == b.Number && slices.Equal(a.Values, b.Values) && encoded(a.Period) == encoded(b.Period)
	}
	differs := func(other template.Slots) bool { return !maps.EqualFunc(other, readings[0], alike) }
	if len(readings) == 0 || slices.ContainsFunc(readings, differs) {
		return nil, false
	}
	return readings[0], true
}

func encoded(plain any) string {
	text, _ := json.Marshal(plain) // it holds only what YAML or a query can
	return string(text)
}

// askWhich asks back when a name fits a few values, and declines when it fits many.
func askWhich(reader *template.Reader, said template.Slots) (d planner.Decision, isOpen bool) {
	for _, slot := range slices.Sorted(maps.Keys(said)) {
		fitting := said[slot].Values
		if len(fitting) > mostChoices {
			return d, true
		}
		if len(fitting) > 1 {
			for _, m := range fitting {
				d.Options = append(d.Options, reader.Naming(said[slot], m.Value))
			}
			d.Intent, d.Language, d.Reason = planner.Clarify, reader.Language, locale.M("verified.which")
			return d, true
		}
	}
	return d, false
}
