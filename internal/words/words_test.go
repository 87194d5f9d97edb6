package words

import (
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, plain, snake, concepts string }{
		{"ShipToID", "ship to id", "ship_to_id", "ship to id"},
		{"SKUs Sold", "skus sold", "skus_sold", "sku sold"},
		{"cust_nm", "cust nm", "cust_nm", "customer name"},
		{"UNITPRICE", "unitprice", "unitprice", "unit price"},
		{"Sub-Category", "sub category", "sub_category", "subcategory"},
		{"tgl_pesanan", "tgl pesanan", "tgl_pesanan", "date order"},
		{"Harga Satuan", "harga satuan", "harga_satuan", "unit price"},
		{"Année", "année", "année", "annee"},
		{"%", "%", "", ""},
	} {
		got := [3]string{Plain(c.name), Snake(c.name), strings.Join(Concepts(c.name), " ")}
		if want := [3]string{c.plain, c.snake, c.concepts}; got != want {
			t.Errorf("%q gives %q, want %q", c.name, got, want)
		}
	}
}

func TestTextIgnoresCaseAccentsAndApostrophes(t *testing.T) {
	t.Parallel()
	if got, want := strings.Join(OfText("O’Brien & Söhne, No.2"), " "), "obrien and sohne no 2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPluralAndSingularUndoEachOther(t *testing.T) {
	t.Parallel()
	for one, many := range map[string]string{"order": "orders", "category": "categories", "day": "days", "branch": "branches",
		"address": "addresses", "status": "statuses", "person": "people", "staff": "staff", "movie": "movies"} {
		if Plural(one) != many || Plural(many) != many || Singular(many) != one || Singular(one) != one {
			t.Errorf("%q and %q give %q and %q", one, many, Plural(one), Singular(many))
		}
	}
}

func TestOnlyWholePhrasesAreTranslated(t *testing.T) {
	t.Parallel()
	for english, want := range map[string]string{"customers": "pelanggan", "order date": "tanggal pesanan", "customer mood": "customer mood"} {
		if got := Translate(english, "id"); got != want {
			t.Errorf("%q gives %q, want %q", english, got, want)
		}
	}
}

func TestChangingConceptsChangesNoLaterOnes(t *testing.T) {
	t.Parallel()
	for range 3 {
		concepts := Concepts("cust_no")
		if concepts[0] != "customer" {
			t.Fatalf("got %q", concepts)
		}
		concepts[0] = "changed"
	}
}
