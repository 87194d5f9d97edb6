package mcp

import (
	"context"
	"net/http"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"assay/internal/answer"
	"assay/internal/app"
	"assay/internal/auditlog"
	"assay/internal/auth"
	"assay/internal/conversation"
	"assay/internal/orderdesk/po"
	"assay/internal/problem"
)

// Handler serves one request of a caller who has been admitted. It keeps no session, so any server can take the next.
func Handler(s *app.Server, caller auth.Caller, address string, shown func(error) *problem.Error) http.Handler {
	server := newServer(member{s, caller, address, shown})
	// Assay's own check of the Host header knows its public name, and the library's would refuse a proxy's requests.
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server },
		&sdk.StreamableHTTPOptions{Stateless: true, JSONResponse: true, DisableLocalhostProtection: true})
}

type member struct {
	*app.Server
	caller  auth.Caller
	address string
	show    func(error) *problem.Error
}

func (m member) ask(ctx context.Context, r conversation.Request) (answer.Answer, error) {
	return m.Conversations.Ask(auditlog.Through(ctx, auditlog.MCP, m.address), m.caller, r)
}

func (m member) catalogs(ctx context.Context, source string) (_ []sourceCatalog, err error) {
	ids, all := []string{source}, []sourceCatalog{}
	if source == "" {
		if ids, err = m.Workspaces.Usable(ctx, m.caller); err != nil {
			return nil, err
		}
	}
	for _, id := range ids {
		known, err := m.Sources.Get(ctx, m.caller, id)
		if err != nil {
			return nil, err
		}
		text, err := m.Sources.CatalogText(ctx, m.caller, id)
		if all = append(all, sourceCatalog{ID: id, Name: known.Name, Catalog: text.YAML}); err != nil {
			all[len(all)-1].Error = m.show(err)
		}
	}
	return all, nil
}

func (m member) checkOrder(ctx context.Context, source, check string, order po.Order) (answer.Answer, error) {
	tried := auditlog.Event{Action: auditlog.Asked, Subject: check, Details: auditlog.Details{"form": "order_check",
		"sources": source}}
	if err := m.Record(auditlog.Through(ctx, auditlog.MCP, m.address), m.caller.Actor(), tried); err != nil {
		return answer.Answer{}, err
	}
	return m.Orders.Try(ctx, m.caller, source, check, order)
}

func (m member) shown(err error) *problem.Error { return m.show(err) }
