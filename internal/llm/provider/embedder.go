package provider

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"assay/internal/llm"
	"assay/internal/llm/gemini"
	"assay/internal/llm/openai"
	"assay/internal/llm/wire"
	"assay/internal/problem"
)

// textsAtOnce is the most that Hugging Face's server takes by default. Gemini takes 100, and OpenAI 2,048.
const textsAtOnce = 32

var embedders = map[string]struct {
	model   string
	connect func(wire.Endpoint) wire.EmbeddingBackend
}{
	"openai":     {openai.DefaultEmbeddingModel, openai.NewEmbedder},
	"azure":      {openai.DefaultEmbeddingModel, openai.NewAzureEmbedder},
	"gemini":     {gemini.DefaultEmbeddingModel, gemini.NewEmbedder},
	"ollama":     {"", openai.NewEmbedder},
	"compatible": {"", openai.NewEmbedder},
}

// EmbeddingVariables turns the planner's variables into the embedding model's. They share a time limit.
var EmbeddingVariables = strings.NewReplacer("ASSAY_MODEL_TIMEOUT", "ASSAY_MODEL_TIMEOUT", "ASSAY_MODEL", "ASSAY_EMBEDDING_MODEL")

type embedder struct {
	*model
	backend wire.EmbeddingBackend
}

// NewEmbedder checks the settings and returns their embedding model. It sends nothing.
func NewEmbedder(settings Settings) (llm.Embedder, error) {
	name, id, _ := strings.Cut(strings.TrimSpace(settings.Model), "/")
	kind, ok := embedders[strings.ToLower(name)]
	if !ok {
		return nil, aboutEmbeddings(misconfigured("The embedding model's provider is unknown.",
			fmt.Sprintf("No provider of embeddings is called %.20q.", name),
			"Set ASSAY_MODEL to PROVIDER/MODEL, where PROVIDER is one of openai, azure, gemini, ollama, compatible."))
	}
	if id == "" {
		settings.Model = name + "/" + kind.model
	}
	m, err := open(settings)
	if err != nil {
		return nil, aboutEmbeddings(err)
	}
	return embedder{m, kind.connect(m.at)}, nil
}

func (e embedder) Embed(ctx context.Context, purpose llm.Purpose, texts []string) ([][]float32, error) {
	var all [][]float32
	for batch := range slices.Chunk(texts, textsAtOnce) {
		err := e.call(ctx, e.explainEmbedding, func(ctx context.Context) *wire.Fault {
			vectors, fault := wire.Embed(ctx, e.backend, purpose, batch)
			all = append(all, vectors...)
			if fault == nil && slices.ContainsFunc(vectors, func(v []float32) bool { return len(v) != len(all[0]) }) {
				return &wire.Fault{Failure: llm.ErrRejected, Detail: "the vectors differ in size"}
			}
			return fault
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (e embedder) explainEmbedding(fault *wire.Fault) *problem.Error {
	if fault.Failure == llm.ErrRejected || fault.Failure == llm.ErrOverflow {
		return aboutEmbeddings(problem.New("The model's server did not accept the request.", e.said(fault),
			"Check ASSAY_MODEL and ASSAY_MODEL_URL, and that the model makes embeddings of texts as long as 512 tokens."))
	}
	return aboutEmbeddings(e.explain(fault))
}

func aboutEmbeddings(err error) *problem.Error {
	p := problem.From(err)
	p.Cause, p.Remediation = EmbeddingVariables.Replace(p.Cause), EmbeddingVariables.Replace(p.Remediation)
	return p.See("docs/documents.md#embedding-models")
}
