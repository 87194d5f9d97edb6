package wire

import (
	"context"
	"errors"
	"math"
	"net/url"

	"assay/internal/llm"
)

// EmbeddingBackend makes one attempt through Client, and returns the vectors in the order of the texts.
type EmbeddingBackend func(ctx context.Context, purpose llm.Purpose, texts []string) ([][]float32, error)

// MaxDimensions is twice those of the largest models.
const MaxDimensions = 8192

// Embed gets a vector of length 1 for each text. It tries again as Call does.
func Embed(ctx context.Context, backend EmbeddingBackend, purpose llm.Purpose, texts []string) ([][]float32, *Fault) {
	for n := 1; ; n++ {
		var s stream
		vectors, err := backend(context.WithValue(ctx, streamKey{}, &s), purpose, texts)
		fault, worded := errors.AsType[*Fault](err)
		switch {
		case err == nil:
			return vectors, normalize(vectors, len(texts))
		case errors.Is(s.err, llm.ErrTooLarge):
			return nil, &Fault{Failure: llm.ErrTooLarge}
		case !worded:
			return nil, &Fault{Failure: llm.ErrRejected, Detail: "the reply is not a list of vectors"}
		case n == Attempts || !fault.passing() || !pause(ctx, fault.wait(n)):
			return nil, fault
		}
	}
}

func normalize(vectors [][]float32, wanted int) *Fault {
	if len(vectors) != wanted {
		return &Fault{Failure: llm.ErrRejected, Detail: "the reply does not hold a vector for each text"}
	}
	for _, vector := range vectors {
		var squares float64
		for _, value := range vector {
			squares += float64(value) * float64(value)
		}
		if squares == 0 || math.IsInf(squares, 0) || len(vector) > MaxDimensions {
			return &Fault{Failure: llm.ErrRejected, Detail: "a vector is empty, all zeros or too large"}
		}
		for i, value := range vector {
			vector[i] = float32(float64(value) / math.Sqrt(squares))
		}
	}
	return nil
}

// Versioned adds the /v1 under which compatible servers answer, and which a bare host name leaves out.
func (at Endpoint) Versioned() Endpoint {
	if u, err := url.Parse(at.URL); err == nil && u.Path == "" {
		at.URL += "/v1"
	}
	return at
}
