CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);

-- One row for each content. Its id moves on to the next version of the same report.
CREATE TABLE documents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    content TEXT NOT NULL UNIQUE,
    size INTEGER NOT NULL,
    arrived REAL NOT NULL,
    present INTEGER NOT NULL DEFAULT 1,
    queue INTEGER,  -- 1: new or asked for, 2: made by an earlier chain
    revision INTEGER NOT NULL DEFAULT 0,  -- counts requests to redo steps
    replaces INTEGER REFERENCES documents ON DELETE SET NULL,
    chain INTEGER REFERENCES chains,
    status TEXT,
    problems TEXT NOT NULL DEFAULT '[]',
    reader TEXT,
    pages INTEGER,
    poor_pages TEXT NOT NULL DEFAULT '[]'
);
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
CREATE TABLE chains (key INTEGER PRIMARY KEY, fingerprints TEXT NOT NULL UNIQUE);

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

-- What people entered. Rows are only added: the last one for a field holds.
CREATE TABLE corrections (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    author TEXT NOT NULL,
    time REAL NOT NULL
);
CREATE INDEX corrections_id ON corrections (id, field);

-- The change log holds each id's latest change, so a cursor at 0 replays everything once.
CREATE TABLE changes (position INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE);

CREATE TABLE generations (
    name TEXT PRIMARY KEY,
    definition TEXT NOT NULL,
    cursor INTEGER NOT NULL DEFAULT 0,
    live INTEGER NOT NULL DEFAULT 0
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
