package infer_test

import (
	"testing"
	"time"

	"assay/internal/access"
	"assay/internal/infer"
	"assay/internal/query"
)

func TestARowFilterHidesTheDatesOfOtherRows(t *testing.T) {
	t.Parallel()
	f := open(t, shop)
	whole, err := infer.Catalog(t.Context(), f.session, f.dataset)
	f.check(err)
	for condition, want := range map[string]string{"name = 'Ben'": "2024-02-06 2024-02-07", "name = 'Ana'": "2024-01-05 2024-02-06", "name = ''": ""} {
		a := full
		a.RowFilters = []access.RowFilter{{Table: "customers", Condition: condition}}
		c, err := infer.Narrow(t.Context(), f.session, query.Scope{Catalog: whole, Access: a})
		f.check(err)
		covered, known := query.CoverageOf(c, query.Field{Table: "orders", Column: "order_date"})
		if got := when(known, covered.From.Format(time.DateOnly)+" "+covered.To.Format(time.DateOnly)); got != want {
			t.Errorf("%s: got %q, want %q", condition, got, want)
		}
	}
}
