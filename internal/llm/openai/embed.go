package openai

import (
	"context"
	"encoding/json"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"assay/internal/llm"
	"assay/internal/llm/wire"
)

// DefaultEmbeddingModel is used when the user names none.
const DefaultEmbeddingModel = openai.EmbeddingModelTextEmbedding3Small

// NewEmbedder returns the back end for OpenAI, Ollama and compatible servers, which embed alike.
func NewEmbedder(at wire.Endpoint) wire.EmbeddingBackend {
	return embedder(at.Versioned(), option.WithAPIKey(at.Key))
}

// NewAzureEmbedder returns the back end for the v1 API of an Azure resource.
func NewAzureEmbedder(at wire.Endpoint) wire.EmbeddingBackend { return embedder(onAzure(at)) }

func embedder(at wire.Endpoint, credential option.RequestOption) wire.EmbeddingBackend {
	service := openai.NewEmbeddingService(
		option.WithBaseURL(at.URL), credential, option.WithHTTPClient(wire.Client), option.WithMaxRetries(0))
	return func(ctx context.Context, _ llm.Purpose, texts []string) ([][]float32, error) {
		// The SDK's own decoding takes what is not a number for 0.
		var body []byte
		_, err := service.New(ctx, openai.EmbeddingNewParams{
			Model: at.Model, Input: openai.EmbeddingNewParamsInputUnion{OfArrayOfStrings: texts},
			EncodingFormat: openai.EmbeddingNewParamsEncodingFormatFloat,
		}, option.WithResponseBodyInto(&body))
		if err != nil {
			return nil, err
		}
		var reply struct {
			Data []struct {
				Index     uint
				Embedding []float32
			}
		}
		err = json.Unmarshal(body, &reply)
		vectors := make([][]float32, len(reply.Data))
		for _, item := range reply.Data {
			if item.Index < uint(len(vectors)) {
				vectors[item.Index] = item.Embedding
			}
		}
		return vectors, err
	}
}
