package app

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"assay/internal/llm"
)

func TestAnEmbeddingServerGetsOnlyItsOwnKey(t *testing.T) {
	t.Setenv("ASSAY_MODEL_KEY", "planners")
	keys := make(chan string, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		keys <- r.Header.Get("Authorization")
		_, _ = io.WriteString(w, `{"data": [{"embedding": [1]}]}`)
	}))
	defer server.Close()
	for _, c := range []struct {
		models    Models
		own, want string
	}{
		{Models{Name: "compatible/a", URL: server.URL, Embedding: "compatible/b"}, "", "Bearer planners"},
		{Models{Name: "compatible/a", URL: server.URL + "/other", Embedding: "compatible/b", EmbeddingURL: server.URL}, "", ""},
		{Models{Embedding: "compatible/b", EmbeddingURL: server.URL}, "own", "Bearer own"},
	} {
		t.Setenv("ASSAY_EMBEDDING_MODEL_KEY", c.own)
		embedder, err := c.models.Embedder()
		if err == nil {
			_, err = embedder.Embed(t.Context(), llm.ToFind, []string{"text"})
		}
		if err != nil {
			t.Fatal(err)
		}
		if got := <-keys; got != c.want {
			t.Errorf("%+v sent %q, want %q", c.models, got, c.want)
		}
	}
}

func TestNothingIsEmbeddedUnasked(t *testing.T) {
	t.Parallel()
	if embedder, err := (Models{Name: "openai"}).Embedder(); embedder != nil || err != nil {
		t.Errorf("with no embedding model: %v, %v", embedder, err)
	}
	if embedder, err := (Models{Embedding: "ollama/b", HideValues: true}).Embedder(); embedder != nil || err == nil {
		t.Errorf("with hidden values: %v, %v", embedder, err)
	}
}
