package orders

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"io"
	"os"
	"strings"

	"assay/internal/auth"
	"assay/internal/blob"
	"assay/internal/orderdesk/inbox"
	"assay/internal/orderdesk/po/intake"
	"assay/internal/problem"
	"assay/internal/store"
)

// Pasted is the text of one or more orders.
type Pasted struct {
	Text   string `json:"text" minLength:"1"`
	Source string `json:"source,omitempty" maxLength:"200" doc:"By default, the caller's one source with a distributor's tables."`
}

// Original is what an order was read from, as text alone.
type Original struct {
	Parts []intake.Part `json:"parts" nullable:"false"`
}

// upload is one order of a file.
type upload struct {
	intake.Read
	name, key string
	// identity is the same for the same order of the same file.
	identity string
}

// Paste receives every order in a text.
func (s *Service) Paste(ctx context.Context, caller auth.Caller, p Pasted) ([]Receipt, error) {
	return s.Upload(ctx, caller, p.Source, "order.txt", strings.NewReader(p.Text))
}

// Upload receives every order in a file, and keeps the file. A sheet with an order that cannot be read adds none.
func (s *Service) Upload(ctx context.Context, caller auth.Caller, source, name string, content io.Reader) ([]Receipt, error) {
	f, err := intake.Load(name, content)
	if err = cmp.Or(caller.Require(auth.Member), err); err != nil {
		return nil, err
	}
	d, err := s.destination(ctx, caller, source)
	if err != nil {
		return nil, err
	}
	defer d.Release()
	read, err := intake.Reader{Model: d.Models.Planner, HideValues: d.Models.HideValues}.Orders(ctx, f)
	if err != nil {
		return nil, err
	}
	key := blob.OfSource(d.Sources[0], "orders", rand.Text())
	if err := s.Files.Copy(ctx, key, bytes.NewReader(f.Content)); err != nil {
		return nil, err
	}
	defer s.dropUnused(ctx, caller.Organization, key)
	arrivals, file, by := make([]Arrival, len(read)), digest(f.Content), inbox.Intake("upload")
	if f.IsMail() {
		by = "email"
	}
	for i, o := range read {
		o.CheckCurrency(d.books.Money())
		arrivals[i] = Arrival{Order: o.Order, Intake: by, upload: &upload{o, f.Name, key, digest([]any{file, i})}}
		if o.Unread != nil && o.Unread.Kind == problem.Failed {
			s.Log.Warn(o.Unread.Problem, "cause", o.Unread.Cause, "internal", o.Unread.Unwrap())
		}
	}
	return s.receiveAll(ctx, caller, d, arrivals)
}

func (u *upload) keep(ctx context.Context, tx *sql.Tx, r *record) error {
	if u == nil {
		return nil
	}
	parts, err := json.Marshal(Original{append([]intake.Part{}, u.Original...)})
	if err == nil {
		_, err = tx.ExecContext(ctx, "INSERT INTO order_originals (organization, order_id, file, parts) VALUES ($1, $2, $3, $4)",
			r.Organization, r.ID, u.key, string(parts))
	}
	return err
}

// dropUnused deletes a file that no order has. One that stays behind goes with its source.
func (s *Service) dropUnused(ctx context.Context, organization, key string) {
	ctx = context.WithoutCancel(ctx)
	users, err := store.Rows(ctx, s.Store, one[string],
		"SELECT order_id FROM order_originals WHERE organization = $1 AND file = $2 LIMIT 1", organization, key)
	if err == nil && len(users) == 0 {
		err = s.Files.Delete(ctx, key)
	}
	if err != nil {
		s.Log.Warn("An order's original was not deleted.", "key", key, "internal", err)
	}
}

// kept reads a column of an order's original.
func (s *Service) kept(ctx context.Context, r *record, column string) (string, error) {
	found, err := store.Rows(ctx, s.Store, one[string],
		"SELECT "+column+" FROM order_originals WHERE organization = $1 AND order_id = $2", r.Organization, r.ID)
	if err != nil || len(found) == 0 {
		return "", cmp.Or[error](err, problem.Missing("original"))
	}
	return found[0], nil
}

// Original returns the text that an order was read from.
func (s *Service) Original(ctx context.Context, caller auth.Caller, id string) (o Original, _ error) {
	r, err := s.find(ctx, caller, auth.Viewer, id)
	if err != nil {
		return o, err
	}
	parts, err := s.kept(ctx, r, "parts")
	if err != nil {
		return o, err
	}
	return o, json.Unmarshal([]byte(parts), &o)
}

// OriginalFile opens the file that an order came in.
func (s *Service) OriginalFile(ctx context.Context, caller auth.Caller, id string) (name string, _ *os.File, _ error) {
	r, err := s.find(ctx, caller, auth.Viewer, id)
	if err != nil {
		return "", nil, err
	}
	key, err := s.kept(ctx, r, "file")
	if err != nil {
		return "", nil, err
	}
	file, err := s.Files.Open(ctx, key)
	return r.Reading.File, file, err
}
