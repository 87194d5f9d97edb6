package template_test

import (
	"encoding/json"
	"strings"
	"testing"

	"assay/internal/locale"
	"assay/internal/planner/verified/template"
	"assay/internal/planner/verified/verifiedtest"
)

func TestKeyKeepsMeaningAndDropsTheRest(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"What's the sub-category's profit?", "whats the subcategorys  PROFIT", true},
		{"top5 cafés", "Top 5 cafes!", true},
		{"R&D (total)", "r and d total", true},
		{"sales > 5", "sales < 5", false},
		{"sales != 5", "sales = 5", false},
		{"over 1.5", "over 15", false},
		{"orders 1, 2", "orders 12", false},
		{"under −5", "under 5", false},
		{"grade A-", "grade A", false},
		{"C# jobs", "C++ jobs", false},
		{"over $5", "over €5", false},
		{"(a + b) / c", "a + b / c", false},
	} {
		if same := template.Read(c.a).Key() == template.Read(c.b).Key(); same != c.same {
			t.Errorf("%q and %q: same is %v", c.a, c.b, same)
		}
	}
}

func newTemplate(t testing.TB, source *template.Source, question string, l locale.Language) *template.Template {
	t.Helper()
	encoded, err := json.Marshal(verifiedtest.Plan(t, `{measures: [{metric: sales}], dimensions: [{entity: customer}], limit: 5,
		filters: [{field: customers.country, op: is, values: [Spain]}, {field: order_date, period: {from: "2024-01-01", to: "2025-01-01"}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	made, err := template.New(t.Context(), template.Origin{Question: question, Language: l, Plan: encoded, Today: verifiedtest.Today}, source)
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func TestIndonesianSlots(t *testing.T) {
	t.Parallel()
	data := verifiedtest.Data(t)
	made := newTemplate(t, template.NewSource(data.Catalog, data.Values), "Tolong tampilkan lima pelanggan teratas di Spain pada tahun lalu", locale.Indonesian)
	if got, want := strings.Join(made.Pattern(), " "), "{number} pelanggan teratas di {customers.country} {period}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	p, ok := made.Match(template.Read("1.500 pelanggan teratas di France bulan Maret 2023"), verifiedtest.Today)
	if !ok || p.Steps[0].Query.Limit != 1500 || p.Steps[0].Query.Filters[1].Period.From.String() != "2023-03-01" {
		t.Errorf("got %+v, %v", p, ok)
	}
}

func FuzzQuestion(f *testing.F) {
	for _, seed := range []string{"top 5 customers in Spain in 2024", "the the -5 .5 A- 5% Spain, Spain", "x@y.z ½ \xff ´ 1-2-3 “last year”", ""} {
		f.Add(seed)
	}
	data := verifiedtest.Data(f)
	source := template.NewSource(data.Catalog, data.Values)
	f.Fuzz(func(t *testing.T, question string) {
		made, w := newTemplate(t, source, question, locale.English), template.Read(question)
		if !made.Pattern().MayMatch(w) {
			t.Errorf("%q does not fit its own pattern %q", question, made.Pattern())
		}
		made.Example(verifiedtest.Today, template.Privacy{AllValues: true})
		if loose, ok := source.Loosen(w, locale.English); ok {
			made.Adapt(loose, verifiedtest.Today)
			loose.Masked()
		}
		// Whatever the slots are, the question's own words must put back what was there.
		if matched, ok := made.Match(w, verifiedtest.Today); ok {
			got, _ := json.Marshal(matched)
			if want, _ := json.Marshal(made.Plan(verifiedtest.Today)); string(got) != string(want) {
				t.Errorf("%q gave %s, want %s", question, got, want)
			}
		}
	})
}
