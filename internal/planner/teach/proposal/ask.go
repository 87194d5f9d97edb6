package proposal

import (
	"context"
	_ "embed" // for the prompt
	"encoding/json"
	"slices"

	"assay/internal/catalog"
	"assay/internal/llm"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner/instant"
	"assay/internal/planner/model"
	"assay/internal/planner/model/focus"
	"assay/internal/planner/model/lineage"
	"assay/internal/planner/model/mask"
	"assay/internal/planner/model/prompt"
	"assay/internal/planner/model/reply"
	"assay/internal/problem"
	"assay/internal/table"
	"assay/internal/values"
)

const docsPage = "docs/words.md#proposals"

// The most entries that are read of a reply. Each metric costs a query.
const mostTexts, mostMetrics = 60, 10

var (
	//go:embed prompt.md
	instructions string
	//go:embed tool.json
	toolSchema []byte
)

// Source is what proposals are made for and checked against.
type Source struct {
	Runner plan.Runner
	// Catalog and Values hold only what the caller may see.
	Catalog    *catalog.Catalog
	Values     *values.Index
	HideValues bool
}

type entry struct {
	Kind, Table, Name, Text, Expression string
	Unit                                table.Unit
	Averaged                            bool
}

// NoModel is the error for a request that has no model to ask.
func NoModel() error {
	return problem.New("There is no model to make proposals.", "No model is set.",
		"Choose one in Settings, or pass --model on the command line.").OfKind(problem.Conflict).See(docsPage)
}

// Ask makes one call, and returns the proposals that pass every check.
func Ask(ctx context.Context, m llm.Model, s Source) ([]Proposal, error) {
	if m == nil {
		return nil, NoModel()
	}
	sent, err := m.Complete(ctx, s.request(ctx))
	if err != nil {
		return nil, err
	}
	call, _ := reply.InText(sent.Text)
	if len(sent.Calls) > 0 {
		call = sent.Calls[0]
	}
	var lists struct{ Synonyms, Descriptions, Metrics []json.RawMessage }
	if json.Unmarshal(call.Arguments, &lists) != nil || lists.Synonyms == nil && lists.Descriptions == nil && lists.Metrics == nil {
		return nil, problem.New("The model made no proposals.", "Its reply was not in the form that was asked for.",
			"Ask again, or choose another model.").See(docsPage)
	}
	c := checker{Source: s, grown: s.Catalog, reader: instant.New(s.Catalog.ForPlainWords(), s.Values)}
	kept := []Proposal{}
	for _, p := range slices.Concat(read(Metric, lists.Metrics, mostMetrics), read(Synonym, lists.Synonyms, mostTexts),
		read(Description, lists.Descriptions, mostTexts)) {
		if c.passes(ctx, &p) {
			if c.grown, err = Apply(c.grown, p); err != nil {
				return nil, err
			}
			p.ID = p.identity()
			kept = append(kept, p)
		}
	}
	return kept, ctx.Err()
}

// request describes the catalog as the model planner does, with the same values withheld and in as many tokens.
func (s Source) request(ctx context.Context) llm.Request {
	r := llm.Request{System: []llm.Block{{Text: instructions}}, Messages: []llm.Message{{Role: llm.User, Text: "# Catalog\n"}},
		Tools: []llm.Tool{{Name: "propose", Description: "Propose additions to the catalog.", Schema: toolSchema}}}
	tracer := lineage.New(s.Catalog, s.HideValues)
	described := prompt.Catalog{Catalog: s.Catalog, Tracer: tracer, Masker: mask.New(s.Catalog, s.Values, tracer)}
	room := model.MaxOpeningTokens - 1 - prompt.RequestTokens(r)
	text := described.Whole(ctx, room)
	if text == "" || prompt.Tokens(text) > room {
		text = described.Chosen(ctx, focus.New(s.Catalog).Rank(focus.Clues{}), room)
	}
	r.Messages[0].Text += text
	return r
}

// read passes over an entry of the wrong shape, so that it does not spoil the others.
func read(kind string, entries []json.RawMessage, most int) (all []Proposal) {
	for _, raw := range entries[:min(len(entries), most)] {
		var e entry
		if json.Unmarshal(raw, &e) != nil {
			continue
		}
		p := Proposal{Kind: kind, Thing: catalog.Thing{Kind: e.Kind, Name: e.Name}, Text: locale.OneLine(e.Text)}
		if kind == Metric {
			p.Thing.Kind, p.Thing.Name = Metric, locale.OneLine(e.Name)
			p.Expression, p.Unit, p.Averaged = locale.OneLine(e.Expression), e.Unit, e.Averaged
		}
		if kind == Metric || e.Kind == "column" {
			p.Thing.Table = e.Table
		}
		all = append(all, p)
	}
	return all
}
