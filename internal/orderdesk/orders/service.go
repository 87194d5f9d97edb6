// Package orders keeps purchase orders from their arrival, through a clerk's review, to their submission.
package orders

import (
	"cmp"
	"context"
	"database/sql"
	"log/slog"
	"slices"
	"sync"
	"time"

	"assay/internal/auth"
	"assay/internal/blob"
	"assay/internal/egress"
	"assay/internal/orderdesk/books"
	"assay/internal/orderdesk/inbox"
	"assay/internal/problem"
	"assay/internal/secret"
	"assay/internal/store"
	"assay/internal/workspace"
)

// SubjectKind is what a thread about an order is about.
const SubjectKind = "order"

const docsPage = "docs/orders.md"

// WorkItems keeps each order's item in the inbox.
type WorkItems interface {
	OpenOrder(context.Context, *sql.Tx, inbox.Order) error
	CloseOrder(ctx context.Context, tx *sql.Tx, organization, order string) error
	DeleteOrder(ctx context.Context, tx *sql.Tx, organization, order string) error
}

// Service is safe for concurrent use. An order opens for whoever may see all that it holds of its source.
type Service struct {
	Store      *store.Store
	Workspaces workspace.Opener
	Inbox      WorkItems
	Files      *blob.Store
	Secrets    *secret.Keeper
	Egress     *egress.Guard
	Log        *slog.Logger
	Now        func() time.Time

	// builtIn holds, by source, the client of an ERP that this process serves.
	builtIn sync.Map
}

// Source is a source that orders can be checked against.
type Source struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Sources lists those of the caller's sources that have a distributor's tables.
func (s *Service) Sources(ctx context.Context, caller auth.Caller) ([]Source, error) {
	found, _, err := s.distributors(ctx, caller)
	desks, desksErr := s.desks(ctx, caller)
	return slices.DeleteFunc(found, func(source Source) bool { return !slices.Contains(desks, source.ID) }), cmp.Or(err, desksErr)
}

func (s *Service) desks(ctx context.Context, caller auth.Caller) ([]string, error) {
	grants, err := s.Workspaces.Grants(ctx, caller)
	return books.Desks(grants), err
}

// distributors also reports whether a source that has been imported could not be looked through.
func (s *Service) distributors(ctx context.Context, caller auth.Caller) (found []Source, isUnsure bool, _ error) {
	ids, err := s.Workspaces.Usable(ctx, caller)
	if err != nil {
		return nil, false, err
	}
	var broken error
	for _, id := range ids {
		d, err := s.open(ctx, caller, id)
		if err != nil {
			broken, isUnsure = cmp.Or(broken, err), isUnsure || problem.From(err).Kind != problem.Conflict
			continue
		}
		if d.isDistributor() {
			found = append(found, Source{id, d.Parts[0].Name})
		}
		d.Release()
	}
	if len(found) == 0 {
		// The source that did not open may be the one.
		return nil, isUnsure, broken
	}
	return found, isUnsure, nil
}

// data is an order's source, opened for one request.
type data struct {
	*workspace.Workspace
	books books.Books
}

func (s *Service) open(ctx context.Context, caller auth.Caller, source string) (data, error) {
	w, err := s.Workspaces.Open(ctx, caller, []string{source})
	if err != nil {
		return data{}, err
	}
	w.Runner.Language = caller.Speaks()
	return data{w, books.Books{Reader: w.Runner.Reader()}}, nil
}

func (d data) isDistributor() bool {
	return d.books.Has(books.Products, "item_id") || d.books.Has(books.Customers, "customer_id") ||
		d.books.Has(books.Lines, "item_id")
}

// requireSource gives a source that is not the caller's to use the error of the thing that was asked for.
func (s *Service) requireSource(ctx context.Context, caller auth.Caller, source, thing string) error {
	usable, err := s.desks(ctx, caller)
	if err == nil && !slices.Contains(usable, source) {
		return problem.Missing(thing)
	}
	return err
}

// ForgetSource deletes a source's orders, in the transaction that deletes it.
func (s *Service) ForgetSource(ctx context.Context, tx *sql.Tx, organization, source string) error {
	const where = " WHERE organization = $1 AND source = $2"
	ids, err := store.Collect(ctx, tx, one[string], "DELETE FROM orders"+where+" RETURNING id", organization, source)
	for _, id := range ids {
		if err == nil {
			err = s.forget(ctx, tx, organization, id)
		}
	}
	for _, name := range []string{"order_matches", "order_erps"} {
		if err == nil {
			_, err = tx.ExecContext(ctx, "DELETE FROM "+name+where, organization, source)
		}
	}
	return err
}

func (s *Service) now() time.Time { return s.Now().UTC().Truncate(time.Microsecond) }

func one[T any](value *T) []any { return []any{value} }

func refused(kind problem.Kind, what, cause, remedy string) *problem.Error {
	return problem.New(what, cause, remedy).OfKind(kind).See(docsPage)
}
