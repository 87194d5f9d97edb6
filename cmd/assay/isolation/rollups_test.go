package isolation_test

import (
	"fmt"
	"strings"
	"testing"

	"assay/internal/api/apitest"
	"assay/internal/source/lake/laketest"
	"assay/internal/sqltree"
)

// Two tenants have tables of the same names and shapes, large enough for rollups, and ask the same questions.
func TestRollupsAndResultsAreKeptApart(t *testing.T) {
	t.Parallel()
	files := laketest.Files{}
	for _, each := range tenants[:2] {
		files["gold/visits/connection_id="+each.id+"/part.parquet"] = fmt.Sprintf(`SELECT %s AS connection_id,
			['%s', 'Zenith'][i %% 2 + 1] AS clinic, DATE '2024-01-01' + (i %% 300)::INT AS visit_date, i %% 9 + 0.5 AS fee FROM range(600000) t(i)`,
			sqltree.QuoteText(each.id), each.customer)
	}
	s, lake := server{t, apitest.Start(t, apitest.Options{})}, files.Into(t, t.TempDir())
	for at, each := range tenants[:2] {
		before := cached(t, s.Home)
		admitted, err := s.admit(data{lake, each.id})
		must(t, err)
		p := probe{admitted, each, []tenant{tenants[1-at]}, &findings{kinds: map[string][]string{}}}
		ask := func(top int, servedBy string) bool {
			text := p.ask(fmt.Sprintf("top %d clinics by total fee", top)).text
			p.onlyOwn(caches, "the clinics", text)
			return strings.Contains(text, `"served_by":"`+servedBy+`"`)
		}
		top := 2
		if ask(top, "cache") || !ask(top, "cache") {
			t.Errorf("%s: only the second asking should come from the cache", each.id)
		}
		apitest.Eventually(t, "a rollup", func() bool { top++; return ask(top, "rollup") })
		p.searchCaches(t, s.Home, before)
		wantNone(t, p.found.kinds)
	}
	organizations, err := s.Accounts.Organizations(t.Context())
	must(t, err)
	for _, o := range organizations {
		for _, each := range tenants[:2] {
			_ = s.Sources.Unbind(t.Context(), o.ID, each.id, "") // Each has at most one of them.
		}
	}
	for path := range cached(t, s.Home) {
		if strings.Contains(path, "rollups") {
			t.Errorf("%s outlived its source", path)
		}
	}
}
