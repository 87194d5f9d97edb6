package verified_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"assay/internal/planner/verified"
	"assay/internal/planner/verified/verifiedtest"
	"assay/internal/store/storetest"
)

func TestExamplesAreAlikeAndKeepValuesPrivate(t *testing.T) {
	t.Parallel()
	library := verifiedtest.Library(storetest.SQLite(t)(), "ann")
	for question, plan := range map[string]string{
		"sales in Spain":                inSpain,
		"sales to Acme":                 toAcme,
		"sales to our best account":     toAcme,
		"sales of the account":          "SELECT count(*) FROM customers WHERE name = 'Bolt'",
		"sales, as Jane likes them":     "{measures: [{metric: sales}]}",
		"toy sales in the usual format": "SELECT count(*) FROM products WHERE category = 'Toys'",
		"average freight":               "{measures: [{agg: avg, field: freight}]}",
	} {
		verifiedtest.Confirm(t, verified.New(library, verifiedtest.Data(t)), question, plan)
	}
	for hide, want := range map[bool][]string{
		false: {"sales in Spain", "sales to [value 1]", "toy sales in the usual format"},
		true:  {"sales in [value 1]", "sales to [value 1]"},
	} {
		data := verifiedtest.Data(t)
		data.HideValues = hide
		examples, err := verified.New(library, data).Examples(t.Context(), "sales in each country", verifiedtest.Today, 5)
		must(t, err)
		var got []string
		for _, e := range examples {
			got = append(got, e.Question)
		}
		if !slices.Equal(got, want) {
			t.Errorf("hiding %v gave %q, want %q", hide, got, want)
		}
		shown, err := json.Marshal(examples)
		must(t, err)
		for value, private := range map[string]bool{"Acme": true, "Bolt": true, "Jane": true, "Spain": hide, "Toys": hide} {
			if strings.Contains(string(shown), value) == private {
				t.Errorf("hiding %v, %s is wrong in %s", hide, value, shown)
			}
		}
	}
}
