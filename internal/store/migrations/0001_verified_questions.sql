-- +goose Up
CREATE TABLE verified_questions (
    id           TEXT PRIMARY KEY,
    organization TEXT NOT NULL,
    source       TEXT NOT NULL,
    author       TEXT NOT NULL,
    question     TEXT NOT NULL,
    language     TEXT NOT NULL,
    -- A hash of the question less its case, punctuation and spacing.
    wording      TEXT NOT NULL,
    -- The question's meaningful words and slots, by which it is found.
    pattern      TEXT NOT NULL,
    plan         TEXT NOT NULL,
    fingerprint  TEXT NOT NULL,
    -- The day that the plan took for today, as YYYY-MM-DD.
    planned_on   TEXT NOT NULL,
    confirmed_at TIMESTAMP NOT NULL,
    approved_by  TEXT NOT NULL DEFAULT '',
    UNIQUE (organization, source, author, wording)
);

-- Counts the changes to an organization's questions, so that a process knows when to read them again.
CREATE TABLE verified_revisions (
    organization TEXT PRIMARY KEY,
    revision     BIGINT NOT NULL
);
