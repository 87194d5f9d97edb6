package llmtest

import (
	"cmp"
	"context"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"unicode"

	"assay/internal/llm"
)

// Embedder stands in for an embedding model: a text's vector is the sum of a random one for each of its words.
type Embedder struct {
	// Model is its name, and Seed picks its random vectors.
	Model string
	Seed  uint64
	// Dimensions are 384 if 0.
	Dimensions int
	// Synonyms maps a word to another that means the same.
	Synonyms map[string]string
	// Err, if set, fails every call.
	Err error
	// Passages counts the texts that it has embedded to be found.
	Passages atomic.Int64
}

// Name implements llm.Embedder.
func (e *Embedder) Name() string { return "test/" + e.Model }

// Embed implements llm.Embedder.
func (e *Embedder) Embed(_ context.Context, purpose llm.Purpose, texts []string) ([][]float32, error) {
	if e.Err != nil {
		return nil, e.Err
	}
	if purpose == llm.ToBeFound {
		e.Passages.Add(int64(len(texts)))
	}
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = e.vector(text)
	}
	return vectors, nil
}

func (e *Embedder) vector(text string) []float32 {
	vector := make([]float32, cmp.Or(e.Dimensions, 384))
	vector[0] = 0.5 // never all zeros
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		hash := fnv.New64()
		hash.Write([]byte(cmp.Or(e.Synonyms[word], word)))
		random, bits := rand.NewPCG(hash.Sum64(), e.Seed), uint64(0)
		for i := range vector {
			if i%64 == 0 {
				bits = random.Uint64()
			}
			vector[i] += float32(int(bits>>(i%64)&1)*2 - 1)
		}
	}
	var squares float32
	for _, value := range vector {
		squares += value * value
	}
	for i := range vector {
		vector[i] /= float32(math.Sqrt(float64(squares)))
	}
	return vector
}
