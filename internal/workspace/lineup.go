package workspace

import (
	"context"

	"assay/internal/auth"
	"assay/internal/catalog"
	"assay/internal/planner"
	"assay/internal/planner/instant"
	"assay/internal/planner/model"
	"assay/internal/planner/teach"
	"assay/internal/planner/verified"
	"assay/internal/planner/verified/router"
	"assay/internal/values"
)

// mostExamples is how many verified questions a model is shown.
const mostExamples = 3

// stage is a planner's place in the order of asking.
type stage int

const (
	verifiedStage stage = iota
	packStage
	instantStage
	routerStage
	modelStage
	// askingStage takes the place of a model. It answers nothing, and asks about an unknown word.
	askingStage
	stages
)

// indexed is what questions need, and all who ask share.
type indexed struct {
	visible *catalog.Catalog
	values  *values.Index
	instant planner.Planner
}

// lineup is one member's planners for one source.
type lineup struct {
	*indexed
	// verified keeps what is confirmed, even when it is not asked.
	verified *verified.Planner
	asked    [stages][]planner.Planner
	// taught is nil for several sources joined, and without an instant planner.
	taught *teach.Planner
}

func (p *Pool) index(ctx context.Context, o opened) (*indexed, error) {
	return p.indexes.get(ctx, o.place, o.described, func() (*indexed, error) {
		r, err := p.runner(ctx, o, p.Today(nil))
		if err != nil {
			return nil, err
		}
		defer r.Session.Release()
		x := &indexed{visible: o.catalog.For(o.access)}
		if x.values, err = values.Open(ctx, r.Session, r.Scope, o.data.Version, o.cacheDir); err != nil {
			return nil, err
		}
		if !p.config.NoInstant {
			x.instant = instant.New(x.visible.ForPlainWords(), x.values)
		}
		return x, nil
	})
}

// Library is the verified questions, as a caller sees them.
func (p *Pool) Library(caller auth.Caller) verified.Library {
	return verified.Library{Store: p.config.Store, Organization: caller.Organization, User: caller.ID,
		Admin: caller.Is(auth.Admin), Now: p.config.Now}
}

func (p *Pool) lineUp(ctx context.Context, o opened, caller auth.Caller, m Models) (*lineup, error) {
	x, err := p.index(ctx, o)
	if err == nil && x.values.IsSpoilt() {
		p.indexes.forget(func(at place) bool { return at == o.place })
		x, err = p.index(ctx, o)
	}
	if err != nil {
		return nil, err
	}
	at := o.place
	at.member = caller.ID
	return p.lineups.get(ctx, at, [4]any{x, caller.Role, m.Revision, m.HideValues}, func() (*lineup, error) {
		l := &lineup{indexed: x, verified: verified.New(p.Library(caller),
			verified.Data{Source: at.source, Catalog: o.catalog, Access: o.access, Values: x.values, HideValues: m.HideValues})}
		if !p.config.NoVerified {
			l.asked[verifiedStage] = []planner.Planner{l.verified}
		}
		if x.instant != nil {
			l.asked[instantStage] = []planner.Planner{x.instant}
		}
		if plain, ok := x.instant.(*instant.Planner); ok && o.read != nil {
			l.taught = &teach.Planner{Planner: plain, Values: x.values, Glossary: p.Glossary(caller), Source: at.source}
			if l.asked[instantStage][0] = l.taught; m.Planner == nil && m.Spent == nil {
				l.asked[askingStage] = []planner.Planner{teach.Asker{Planner: *l.taught}}
			}
		}
		if m.Router != nil && !p.config.NoVerified {
			l.asked[routerStage] = []planner.Planner{router.New(l.verified, m.Router)}
		}
		if m.Spent != nil {
			l.asked[modelStage] = []planner.Planner{overBudget{m.Spent}}
		} else if m.Planner != nil {
			l.asked[modelStage] = []planner.Planner{model.New(model.Config{Model: m.Planner, Catalog: x.visible, Index: x.values,
				HideValues: m.HideValues, Examples: p.examples(l.verified), CallTimeout: m.Timeout, Now: p.config.Now})}
		}
		return l, nil
	})
}

// examples finds verified questions for a model to learn from. It can plan without them.
func (p *Pool) examples(from *verified.Planner) func(context.Context, string) []model.Example {
	if p.config.NoExamples {
		return nil
	}
	return func(ctx context.Context, question string) (examples []model.Example) {
		found, err := from.Examples(ctx, question, p.Today(nil), mostExamples)
		if err != nil {
			p.config.Log.Warn("The model got no verified questions as examples.", "internal", err)
		}
		for _, example := range found {
			examples = append(examples, model.Example(example))
		}
		return examples
	}
}

// calledAt names the model that a stage calls, if any.
func (m Models) calledAt(s stage) string {
	switch {
	case s == routerStage:
		return m.RouterName
	case s == modelStage && m.Planner != nil:
		return m.Planner.Name()
	default:
		return ""
	}
}
