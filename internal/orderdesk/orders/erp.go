package orders

import (
	"cmp"
	"context"
	"net/url"

	"assay/internal/auth"
	"assay/internal/orderdesk/books"
	"assay/internal/orderdesk/live"
	"assay/internal/problem"
	"assay/internal/query"
	"assay/internal/store"
)

// ERP is a source's live ERP.
type ERP struct {
	URL      string `json:"url" doc:"Empty when there is none."`
	HasToken bool   `json:"has_token"`
	BuiltIn  bool   `json:"built_in" doc:"Whether, with no address, the demo's own answers."`
}

// ERPChange names an adapter.
type ERPChange struct {
	URL   string `json:"url" maxLength:"2000" doc:"Empty removes it."`
	Token string `json:"token,omitempty" maxLength:"4000" pattern:"^[!-~]*$" doc:"Left out, the stored one is kept, if the address is the same."`
}

// Probe is how one look-up went.
type Probe struct {
	LookUp string         `json:"look_up" enum:"price,stock,credit,order_status"`
	Found  bool           `json:"found"`
	Error  *problem.Error `json:"error,omitempty"`
}

// UseBuiltIn gives a source an ERP for as long as this process runs, unless an admin names another.
func (s *Service) UseBuiltIn(source string, erp live.ERP) { s.builtIn.Store(source, erp) }

func erpPurpose(source string) string { return "erp token " + source }

// storedERP returns an address and its sealed token.
func (s *Service) storedERP(ctx context.Context, organization, source string) (ERPChange, error) {
	rows, err := store.Rows(ctx, s.Store, func(e *ERPChange) []any { return []any{&e.URL, &e.Token} },
		"SELECT url, token FROM order_erps WHERE organization = $1 AND source = $2", organization, source)
	return cmp.Or(rows...), err
}

// erpOf is nil for a source that has none, and for a caller with limits, of which an ERP knows nothing.
func (s *Service) erpOf(ctx context.Context, caller auth.Caller, source string) (live.ERP, error) {
	grants, err := s.Workspaces.Grants(ctx, caller)
	if err != nil || !grants.Cover([]string{source}) {
		return nil, err
	}
	stored, err := s.storedERP(ctx, caller.Organization, source)
	if err != nil {
		return nil, err
	}
	return s.client(caller.Organization, source, stored)
}

func (s *Service) client(organization, source string, sealed ERPChange) (_ live.ERP, err error) {
	if sealed.URL == "" {
		held, _ := s.builtIn.Load(source)
		erp, _ := held.(live.ERP)
		return erp, nil
	}
	client := live.Client{URL: sealed.URL, HTTP: s.Egress.Client()}
	if sealed.Token != "" {
		client.Token, err = s.Secrets.Open(organization, erpPurpose(source), sealed.Token)
	}
	return client, err
}

// ERP describes a source's live ERP to an admin.
func (s *Service) ERP(ctx context.Context, caller auth.Caller, source string) (ERP, error) {
	if err := cmp.Or(caller.Require(auth.Admin), s.requireSource(ctx, caller, source, "source")); err != nil {
		return ERP{}, err
	}
	stored, err := s.storedERP(ctx, caller.Organization, source)
	_, builtIn := s.builtIn.Load(source)
	return ERP{stored.URL, stored.Token != "", builtIn}, err
}

// seal checks a change, and returns it as it would be stored. A token never follows to another address.
func (s *Service) seal(ctx context.Context, caller auth.Caller, source string, change ERPChange) (ERPChange, error) {
	err := cmp.Or(caller.Require(auth.Admin), s.requireSource(ctx, caller, source, "source"))
	if err != nil || change.URL == "" {
		return ERPChange{}, err
	}
	if err := s.Egress.CheckURL(ctx, change.URL); err != nil {
		return change, err
	}
	if address, _ := url.Parse(change.URL); address.User != nil || address.RawQuery != "" {
		return change, refused(problem.Usage, "The address cannot be used.", "It holds a password or a query.",
			"Give the adapter's plain address, and its secret as the token.")
	}
	if change.Token != "" {
		change.Token, err = s.Secrets.Seal(caller.Organization, erpPurpose(source), change.Token)
		return change, err
	}
	stored, err := s.storedERP(ctx, caller.Organization, source)
	if stored.URL == change.URL {
		return stored, err
	}
	return change, err
}

// SetERP names a source's live ERP, or removes it.
func (s *Service) SetERP(ctx context.Context, caller auth.Caller, source string, change ERPChange) (ERP, error) {
	sealed, err := s.seal(ctx, caller, source, change)
	if err == nil {
		_, err = s.Store.Change(ctx, `INSERT INTO order_erps (organization, source, url, token) VALUES ($1, $2, $3, $4)
			ON CONFLICT (organization, source) DO UPDATE SET url = $3, token = $4`, caller.Organization, source, sealed.URL, sealed.Token)
	}
	if err != nil {
		return ERP{}, err
	}
	return s.ERP(ctx, caller, source)
}

// TestERP tries each look-up once, about one of the source's order lines. It stores nothing.
func (s *Service) TestERP(ctx context.Context, caller auth.Caller, source string, change ERPChange) ([]Probe, error) {
	sealed, err := s.seal(ctx, caller, source, change)
	if err != nil {
		return nil, err
	}
	erp, err := s.client(caller.Organization, source, sealed)
	if err != nil || erp == nil {
		return nil, cmp.Or[error](err, refused(problem.Usage, "There is nothing to test.", "No address was given.",
			"Enter the adapter's."))
	}
	line, err := s.someLine(ctx, caller, source)
	if err != nil {
		return nil, err
	}
	id := func(column string) string { return cmp.Or(line.Text(column), "test") }
	var probes []Probe
	note := func(name string, reply live.Reply, err error) {
		if probes = append(probes, Probe{LookUp: name, Found: reply.Found}); err != nil {
			probes[len(probes)-1].Error = problem.From(err)
		}
	}
	price, err := erp.Price(ctx, live.PriceRequest{ItemID: id("item_id"), CustomerID: id("customer_id"), Quantity: 1})
	note("price", price.Reply, err)
	stock, err := erp.Stock(ctx, live.StockRequest{ItemID: id("item_id")})
	note("stock", stock.Reply, err)
	credit, err := erp.Credit(ctx, live.CreditRequest{CustomerID: id("customer_id")})
	note("credit", credit.Reply, err)
	status, err := erp.OrderStatus(ctx, live.OrderRequest{OrderID: id("order_id")})
	note("order_status", status.Reply, err)
	return probes, nil
}

func (s *Service) someLine(ctx context.Context, caller auth.Caller, source string) (books.Row, error) {
	d, err := s.open(ctx, caller, source)
	if err != nil {
		return books.Row{}, err
	}
	defer d.Release()
	if !d.books.Has(books.Lines, "order_date") {
		return books.Row{}, nil
	}
	q := d.books.Listing(books.Lines, []string{"order_date", "item_id", "customer_id", "order_id"})
	q.Order, q.Limit = []query.Order{{By: "order_date", Desc: true}}, 1
	rows, err := d.books.Rows(ctx, q)
	return append(rows, books.Row{})[0], err
}
