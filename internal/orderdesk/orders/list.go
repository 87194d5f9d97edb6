package orders

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"assay/internal/auth"
	"assay/internal/orderdesk/books"
	"assay/internal/paging"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/words"
)

// Filter narrows a list of orders.
type Filter struct {
	paging.Request
	States   []string `query:"state" enum:"open,unconfirmed,submitted,quoted" maxItems:"4"`
	Source   string   `query:"source" maxLength:"200"`
	Intake   string   `query:"intake" maxLength:"20"`
	Customer string   `query:"customer" maxLength:"200" doc:"A customer's id."`
	Search   string   `query:"q" maxLength:"200" doc:"Part of a PO number, a customer or an external id."`
}

// List returns the orders of the sources that the caller may use, the latest received first.
func (s *Service) List(ctx context.Context, caller auth.Caller, f Filter) (page paging.Page[Summary], _ error) {
	sources, err := s.desks(ctx, caller)
	switch {
	case err != nil:
		return page, err
	case f.Source != "" && !slices.Contains(sources, f.Source):
		return page, problem.Missing("source")
	case f.Source != "":
		sources = []string{f.Source}
	}
	conditions, args := []string{"organization = $1"}, []any{caller.Organization}
	where := func(condition string, values ...string) {
		if len(values) == 0 || values[0] == "" {
			return
		}
		var places []string
		for _, value := range values {
			args = append(args, store.Text(value))
			places = append(places, fmt.Sprint("$", len(args)))
		}
		conditions = append(conditions, strings.Replace(condition, "?", strings.Join(places, ", "), 1))
	}
	// No source has this id, which keeps the list from being empty.
	where("source IN (?)", append(sources, "-")...)
	where("state IN (?)", f.States...)
	where("intake = ?", f.Intake)
	where("customer = ?", books.Fold(f.Customer))
	where("replace(search, ?, '') <> search", words.Fold(strings.TrimSpace(f.Search)))
	where("place < ?", f.After)
	rows, err := store.Rows(ctx, s.Store, one[[]byte],
		fmt.Sprintf("SELECT summary FROM orders WHERE %s ORDER BY place DESC LIMIT %d",
			strings.Join(conditions, " AND "), f.Size()+1), args...)
	summaries := make([]Summary, len(rows))
	for i, row := range rows {
		err = cmp.Or(err, json.Unmarshal(row, &summaries[i]))
		summaries[i] = summaries[i].in(caller.Speaks())
	}
	return paging.Of(f.Request, summaries, Summary.place), err
}

func (s Summary) place() string { return s.ReceivedAt.Format("20060102150405") + s.ID }
