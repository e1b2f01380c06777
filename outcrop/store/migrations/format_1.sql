CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- One row for each content. Its id moves on to the next version of the same report.
CREATE TABLE documents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    content TEXT NOT NULL UNIQUE,
    size INTEGER NOT NULL,
    arrived REAL NOT NULL,
    present INTEGER NOT NULL DEFAULT 1,
    queue INTEGER,  -- 1: new or asked for, 2: made by an earlier chain, 3: a record
    revision INTEGER NOT NULL DEFAULT 0,  -- counts requests to redo steps
    replaces INTEGER REFERENCES documents ON DELETE SET NULL,
    chain INTEGER REFERENCES chains,
    status TEXT,
    problems TEXT NOT NULL DEFAULT '[]',
    reader TEXT,
    pages INTEGER,
    poor_pages TEXT NOT NULL DEFAULT '[]',
    stamped_page INTEGER,  -- one that is marked as confidential
    rule TEXT,  -- who may see it, as last worked out
    carried TEXT,  -- conditions kept from where it lay, or from the file that it replaced
    record INTEGER UNIQUE REFERENCES records ON DELETE CASCADE  -- if it stands for one with no scan
);
CREATE INDEX documents_rule ON documents (rule);
CREATE INDEX documents_queue ON documents (queue, arrived DESC, size)
    WHERE queue IS NOT NULL AND present;
CREATE INDEX documents_replaces ON documents (replaces) WHERE replaces IS NOT NULL;

-- The ledger. A deleted file's row stays, so that its successor is known as one.
CREATE TABLE files (
    path BLOB PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    present INTEGER NOT NULL,
    signature TEXT NOT NULL
);
CREATE INDEX files_document ON files (document, present);
CREATE TABLE waiting (path BLOB PRIMARY KEY, reason TEXT NOT NULL);

-- Fingerprints by plugin name, in the order of the chain.
CREATE TABLE chains (
    key INTEGER PRIMARY KEY,
    fingerprints TEXT NOT NULL UNIQUE,
    provides TEXT NOT NULL
);
INSERT INTO chains VALUES (0, '{}', '{}');

-- Drafts take the place of the served results all at once, when a document is finished.
CREATE TABLE results (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    enricher TEXT NOT NULL,
    number INTEGER NOT NULL,
    draft INTEGER NOT NULL,
    stage TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    problem TEXT,
    data BLOB,
    PRIMARY KEY (document, enricher, number, draft)
);

CREATE TABLE hints (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    page INTEGER NOT NULL,
    hints TEXT NOT NULL,
    PRIMARY KEY (document, page)
);

-- What people entered. For each field, the last edit holds that is not undone.
CREATE TABLE edits (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    author TEXT NOT NULL,
    time REAL NOT NULL,
    changes TEXT NOT NULL,
    undone REAL
);
CREATE TABLE corrections (
    id TEXT NOT NULL,
    edit INTEGER NOT NULL REFERENCES edits,
    overrules TEXT NOT NULL,  -- the rule that folders and catalogues gave at the time
    PRIMARY KEY (id, edit)
);
CREATE INDEX corrections_edit ON corrections (edit);
CREATE VIEW standing_corrections AS
    SELECT corrections.id, edit, author, overrules, change.key AS field,
        changes -> change.fullkey AS value
    FROM corrections JOIN edits ON edits.key = edit, json_each(changes) AS change
    WHERE undone IS NULL;

CREATE TABLE records (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    catalogue TEXT NOT NULL,
    identity TEXT NOT NULL,
    data TEXT NOT NULL,
    rule TEXT,
    UNIQUE (identity, catalogue)
);
-- How a record's files may be called: by path, or with no path by its identifier.
CREATE TABLE record_names (
    name TEXT NOT NULL,
    path TEXT,
    record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE
);
CREATE INDEX record_names_name ON record_names (name);
CREATE INDEX record_names_record ON record_names (record);
CREATE TABLE links (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    path BLOB NOT NULL,
    record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    PRIMARY KEY (document, path, record)
);
CREATE INDEX links_record ON links (record);
-- A file that has moved keeps its record, unless its new path has one.
CREATE VIEW current_links AS
    SELECT * FROM links WHERE path IN
        (SELECT path FROM files WHERE files.document = links.document AND present)
    OR NOT EXISTS (SELECT 1 FROM links other JOIN files USING (document, path)
        WHERE other.document = links.document AND present);
CREATE TABLE sidecars (path BLOB PRIMARY KEY, state TEXT NOT NULL, is_record INTEGER NOT NULL);

CREATE TABLE folder_rules (folder TEXT PRIMARY KEY, rule TEXT NOT NULL);
CREATE TABLE audit (time REAL, who TEXT, action TEXT, subject TEXT, detail TEXT);
CREATE TABLE users (
    name TEXT PRIMARY KEY,
    role TEXT NOT NULL,
    groups TEXT NOT NULL,
    password TEXT NOT NULL,
    session TEXT NOT NULL UNIQUE
);
CREATE TABLE tokens (
    digest TEXT PRIMARY KEY,
    user TEXT NOT NULL REFERENCES users ON DELETE CASCADE
);

-- The change log holds each id's latest change, so a cursor at 0 replays everything once.
CREATE TABLE changes (position INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE);

CREATE TABLE generations (
    name TEXT PRIMARY KEY,
    definition TEXT NOT NULL,
    cursor INTEGER NOT NULL DEFAULT 0,
    role TEXT NOT NULL  -- live, next, candidate or previous
);

-- The most rows that a document may have in a generation, and what the engine refused.
CREATE TABLE projected (
    generation TEXT NOT NULL REFERENCES generations ON DELETE CASCADE,
    id TEXT NOT NULL,
    passages INTEGER NOT NULL,
    figures INTEGER NOT NULL,
    refusal TEXT,
    PRIMARY KEY (generation, id)
);
CREATE INDEX projected_refusals ON projected (id) WHERE refusal IS NOT NULL;

CREATE TABLE timings (
    enricher TEXT PRIMARY KEY,
    steps INTEGER NOT NULL,
    pages REAL NOT NULL,
    seconds REAL NOT NULL
);
CREATE TABLE notices (topic TEXT PRIMARY KEY, message TEXT NOT NULL);
