-- +goose Up
-- Names are kept as they were at the time. Times are microseconds since 1970, and an id starts with its time.
CREATE TABLE audit_entries (
    organization TEXT NOT NULL,
    id           TEXT NOT NULL,
    at           BIGINT NOT NULL,
    action       TEXT NOT NULL,
    actor        TEXT NOT NULL,
    actor_name   TEXT NOT NULL,
    token        TEXT NOT NULL,
    viewed_as    TEXT NOT NULL,
    door         TEXT NOT NULL,
    address      TEXT NOT NULL,
    target       TEXT NOT NULL,
    subject      TEXT NOT NULL,
    -- As JSON.
    details      TEXT NOT NULL,
    -- How a question ended, and the ids of the sources that it read, with spaces between.
    outcome      TEXT NOT NULL DEFAULT '',
    sources      TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (organization, id)
);

-- Tokens a month, or NULL for none set. The allowance is the operator's, and bounds only the server's models.
CREATE TABLE model_budgets (
    organization TEXT PRIMARY KEY,
    budget       BIGINT,
    allowance    BIGINT
);

CREATE TABLE model_usage (
    organization TEXT NOT NULL,
    -- YYYY-MM-DD, in UTC.
    day          TEXT NOT NULL,
    model        TEXT NOT NULL,
    purpose      TEXT NOT NULL,
    -- Whether the organization brought the model itself.
    is_own       BOOLEAN NOT NULL,
    calls        BIGINT NOT NULL,
    input        BIGINT NOT NULL,
    output       BIGINT NOT NULL,
    -- The part of input and output that Assay estimated, since the provider gave no count.
    estimated    BIGINT NOT NULL,
    PRIMARY KEY (organization, day, model, purpose, is_own)
);

-- Tells every server to drop its caches of an organization. Times are microseconds since 1970.
CREATE TABLE deleted_organizations (
    id         TEXT PRIMARY KEY,
    deleted_at BIGINT NOT NULL
);
