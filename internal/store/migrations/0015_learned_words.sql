-- +goose Up
CREATE TABLE learned_words (
    organization TEXT NOT NULL,
    id           TEXT NOT NULL,
    -- A source's id, or where a source of the command line is.
    source       TEXT NOT NULL,
    author       TEXT NOT NULL,
    word         TEXT NOT NULL,
    -- The word as it is matched.
    stems        TEXT NOT NULL,
    -- What it stands for, as JSON.
    meaning      TEXT NOT NULL,
    -- Microseconds since 1970.
    taught_at    BIGINT NOT NULL,
    approved_by  TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (organization, id),
    UNIQUE (organization, source, author, stems)
);

-- A source has a row once a model has been asked about its catalog.
CREATE TABLE catalog_proposals (
    organization TEXT NOT NULL,
    source       TEXT NOT NULL,
    state        TEXT NOT NULL,
    -- As JSON: why the last request failed, what waits for a decision, and the ids of what was accepted or dismissed.
    problem      TEXT NOT NULL DEFAULT 'null',
    waiting      TEXT NOT NULL DEFAULT '[]',
    settled      TEXT NOT NULL DEFAULT '[]',
    PRIMARY KEY (organization, source),
    FOREIGN KEY (organization, source) REFERENCES sources (organization, id) ON DELETE CASCADE
);
