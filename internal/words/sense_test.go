package words

import (
	"slices"
	"testing"
)

func TestSenses(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		word, language, english string
		has                     bool
	}{
		{"dibatalin", "id", "cancelled", true},
		{"membatalkan", "id", "cancelled", true},
		{"nunggak", "id", "overdue", true},
		{"menyetor", "id", "deposited", true},
		{"paket", "id", "parcel", true},
		{"air", "id", "water", true},
		{"air", "en", "water", false},
		{"dr", "en", "debit", true},
		{"pembeli", "id", "bought", false},
	} {
		if got := Senses(c.word, c.language); slices.Contains(got, c.english) != c.has {
			t.Errorf("%q in %s gives %q", c.word, c.language, got)
		}
	}
}

func TestASecondSenseDoesNotChangeAName(t *testing.T) {
	t.Parallel()
	for name, want := range map[string][]string{"air_time": {"air", "time"}, "c_mktsegment": {"c", "market", "segment"},
		"mileage": {"mileage"}, "nm_plg": {"name", "customer"}} {
		if got := Concepts(name); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}
