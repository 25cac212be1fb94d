-- Version 1 showed the courts' links to helpers. These are the ones that each
-- helper may know, and that must end when the helper is removed. No row is added later.
CREATE TABLE shown_links (
    tournament TEXT NOT NULL,
    account    TEXT NOT NULL,
    secret     TEXT NOT NULL,
    PRIMARY KEY (tournament, account, secret),
    FOREIGN KEY (tournament, account) REFERENCES members ON DELETE CASCADE
);

INSERT INTO shown_links
SELECT m.tournament, m.account, l.secret
FROM members m JOIN court_links l ON l.tournament = m.tournament
WHERE m.role = 'helper' AND l.secret IS NOT NULL
