package llmtest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
)

// NewEmbeddingServer serves OpenAI's protocol for embeddings, with the vector that a function gives each text. Close it after use.
func NewEmbeddingServer(vector func(text string) []int) *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var asked struct{ Input []string }
		_ = json.NewDecoder(r.Body).Decode(&asked)
		var data []map[string]any
		for i, text := range asked.Input {
			data = append(data, map[string]any{"index": i, "embedding": vector(text)})
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{"data": data})
	}))
}
