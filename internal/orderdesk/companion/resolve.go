package companion

import (
	"cmp"
	"context"
	"encoding/json"
	"regexp"
	"slices"

	"assay/internal/locale"
	"assay/internal/orderdesk/books"
	"assay/internal/orderdesk/orders"
	"assay/internal/plan"
	"assay/internal/planner"
	"assay/internal/query"
)

// The words that point at the screen. Group 1 holds the Indonesian ones.
var (
	theCustomer = regexp.MustCompile(`(?i)\b(?:(?:this|that) (?:customer|account|client|buyer)|` +
		`(?:pelanggan|customer|klien) (ini|itu))\b`)
	// theyAndTheir mean the customer only where no earlier answer could be meant.
	theyAndTheir = regexp.MustCompile(`(?i)\b(?:they|their|(mereka))\b`)
	theItems     = regexp.MustCompile(`(?i)\b(?:the (?:items|products|parts) (?:on|in|of) th(?:is|e) (?:order|po)|` +
		`th(?:ese|is) (?:items?|products?|parts?)|(?:barang|produk|item)(?:-\w+)? (ini))\b`)
	theOrder = regexp.MustCompile(`(?i)\b(?:this (?:order|po|purchase order|quote|line)|these (?:lines|prices)|` +
		`the (?:po|order)\W*$|(?:pesanan|po|order|baris) (ini))`)
)

// resolving puts the order's customer and items in place of the words that point at them, for a planner that
// knows only the tables.
type resolving struct {
	planner.Planner
	order orders.Order
}

// reference is what a question's words were replaced with, and the ids that they stand for.
type reference struct {
	orders.Match
	column string
	ids    []string
	// isExact is set when the name picks out just those ids.
	isExact bool
}

func (p resolving) Decide(ctx context.Context, r planner.Request) (planner.Decision, error) {
	var references []reference
	// A name may itself hold such words, so each is first marked.
	const customerMark, itemMark = "\x00c", "\x00i"
	language, asked := locale.English, r.Question
	mark := func(words *regexp.Regexp, with string) bool {
		found := words.FindStringSubmatch(asked)
		if found != nil && found[1] != "" {
			language = locale.Indonesian
		}
		asked = words.ReplaceAllLiteralString(asked, with)
		return found != nil
	}
	wantsItems, wantsCustomer := mark(theItems, itemMark), mark(theCustomer, customerMark)
	if !wantsCustomer && (r.Previous == nil || r.Previous.Plan.Steps[0].Tool != nil || p.isAboutCustomer(r.Previous.Plan)) {
		wantsCustomer = mark(theyAndTheir, customerMark)
	}
	decline := func(key string) (planner.Decision, error) {
		return planner.Decision{Language: language, Reason: locale.M("orders.companion." + key)}, nil
	}
	switch {
	// The tables' orders are other orders, and would give a confident wrong number.
	case mark(theOrder, ""):
		return decline("unknown")
	case wantsCustomer && p.order.Customer == nil:
		return decline("no_customer")
	case wantsItems && len(itemIDs(p.order)) == 0:
		return decline("no_items")
	case !wantsCustomer && !wantsItems:
		return p.Planner.Decide(ctx, r)
	}
	names := map[string]string{}
	if wantsCustomer {
		customer, err := p.customer(ctx, books.Books{Reader: r.Runner.Reader()})
		if err != nil {
			return planner.Decision{}, err
		}
		references, names[customerMark] = append(references, customer), customer.Name
	}
	if wantsItems {
		first := p.order.Lines[slices.IndexFunc(p.order.Lines, func(l orders.Line) bool { return l.Item != nil })].Item
		references, names[itemMark] = append(references, reference{*first, "item_id", itemIDs(p.order), false}), cmp.Or(first.Name,
			first.ID)
	}
	r.Question = marks.ReplaceAllStringFunc(asked, func(mark string) string { return names[mark] })
	d, err := p.Planner.Decide(ctx, r)
	if err != nil || d.Intent != planner.Data {
		if wantsItems {
			d.Options = nil // they would be about one item
		}
		return d, err
	}
	if !retarget(&d, references, books.Books{Reader: r.Runner.Reader()}) {
		return decline("unknown")
	}
	if wantsItems && p.order.Unmatched > 0 {
		d.Warnings = append(d.Warnings, locale.M("orders.companion.unmatched"))
	}
	return d, nil
}

var marks = regexp.MustCompile("\x00[ci]")

func (p resolving) customer(ctx context.Context, b books.Books) (reference, error) {
	c := reference{Match: *p.order.Customer, column: "customer_id", ids: []string{p.order.Customer.ID}}
	if !b.Has(books.Customers, "name") {
		return c, nil
	}
	namesakes, err := b.List(ctx, books.Customers, []string{"customer_id"}, books.Like(books.Customers, "name", c.Name))
	c.isExact = len(namesakes) == 1
	return c, err
}

// isAboutCustomer reports whether a plan was narrowed to the order's customer.
func (p resolving) isAboutCustomer(earlier plan.Plan) (found bool) {
	for _, step := range earlier.Steps {
		step.Query.EachFilter(func(f *query.Filter) { found = found || p.order.Customer != nil && names(f, *p.order.Customer) })
	}
	return found
}

func names(f *query.Filter, m orders.Match) bool {
	return f.Field != nil && len(f.Values) == 1 && (f.Values[0] == m.Name || f.Values[0] == m.ID)
}

// retarget turns each filter on a stand-in into one on all its ids. It fails if a stand-in was read as anything else.
func retarget(d *planner.Decision, references []reference, b books.Books) bool {
	var own plan.Plan // a verified question's plan is shared
	if encoded, err := json.Marshal(d.Plan); err != nil || json.Unmarshal(encoded, &own) != nil {
		return false
	}
	for _, ref := range references {
		found := false
		for _, step := range own.Steps {
			// One item's "last" or "largest" would become the one row of them all.
			if q := step.Query; len(ref.ids) > 1 && q != nil && q.Limit == 1 && len(q.LimitPer) == 0 {
				return false
			}
			step.Query.EachFilter(func(f *query.Filter) {
				if !names(f, ref.Match) || !b.Has(f.Field.Table, ref.column) {
					return
				}
				if found = true; !ref.isExact {
					f.Field.Column, f.Values = ref.column, b.Among(f.Field.Table, ref.column, ref.ids...).Values
					d.Plan, d.Outcome, d.Options = own, nil, nil
				}
			})
		}
		if !found {
			return false
		}
	}
	return true
}
