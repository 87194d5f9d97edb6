package llm

import "context"

// Embedder turns texts into vectors that lie close when their meanings do. It is safe for concurrent use.
type Embedder interface {
	// Name is "provider/model".
	Name() string
	// Embed returns a vector for each text, in order. All have the same number of dimensions, and a
	// length of 1. Errors are those of Model.Complete.
	Embed(ctx context.Context, purpose Purpose, texts []string) ([][]float32, error)
}

// Purpose says which side of a search a text is on, since some models embed the two differently.
type Purpose int

// The purposes.
const (
	ToFind Purpose = iota
	ToBeFound
)
