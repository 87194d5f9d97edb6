package orders

import (
	"cmp"
	"context"
	"database/sql"
	"strings"

	"assay/internal/orderdesk/books"
	"assay/internal/orderdesk/check"
	"assay/internal/orderdesk/po"
	"assay/internal/store"
	"assay/internal/words"
)

// match finds the customer and the items that no clerk has picked, in the data as it now stands.
func (s *Service) match(ctx context.Context, d data, r *record) error {
	if r.Money = d.books.Money(); r.Customer.Basis != ByClerk {
		if err := s.matchCustomer(ctx, d, r); err != nil {
			return err
		}
	}
	if len(r.Lines) == 0 {
		return nil
	}
	stated, err := check.Items(ctx, d.books, r.Customer.ID, r.Stated.Lines)
	if err != nil {
		return err
	}
	recalled, err := s.recallItems(ctx, d, r)
	if err != nil {
		return err
	}
	for i, l := range r.Stated.Lines {
		var found Match
		switch {
		case r.Lines[i].Item.Basis == ByClerk:
			continue
		// A code that may be either side's yields to what a clerk has said of it.
		case isListed(recalled[i]) && (!isListed(stated[i]) || l.ItemID == "" || l.ItemID == l.CustomerPart):
			found = matchOf(recalled[i], Remembered)
		case isListed(stated[i]) && books.Fold(l.ItemID) == books.Fold(stated[i].ID):
			found = matchOf(stated[i], AsStated)
		case isListed(stated[i]):
			found = matchOf(stated[i], ByPart)
		}
		r.Lines[i].setItem(found)
	}
	return nil
}

func isListed(item books.Item) bool { return item.ID != "" && !item.Unlisted }

func matchOf(item books.Item, basis Basis) Match {
	return Match{item.ID, item.Product.Text("description"), basis}
}

// setItem drops a choice between two prices when one of them was another item's.
func (w *work) setItem(item Match) {
	if item.ID != w.Item.ID {
		w.dropChoice()
	}
	w.Item = item
}

func (w *work) dropChoice() {
	if w.Choice != Typed {
		w.Choice, w.Price = "", nil
	}
}

func (r *record) setCustomer(customer Match) {
	for i := range r.Lines {
		if customer.ID != r.Customer.ID {
			r.Lines[i].dropChoice()
		}
	}
	r.Customer = customer
}

func (s *Service) matchCustomer(ctx context.Context, d data, r *record) error {
	basis := AsStated
	id, row, err := check.Customer(ctx, d.books, r.Stated)
	if check.IsUnmatched(err) {
		known, recallErr := s.recall(ctx, r, "")
		if recallErr != nil {
			return recallErr
		}
		basis = Remembered
		id, row, err = d.books.Customer(ctx, known[r.senderWording()])
	}
	switch {
	case check.IsUnmatched(err):
		r.setCustomer(Match{})
	case err != nil:
		return err
	default:
		r.setCustomer(Match{id, cmp.Or(row.Text("name"), id), basis})
	}
	return nil
}

// recallItems returns, for each line, the item that a clerk once picked for the same words of this customer.
func (s *Service) recallItems(ctx context.Context, d data, r *record) ([]books.Item, error) {
	lines := make([]po.Line, len(r.Lines))
	if r.Customer.ID == "" {
		return make([]books.Item, len(lines)), nil
	}
	known, err := s.recall(ctx, r, r.Customer.ID)
	if err != nil || len(known) == 0 {
		return make([]books.Item, len(lines)), err
	}
	for i, l := range r.Stated.Lines {
		lines[i].ItemID = known[wordingOf(l)]
	}
	return d.books.Match(ctx, r.Customer.ID, lines)
}

// wordingOf is what a line's match is remembered by. Punctuation counts, since 1/2 is not 1-2.
func wordingOf(l po.Line) string {
	if code := books.Fold(cmp.Or(l.CustomerPart, l.ItemID)); strings.ContainsFunc(code, isDigitOrLetter) && !placeholders[code] {
		return "part:" + digest(code)
	}
	return wording(l.Description)
}

// placeholders stand where a customer has no part number, and so name many items.
var placeholders = map[string]bool{"N/A": true, "NA": true, "TBD": true, "TBA": true, "NONE": true, "MISC": true, "0": true}

func isDigitOrLetter(r rune) bool { return len(words.OfText(string(r))) > 0 }

func wording(text string) string {
	if text = strings.Join(strings.Fields(words.Fold(text)), " "); text == "" {
		return ""
	}
	return "text:" + digest(text)
}

func (r *record) senderWording() string {
	return wording(r.Stated.CustomerID + " " + r.Stated.CustomerName)
}

func (s *Service) recall(ctx context.Context, r *record, customer string) (map[string]string, error) {
	rows, err := store.Rows(ctx, s.Store, func(pair *[2]string) []any { return []any{&pair[0], &pair[1]} },
		"SELECT wording, matched FROM order_matches WHERE organization = $1 AND source = $2 AND customer = $3",
		r.Organization, r.Source, store.Text(customer))
	known := make(map[string]string, len(rows))
	for _, pair := range rows {
		known[pair[0]] = pair[1]
	}
	return known, err
}

// lesson is a clerk's match, to remember. That of a customer has no customer of its own.
type lesson struct{ customer, wording, matched string }

func (l lesson) remember(ctx context.Context, tx *sql.Tx, r *record) error {
	if l.wording == "" {
		return nil
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO order_matches (organization, source, customer, wording, matched)
		VALUES ($1, $2, $3, $4, $5) ON CONFLICT (organization, source, customer, wording) DO UPDATE SET matched = $5`,
		r.Organization, r.Source, store.Text(l.customer), l.wording, store.Text(l.matched))
	return err
}
