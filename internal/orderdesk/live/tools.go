package live

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"sync/atomic"

	"github.com/danielgtaylor/huma/v2"

	"assay/internal/exhibit"
	"assay/internal/locale"
	"assay/internal/orderdesk/books"
	"assay/internal/plan"
	"assay/internal/problem"
	"assay/internal/table"
)

// MaxCalls is how many look-ups a model may choose in one turn, so that it cannot hammer an ERP.
const MaxCalls = 5

// Tools returns the look-ups for ONE turn: they share a count of calls.
func Tools(erp ERP) map[string]plan.Tool {
	calls := new(atomic.Int32)
	return map[string]plan.Tool{
		"erp_price": tool(calls, "price", "Looks up in the live ERP what a customer pays now for a quantity of an item.", erp.Price,
			func(r PriceRequest, p Price) (bool, []any) {
				return p.Found, []any{"item", r.ItemID, "customer", r.CustomerID, "quantity", &r.Quantity, "$unit price", p.UnitPrice,
					"unit", p.Unit}
			}),
		"erp_stock": tool(calls, "stock", "Looks up an item's stock now in the live ERP.", erp.Stock,
			func(r StockRequest, s Stock) (bool, []any) {
				return s.Found, []any{"item", r.ItemID, "on hand", s.OnHand, "allocated", s.Allocated, "on order", s.OnOrder, "unit", s.Unit}
			}),
		"erp_credit": tool(calls, "credit", "Looks up a customer's credit limit, open balance and hold now in the live ERP.",
			erp.Credit,
			func(r CreditRequest, c Credit) (bool, []any) {
				return c.Found, []any{"customer", r.CustomerID, "$credit limit", c.CreditLimit, "$total open", c.TotalOpen, "on hold",
					c.OnHold}
			}),
		"erp_order_status": tool(calls, "order", "Looks up an order's status now in the live ERP.", erp.OrderStatus,
			func(r OrderRequest, o OrderStatus) (bool, []any) {
				return o.Found, []any{"order", r.OrderID, "status", o.Status, "quantity open", o.QuantityOpen}
			}),
	}
}

// tool makes a look-up a step. Its fields alternate names and values, and "$" before a name marks money.
func tool[I, O any](calls *atomic.Int32, name, description string, lookUp func(context.Context, I) (O, error),
	fields func(I, O) (found bool, fields []any)) plan.Tool {
	registry := huma.NewMapRegistry("#/", huma.DefaultSchemaNamer)
	schema := huma.SchemaFromType(registry, reflect.TypeFor[I]())
	described, _ := json.Marshal(schema)
	run := func(ctx context.Context, r *plan.Reader, arguments json.RawMessage) (*exhibit.Exhibit, error) {
		var request I
		var given any
		if err := json.Unmarshal(arguments, &given); err != nil {
			return nil, badArguments(err)
		}
		if wrong := huma.NewModelValidator().Validate(reflect.TypeFor[I](), given); len(wrong) > 0 {
			return nil, badArguments(wrong[0])
		}
		if err := json.Unmarshal(arguments, &request); err != nil {
			return nil, badArguments(err)
		}
		if calls.Add(1) > MaxCalls {
			return nil, problem.New("The ERP was not asked.", fmt.Sprintf("A turn may make at most %d live look-ups.", MaxCalls),
				"Use the synced tables, or ask about fewer things at a time.").See("docs/limits.md#the-order-desk")
		}
		reply, err := lookUp(ctx, request)
		if err != nil {
			return nil, err
		}
		found, values := fields(request, reply)
		if !found {
			return nil, books.Books{Reader: r}.Refuse("not_in_erp", "id", values[1])
		}
		return show(books.Books{Reader: r}, name, values), nil
	}
	return plan.Tool{Description: description, Arguments: described, Run: run}
}

func badArguments(err error) error {
	return problem.New("The ERP was not asked.", fmt.Sprintf("The look-up's arguments are wrong: %v.", err),
		"Correct them.").OfKind(problem.Usage)
}

func show(b books.Books, name string, fields []any) *exhibit.Exhibit {
	title := b.Language.Say(locale.M("live." + name))
	e := &exhibit.Exhibit{Text: exhibit.Text{Language: b.Language}, ReadAs: title, Sources: []string{title}}
	t := table.Table{Title: title, Rows: [][]any{nil}}
	var known []locale.Message
	for i := 0; i < len(fields); i += 2 {
		name, isMoney := strings.CutPrefix(fields[i].(string), "$")
		column, cell := table.Column{Name: name, Type: table.Text}, books.Cells(fields[i+1])[0]
		switch value := fields[i+1].(type) {
		case *float64:
			column.Type = table.Number
		case *bool:
			if column.Type, cell = table.Boolean, nil; value != nil {
				cell = *value
			}
		}
		if isMoney {
			column.Unit = b.Money()
		}
		if cell != nil {
			known = append(known, locale.M("live.field", "name", name, "value", e.Full(0, 0, len(t.Columns))))
		}
		t.Columns, t.Rows[0] = append(t.Columns, column), append(t.Rows[0], cell)
	}
	e.Tables = []table.Table{t}
	e.Write(locale.M("live.reply", "title", title, "fields", known))
	return e
}
