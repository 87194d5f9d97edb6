package gemini

import (
	"context"

	"google.golang.org/genai"

	"assay/internal/llm"
	"assay/internal/llm/wire"
)

// DefaultEmbeddingModel is used when the user names none.
const DefaultEmbeddingModel = "gemini-embedding-001"

var taskTypes = map[llm.Purpose]string{llm.ToFind: "RETRIEVAL_QUERY", llm.ToBeFound: "RETRIEVAL_DOCUMENT"}

// NewEmbedder returns the back end for embeddings.
func NewEmbedder(at wire.Endpoint) wire.EmbeddingBackend {
	return func(ctx context.Context, purpose llm.Purpose, texts []string) (vectors [][]float32, err error) {
		defer recoverAssertion(&err)
		client, err := connect(ctx, at)
		if err != nil {
			return nil, err
		}
		contents := make([]*genai.Content, len(texts))
		for i, text := range texts {
			contents[i] = genai.NewContentFromText(text, genai.RoleUser)
		}
		reply, err := client.Models.EmbedContent(ctx, at.Model, contents, &genai.EmbedContentConfig{TaskType: taskTypes[purpose]})
		if err != nil {
			return nil, err
		}
		for _, embedding := range reply.Embeddings {
			if embedding != nil {
				vectors = append(vectors, embedding.Values)
			}
		}
		return vectors, nil
	}
}
