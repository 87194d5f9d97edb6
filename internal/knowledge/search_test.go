package knowledge_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"assay/internal/access"
	"assay/internal/knowledge"
	"assay/internal/llm"
	"assay/internal/llm/llmtest"
	"assay/internal/problem"
	"assay/internal/store"
	"assay/internal/store/storetest"
)

var answers = []struct{ question, document, marked string }{
	{"What is the reimbursement for a room?", "travel.md", "Rooms are reimbursed up to 180 euros a night."},
	{"flights", "travel.md", "Employees fly economy on trips under six hours."},
	{"Can trips be extended?", "travel.md", "Yes, by three nights at your own expense."},
	{"What are the payment terms in Orion's agreement?", "Orion supply agreement.md", "Invoices are due within 45 days."},
	{"What are the payment terms in the Vega agreement?", "Vega supply agreement.md", "Invoices are due within 10 days."},
	{"What is the unit price of a steel flange?", "Orion supply agreement.md", "Steel flange | $40 | 5 days"},
	{"Which part is 2500?", "Orion supply agreement.md", "Copper valve | $2,500 | 3 weeks"},
	{"Kapan gudang menerima dan mengirim pesanan?", "kebijakan.md",
		"Barang akan dikirim dalam tiga hari kerja setelah pesanan diterima oleh gudang."},
	{"Berapa hari cuti tahunan?", "kebijakan.md", "Setiap karyawan berhak atas cuti tahunan selama 12 hari."},
	{"Berapa harga steel flange?", "Orion supply agreement.md", "Steel flange | $40 | 5 days"},
	{`"breakfast" AND (refund* OR -refunded) '); --` + "\x00\xff", "travel.md", "Breakfast is not refunded."},
}

func TestTheAnsweringSentenceComesFirst(t *testing.T) {
	everyWay(t, func(t *testing.T, open func() *knowledge.Index, _ *store.Store) {
		filled(t, open())
		x := open()
		for _, c := range answers {
			found := search(t, x, reader, c.question)
			if !found.Says {
				t.Errorf("%q is declined with a confidence of %.2f", c.question, found.Confidence)
				continue
			}
			var marked []string
			for _, span := range found.Hits[0].Answering {
				marked = append(marked, found.Hits[0].Text()[span.Start:span.End])
			}
			if found.Hits[0].Document != c.document || !slices.Equal(marked, []string{c.marked}) {
				t.Errorf("%q marks %q in %s, want %q", c.question, marked, found.Hits[0].Document, c.marked)
			}
		}
	})
}

func TestWhatTheDocumentsDoNotSayIsDeclined(t *testing.T) {
	everyWay(t, func(t *testing.T, open func() *knowledge.Index, _ *store.Store) {
		x := filled(t, open())
		for _, question := range []string{
			"Why is the sky blue?", "What are the payment terms in the Sirius agreement?", "What is the price of a titanium rotor?",
			"total invoices by month", "invoices by employee", "How many invoices were disputed last year?",
			"Apakah ada tunjangan sepeda?",
			"What time is it?", "what is the", "?!", "",
		} {
			if found := search(t, x, reader, question); found.Says {
				t.Errorf("%q is answered with %q", question, found.Hits[0].Text())
			}
		}
		if unknown := search(t, x, reader, "Please explain the Sirius agreement").Unknown; !slices.Equal(unknown, []string{"sirius"}) {
			t.Errorf("the unknown words are %q", unknown)
		}
	})
}

