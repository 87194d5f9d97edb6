-- +goose Up
CREATE TABLE policies (
    organization TEXT NOT NULL,
    id           TEXT NOT NULL,
    source       TEXT NOT NULL,
    -- Whom it names and what it gives, as JSON.
    terms        TEXT NOT NULL,
    -- The tables that the source had when it was saved, and the links by which its row filters reached them, as JSON.
    basis        TEXT NOT NULL,
    version      BIGINT NOT NULL,
    PRIMARY KEY (organization, id),
    FOREIGN KEY (organization, source) REFERENCES sources (organization, id) ON DELETE CASCADE
);

CREATE INDEX policies_by_source ON policies (organization, source);

-- Whom each policy names. The kind is role, group or member.
CREATE TABLE policy_holders (
    organization TEXT NOT NULL,
    policy       TEXT NOT NULL,
    kind         TEXT NOT NULL,
    name         TEXT NOT NULL,
    PRIMARY KEY (organization, policy, kind, name),
    FOREIGN KEY (organization, policy) REFERENCES policies (organization, id) ON DELETE CASCADE
);

-- As the identity provider gave them at the member's last sign-in through it.
CREATE TABLE member_groups (
    organization TEXT NOT NULL,
    member       TEXT NOT NULL REFERENCES members (id),
    name         TEXT NOT NULL,
    PRIMARY KEY (member, name)
);

CREATE TABLE member_attributes (
    organization TEXT NOT NULL,
    member       TEXT PRIMARY KEY REFERENCES members (id),
    -- Each name's values, as JSON.
    attributes   TEXT NOT NULL
);

-- The member as whom an admin's browser views Assay.
ALTER TABLE sessions ADD COLUMN viewing TEXT NOT NULL DEFAULT '';
