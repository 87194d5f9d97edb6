package knowledge_test

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"assay/internal/access"
	"assay/internal/knowledge"
	"assay/internal/llm/llmtest"
	"assay/internal/source/document"
	"assay/internal/store"
	"assay/internal/store/storetest"
)

var (
	handbook = knowledge.Source{Organization: "acme", ID: "handbook"}
	reader   = access.Full("acme", "handbook")
)

var library = map[string]string{
	"travel.md": `# Travel policy
## Flights
Employees fly economy on trips under six hours. Upgrades are paid personally.
## Hotels
Rooms are reimbursed up to 180 euros a night. Breakfast is not refunded. Keep every receipt.
## Vehicles
A hired automobile needs a manager's approval.
## Questions
May I extend a trip? Yes, by three nights at your own expense.`,
	"Orion supply agreement.md": `# Agreement
4.1. Payment Terms. Invoices are due within 45 days. Disputes go to arbitration in Lisbon.

| Part | Unit price | Lead time |
| --- | --- | --- |
| Copper valve | $2,500 | 3 weeks |
| Steel flange | $40 | 5 days |
| Rubber gasket | $3 | 2 days |`,
	"Vega supply agreement.md": "# Agreement\n4.1. Payment Terms. Invoices are due within 10 days. Disputes go to court in Oslo.",
	"kebijakan.md": `# Kebijakan toko
## Pengiriman
Barang akan dikirim dalam tiga hari kerja setelah pesanan diterima oleh gudang.
## Pengembalian
Pelanggan yang ingin mengembalikan barang harus menunjukkan bukti pembelian.
## Cuti
Setiap karyawan berhak atas cuti tahunan selama 12 hari.`,
}

// files writes texts to disk. Their versions are their contents.
func files(t *testing.T, texts map[string]string) []knowledge.File {
	t.Helper()
	var written []knowledge.File
	for name, text := range texts {
		path := filepath.Join(t.TempDir(), "file")
		must(t, os.WriteFile(path, []byte(text), 0o600))
		open := func(context.Context) (*os.File, error) { return os.Open(path) }
		written = append(written, knowledge.File{Name: name, Version: strconv.Quote(text), Open: open})
	}
	return written
}

func filled(t *testing.T, x *knowledge.Index) *knowledge.Index {
	t.Helper()
	must(t, x.Sync(t.Context(), handbook, files(t, library), nil))
	return x
}

// pages returns a document with a paragraph on each page.
func pages(texts ...string) *document.Document {
	d := &document.Document{Title: "Untitled", Pages: len(texts)}
	for i, text := range texts {
		d.Blocks = append(d.Blocks, document.Block{Kind: document.Paragraph, Page: i + 1, Text: text})
	}
	return d
}

func search(t *testing.T, x *knowledge.Index, a access.Access, question string) knowledge.Result {
	t.Helper()
	found, err := x.Search(t.Context(), a, question, 5)
	must(t, err)
	return found
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func count(t *testing.T, s *store.Store, from string) (rows int) {
	t.Helper()
	must(t, s.Read(t.Context(), func(db *sql.DB) error { return db.QueryRow("SELECT count(*) FROM " + from).Scan(&rows) }))
	return rows
}

func hasPgvector(t *testing.T, s *store.Store) bool {
	t.Helper()
	return count(t, s, "pg_available_extensions WHERE name = 'vector'") > 0
}

// forVectors skips the test on a Postgres that cannot hold any.
func forVectors(t *testing.T, s *store.Store) *store.Store {
	t.Helper()
	_, isPostgres, err := s.Lend(t.Context())
	must(t, err)
	if isPostgres && !hasPgvector(t, s) {
		t.Skip("this Postgres lacks pgvector: .ci/postgres --install fetches one that has it")
	}
	return s
}

// everyWay runs a test on both stores, by words and with a model. Each call of open is like another process.
func everyWay(t *testing.T, test func(t *testing.T, open func() *knowledge.Index, s *store.Store)) {
	t.Parallel()
	t.Run("words", func(t *testing.T) {
		t.Parallel()
		storetest.Each(t, func(t *testing.T, open storetest.Opener) {
			test(t, func() *knowledge.Index { return knowledge.New(open(), nil) }, open())
		})
	})
	t.Run("hybrid", func(t *testing.T) {
		t.Parallel()
		storetest.Each(t, func(t *testing.T, open storetest.Opener) {
			test(t, func() *knowledge.Index { return knowledge.New(open(), &llmtest.Embedder{}) }, forVectors(t, open()))
		})
	})
}
