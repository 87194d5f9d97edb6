-- +goose Up
-- What all servers on one database must agree on: the key for secrets, and the bucket.
CREATE TABLE installation (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
-- Tells every server to drop its caches of a source. Times are microseconds since 1970.
CREATE TABLE deleted_sources (
    id           TEXT PRIMARY KEY,
    organization TEXT NOT NULL,
    -- Empty unless it was a lake's tenant.
    address      TEXT NOT NULL,
    tenant       TEXT NOT NULL,
    deleted_at   BIGINT NOT NULL
);
CREATE INDEX deleted_sources_by_time ON deleted_sources (deleted_at);
CREATE INDEX sources_by_id ON sources (id);
-- The token that made this one. Revoking it revokes this one too.
ALTER TABLE tokens ADD COLUMN parent TEXT REFERENCES tokens (id) ON DELETE CASCADE;
CREATE INDEX tokens_by_parent ON tokens (parent);
