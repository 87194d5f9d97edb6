package mask

import (
	"strings"
	"testing"

	"assay/internal/catalog"
	"assay/internal/planner/model/lineage"
	"assay/internal/values"
)

func TestPersonalValuesAreMaskedAndPlainWordsAreNot(t *testing.T) {
	t.Parallel()
	c := &catalog.Catalog{
		Tables: []*catalog.Table{{Name: "staff", Columns: []*catalog.Column{
			{Name: "name", Personal: true}, {Name: "address", Personal: true}, {Name: "phone", Personal: true}, {Name: "city"}, {Name: "price"},
		}}},
		Entities: []catalog.Entity{{Name: "employee", Table: "staff", Label: []string{"name"}}},
	}
	var matches []values.Match
	for column, all := range map[string][]string{
		"name": {"Ines Long", "May Price", "Austin"}, "address": {"5 Orchard Lane"}, "phone": {"(206) 555-0142"}, "city": {"Austin"},
	} {
		for _, value := range all {
			matches = append(matches, values.Match{Table: "staff", Column: column, Value: value})
		}
	}
	masker := New(c, values.Of(matches), lineage.New(c, false))
	for text, want := range map[string]string{
		"how long has ines long been here?": "how long has [[v1]] been here?",
		"Sales by Long and by ines":         "Sales by [[v1]] and by [[v2]]",
		"top 5 by Price in May":             "top 5 by Price in May",
		"what did may price sell?":          "what did [[v1]] sell?",
		"staff in Austin":                   "staff in Austin",
		"orchard fruit to 5 orchard lane":   "orchard fruit to [[v1]]",
		"who has 555-0142?":                 "who has [[v1]]?",
	} {
		if got := masker.Vault(nil).Text(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for cell, want := range map[string]string{
		"ask Ines Long, at il@example.org or 0812-7779-1234": "ask [[v3]], at [[v2]] or [[v1]]",
		"+44 20 7946 0958":                       "[[v1]]",
		"012345678905":                           "012345678905",
		"paid 1,050,000,000 on 01-02-2024 10:30": "paid 1,050,000,000 on 01-02-2024 10:30",
	} {
		if got := masker.Vault(nil).Stored(cell); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := masker.Vault([]string{"O'Hara", "42"}).Text("x = 'o''hara', 42, 1420"); got != "x = '[[v1]]', [[v2]], 1420" {
		t.Errorf("values from an earlier turn: got %q", got)
	}
}

func FuzzText(f *testing.F) {
	c := &catalog.Catalog{Tables: []*catalog.Table{{Name: "staff", Columns: []*catalog.Column{{Name: "name", Personal: true}}}}}
	const name = "Zebulon Quax"
	masker := New(c, values.Of([]values.Match{{Table: "staff", Column: "name", Value: name}}), lineage.New(c, false))
	f.Add("ask [[v1]] or o'hara", "at z@example.org, +44 20 7946 0958", "O'Hara")
	f.Fuzz(func(t *testing.T, before, after, withheld string) {
		text := before + " " + name + " " + after
		for _, masked := range []string{masker.Vault([]string{withheld}).Text(text), masker.Vault(nil).Stored(text)} {
			if strings.Count(masked, name) >= strings.Count(text, name) {
				t.Errorf("%q became %q", text, masked)
			}
		}
	})
}
