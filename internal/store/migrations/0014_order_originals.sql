-- +goose Up
CREATE TABLE order_originals (
    organization TEXT NOT NULL,
    order_id     TEXT NOT NULL,
    -- The stored file's key. The orders of one file share it.
    file         TEXT NOT NULL,
    -- Its text, with the order's values marked, as JSON.
    parts        TEXT NOT NULL,
    PRIMARY KEY (organization, order_id),
    FOREIGN KEY (organization, order_id) REFERENCES orders (organization, id) ON DELETE CASCADE
);
CREATE INDEX order_originals_by_file ON order_originals (organization, file);

ALTER TABLE work_items ADD COLUMN needs_look BIGINT NOT NULL DEFAULT 0;
