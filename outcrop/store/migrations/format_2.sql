-- "OCRP" in the file's header, so that even the start of a copy is known for a store.
PRAGMA application_id = 0x4F435250;

-- Tables that end in _1 hold format 1's rows, until format_2.py has converted and dropped them.
DROP VIEW current_links;
DROP VIEW standing_corrections;
DROP INDEX files_document;
DROP INDEX corrections_edit;
DROP INDEX links_record;
DROP INDEX documents_replaces;
ALTER TABLE files RENAME TO files_1;
ALTER TABLE corrections RENAME TO corrections_1;
ALTER TABLE links RENAME TO links_1;
ALTER TABLE folder_rules RENAME TO folder_rules_1;
CREATE TABLE documents_1 AS SELECT key, id, rule, carried, replaces FROM documents;

-- The queue's places: 1 new, 2 searchable with enrichers to come, 3 rerun, 4 a record,
-- 5 to be read afresh.
UPDATE documents SET queue = queue + 1 WHERE queue > 1;
ALTER TABLE documents DROP COLUMN carried;
ALTER TABLE documents DROP COLUMN replaces;
-- Since when its id exists. Of two versions of a report, the present one takes the older id.
ALTER TABLE documents ADD COLUMN named REAL NOT NULL DEFAULT 0;
-- The rule that a person set by hand, if the document is by now closed further than that.
ALTER TABLE documents ADD COLUMN overruled TEXT;
-- Whether an archivist has said that this gone document's corrections belong to no other.
ALTER TABLE documents ADD COLUMN dismissed INTEGER NOT NULL DEFAULT 0;
-- Whether none of its results may be used again when its turn in the queue comes.
ALTER TABLE documents ADD COLUMN is_stale INTEGER NOT NULL DEFAULT 0;
-- A digest of the signatures of its companions, if it has any.
ALTER TABLE documents ADD COLUMN companions TEXT;

-- Ids that lead to another document by now.
CREATE TABLE former_ids (
    id TEXT PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE
);
CREATE INDEX former_ids_document ON former_ids (document);

-- The ledger: each path at which a content lies or lay. It is `here`, `gone`, or `replaced` by a
-- file that is not read yet and so still served.
CREATE TABLE files (
    path BLOB NOT NULL,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    state TEXT NOT NULL,
    signature TEXT NOT NULL,
    stem TEXT NOT NULL,  -- the path in lower case, without its ending
    came REAL NOT NULL,
    went REAL,
    PRIMARY KEY (path, document)
);
CREATE INDEX files_document ON files (document, state);
CREATE INDEX files_stem ON files (stem, came);

ALTER TABLE chains ADD COLUMN kinds TEXT NOT NULL DEFAULT '{}';

ALTER TABLE edits ADD COLUMN documents INTEGER NOT NULL DEFAULT 0;
CREATE TABLE corrections (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    edit INTEGER NOT NULL REFERENCES edits,
    is_inherited INTEGER NOT NULL DEFAULT 0,  -- from other content, and so it opens nothing
    pages TEXT,  -- where the edit's pages are in this document: null if unknown, 0 if given up
    PRIMARY KEY (document, edit)
);
CREATE INDEX corrections_edit ON corrections (edit);
CREATE INDEX corrections_pages ON corrections (document) WHERE pages IS NOT NULL;

ALTER TABLE records ADD COLUMN files TEXT NOT NULL DEFAULT '[]';
ALTER TABLE records ADD COLUMN is_sidecar INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD COLUMN is_broken INTEGER NOT NULL DEFAULT 0;
-- When an import last stated its rule.
ALTER TABLE records ADD COLUMN stated REAL NOT NULL DEFAULT 0;
CREATE INDEX records_catalogue ON records (catalogue);
DELETE FROM record_names;

CREATE TABLE links (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    path BLOB NOT NULL,
    record INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    is_exact INTEGER NOT NULL,
    describes INTEGER NOT NULL,
    is_standing INTEGER NOT NULL DEFAULT 1,
    PRIMARY KEY (document, path, record)
);
CREATE INDEX links_record ON links (record);
-- A file that has moved keeps its record, unless its new path has one.
CREATE VIEW current_links AS
    SELECT * FROM links WHERE is_standing AND (
        path IN (SELECT path FROM files WHERE files.document = links.document AND state != 'gone')
        OR NOT EXISTS (SELECT 1 FROM links other JOIN files USING (document, path)
            WHERE other.document = links.document AND other.is_standing AND state != 'gone'));