func TestOtherTextIsNeitherSeenNorFelt(t *testing.T) {
	everyWay(t, func(t *testing.T, open func() *knowledge.Index, _ *store.Store) {
		x := filled(t, open())
		const question = "When are invoices due for zeppelins?"
		before := search(t, x, reader, question)
		for _, other := range []knowledge.Source{{Organization: "rival", ID: "handbook"}, {Organization: "acme", ID: "board"}} {
			must(t, x.Put(t.Context(), other, "secret.pdf", "1", pages("Invoices are due for zeppelins.", "Invoices."), nil))
		}
		if after := search(t, open(), reader, question); !reflect.DeepEqual(before, after) {
			t.Errorf("the result changed from\n%+v to\n%+v", before, after)
		}
		if both := search(t, x, access.Full("acme", "handbook", "board"), question); both.Hits[0].Source != "board" {
			t.Errorf("a granted source is not searched: %+v", both.Hits[0])
		}
		if listed, err := x.Documents(t.Context(), access.Full("rival", "handbook", "board")); err != nil || len(listed) != 1 {
			t.Errorf("the other organization lists %+v, %v", listed, err)
		}
		for _, source := range []string{"handbook", "board"} {
			if _, _, err := x.Page(t.Context(), reader, source, "secret.pdf", 1); err == nil ||
				problem.From(err).Kind != problem.NotFound {
				t.Errorf("another's page in %s gives %v", source, err)
			}
		}
		for _, denied := range []access.Access{{}, {Organization: "acme"}, {Sources: []string{"handbook"}}} {
			_, searchErr := x.Search(t.Context(), denied, question, 5)
			if _, listErr := x.Documents(t.Context(), denied); searchErr == nil || listErr == nil {
				t.Errorf("%+v is let in: %v, %v", denied, searchErr, listErr)
			}
		}
	})
}

func TestBothStoresRankAlike(t *testing.T) {
	t.Parallel()
	for name, embedder := range map[string]llm.Embedder{"words": nil, "hybrid": &llmtest.Embedder{}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			postgres := storetest.Postgres(t)()
			if embedder != nil {
				forVectors(t, postgres)
			}
			one, other := filled(t, knowledge.New(storetest.SQLite(t)(), embedder)), filled(t, knowledge.New(postgres, embedder))
			for _, c := range answers {
				if a, b := search(t, one, reader, c.question), search(t, other, reader, c.question); !reflect.DeepEqual(a, b) {
					t.Errorf("%q:\nSQLite   %+v\nPostgres %+v", c.question, a, b)
				}
			}
		})
	}
}

func TestHitsSpreadOverPages(t *testing.T) {
	t.Parallel()
	x := knowledge.New(storetest.SQLite(t)(), nil)
	d := pages(strings.Repeat("Glaciers retreat in summer. ", 300), "Some glaciers retreat, and some advance.", "Deserts spread.")
	must(t, x.Put(t.Context(), handbook, "ice.pdf", "1", d, nil))
	if hits := search(t, x, reader, "glaciers retreat").Hits; len(hits) != 5 || hits[0].Page != 1 || hits[1].Page != 2 {
		t.Errorf("got %d hits, which start on pages %d and %d", len(hits), hits[0].Page, hits[1].Page)
	}
}

func TestSearchLimits(t *testing.T) {
	t.Parallel()
	x := knowledge.New(storetest.SQLite(t)(), nil)
	if found := search(t, x, reader, "glaciers"); found.Says || len(found.Hits) > 0 {
		t.Errorf("an empty index gives %+v", found)
	}
	must(t, x.Put(t.Context(), handbook, "ice.pdf", "1", pages(slices.Repeat([]string{"Glaciers retreat."}, 50)...), nil))
	if found, err := x.Search(t.Context(), reader, "glaciers", 1000); err != nil || len(found.Hits) != knowledge.MaxHits {
		t.Errorf("got %d hits, %v", len(found.Hits), err)
	}
	_, err := x.Search(t.Context(), reader, strings.Repeat("a", knowledge.MaxQuestionBytes+1), 5)
	if err == nil || problem.From(err).Kind != problem.TooLarge {
		t.Errorf("a long question gives %v", err)
	}
	err = x.Put(t.Context(), handbook, "long.pdf", "1", pages(slices.Repeat([]string{"Ice."},
		knowledge.MaxDocumentPassages+1)...), nil)
	if err == nil || problem.From(err).Kind != problem.TooLarge {
		t.Errorf("a long document gives %v", err)
	}
}
