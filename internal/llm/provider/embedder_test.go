package provider_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"assay/internal/llm"
	"assay/internal/llm/provider"
	"assay/internal/problem"
)

var embeddingPaths = map[string]string{
	"openai": "/v1/embeddings", "azure": "/openai/v1/embeddings", "ollama": "/v1/embeddings", "compatible": "/v1/embeddings",
	"gemini": "/v1beta/models/small:batchEmbedContents",
}

func eachEmbedder(t *testing.T, test func(*testing.T, service)) {
	t.Parallel()
	for name := range embeddingPaths {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, named(name))
		})
	}
}

func (s service) embedder(t *testing.T, handle http.HandlerFunc) llm.Embedder {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	embedder, err := provider.NewEmbedder(provider.Settings{Model: s.name + "/small", URL: server.URL, Getenv: everyKey})
	if err != nil {
		t.Fatal(err)
	}
	return embedder
}

// replyWith answers in both protocols at once, and lists OpenAI's vectors backwards.
func replyWith(w http.ResponseWriter, vectors ...string) {
	var data, embeddings []string
	for i, vector := range vectors {
		data = slices.Insert(data, 0, fmt.Sprintf(`{"index": %d, "embedding": %s}`, i, vector))
		embeddings = append(embeddings, fmt.Sprintf(`{"values": %s}`, vector))
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"data": [%s], "embeddings": [%s]}`, strings.Join(data, ","), strings.Join(embeddings, ","))
}

func TestEmbeddingInBatchesAfterARateLimit(t *testing.T) {
	eachEmbedder(t, func(t *testing.T, s service) {
		var calls atomic.Int32
		embedder := s.embedder(t, func(w http.ResponseWriter, r *http.Request) {
			if calls.Add(1) == 2 {
				w.Header().Set("Retry-After", "0")
				w.WriteHeader(http.StatusTooManyRequests)
				return
			}
			var body struct {
				Input    []string
				Requests []struct {
					TaskType string
					Content  struct{ Parts []struct{ Text string } }
				}
			}
			err := json.NewDecoder(r.Body).Decode(&body)
			if err != nil || r.URL.Path != embeddingPaths[s.name] || !strings.HasSuffix(r.Header.Get(s.keyHeader), s.key()) {
				t.Errorf("a request to %s with %v: %v", r.URL.Path, r.Header, err)
			}
			for _, request := range body.Requests {
				if request.TaskType == "RETRIEVAL_DOCUMENT" {
					body.Input = append(body.Input, request.Content.Parts[0].Text)
				}
			}
			replyWith(w, body.Input...)
		})
		// Each text is the vector that the server gives it.
		texts := append(slices.Repeat([]string{"[3, 4]"}, 69), "[0, -2]")
		vectors, err := embedder.Embed(t.Context(), llm.ToBeFound, texts)
		want := append(slices.Repeat([][]float32{{0.6, 0.8}}, 69), []float32{0, -1})
		if err != nil || !slices.EqualFunc(vectors, want, slices.Equal) || calls.Load() != 4 {
			t.Errorf("%d calls gave %v, %v", calls.Load(), vectors, err)
		}
	})
}

func TestABadReplyGivesNoVectors(t *testing.T) {
	eachEmbedder(t, func(t *testing.T, s service) {
		for _, vectors := range [][]string{{}, {"[1]"}, {"[1]", "[]"}, {"[1]", "[0]"}, {"[1]", "[1, 2]"}, {"[1]", `["a"]`},
			{"[1]", "null"}, {"<"}} {
			embedder := s.embedder(t, func(w http.ResponseWriter, _ *http.Request) { replyWith(w, vectors...) })
			got, err := embedder.Embed(t.Context(), llm.ToFind, []string{"a", "b"})
			if got != nil || !errors.Is(err, llm.ErrRejected) ||
				!strings.Contains(problem.From(err).Remediation, "ASSAY_EMBEDDING_MODEL_URL") {
				t.Errorf("%v gives %v, %v", vectors, got, err)
			}
		}
	})
}

func TestEmbeddingSettings(t *testing.T) {
	t.Parallel()
	for model, want := range map[string]string{
		"openai": "openai/text-embedding-3-small", "Gemini/": "gemini/gemini-embedding-001", "ollama/a/b": "ollama/a/b",
		"ollama": "Set ASSAY_EMBEDDING_MODEL to ollama/NAME", "compatible/a": "Set ASSAY_EMBEDDING_MODEL_URL",
		"anthropic/a": "one of openai, azure, gemini, ollama, compatible",
	} {
		var got string
		if embedder, err := provider.NewEmbedder(provider.Settings{Model: model, Getenv: everyKey}); err != nil {
			got = problem.From(err).Remediation
		} else {
			got = embedder.Name()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q", model, got, want)
		}
	}
}