-- Whether it is no document, the files that it is for and those that it may open, and its fault.
ALTER TABLE sidecars RENAME COLUMN is_record TO is_hidden;
ALTER TABLE sidecars ADD COLUMN partners TEXT NOT NULL DEFAULT '[]';
ALTER TABLE sidecars ADD COLUMN opens TEXT;
ALTER TABLE sidecars ADD COLUMN problem TEXT;
UPDATE sidecars SET state = '';

-- The paths of hOCR, ALTO and PAGE files, each with the path of a scan that it is named after.
CREATE TABLE transcripts (
    path BLOB NOT NULL,
    scan BLOB NOT NULL,
    PRIMARY KEY (path, scan)
) WITHOUT ROWID;
CREATE INDEX transcripts_scan ON transcripts (scan);
-- The same by content, which a move leaves as it is.
CREATE TABLE transcriptions (
    scan INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    transcript INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    since REAL NOT NULL,
    PRIMARY KEY (scan, transcript)
) WITHOUT ROWID;
CREATE INDEX transcriptions_transcript ON transcriptions (transcript);

-- The world files, .prj files and the like of each image or Shapefile.
CREATE TABLE companions (
    path BLOB NOT NULL,
    owner BLOB NOT NULL,
    signature TEXT NOT NULL,
    PRIMARY KEY (owner, path)
) WITHOUT ROWID;

-- The paths of plates and appendices, each with that of its report. See outcrop/model/parts.
CREATE TABLE parts (path BLOB PRIMARY KEY, report BLOB NOT NULL) WITHOUT ROWID;
CREATE INDEX parts_report ON parts (report);

-- What people have uploaded. A file that was not saved has only a name and a note.
CREATE TABLE uploads (
    key INTEGER PRIMARY KEY,
    listed_for TEXT,  -- who sent it, until they clear their list
    time REAL NOT NULL,
    name TEXT NOT NULL,
    path BLOB,
    content TEXT,
    is_written INTEGER NOT NULL,  -- false if the very same file lay there already
    stands_for BLOB,  -- the path whose restrictions it takes: one that was taken, or that it replaces
    note TEXT
);
CREATE INDEX uploads_path ON uploads (path);
CREATE INDEX uploads_listed ON uploads (listed_for, name);

-- A renamed folder takes the restrictions of its old name along, each with its source.
CREATE TABLE folder_rules (
    folder TEXT NOT NULL,
    source TEXT NOT NULL,
    folded TEXT NOT NULL,
    rule TEXT NOT NULL,
    inode INTEGER,
    PRIMARY KEY (folder, source)
);
CREATE INDEX folder_rules_folded ON folder_rules (folded);

-- What closes a document. See outcrop/access/policy.py.
CREATE TABLE marks (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    source TEXT NOT NULL,
    condition TEXT NOT NULL,
    since REAL NOT NULL,
    is_standing INTEGER NOT NULL,
    PRIMARY KEY (document, source, condition)
) WITHOUT ROWID;

CREATE INDEX audit_subject ON audit (subject, time);

CREATE TABLE accounts (
    name TEXT PRIMARY KEY,
    role TEXT NOT NULL,
    groups TEXT NOT NULL,
    password TEXT NOT NULL
);
INSERT INTO accounts SELECT name, role, groups, password FROM users;
-- Tokens of programs, and sessions of browsers, which end.
CREATE TABLE keys (
    digest TEXT PRIMARY KEY,
    account TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    ends REAL
);
INSERT INTO keys SELECT digest, user, NULL FROM tokens;
DROP TABLE tokens;
DROP TABLE users;

-- For each index of a generation, eight bytes for each row that the document may have there: the
-- row's digest, or zeros if it is not known what the engine holds.
CREATE TABLE projected_rows (
    generation TEXT NOT NULL REFERENCES generations ON DELETE CASCADE,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    digests BLOB NOT NULL,
    PRIMARY KEY (generation, id, kind)
);
INSERT INTO projected_rows
    SELECT generation, id, 'documents', zeroblob(8) FROM projected
    UNION ALL SELECT generation, id, 'passages', zeroblob(8 * passages) FROM projected
    UNION ALL SELECT generation, id, 'figures', zeroblob(8 * figures) FROM projected;
CREATE TABLE refusals (
    generation TEXT NOT NULL REFERENCES generations ON DELETE CASCADE,
    id TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (id, generation)
);
INSERT INTO refusals SELECT generation, id, refusal FROM projected WHERE refusal IS NOT NULL;
DROP TABLE projected;

-- From here on both hold a code with parameters. The watcher raises them again.
DELETE FROM notices;
DELETE FROM waiting;
