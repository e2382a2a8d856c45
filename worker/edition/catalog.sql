CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT);

-- The files and parts of OUT, and which results their lines hold. Numbers are never used again.
CREATE TABLE IF NOT EXISTS chunks (number INTEGER PRIMARY KEY AUTOINCREMENT, stamp TEXT, position INTEGER);
CREATE TABLE IF NOT EXISTS lines (
    chunk INTEGER, position INTEGER, result INTEGER, PRIMARY KEY (chunk, position)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS results (
    number INTEGER PRIMARY KEY AUTOINCREMENT, hash BLOB UNIQUE,
    id TEXT, level TEXT, version TEXT, updated REAL, is_hold INTEGER, embargo REAL,
    status TEXT, risk REAL, lang TEXT, reached TEXT, kinds TEXT, title TEXT, source TEXT, revision TEXT,
    frame TEXT,  -- a hash of what is published around an approved text
    content TEXT  -- and one of all that is published of a result that nobody has decided
);
CREATE INDEX IF NOT EXISTS all_revisions ON results (revision);
CREATE TABLE IF NOT EXISTS records (number INTEGER PRIMARY KEY, record BLOB);
CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5(
    words, content = '', detail = none, columnsize = 0, tokenize = 'unicode61 remove_diacritics 2'
);

CREATE TABLE IF NOT EXISTS in_force (
    id TEXT, level TEXT, number INTEGER, action TEXT, source TEXT, machine TEXT, revision TEXT, PRIMARY KEY (id, level)
) WITHOUT ROWID;

-- The result that counts for each article and level, in the order of the editors' queue.
CREATE TABLE IF NOT EXISTS stories (
    place INTEGER PRIMARY KEY, result INTEGER, id TEXT, level TEXT, state TEXT, is_held INTEGER, embargo REAL,
    status TEXT, lang TEXT, kinds TEXT, source TEXT, revision TEXT, UNIQUE (id, level)
);
CREATE INDEX IF NOT EXISTS totals ON stories (state, status);
CREATE INDEX IF NOT EXISTS revisions ON stories (revision)
