package inbox

import (
	"context"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/exhibit"
	"assay/internal/locale"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/planner/cue"
	"assay/internal/store"
	"assay/internal/switches"
	"assay/internal/workspace"
)

// bodyInContext is how many characters of an item's body a model is shown.
const bodyInContext = 2000

//go:embed cues.yaml
var cueFile []byte

var cues = cue.New(cueFile)

// bind opens an item's thread to whoever may open the item.
func (s *Service) bind(ctx context.Context, caller auth.Caller, id string) (conversation.Binding, error) {
	item, err := s.Get(ctx, caller, id)
	if err != nil {
		return conversation.Binding{}, err
	}
	isOn, err := s.config.Switches.On(ctx, caller, switches.Mentions)
	b := conversation.Binding{Title: item.Title, ReadOnly: !isOn, AllSources: item.SourceID == "",
		Prepare: func(ctx context.Context, w *workspace.Workspace) error { return s.prepare(ctx, caller, item, w) }}
	if item.SourceID != "" {
		b.Sources = []string{item.SourceID}
	}
	return b, err
}

func (s *Service) prepare(ctx context.Context, caller auth.Caller, item Item, w *workspace.Workspace) error {
	if item.OrderID != "" && s.Companion != nil {
		// With the companion switched off, the data and the queues still answer.
		order, err := s.Companion(ctx, caller, item.OrderID)
		if err == nil && order.Prepare != nil {
			err = order.Prepare(ctx, w)
		} else if conversation.IsDenied(err) {
			err = nil
		}
		if err != nil {
			return err
		}
	}
	w.Runner.Context = append(w.Runner.Context, item.facts()...)
	w.Runner.Tools["work_item"] = plan.Tool{Arguments: json.RawMessage(`{"type":"object","properties":{}}`),
		Description: "The work item under discussion: its state, who has it, its labels, and how long it has waited.",
		Run: func(_ context.Context, r *plan.Reader, _ json.RawMessage) (*exhibit.Exhibit, error) {
			e := item.exhibit(r.Language, caller.Zone, s.config.Now())
			e.Opened = sourcesOfItems(item)
			return e, nil
		}}
	s.equip(caller, w)
	return nil
}

// offerQueues leaves alone the chats of an organization that does not use the inbox, where "waiting" means its data.
func (s *Service) offerQueues(ctx context.Context, caller auth.Caller, w *workspace.Workspace) error {
	if !caller.Is(auth.Member) {
		return nil
	}
	some, err := store.Rows(ctx, s.config.Store, oneColumn, "SELECT id FROM work_items WHERE organization = $1 LIMIT 1",
		caller.Organization)
	if len(some) > 0 {
		s.equip(caller, w)
	}
	return err
}

func (s *Service) equip(caller auth.Caller, w *workspace.Workspace) {
	w.Runner.Tools["inbox_queues"] = s.queuesTool(caller, w.Sources)
	w.Planners = slices.Concat([]planner.Planner{cues}, w.Planners)
}

func (i Item) facts() []plan.Fact {
	body := []rune(i.Body)
	if len(body) > bodyInContext {
		body = append(body[:bodyInContext], '…')
	}
	return slices.DeleteFunc([]plan.Fact{
		{Name: "this work item", Value: i.Title},
		{Name: "the item's sender", Value: i.Sender, Personal: true},
		{Name: "the item's intake source", Value: string(i.Intake)},
		{Name: "the item's labels", Value: strings.Join(i.Labels, ", ")},
		{Name: "the item's text, as its sender wrote it", Value: string(body)},
	}, func(f plan.Fact) bool { return f.Value == "" })
}

func (i Item) exhibit(l locale.Language, zone *time.Location, now time.Time) *exhibit.Exhibit {
	v := view{Language: l, zone: zone, now: now, items: []Item{i}}
	e := v.exhibit(l.Template("inbox.about.read_as"), v.listing())
	key := "inbox.about." + string(i.State)
	if i.State != Open && i.State != SetAside {
		// It waits no longer.
		t := &e.Tables[0]
		t.Columns, t.Rows[0] = t.Columns[:waitColumn], t.Rows[0][:waitColumn]
	}
	e.Write(locale.M(key, "title", i.Title, "wait", e.Full(0, 0, waitColumn)))
	if i.Assignee == "" {
		e.Write(locale.M("inbox.about.with_nobody"))
	} else {
		e.Write(locale.M("inbox.about.with", "name", i.AssigneeName))
	}
	return e
}
