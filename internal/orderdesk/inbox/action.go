package inbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"assay/internal/access"
	"assay/internal/auth"
	"assay/internal/locale"
	"assay/internal/notify"
	"assay/internal/orderdesk/activity"
	"assay/internal/orderdesk/books"
	"assay/internal/paging"
	"assay/internal/problem"
	"assay/internal/store"
)

// maxAtOnce is the most items of one action.
const maxAtOnce = 5 * paging.MaxLimit

// Action does one thing to some items: to all of them, or after an error to none.
type Action struct {
	IDs      []string `json:"ids" nullable:"false"`
	Action   string   `json:"action" enum:"assign,unassign,label,unlabel,set_aside,archive,reopen"`
	Assignee string   `json:"assignee,omitempty" doc:"A member's id, for assign."`
	Label    string   `json:"label,omitempty" doc:"For label and unlabel, and if you like for archive."`
}

// Outcome says what an action did.
type Outcome struct {
	Changed int `json:"changed" doc:"An item that was so already is not changed, and nor is a submitted one moved."`
}

// Act does an action, and records it for the team view.
func (s *Service) Act(ctx context.Context, caller auth.Caller, a Action) (Outcome, error) {
	if err := a.tidy(); err != nil {
		return Outcome{}, err
	}
	items, err := s.named(ctx, caller, a.IDs, noBody)
	var to assignee
	if err == nil && a.Assignee != "" {
		to, err = s.assignable(ctx, caller.Organization, a.Assignee, items)
	}
	if err != nil {
		return Outcome{}, err
	}
	var changed []Item
	err = s.config.Store.Write(ctx, func(tx *sql.Tx) error {
		for _, item := range items {
			isChanged, err := a.apply(ctx, tx, caller.Organization, item.ID)
			if isChanged {
				changed = append(changed, item)
			}
			if err == nil && isChanged && a.counts(caller) {
				err = activity.Record(ctx, tx, caller.Organization,
					activity.Event{ID: rand.Text(), Kind: activity.InboxAction, Actor: caller.ID, Target: item.ID, At: s.config.Now()})
			}
			if err != nil {
				return err
			}
		}
		return s.tellAssignee(ctx, tx, caller, to, changed)
	})
	return Outcome{len(changed)}, err
}

func (a *Action) tidy() (err error) {
	needsLabel := a.Action == "label" || a.Action == "unlabel"
	switch {
	case len(a.IDs) == 0 || len(a.IDs) > maxAtOnce:
		return refused(problem.Usage, "Nothing was changed.", fmt.Sprintf("An action names 1 to %d items.", maxAtOnce),
			"Choose the items, or do them in parts.")
	case (a.Action == "assign") != (a.Assignee != ""):
		return refused(problem.Usage, "Nothing was changed.", "Assign needs an assignee, and no other action takes one.",
			"Give a member's id with assign.")
	case needsLabel || a.Action == "archive" && a.Label != "":
		a.Label, err = tidyLabel(a.Label)
	case a.Label != "":
		return refused(problem.Usage, "Nothing was changed.", "Only label, unlabel and archive take a label.", "Leave it out.")
	}
	return err
}

// counts says whether the team view counts the action. Taking an item for oneself is not counted.
func (a *Action) counts(caller auth.Caller) bool {
	return a.Action == "set_aside" || a.Action == "unassign" || a.Action == "archive" && a.Label != "" ||
		a.Action == "assign" && a.Assignee != caller.ID
}

var moves = map[string]State{"set_aside": SetAside, "archive": Archived, "reopen": Open}

// apply tests and changes in one statement, so that of two people who do the same only one is counted.
func (a *Action) apply(ctx context.Context, tx *sql.Tx, organization, item string) (bool, error) {
	switch a.Action {
	case "assign", "unassign":
		return store.Changed(ctx, tx, "UPDATE work_items SET assignee = $3 WHERE organization = $1 AND id = $2 AND assignee <> $3",
			organization, item, a.Assignee)
	case "label":
		return addLabel(ctx, tx, organization, item, a.Label)
	case "unlabel":
		return store.Changed(ctx, tx, "DELETE FROM work_labels WHERE organization = $1 AND item = $2 AND label = $3",
			organization, item, a.Label)
	}
	to, ok := moves[a.Action]
	if !ok {
		return false, refused(problem.Usage, "Nothing was changed.", "There is no such action.", "See the list in the manual.")
	}
	moved, err := store.Changed(ctx, tx,
		"UPDATE work_items SET state = $3 WHERE organization = $1 AND id = $2 AND state NOT IN ($3, $4)",
		organization, item, to, Submitted)
	if moved && a.Label != "" {
		_, err = addLabel(ctx, tx, organization, item, a.Label)
	}
	return moved, err
}

func asLabel(text string) string { return strings.ToLower(locale.OneLine(text)) }

func tidyLabel(text string) (string, error) {
	label := asLabel(text)
	return label, requireLength("label", label, 1, maxLabel)
}

func addLabel(ctx context.Context, tx *sql.Tx, organization, item, label string) (bool, error) {
	added, err := store.Changed(ctx, tx,
		"INSERT INTO work_labels (organization, item, label) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", organization, item, label)
	var labels int
	if added {
		err = tx.QueryRowContext(ctx, "SELECT count(*) FROM work_labels WHERE item = $1", item).Scan(&labels)
	}
	if labels > maxLabels {
		return false, tooManyLabels()
	}
	return added, err
}

func tooManyLabels() error {
	return refused(problem.Conflict, "There are too many labels.", fmt.Sprintf("An item has at most %d.", maxLabels),
		"Remove one first.")
}

type assignee struct {
	id     string
	grants access.Grants
}

// assignable refuses a member who could not open what they were given.
func (s *Service) assignable(ctx context.Context, organization, id string, items []Item) (to assignee, _ error) {
	member, err := s.config.People.CallerOf(ctx, organization, store.Text(id))
	if err = cmp.Or(err, member.Require(auth.Member)); err == nil {
		to.id = id
		to.grants, err = s.config.Workspaces.Grants(ctx, member)
	}
	sources := books.Desks(to.grants)
	isClosed := func(source string) bool { return !slices.Contains(sources, source) }
	if err != nil && problem.From(err).Kind == problem.Forbidden || err == nil &&
		slices.ContainsFunc(sourcesIn(items...), isClosed) {
		return to, refused(problem.Conflict, "That member cannot take this work.",
			"They are a viewer, are deactivated, or may not use the source of an item.",
			"Choose someone else, or have their role or the source's sharing changed.")
	}
	return to, err
}

func (s *Service) tellAssignee(ctx context.Context, tx *sql.Tx, caller auth.Caller, to assignee, items []Item) error {
	if to.id == "" || to.id == caller.ID || len(items) == 0 {
		return nil
	}
	key, link, titles := "inbox.assigned", "/inbox?assignee=me", []string{}
	if len(items) == 1 {
		key, link = "inbox.assigned.one", items[0].link()
	}
	for _, item := range items {
		titles = append(titles, item.Title)
	}
	return s.config.Notify.Send(ctx, tx, notify.Notice{Organization: caller.Organization, ID: "assigned:" + rand.Text(),
		Recipients: []string{to.id}, Sources: to.grants.Reading(sourcesIn(items...)...), Link: link,
		Words: func(l locale.Language) notify.Text {
			return notify.Text{Title: l.Say(locale.M(key, "name", caller.Name, "count", len(items))), Body: strings.Join(titles, "\n")}
		}})
}
