package inbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"time"

	"assay/internal/auth"
	"assay/internal/locale"
)

// Order is what the inbox knows of an order.
type Order struct {
	Organization, ID string
	// SourceID is the source that a member must be allowed to use, to open the item.
	SourceID string
	Title    string
	// Customer is shown as the item's sender.
	Customer string
	// Intake is api unless it is set.
	Intake Intake
	// CreatedBy is the member who brought the order. The item starts with them, unless they are a program.
	CreatedBy string
	// ReceivedAt is when the waiting began. It is now, unless it is set and earlier.
	ReceivedAt time.Time
	NeedsLook  bool
}

// OpenOrder makes an order's item, or brings its title, customer and source up to date. It undoes CloseOrder.
func (s *Service) OpenOrder(ctx context.Context, tx *sql.Tx, o Order) error {
	title, sender := locale.OneLine(o.Title), locale.OneLine(o.Customer)
	if now := s.now(); o.ReceivedAt.IsZero() || o.ReceivedAt.UnixMicro() > now {
		o.ReceivedAt = time.UnixMicro(now)
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO work_items (id, organization, order_id, source, title, sender, body, folded, intake,
		state, received_at, needs_look, assignee) VALUES ($1, $2, $3, $4, $5, $6, '', $7, $8, $9, $10, $14,
		coalesce((SELECT id FROM members WHERE organization = $2 AND id = $11 AND kind <> $12), ''))
		ON CONFLICT (organization, order_id) DO UPDATE SET source = $4, title = $5, sender = $6, folded = $7, needs_look = $14,
		state = CASE WHEN work_items.state = $13 THEN $9 ELSE work_items.state END`,
		rand.Text(), o.Organization, o.ID, o.SourceID, title, sender, searchable(title, sender), cmp.Or(o.Intake, byAPI), Open,
		o.ReceivedAt.UnixMicro(), o.CreatedBy, auth.Automation, Submitted, map[bool]int{true: 1}[o.NeedsLook])
	return err
}

// CloseOrder takes a submitted order's item out of the queues. No action puts it back.
func (s *Service) CloseOrder(ctx context.Context, tx *sql.Tx, organization, order string) error {
	_, err := tx.ExecContext(ctx, "UPDATE work_items SET state = $3 WHERE organization = $1 AND order_id = $2",
		organization, order, Submitted)
	return err
}

// DeleteOrder deletes an order's item, with its discussion.
func (s *Service) DeleteOrder(ctx context.Context, tx *sql.Tx, organization, order string) error {
	return deleteItems(ctx, tx, organization, "order_id", order)
}
