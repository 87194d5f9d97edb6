package knowledge

import (
	"context"
	"database/sql"
	"encoding/json"

	"assay/internal/problem"
	"assay/internal/store"
)

// extensionLock names the advisory lock that processes queue for. It spells "vector".
const extensionLock = 0x766563746f72

// preparePgvector returns the schema that the extension is in, which need not be on the search path.
func preparePgvector(ctx context.Context, tx *sql.Tx) (schema string, err error) {
	if _, err := tx.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", extensionLock); err != nil {
		return "", err
	}
	if _, err := tx.ExecContext(ctx, "CREATE EXTENSION IF NOT EXISTS vector SCHEMA public"); err != nil {
		return "", problem.New("Postgres cannot keep the documents' vectors.",
			"ASSAY_EMBEDDING_MODEL is set, but the pgvector extension is not installed, or Assay's role may not create it.",
			"Install pgvector and run CREATE EXTENSION vector in Assay's database as a superuser, or unset ASSAY_EMBEDDING_MODEL.").
			See(docsPage + "#postgres").Because(err)
	}
	var hasColumn bool
	err = tx.QueryRowContext(ctx, `SELECT extnamespace::regnamespace::text,
		EXISTS (SELECT FROM pg_attribute WHERE attrelid = 'passage_vectors'::regclass AND attname = 'embedding')
		FROM pg_extension WHERE extname = 'vector'`).Scan(&schema, &hasColumn)
	if err == nil && !hasColumn {
		_, err = tx.ExecContext(ctx, "ALTER TABLE passage_vectors ADD COLUMN embedding "+schema+".vector;"+
			"CREATE INDEX passage_vectors_moved ON passage_vectors (passage) WHERE floats IS NOT NULL")
	}
	if err != nil {
		return "", err
	}
	return schema, adoptMoved(ctx, tx)
}

// adoptMoved converts the vectors that came from SQLite, so that a move embeds nothing again.
func adoptMoved(ctx context.Context, tx *sql.Tx) error {
	type moved struct {
		organization, passage string
		floats                []byte
	}
	for after := ""; ; {
		rows, err := store.Collect(ctx, tx, func(m *moved) []any { return []any{&m.organization, &m.passage, &m.floats} },
			`SELECT organization, passage, floats FROM passage_vectors WHERE floats IS NOT NULL AND passage > $1
			ORDER BY passage LIMIT 1000`, after)
		if err != nil || len(rows) == 0 {
			return err
		}
		for _, m := range rows {
			_, err := tx.ExecContext(ctx,
				`UPDATE passage_vectors SET floats = NULL, embedding = $3 WHERE organization = $1 AND passage = $2`,
				m.organization, m.passage, vectorText(decodeFloats(m.floats)))
			if err != nil {
				return err
			}
			after = m.passage
		}
	}
}

// vectorText is pgvector's form of input, which is that of JSON.
func vectorText(vector []float32) string {
	text, _ := json.Marshal(vector)
	return string(text)
}
