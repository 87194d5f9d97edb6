package app

import (
	"context"
	"errors"
	"slices"

	"assay/internal/orderdesk/companion"
	"assay/internal/orderdesk/orders"
	"assay/internal/orderdesk/showcase"
	"assay/internal/paging"
	"assay/internal/registry"
)

type orderParts struct {
	Orders *orders.Service
}

func (s *Server) wireOrders(context.Context) error {
	s.Orders = &orders.Service{Store: s.store, Workspaces: s.Workspaces, Inbox: s.Inbox, Secrets: s.Secrets, Egress: s.Egress,
		Files: s.Files, Log: s.log, Now: s.now}
	s.Sources.OnDelete(s.Orders.ForgetSource)
	beside := companion.Companion{Orders: s.Orders, Switches: s.Switches}
	s.Conversations.Register(beside.Kind())
	s.Inbox.Companion = beside.Bind
	return nil
}

// OpenDemoDesk gives the demo its orders and its ERP, and returns the ERP's address. Call it after Start.
func (s *Server) OpenDemoDesk(ctx context.Context) (string, error) {
	owner, err := s.Accounts.CommandLine(ctx)
	if err != nil {
		return "", err
	}
	sources, err := s.Sources.List(ctx, owner, paging.Request{Limit: paging.MaxLimit})
	at := slices.IndexFunc(sources.Items, func(source registry.Source) bool {
		return source.Kind == registry.Demo && source.Owner == owner.ID
	})
	if at < 0 {
		return "", errors.Join(err, errors.New("the server has no demo"))
	}
	desk := showcase.Desk{Orders: s.Orders, Owner: owner, Source: sources.Items[at].ID}
	address, stop, err := desk.ServeERP(ctx)
	if err != nil {
		return "", err
	}
	s.onStop(stop)
	return address, desk.Stock(ctx)
}
