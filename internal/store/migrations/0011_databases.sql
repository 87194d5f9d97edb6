-- +goose Up
-- What was last seen of a database source.
CREATE TABLE database_states (
    organization TEXT NOT NULL,
    source       TEXT NOT NULL,
    -- What its page shows, as JSON.
    findings     TEXT NOT NULL DEFAULT '{}',
    -- Its tables and columns, as JSON, to notice changes by. Basis stands for the address and the choice of tables.
    shape        TEXT NOT NULL DEFAULT 'null',
    basis        TEXT NOT NULL DEFAULT '',
    -- When its next local copy is due, in microseconds since 1970, or 0.
    due_at       BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (organization, source),
    FOREIGN KEY (organization, source) REFERENCES sources (organization, id) ON DELETE CASCADE
);
CREATE INDEX database_states_by_due_at ON database_states (due_at);
