package orders

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"assay/internal/auth"
	"assay/internal/orderdesk/activity"
	"assay/internal/paging"
	"assay/internal/store"
)

// Event is one thing that was done to an order.
type Event struct {
	Kind       string    `json:"kind" enum:"received,resent,corrections_discarded,customer_picked,item_picked,price_typed,price_kept,price_taken,left_out,put_back,line_corrected,line_added,line_removed,number_corrected,confirmed,sent,refused,unconfirmed,reopened,submitted,quoted"`
	Line       int       `json:"line,omitempty"`
	From       string    `json:"from,omitempty" doc:"An id, a price in plain digits, or a line."`
	To         string    `json:"to,omitempty"`
	Override   bool      `json:"override,omitempty" doc:"Whether it counts as a manual override."`
	Member     string    `json:"member"`
	MemberName string    `json:"member_name"`
	At         time.Time `json:"at"`

	// place sorts events in a page's cursor.
	place int64
}

func plain(price *float64) string {
	if price == nil {
		return ""
	}
	return strconv.FormatFloat(*price, 'g', 12, 64)
}

// record adds to the order's history, and to the team's counts.
func (s *Service) record(ctx context.Context, tx *sql.Tx, caller auth.Caller, r *record, events []Event) error {
	for position, e := range events {
		e.Member, e.MemberName, e.At = caller.ID, caller.Name, s.now()
		encoded, err := json.Marshal(e)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, "INSERT INTO order_events (organization, order_id, version, position, event) "+
			"VALUES ($1, $2, $3, $4, $5)", r.Organization, r.ID, r.Version, position, string(encoded)); err != nil {
			return err
		}
		kind := map[State]activity.Kind{Submitted: activity.OrderSubmitted, Quoted: activity.QuoteCreated}[State(e.Kind)]
		if e.Override {
			kind = activity.ManualOverride
		}
		if kind == "" {
			continue
		}
		if err := activity.Record(ctx, tx, r.Organization, activity.Event{ID: fmt.Sprintf("%s-%d-%d", r.ID, r.Version, position),
			Kind: kind, Actor: caller.ID, Target: r.ID, At: e.At}); err != nil {
			return err
		}
	}
	return nil
}

// History lists what was done to an order, newest first.
func (s *Service) History(ctx context.Context, caller auth.Caller, id string, page paging.Request) (paging.Page[Event], error) {
	r, err := s.find(ctx, caller, auth.Viewer, id)
	if err != nil {
		return paging.Page[Event]{}, err
	}
	type stored struct {
		place int64
		event []byte
	}
	// One edit makes at most six events for each of 1,000 lines.
	const place = "(version * 10000 + position)"
	after, _ := strconv.ParseInt(page.After, 10, 64)
	rows, err := store.Rows(ctx, s.Store, func(e *stored) []any { return []any{&e.place, &e.event} },
		"SELECT "+place+", event FROM order_events WHERE organization = $1 AND order_id = $2 AND "+
			place+" < $3 ORDER BY 1 DESC LIMIT $4",
		r.Organization, r.ID, cmp.Or(after, 1<<62), page.Size()+1)
	events := make([]Event, len(rows))
	for i, row := range rows {
		events[i].place, err = row.place, cmp.Or(err, json.Unmarshal(row.event, &events[i]))
	}
	return paging.Of(page, events, func(e Event) string { return strconv.FormatInt(e.place, 10) }), err
}
