package intake

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"

	"assay/internal/llm"
	"assay/internal/orderdesk/po"
	"assay/internal/problem"
)

// mostForModel is about 30 full pages.
const mostForModel = 100_000

var (
	//go:embed prompt.txt
	prompt string
	//go:embed orders.schema.json
	schema []byte
)

// candidate is what a model took an order to say. It counts only as far as the original bears it out.
type candidate struct {
	PONumber     string `json:"po_number"`
	CustomerID   string `json:"customer_id"`
	CustomerName string `json:"customer_name"`
	Lines        []struct {
		po.Line
		Code string `json:"code"`
	} `json:"lines"`
}

// ask has the model read a paper, in one call. Its one tool does nothing.
func (r *reading) ask(ctx context.Context, p paper) ([]Read, error) {
	const byHand = "Enter its lines on the order's page, or send it as a table."
	refuse := func(cause, remedy string) error {
		return problem.New("The order could not be read.", cause, remedy).OfKind(problem.Usage)
	}
	switch {
	case r.Model == nil:
		return nil, refuse("Other layouts need a model, and none is set.", "Set a model. "+byHand)
	case r.HideValues:
		return nil, refuse("Other layouts need a model, and values are hidden from models.", byHand)
	case p.size() > mostForModel:
		return nil, refuse("It is too long to be given to a model.", byHand)
	}
	var text strings.Builder
	for _, row := range p.rows {
		text.WriteString(strings.Join(row.cells, " | ") + "\n")
	}
	reply, err := r.Model.Complete(ctx, llm.Request{System: []llm.Block{{Text: prompt}},
		Messages: []llm.Message{{Role: llm.User, Text: text.String()}}, MaxTokens: 2 * llm.DefaultMaxTokens,
		Tools: []llm.Tool{{Name: "record_orders", Description: "Records the purchase orders in the document.", Schema: schema}}})
	if err != nil {
		// A provider's words are for admins.
		return nil, problem.New("The order could not be read.", "The call to the model failed.",
			"Send it again later. "+byHand).Because(err)
	}
	candidates, err := candidatesIn(reply)
	var orders []Read
	for i, rows := range p.share(candidates) {
		o := candidates[i].read(rows)
		if err = cmp.Or(err, o.Validate()); err == nil {
			p.complete(&o)
			orders, err = append(orders, o), o.Validate()
		}
	}
	switch {
	case err != nil:
		return nil, refuse("The model's reply was no order.", byHand)
	case len(orders) == 0:
		return nil, refuse("The model found no order in it.", byHand)
	}
	return orders, nil
}

func candidatesIn(reply llm.Reply) (all []candidate, _ error) {
	if len(reply.Calls) == 0 {
		// Small models write the arguments as text.
		from, to := strings.Index(reply.Text, "{"), strings.LastIndex(reply.Text, "}")
		reply.Calls = []llm.ToolCall{{Arguments: []byte(reply.Text[max(from, 0):max(to+1, from, 0)])}}
	}
	for _, call := range reply.Calls {
		var given struct{ Orders []candidate }
		if err := json.Unmarshal(call.Arguments, &given); err != nil {
			return nil, err
		}
		all = append(all, given.Orders...)
	}
	return all[:min(len(all), MaxOrders+1)], nil
}

// share gives each order the rows from its PO number on. Where that fails, each is held against the whole.
func (p paper) share(orders []candidate) [][]textRow {
	shares, from := make([][]textRow, len(orders)), 0
	for i := range orders {
		shares[i] = p.rows[from:]
		if i+1 < len(orders) && orders[i+1].PONumber != "" && from < len(p.rows) {
			names := func(row textRow) bool { return strings.Contains(row.text(), orders[i+1].PONumber) }
			if n := slices.IndexFunc(p.rows[from+1:], names); n >= 0 {
				shares[i], from = p.rows[from:from+1+n], from+1+n
			}
		}
	}
	return shares
}

func (c candidate) read(rows []textRow) Read {
	o := Read{Order: po.Order{PONumber: c.PONumber, CustomerID: c.CustomerID, CustomerName: c.CustomerName},
		ByModel: true, rows: rows}
	for _, l := range c.Lines {
		l.ItemID, l.CustomerPart = l.Code, cmp.Or(l.CustomerPart, l.Code)
		o.Lines = append(o.Lines, l.Line)
	}
	return o
}
