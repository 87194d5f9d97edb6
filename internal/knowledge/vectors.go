package knowledge

import (
	"context"
	"database/sql"
	"encoding/binary"
	"sync"

	"gonum.org/v1/gonum/blas/gonum"

	"assay/internal/store"
)

// vectorStore keeps whole vectors: as bytes in SQLite, and in pgvector on Postgres.
type vectorStore struct {
	store *store.Store

	mu       sync.Mutex
	prepared bool
	// pgvector is the quoted schema that the extension is in, and empty on SQLite.
	pgvector string
}

// prepare comes before any other use, and only with a model, so that Postgres needs no extension without one.
func (v *vectorStore) prepare(ctx context.Context) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.prepared {
		return nil
	}
	_, isPostgres, err := v.store.Lend(ctx)
	if err == nil && isPostgres {
		err = v.store.Write(ctx, func(tx *sql.Tx) (err error) {
			v.pgvector, err = preparePgvector(ctx, tx)
			return err
		})
	}
	v.prepared = err == nil
	return err
}

func (v *vectorStore) insert(ctx context.Context, tx *sql.Tx, organization, edition string, vectors [][]float32) error {
	column, encode := "floats", func(vector []float32) any {
		return encodeFloats(vector)
	}
	if v.pgvector != "" {
		column, encode = "embedding", func(vector []float32) any { return vectorText(vector) }
	}
	return insertRows(ctx, tx, "passage_vectors (organization, passage, "+column+")", len(vectors), func(i int) []any {
		return []any{organization, passageID(edition, i), encode(vectors[i])}
	})
}

// similarities returns the cosine between a vector and each passage's, all being of length 1. It leaves out
// a passage that is gone.
func (v *vectorStore) similarities(
	ctx context.Context, organization string, ids []string, to []float32,
) (map[string]float64, error) {
	type row struct {
		id     string
		floats []byte
		cosine float64
	}
	args := parameters{organization}
	from := " FROM passage_vectors WHERE organization = $1 AND passage IN " + list(&args, ids)
	query, fields := "SELECT passage, floats"+from, func(r *row) []any { return []any{&r.id, &r.floats} }
	if v.pgvector != "" {
		question := list(&args, []string{vectorText(to)}) + "::" + v.pgvector + ".vector"
		query = "SELECT passage, " + v.pgvector + ".inner_product(embedding, " + question + ")" + from +
			" AND " + v.pgvector + ".vector_dims(embedding) = " + list(&args, []int{len(to)})
		fields = func(r *row) []any { return []any{&r.id, &r.cosine} }
	}
	rows, err := store.Rows(ctx, v.store, fields, query, args...)
	cosines := make(map[string]float64, len(rows))
	for _, r := range rows {
		if v.pgvector != "" {
			cosines[r.id] = r.cosine
		} else if vector := decodeFloats(r.floats); len(vector) == len(to) {
			cosines[r.id] = gonum.Implementation{}.Dsdot(len(to), vector, 1, to, 1)
		}
	}
	return cosines, err
}

func encodeFloats(vector []float32) []byte {
	floats, _ := binary.Append(nil, binary.LittleEndian, vector)
	return floats
}

func decodeFloats(floats []byte) []float32 {
	vector := make([]float32, len(floats)/4)
	_, _ = binary.Decode(floats, binary.LittleEndian, vector)
	return vector
}
