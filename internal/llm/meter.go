package llm

import "context"

// Meter makes a call or refuses it, and counts what it used. Sent is an estimate of its input in tokens. A usage with no
// Input is an estimate too. A nil Meter counts nothing.
type Meter func(ctx context.Context, model string, sent int, call func() (Usage, error)) error

// TokensIn estimates the tokens in so many bytes of text.
func TokensIn(bytes int) int { return (bytes + 3) / 4 }

// Model returns a model whose every call goes through the meter.
func (m Meter) Model(model Model) Model {
	if m == nil {
		return model
	}
	return &meteredModel{model, m}
}

type meteredModel struct {
	Model
	meter Meter
}

func (m *meteredModel) Complete(ctx context.Context, request Request) (reply Reply, _ error) {
	err := m.meter(ctx, m.Name(), TokensIn(request.size()), func() (_ Usage, err error) {
		if reply, err = m.Model.Complete(ctx, request); reply.Usage == (Usage{}) {
			return Usage{Output: TokensIn(reply.size())}, err
		}
		return reply.Usage, err
	})
	return reply, err
}

func (r Request) size() (bytes int) {
	for _, block := range r.System {
		bytes += len(block.Text)
	}
	for _, tool := range r.Tools {
		bytes += len(tool.Description) + len(tool.Schema)
	}
	for _, message := range r.Messages {
		bytes += message.size()
	}
	return bytes
}

func (m Message) size() int {
	bytes := len(m.Text)
	for _, call := range m.Calls {
		bytes += len(call.Arguments)
	}
	for _, result := range m.Results {
		bytes += len(result.Content)
	}
	return bytes
}

// Embedder returns an embedder whose every call goes through the meter.
func (m Meter) Embedder(embedder Embedder) Embedder {
	if m == nil || embedder == nil {
		return embedder
	}
	return meteredEmbedder{embedder, m}
}

type meteredEmbedder struct {
	Embedder
	meter Meter
}

func (m meteredEmbedder) Embed(ctx context.Context, purpose Purpose, texts []string) (vectors [][]float32, _ error) {
	var bytes int
	for _, text := range texts {
		bytes += len(text)
	}
	err := m.meter(ctx, m.Name(), TokensIn(bytes), func() (_ Usage, err error) {
		vectors, err = m.Embedder.Embed(ctx, purpose, texts)
		return Usage{}, err
	})
	return vectors, err
}
