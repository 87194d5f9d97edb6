package inbox

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/auth"
	"assay/internal/locale"
	"assay/internal/orderdesk/books"
	"assay/internal/paging"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/words"
)

// The assignees that a filter can name besides a member's id.
const (
	me     = "me"
	nobody = "nobody"
)

// Filter narrows a list. The API reads it from the query string.
type Filter struct {
	State    State  `query:"state" enum:"open,set_aside,archived,submitted,all" default:"open"`
	Assignee string `query:"assignee" maxLength:"200" doc:"A member's id, me, or nobody."`
	Label    string `query:"label" maxLength:"200"`
	Intake   Intake `query:"intake" enum:"email,upload,clone,voice,zendesk,sms,api"`
	Order    string `query:"order_id" maxLength:"200"`
	Search   string `query:"q" maxLength:"200" doc:"Part of the title or the sender."`
}

// Summary counts the items that the caller may open.
type Summary struct {
	States map[State]int `json:"states"`
	Labels []string      `json:"labels" nullable:"false" doc:"Those in use."`
}

// selection is the conditions on items, as i, with their arguments.
type selection struct {
	conditions []string
	args       []any
}

// selectionOf is the only way to items, so that no query can forget whose they are.
func selectionOf(organization string, sources []string) *selection {
	q := &selection{}
	q.where("i.organization = ?", organization)
	q.among("i.source", sources)
	return q
}

// where takes an argument for each ?.
func (q *selection) where(condition string, args ...any) {
	for _, arg := range args {
		q.args = append(q.args, arg)
		condition = strings.Replace(condition, "?", fmt.Sprint("$", len(q.args)), 1)
	}
	q.conditions = append(q.conditions, condition)
}

func (q *selection) among(column string, values []string) {
	args := make([]any, len(values))
	for i, value := range values {
		args[i] = store.Text(value)
	}
	q.where(column+" IN (NULL"+strings.Repeat(", ?", len(values))+")", args...)
}

func (q *selection) String() string { return " WHERE " + strings.Join(q.conditions, " AND ") }

func (q *selection) narrow(caller auth.Caller, f Filter) {
	for _, equal := range [][2]string{{"intake", string(f.Intake)}, {"order_id", f.Order}} {
		if equal[1] != "" {
			q.where("i."+equal[0]+" = ?", store.Text(equal[1]))
		}
	}
	if f.State != "all" {
		q.where("i.state = ?", cmp.Or(f.State, Open))
	}
	if id, isWord := map[string]string{me: caller.ID, nobody: ""}[f.Assignee]; isWord {
		q.where("i.assignee = ?", id)
	} else if f.Assignee != "" {
		q.where("i.assignee = ?", store.Text(f.Assignee))
	}
	if f.Label != "" {
		q.where("EXISTS (SELECT 1 FROM work_labels f WHERE f.item = i.id AND f.label = ?)", asLabel(f.Label))
	}
	if f.Search != "" {
		q.where(`i.folded LIKE ? ESCAPE '\'`, store.Containing(words.Fold(locale.OneLine(f.Search))))
	}
}

// sourcesOf lists the sources whose items the caller may open. The empty one stands for an item that has none.
func (s *Service) sourcesOf(ctx context.Context, caller auth.Caller) ([]string, error) {
	if err := caller.Require(auth.Member); err != nil {
		return nil, err
	}
	grants, err := s.config.Workspaces.Grants(ctx, caller)
	return append(books.Desks(grants), ""), err
}

