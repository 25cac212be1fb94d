-- The court whose pad gave the command; empty if a person did.
ALTER TABLE journal ADD COLUMN court TEXT NOT NULL DEFAULT '';

-- The secret is kept as it is, since its sign is shown and printed again.
CREATE TABLE court_links (
    tournament TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    court      TEXT NOT NULL,
    secret     TEXT UNIQUE, -- null once revoked
    seen       BIGINT,
    PRIMARY KEY (tournament, court)
);

CREATE TABLE scoresheets (
    tournament TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    id         TEXT NOT NULL,
    court      TEXT NOT NULL,
    event      BIGINT NOT NULL,
    number     BIGINT NOT NULL, -- of the match
    home       BIGINT NOT NULL,
    away       BIGINT NOT NULL,
    scoring    TEXT NOT NULL,
    doubles    BOOLEAN NOT NULL,
    standing   TEXT NOT NULL,
    stray      BIGINT NOT NULL,
    seen       BIGINT,
    PRIMARY KEY (tournament, id)
);
CREATE INDEX scoresheets_by_match ON scoresheets (tournament, event, number);

CREATE TABLE taps (
    tournament TEXT NOT NULL,
    sheet      TEXT NOT NULL,
    seq        BIGINT NOT NULL, -- from 0, without gaps, in each sheet
    time       BIGINT NOT NULL,
    kind       TEXT NOT NULL,
    side       BIGINT NOT NULL,
    slot       BIGINT NOT NULL,
    receiver   BIGINT NOT NULL,
    PRIMARY KEY (tournament, sheet, seq),
    FOREIGN KEY (tournament, sheet) REFERENCES scoresheets ON DELETE CASCADE
);
