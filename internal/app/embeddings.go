package app

import (
	"context"

	"assay/internal/knowledge"
	"assay/internal/llm"
	"assay/internal/llm/provider"
	"assay/internal/problem"
)

// Embedder returns the model that search uses, or nil if none is chosen. It sends nothing.
func (m Models) Embedder() (llm.Embedder, error) {
	switch {
	case m.Embedding == "":
		return nil, nil
	case m.HideValues:
		return nil, problem.New("An embedding model cannot be used with --hide-values.", "It is sent all the text of the documents.",
			"Unset ASSAY_EMBEDDING_MODEL to search by words, or leave out --hide-values.").
			OfKind(problem.Usage).See("docs/documents.md#embedding-models")
	}
	return provider.NewEmbedder(m.beside(m.Embedding, m.EmbeddingURL, provider.EmbeddingVariables))
}

func (a *App) tryEmbeddings(ctx context.Context) (string, error) {
	embedder, err := a.settings.Models.Embedder()
	switch {
	case err != nil:
		return "", err
	case embedder == nil:
		return "", unused("Documents are searched by words. Set ASSAY_EMBEDDING_MODEL to search by meaning too.")
	}
	return embedder.Name() + " embedded a made-up sentence.", knowledge.New(a.store, embedder).Check(ctx)
}
