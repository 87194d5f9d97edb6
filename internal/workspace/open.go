package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"assay/internal/auth"
	"assay/internal/blob"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/documents"
	"assay/internal/problem"
	"assay/internal/sqltree"
)

// ErrImporting is inside the error of an origin that will open once its import ends.
var ErrImporting = errors.New("the source is being imported")

// Request is the sources to open, which the caller has been found to have the use of.
type Request struct {
	Caller  auth.Caller
	Sources []Source
	Models  Models
	// Tolerant leaves out a source that fails while others open. Every answer then says so.
	Tolerant bool
}

// member is one source, or several joined, with one caller's planners for it.
type member struct {
	opened
	lineup
	Part
	tools map[string]plan.Tool
	shelf *documents.Shelf
	// holders is set for several sources joined.
	holders map[string]string
}

// Open returns the sources as one workspace. Release it.
func (p *Pool) Open(ctx context.Context, r Request) (*Workspace, error) {
	return mending(func() (*Workspace, error) { return p.assemble(ctx, r) })
}

func (p *Pool) assemble(ctx context.Context, r Request) (*Workspace, error) {
	p.preloaded.Do(p.preload)
	members, gaps, err := p.members(ctx, r)
	if err != nil {
		return nil, err
	}
	w, whole := &Workspace{Models: r.Models, Gaps: gaps.messages, Marks: r.marks(), leases: &leases{}}, members[0]
	for _, m := range members {
		w.Sources, w.Parts = append(w.Sources, m.ID), append(w.Parts, m.Part)
	}
	if len(members) > 1 {
		if whole, err = p.join(ctx, r, members); err != nil {
			return nil, err
		}
	}
	if w.Runner, err = p.runner(ctx, whole.opened, p.Today(r.Caller.Zone)); err != nil {
		return nil, err
	}
	w.Runner.Tools, w.Verified, w.Values, w.holders = whole.tools, whole.verified, whole.values, whole.holders
	aroundInstant, err := p.withDocuments(w, members, whole)
	if err != nil {
		w.Release()
		return nil, err
	}
	for s := range stages {
		asked := whole.asked[s]
		if len(members) > 1 {
			asked = (&jury{pool: p, leases: w.leases, stage: s, members: members, whole: whole}).planners()
		}
		for _, next := range asked {
			if last := len(w.Planners) - 1; s == askingStage {
				w.Planners[last] = lastResort{w.Planners[last], next}
				continue
			}
			if s == instantStage {
				next = aroundInstant(next)
			}
			w.Planners = append(w.Planners, p.config.Watch(next, r.Models.calledAt(s)))
		}
	}
	for i := 0; i < len(w.Planners) && (len(gaps.messages)+len(gaps.unread) > 0 || gaps.isLive); i++ {
		w.Planners[i] = warning{w.Planners[i], gaps, i == len(w.Planners)-1}
	}
	return w, nil
}

// shortfall is what an answer must say of the sources that are not whole.
type shortfall struct {
	messages map[string]locale.Message
	// unreached is the failure of a lake that was left out.
	unreached error
	// unread names the tables of a database that were left out.
	unread []string
	// isLive is set when some table may hold values that the index has not seen.
	isLive bool
}

// members opens each source, and words what is missing.
func (p *Pool) members(ctx context.Context, r Request) (members []*member, gaps shortfall, firstErr error) {
	gaps.messages = map[string]locale.Message{}
	for _, s := range r.Sources {
		s.Name = distinct(s.Name, members)
		m, err := mending(func() (*member, error) { return p.member(ctx, r, s) })
		switch {
		case err == nil:
			if members = append(members, m); len(m.lapsed) > 0 {
				gaps.messages[s.ID] = locale.M("sources.lapsed", "source", s.Name)
			}
			if !s.Limits.Limited {
				gaps.unread = append(gaps.unread, m.read.LeftOut...)
			}
			gaps.isLive = gaps.isLive || m.catalog.HasLive()
			continue
		case !r.Tolerant || ctx.Err() != nil:
			return nil, gaps, err
		case errors.Is(err, ErrImporting):
			gaps.messages[s.ID] = locale.M("sources.not_ready", "source", s.Name)
		default:
			p.config.Log.Info("A source was left out.", "source", s.ID, "cause", err)
			gaps.messages[s.ID] = locale.M("sources.broken", "source", s.Name)
		}
		if _, isOutage := errors.AsType[outage](err); isOutage || errors.Is(err, blob.ErrOutOfReach) {
			gaps.unreached = err
		}
		firstErr = cmp.Or(firstErr, err)
	}
	if len(members) == 0 {
		return nil, gaps, cmp.Or(firstErr, errNoSource())
	}
	return members, gaps, nil
}

func errNoSource() error {
	return problem.New("There is no data to ask about.", "You have no source, and none is shared with you.",
		"Upload a file, try the demo, or ask a colleague to share a source.").OfKind(problem.Conflict).See("docs/sources.md")
}

// distinct numbers a name that an earlier member has.
func distinct(name string, members []*member) string {
	free := name
	for n := 2; slices.ContainsFunc(members, func(m *member) bool { return strings.EqualFold(m.Name, free) }); n++ {
		free = fmt.Sprintf("%s %d", name, n)
	}
	return free
}

func (p *Pool) member(ctx context.Context, r Request, s Source) (*member, error) {
	o, err := p.open(ctx, r.Caller.Organization, s)
	if err != nil {
		return nil, err
	}
	m, err := p.equip(ctx, r, o)
	if err != nil {
		return nil, err
	}
	if s.Limits.NoDocuments {
		m.shelf = &documents.Shelf{}
		return m, nil
	}
	if m.shelf, err = p.shelve(ctx, r, s, o); err != nil {
		return nil, err
	}
	m.Documents, m.files = m.shelf.List(), o.read.Documents
	return m, nil
}

func (p *Pool) equip(ctx context.Context, r Request, o opened) (*member, error) {
	l, err := p.lineUp(ctx, o, r.Caller, r.Models)
	if err != nil {
		return nil, err
	}
	m := &member{opened: o, lineup: *l, Part: Part{ID: o.data.Source, Name: o.name, Catalog: l.visible, Values: l.values, Words: l.taught},
		tools: map[string]plan.Tool{}}
	for _, pack := range o.packs {
		given := pack.Equip(r.Caller, m.Part)
		m.asked[packStage] = append(m.asked[packStage], given.Planners...)
		maps.Copy(m.tools, given.Tools)
	}
	return m, nil
}

// warning is a planner whose last word on a question carries warnings about the sources.
type warning struct {
	planner.Planner
	shortfall
	isLast bool
}

func (w warning) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	d, err := w.Planner.Decide(ctx, r)
	// The answer may lie in the lake that is out of reach, so "no such data" would be false.
	if err == nil && w.unreached != nil && (d.Intent == planner.Refused || w.isLast && d.Intent == planner.Declined) {
		return planner.Decision{Calls: d.Calls}, w.unreached
	}
	if w.isLast || d.Intent != planner.Declined {
		for _, id := range slices.Sorted(maps.Keys(w.messages)) {
			d.Warnings = append(slices.Clip(d.Warnings), w.messages[id])
		}
		if len(w.unread) > 0 {
			d.Warnings = append(slices.Clip(d.Warnings), locale.M("live.unread", "tables", sqltree.ListNames(w.unread)))
		}
	}
	if w.isLive && d.Reason.Key == "instant.unknown" {
		d.Reason.Key = "live.unseen"
	}
	return d, err
}
