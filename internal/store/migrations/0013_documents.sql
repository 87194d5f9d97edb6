-- +goose Up
CREATE TABLE document_sources (
    organization TEXT NOT NULL,
    source       TEXT NOT NULL,
    -- New after every change to the source's documents, so that a process knows when its copy of the index is old.
    stamp        TEXT NOT NULL,
    passages     BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (organization, source)
);

CREATE TABLE documents (
    organization TEXT NOT NULL,
    -- New for every version.
    id           TEXT NOT NULL,
    source       TEXT NOT NULL,
    name         TEXT NOT NULL,
    version      TEXT NOT NULL,
    passages     BIGINT NOT NULL,
    -- The title, pages and headings, or why the file could not be read, as JSON.
    description  TEXT NOT NULL,
    -- The embedding model's name, and the signs of its vector for a fixed sentence. Empty without vectors.
    model        TEXT NOT NULL DEFAULT '',
    probe        BYTEA,
    -- The counts of each passage's words, and the signs of its vector.
    terms        BYTEA,
    signs        BYTEA,
    PRIMARY KEY (id, organization),
    UNIQUE (organization, source, name),
    FOREIGN KEY (organization, source) REFERENCES document_sources (organization, source) ON DELETE CASCADE
);

CREATE TABLE passages (
    organization TEXT NOT NULL,
    id           TEXT NOT NULL,
    document     TEXT NOT NULL,
    number       BIGINT NOT NULL,
    page         BIGINT NOT NULL,
    -- The headings and blocks, as JSON.
    content      TEXT NOT NULL,
    PRIMARY KEY (id, organization),
    FOREIGN KEY (document, organization) REFERENCES documents (id, organization) ON DELETE CASCADE
);
CREATE INDEX passages_by_page ON passages (document, page);

CREATE TABLE passage_vectors (
    organization TEXT NOT NULL,
    passage      TEXT NOT NULL,
    -- Little-endian 32-bit floats. On Postgres they move to a column of pgvector's, which is added when a model is first used.
    floats       BYTEA,
    PRIMARY KEY (passage, organization),
    FOREIGN KEY (passage, organization) REFERENCES passages (id, organization) ON DELETE CASCADE
);
