package sources_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"assay/internal/answer"
	"assay/internal/api/apitest"
	"assay/internal/app"
	"assay/internal/llm/llmtest"
	"assay/internal/store"
	"assay/internal/store/storetest"
)

const agreement = "# Agreement\n\n## Order limit\n\nThe order limit is $25 for each order.\n\n## Notice\n\nTermination needs quaint notice.\n"

func wantEach(t *testing.T, text string, isThere bool, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) != isThere {
			t.Errorf("%q being there is not %v in %s", part, isThere, text)
		}
	}
}

func TestDocumentsFromUploadToDeletion(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open storetest.Opener) {
		db := open()
		s := apitest.Start(t, apitest.Options{Serving: app.Serving{Store: db}})
		everyone := map[string]bool{"everyone": true}
		indexed := func() string {
			texts, err := store.Rows(t.Context(), db, func(text *string) []any { return []any{text} },
				"SELECT content FROM passages")
			if err != nil {
				t.Fatal(err)
			}
			return strings.Join(texts, "\n")
		}
		orders := upload(t, s, s.Member, apitest.Files{"orders.csv": ordersCSV})
		s.Member.Do(http.MethodPut, "/sources/"+orders.ID+"/sharing", everyone).OK()
		papers := upload(t, s, s.Member, apitest.Files{"agreement.md": agreement, "secret plan.pdf": "%PDF-1.7 cut short"})
		at := "/sources/" + papers.ID
		wantEach(t, s.Member.Get(at+"/documents").OK().Text, true, `"has_tables":false`, "secret plan.pdf", "It is damaged")
		wantEach(t, s.Member.Get(at+"/documents/page?path=agreement.md").OK().Text, true, "quaint notice")
		file := s.Member.Get(at + "/documents/file?path=agreement.md").OK()
		if file.Text != agreement || !strings.HasPrefix(file.Header.Get("Content-Disposition"), "attachment") {
			t.Errorf("the original came as %v", file.Header)
		}
		for _, missing := range []string{"/page?path=agreement.md&page=2", "/page?path=other.md", "/file?path=../agreement.md"} {
			s.Member.Get(at + "/documents" + missing).Want(http.StatusNotFound)
		}
		s.Admin.Get(at + "/documents/page?path=agreement.md").Want(http.StatusNotFound)
		wantEach(t, s.Member.Get("/starters").OK().Text, true, "say about order limit?")

		var a answer.Answer
		for _, turn := range [][2]string{
			{"What notice does termination need?", "quaint notice"},
			{"how many orders have amount over the order limit in our agreement", `"rows":[[2]]`},
			{"What does the agreement say about pets?", "secret plan.pdf could not be read"},
			{"total amount", "1050.5"},
		} {
			got := s.Member.Post("/ask", map[string]any{"question": turn[0], "thread_id": a.ThreadID}).OK()
			wantEach(t, got.Text, true, turn[1])
			got.Into(&a)
		}
		thread, told := "/threads/"+a.ThreadID, []string{"quaint", "$25", "secret plan"}
		s.Member.Do(http.MethodPut, thread+"/sharing", map[string]bool{"organization": true}).OK()
		wantEach(t, s.Member.Get(thread).OK().Text, true, told...)
		wantEach(t, s.Admin.Get(thread).OK().Text, false, told...)
		wantEach(t, s.Admin.Get(thread).OK().Text, true, "1050.5")
		wantEach(t, s.Admin.Post("/ask", map[string]any{"question": "What notice does termination need?"}).OK().Text, false,
			"quaint")

		settled(t, s, s.Member, http.MethodPost, at+"/files",
			apitest.Files{"agreement.md": strings.ReplaceAll(agreement, "quaint", "brisk")})
		wantEach(t, indexed(), false, "quaint")
		wantEach(t, ask(t, s, s.Member, "What notice does termination need?").Text, true, "brisk notice")

		s.Member.Do(http.MethodDelete, at, nil).OK()
		wantEach(t, indexed(), false, "notice")
		wantEach(t, s.Member.Get(thread).OK().Text, false, told...)
	})
}

func TestAServerEmbedsItsDocumentsForANewModel(t *testing.T) {
	t.Parallel()
	db, home := storetest.SQLite(t)(), t.TempDir()
	t.Run("with no model", func(t *testing.T) {
		s := apitest.Start(t, apitest.Options{Settings: app.Settings{Home: home}, Serving: app.Serving{Store: db}})
		upload(t, s, s.Member, apitest.Files{"agreement.md": agreement})
	})
	embeddings := llmtest.NewEmbeddingServer(func(text string) []int { return []int{1, len(text)} })
	t.Cleanup(embeddings.Close)
	apitest.Start(t, apitest.Options{Empty: true, Serving: app.Serving{Store: db},
		Settings: app.Settings{Home: home, Models: app.Models{Embedding: "compatible/small", EmbeddingURL: embeddings.URL}}})
	apitest.Eventually(t, "the vectors", func() bool {
		models, err := store.Rows(t.Context(), db, func(name *string) []any { return []any{name} }, "SELECT model FROM documents")
		return err == nil && slices.Equal(models, []string{"compatible/small"})
	})
}
