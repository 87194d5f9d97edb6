package knowledge

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"slices"
	"strings"

	"assay/internal/knowledge/passage"
	"assay/internal/knowledge/rank"
	"assay/internal/llm"
	"assay/internal/store"
	"assay/internal/words"
)

// probe is embedded beside every question and document. Its vector tells one model from another that a server
// offers under the same name.
const probe = "The lighthouse keeper painted the stairs yellow."

// embeddedAtOnce is the step in which progress moves.
const embeddedAtOnce = 64

// model identifies the space that vectors lie in.
type model struct {
	name  string
	probe []byte
}

func (m model) is(other model) bool {
	return m.name == other.name && rank.SameSigns(m.probe, other.probe)
}

// embedded is the vectors of a document's passages.
type embedded struct {
	model
	vectors [][]float32
}

// embedQuestions also learns which model is answering. The probe's vector comes last.
func (x *Index) embedQuestions(ctx context.Context, questions ...string) (embedded, error) {
	if err := x.vectors.prepare(ctx); err != nil {
		return embedded{}, err
	}
	vectors, err := x.embedder.Embed(ctx, llm.ToFind, append(questions, probe))
	if err != nil {
		return embedded{}, err
	}
	return embedded{model{x.embedder.Name(), rank.Signs(vectors[len(questions)])}, vectors}, nil
}

// Check tries the embedding model, and the store's means of keeping vectors. It needs a model.
func (x *Index) Check(ctx context.Context) error {
	_, err := x.embedQuestions(ctx)
	return err
}

func (x *Index) embed(ctx context.Context, name string, passages []passage.Passage, progress Progress) (embedded, error) {
	if x.embedder == nil || len(passages) == 0 {
		return embedded{}, nil
	}
	probed, err := x.embedQuestions(ctx)
	if err != nil {
		return embedded{}, err
	}
	e := embedded{model: probed.model}
	for batch := range slices.Chunk(passages, embeddedAtOnce) {
		progress.report(float64(len(e.vectors)) / float64(len(passages)))
		texts := make([]string, len(batch))
		for i, p := range batch {
			texts[i] = strings.Join(append([]string{words.Plain(stem(name))}, p.Headings...), " > ") + "\n" + p.Text()
		}
		vectors, err := x.embedder.Embed(ctx, llm.ToBeFound, texts)
		if err != nil {
			return embedded{}, err
		}
		if len(vectors[0]) != len(probed.vectors[0]) {
			return embedded{}, errChanging()
		}
		e.vectors = append(e.vectors, vectors...)
	}
	return e, nil
}

// storeVectors does nothing if the document has been replaced meanwhile.
func (x *Index) storeVectors(ctx context.Context, tx *sql.Tx, to Source, edition string, e embedded) error {
	if len(e.vectors) == 0 {
		return nil
	}
	var signs []byte
	for _, vector := range e.vectors {
		signs = append(signs, rank.Signs(vector)...)
	}
	there, err := store.Changed(ctx, tx,
		`UPDATE documents SET model = $3, probe = $4, signs = $5 WHERE organization = $1 AND id = $2`,
		to.Organization, edition, e.name, e.probe, signs)
	if err != nil || !there {
		return err
	}
	return x.vectors.insert(ctx, tx, to.Organization, edition, e.vectors)
}

type outdated struct {
	source   Source
	id, name string
	model
}

func (x *Index) outdated(ctx context.Context, condition string, args ...any) ([]outdated, error) {
	if x.embedder == nil {
		return nil, nil
	}
	documents, err := store.Rows(ctx, x.store, func(d *outdated) []any {
		return []any{&d.source.Organization, &d.source.ID, &d.id, &d.name, &d.model.name, &d.probe}
	}, `SELECT organization, source, id, name, model, probe FROM documents WHERE passages > 0`+condition+` ORDER BY 1, 2, 4`,
		args...)
	if err != nil || len(documents) == 0 {
		return nil, err
	}
	present, err := x.embedQuestions(ctx)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(documents, func(d outdated) bool { return d.is(present.model) }), nil
}

// Outdated returns the sources of all organizations that need Embed, as they do after a change of model.
func (x *Index) Outdated(ctx context.Context) ([]Source, error) {
	documents, err := x.outdated(ctx, "")
	var sources []Source
	for _, d := range documents {
		sources = append(sources, d.source)
	}
	return slices.Compact(sources), err
}

// Embed gives vectors of the present model to the source's documents that have none, from their stored passages.
func (x *Index) Embed(ctx context.Context, s Source, progress Progress) error {
	documents, err := x.outdated(ctx, " AND organization = $1 AND source = $2", s.Organization, s.ID)
	if err != nil {
		return unlessOverBudget(err)
	}
	for i, d := range documents {
		if err := x.embedAgain(ctx, d, progress.part(i, len(documents))); err != nil {
			return unlessOverBudget(err)
		}
		progress.part(i, len(documents))(1)
	}
	return nil
}

// unlessOverBudget lets documents go without vectors for now. Outdated finds them again.
func unlessOverBudget(err error) error {
	if errors.Is(err, llm.ErrOverBudget) {
		return nil
	}
	return err
}

func (x *Index) embedAgain(ctx context.Context, d outdated, progress Progress) error {
	stored, err := x.passagesOf(ctx, d.source.Organization, d.id, 0, math.MaxInt32)
	if err != nil {
		return err
	}
	passages := make([]passage.Passage, len(stored))
	for i, p := range stored {
		passages[i] = p.Passage
	}
	e, err := x.embed(ctx, d.name, passages, progress)
	if err != nil {
		return err
	}
	return x.change(ctx, d.source, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM passage_vectors WHERE organization = $1
			AND passage IN (SELECT id FROM passages WHERE organization = $1 AND document = $2)`, d.source.Organization, d.id)
		if err != nil {
			return err
		}
		return x.storeVectors(ctx, tx, d.source, d.id, e)
	})
}
