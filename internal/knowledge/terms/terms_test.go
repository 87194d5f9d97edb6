package terms_test

import (
	"slices"
	"testing"

	"assay/internal/knowledge/terms"
)

func TestAQuestionFindsOtherFormsOfItsWords(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		asked, written string
		finds          bool
	}{
		{"reimbursement", "it is reimbursed", true},
		{"cafe", "the Café's menu", true},
		{"1200", "a fee of $1,200", true},
		{"1,200", "biaya yang sebesar Rp 1.200", true},
		{"pembayaran", "yang harus dibayar", true},
		{"pengiriman", "yang sudah dikirim", true},
		{"menerima", "yang sudah diterima", true},
		{"mengambil", "yang sudah diambil", true},
		{"apa itu diskon", "there is a discount", true},
		{"the discount", "ada diskon untuk anda", true},
		{"apa itu kas", "yang ada di tas", false},
		{"the", "the end", false},
	} {
		stemmer, split := terms.NewStemmer(), terms.Split(c.written)
		indexed := stemmer.Terms(split, terms.LanguageOf(terms.Leaning(split), terms.English))
		finds := slices.ContainsFunc(stemmer.Question(c.asked), func(w terms.Word) bool {
			return slices.ContainsFunc(w.Terms, func(term string) bool { return slices.Contains(indexed, term) })
		})
		if finds != c.finds {
			t.Errorf("%q finds %q: %t. The index has %q", c.asked, c.written, finds, indexed)
		}
	}
}

func TestNames(t *testing.T) {
	t.Parallel()
	for question, want := range map[string][]string{
		"Can I return Orion's valve from 2024? Explain why.": {"orion", "2024"},
		"WHAT IS THE LATE FEE":                               nil,
		"What Is The Late Fee?":                              nil,
	} {
		var got []string
		for _, word := range terms.NewStemmer().Question(question) {
			if word.Name {
				got = append(got, word.Text)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q names %q", question, got)
		}
	}
}

func TestIntent(t *testing.T) {
	t.Parallel()
	for question, want := range map[string]terms.Intent{
		"units by warehouse": terms.Tally, "top 5 stores": terms.Tally, "penjualan bulan lalu": terms.Tally,
		"How many pallets were lost?": terms.Tally, "How many days may I take?": terms.Quantity, "berapa dendanya": terms.Quantity,
		"What is covered by insurance?": terms.Open, "Can I pay by card?": terms.Open, "Who signs a contract?": terms.Open,
	} {
		if got := terms.IntentOf(question); got != want {
			t.Errorf("%q has intent %d, want %d", question, got, want)
		}
	}
}

func FuzzTerms(f *testing.F) {
	f.Add("The buyer's 1,250.00 pengembalian menulis")
	stemmer := terms.NewStemmer()
	f.Fuzz(func(t *testing.T, text string) {
		split := terms.Split(text)
		for _, language := range []terms.Language{terms.English, terms.Indonesian} {
			if stems := stemmer.Terms(split, language); len(stems) > len(split) || slices.Contains(split, "") {
				t.Errorf("%q gave %q and %q", text, split, stems)
			}
		}
	})
}
