package knowledge

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"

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

// CopyVectors completes a SQLite copy of Postgres with the vectors that pgvector holds.
func CopyVectors(ctx context.Context, from *sql.Tx, to *sql.DB) error {
	var hasColumn bool
	err := from.QueryRowContext(ctx,
		"SELECT EXISTS (SELECT FROM pg_attribute WHERE attrelid = to_regclass('passage_vectors') AND attname = 'embedding')").
		Scan(&hasColumn)
	if err != nil || !hasColumn {
		return err
	}
	rows, err := from.QueryContext(ctx,
		"SELECT organization, passage, embedding::text FROM passage_vectors WHERE embedding IS NOT NULL")
	if err != nil {
		return err
	}
	defer rows.Close()
	tx, err := to.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	for err == nil && rows.Next() {
		var organization, passage string
		var vector []float32
		if err = rows.Scan(&organization, &passage, store.JSON(&vector)); err == nil {
			_, err = tx.ExecContext(ctx, "UPDATE passage_vectors SET floats = $3 WHERE organization = $1 AND passage = $2",
				organization, passage, encodeFloats(vector))
		}
	}
	if err = errors.Join(err, rows.Err()); err != nil {
		return err
	}
	return tx.Commit()
}

// vectorText is pgvector's form of input, which is that of JSON.
func vectorText(vector []float32) string {
	text, _ := json.Marshal(vector)
	return string(text)
}
