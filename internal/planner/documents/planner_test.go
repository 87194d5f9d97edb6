package documents_test

import (
	"strings"
	"testing"

	"assay/internal/llm/llmtest"
	"assay/internal/store"
)

const (
	declined  = "cannot_answer"
	uncited   = "\n0 citations"
	lateInput = "invoices with days to pay over the payment terms in the Harbor agreement"
)

func TestQuestionsFindTheirPlace(t *testing.T) {
	t.Parallel()
	d := shop(t)
	for questions, parts := range map[string][]string{
		"How long is parental leave?": {"answered Leave Policy.md: “Parental leave lasts 16 weeks.” [1]",
			"Document Leave Policy.md"},
		"What is the late fee?": {"1.5% a month", "$40 is charged"},
		"Berapa uang harian untuk perjalanan dinas?": {"cite 1 Kebijakan Perjalanan.txt: Uang harian",
			"Pencarian dalam dokumen"},
		"What does Leave Policy say about sick leave?": {"cite 1 Leave Policy.md: Sick leave needs"},

		"What does the leave policy say about sabbaticals?": {declined, "from the documents", "“sabbaticals”", uncited},
		"What is the capital of France?":                    {declined, "The documents do not say either", uncited},
		"What is the mascot of the shop?":                   {declined, uncited},

		"total amount by region":                        {"2 rows", uncited},
		"Which customers receive a reminder?":           {declined, uncited, "In the documents: Which"},
		"how many overdue invoices were there in 2024?": {declined, uncited},
		"late fee by region":                            {declined, uncited},
		"minimum amount": {"clarify", "In the documents: minimum amount",
			"In the data: minimum amount"},
		"In the documents: minimum amount": {"$750"},
		"In the data: minimum amount":      {"[[400]]", uncited},

		"How long is parental leave? / Is it paid?": {"cite 1 Leave Policy.md",
			"paid in full"},
		"How long is parental leave? / what about sick leave?":                           {"cite 1 Leave Policy.md: Sick leave"},
		"What is the late fee in the Harbor agreement? / What about Summit?":             {"cite 1 Summit Supplier Agreement.md: A late fee of $40"},
		"What is the late fee in the Summit agreement? / and the payment terms?":         {"cite 1 Summit Supplier Agreement.md: The buyer pays"},
		"How long is parental leave? / total amount":                                     {"[[6300]]", uncited},
		"What is the late fee in the Harbor agreement? / what about the minimum amount?": {"$750"},
		"7": {declined, uncited},
		"What is the late fee? / Is this sick leave?": {"cite 1 Leave Policy.md: Sick leave"},
		"total amount by region / and the reminder?":  {declined, uncited},

		lateInput: {"3 rows", "30 days, taken from Harbor Supplier Agreement.md: “Invoices are due",
			"cite 1 Harbor"},
		lateInput + " / only in the North": {"1 rows", "cite 1 Harbor"},
		lateInput + " / total amount":      {"[[6300]]", uncited},
		"how many invoices have amount below the minimum amount in the Harbor contract": {"[[2]]", "$750, taken from"},
		"invoices with discount above the discount cap in our supplier agreement":       {"2 rows", "10%, taken from"},
		"faktur dengan amount di atas batas belanja dalam kebijakan perjalanan":         {"2 rows", "Rp 1.000, diambil dari"},
		"invoices with days to pay over the payment terms in our supplier agreement": {declined, "30 days in Harbor",
			"Net 60 in Summit"},
		"invoices with days to pay over the payment terms in the Valley agreement":   {declined, "found no figure"},
		"invoices with days to pay over the delivery window in the Harbor agreement": {declined, "no one clear figure"},
		"invoices with amount over the payment terms in the Harbor agreement":        {"gives 30 days", uncited, "!rows ["},
		"which customers are past the payment terms in the Harbor agreement?": {"clarify", uncited,
			"which customers with days to pay over the payment terms in the Harbor agreement"},
		"which customers with days to pay over the payment terms in the Harbor agreement": {"3 rows", "cite 1 Harbor"},
		"How long is parental leave? / Is it taxed?":                                      {declined, uncited},

		"what data do I have?": {"[Leave Policy.md 1]", "[invoices 5", "!README.md 1"},
	} {
		t.Run(questions, func(t *testing.T) {
			want(t, shown(d.in(t).ask(strings.Split(questions, " / ")...)), parts...)
		})
	}
}

func TestTheIndexFollowsTheFolder(t *testing.T) {
	t.Parallel()
	d := shop(t)
	late := d.ask(lateInput)
	want(t, shown(d.analyst().Run(t.Context(), late.Plan)), "3 rows", "cite 1 Harbor")

	d.write("Summit Supplier Agreement.md", "# Payment terms\n\nThe buyer pays Net 30.\n")
	want(t, shown(d.ask(strings.Replace(lateInput, "Harbor", "supplier", 1))), "3 rows", "\n2 citations")

	d.write("Harbor Supplier Agreement.md", "# Payment terms\n\nInvoices are due within 300 days of their date.\n")
	d.write("Warranty.pdf", "%PDF-1.7 cut short")
	want(t, shown(d.analyst().Run(t.Context(), late.Plan)), declined, "no longer has the passage", "!rows [")
	want(t, shown(d.ask("How many days of notice to terminate?")), declined, "Warranty.pdf could not be read", "damaged")
	want(t, shown(d.ask("How long is parental leave?")), "16 weeks", "Warranty.pdf could not be read")
	want(t, shown(d.ask("total amount")), "[[6300]]", "!Warranty")

	d.remove("[HKLSW]*")
	want(t, shown(d.ask("How long is parental leave?")), declined, "!documents")
	if left, err := store.Rows(t.Context(), d.store, func(id *string) []any { return []any{id} },
		"SELECT id FROM passages"); err != nil ||
		len(left) > 0 {
		t.Errorf("passages are left: %v, %v", left, err)
	}
}

func TestAFolderOfOnlyDocuments(t *testing.T) {
	t.Parallel()
	d := shop(t)
	d.remove("*.csv")
	want(t, shown(d.ask("what data do I have?")), "5 rows", "[README.md 1]", "say about payment terms?")
	want(t, shown(d.ask("help")), "I quote the passages")
	want(t, shown(d.ask("total sales by region")), declined, "from the documents")
	want(t, shown(d.ask("What is the mascot of the shop?")), "heron")
}

func TestAnotherEmbeddingModelIndexesAgain(t *testing.T) {
	t.Parallel()
	d := shop(t)
	for _, name := range []string{"first", "second"} {
		want(t, shown(d.embedding(&llmtest.Embedder{Model: name}).ask("How long is parental leave?")), "16 weeks",
			"!being indexed")
		models, err := store.Rows(t.Context(), d.store, func(m *string) []any { return []any{m} },
			"SELECT DISTINCT model FROM documents")
		if err != nil || len(models) != 1 || models[0] != "test/"+name {
			t.Errorf("after %s the vectors are of %v: %v", name, models, err)
		}
	}
}
