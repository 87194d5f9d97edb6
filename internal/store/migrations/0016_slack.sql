-- +goose Up
CREATE TABLE slack_apps (
    organization  TEXT PRIMARY KEY REFERENCES organizations (id),
    team_id       TEXT NOT NULL,
    team_name     TEXT NOT NULL,
    sealed_token  TEXT NOT NULL,
    sealed_secret TEXT NOT NULL,
    -- The channels that may be answered in, each with its sources, as JSON.
    channels      TEXT NOT NULL
);

-- The thread of one member's questions within one of Slack's threads.
CREATE TABLE slack_threads (
    organization TEXT NOT NULL REFERENCES slack_apps (organization) ON DELETE CASCADE,
    place        TEXT NOT NULL,
    member       TEXT NOT NULL,
    thread       TEXT NOT NULL,
    -- The event that started it, whose next attempt must ask just as the first did.
    begun_by     TEXT NOT NULL,
    PRIMARY KEY (organization, place, member)
);

-- Slack sends an event again when it misses the reply. Times are microseconds since 1970.
CREATE TABLE slack_events (
    organization TEXT NOT NULL REFERENCES slack_apps (organization) ON DELETE CASCADE,
    id           TEXT NOT NULL,
    received_at  BIGINT NOT NULL,
    PRIMARY KEY (organization, id)
);
CREATE INDEX slack_events_by_time ON slack_events (received_at);