// items reads a selection. Body is the expression for that column, and tail is the order and the limit.
func (s *Service) items(ctx context.Context, q *selection, body, tail string) ([]Item, error) {
	type row struct {
		Item
		labels string
	}
	rows, err := store.Rows(ctx, s.config.Store, func(r *row) []any {
		return []any{&r.NeedsLook,
			&r.ID, &r.ExternalID, &r.OrderID, &r.SourceID, &r.Title, &r.Sender, &r.Body, &r.Intake, &r.State, &r.Assignee,
			&r.AssigneeName, store.Micros(&r.ReceivedAt), &r.labels, &r.Notes}
	}, `SELECT i.needs_look = 1,
		i.id, coalesce(i.external_id, ''), coalesce(i.order_id, ''), i.source, i.title, i.sender, `+body+`, i.intake, i.state,
		i.assignee, coalesce(m.name, ''), i.received_at,
		coalesce((SELECT string_agg(label, '`+"\n"+`') FROM work_labels l WHERE l.item = i.id), ''),
		(SELECT count(*) FROM work_notes n WHERE n.item = i.id)
		FROM work_items i LEFT JOIN members m ON m.organization = i.organization AND m.id = i.assignee`+q.String()+" "+tail, q.args...)
	items := make([]Item, len(rows))
	for i, r := range rows {
		items[i] = r.Item
		items[i].Labels = append([]string{}, slices.Sorted(strings.FieldsFuncSeq(r.labels, func(r rune) bool { return r == '\n' }))...)
	}
	return items, err
}

const (
	noBody      = "''"
	oldestFirst = "ORDER BY i.received_at, i.id"
)

// named returns every item that is named, or else an error.
func (s *Service) named(ctx context.Context, caller auth.Caller, ids []string, body string) ([]Item, error) {
	sources, err := s.sourcesOf(ctx, caller)
	if err != nil {
		return nil, err
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	q := selectionOf(caller.Organization, sources)
	q.among("i.id", ids)
	// One order for all keeps two bulk actions from locking each other out.
	items, err := s.items(ctx, q, body, "ORDER BY i.id")
	if err == nil && len(items) < len(ids) {
		err = problem.Missing("work item")
	}
	return items, err
}

// List returns what waits oldest first, and anything else newest first.
func (s *Service) List(ctx context.Context, caller auth.Caller, f Filter, page paging.Request) (paging.Page[Item], error) {
	sources, err := s.sourcesOf(ctx, caller)
	after, cursorErr := page.Cursor()
	if err = cmp.Or(err, cursorErr); err != nil {
		return paging.Page[Item]{}, err
	}
	q := selectionOf(caller.Organization, sources)
	q.narrow(caller, f)
	past, order := "<", "ORDER BY i.received_at DESC, i.id DESC"
	if f.State == "" || f.State == Open || f.State == SetAside {
		past, order = ">", oldestFirst
	}
	if page.After != "" {
		q.where("(i.received_at, i.id) "+past+" (?, ?)", after.At, after.ID)
	}
	items, err := s.items(ctx, q, noBody, fmt.Sprint(order, " LIMIT ", page.Size()+1))
	return paging.Of(page, items, func(i Item) string { return paging.Cursor{At: i.ReceivedAt.UnixMicro(), ID: i.ID}.String() }), err
}

// Summary returns the caller's.
func (s *Service) Summary(ctx context.Context, caller auth.Caller) (Summary, error) {
	sources, err := s.sourcesOf(ctx, caller)
	if err != nil {
		return Summary{}, err
	}
	type count struct {
		state State
		items int
	}
	q := selectionOf(caller.Organization, sources)
	counts, countErr := store.Rows(ctx, s.config.Store, func(c *count) []any { return []any{&c.state, &c.items} },
		"SELECT i.state, count(*) FROM work_items i"+q.String()+" GROUP BY i.state", q.args...)
	summary := Summary{States: map[State]int{Open: 0, SetAside: 0, Archived: 0, Submitted: 0}}
	for _, c := range counts {
		summary.States[c.state] = c.items
	}
	summary.Labels, err = s.labels(ctx, q)
	return summary, cmp.Or(countErr, err)
}

func (s *Service) labels(ctx context.Context, q *selection) ([]string, error) {
	labels, err := store.Rows(ctx, s.config.Store, oneColumn,
		"SELECT DISTINCT l.label FROM work_labels l JOIN work_items i ON i.id = l.item"+q.String(), q.args...)
	slices.Sort(labels)
	return append([]string{}, labels...), err
}
