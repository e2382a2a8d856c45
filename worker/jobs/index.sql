-- A part as it was at one time. A row outlives its part until the change has been announced in changes/.
CREATE TABLE parts (
    number INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, stamp TEXT, totals TEXT,
    is_stored INTEGER DEFAULT 1,
    announced_at INTEGER  -- its place among the parts whose results have been announced
);
CREATE UNIQUE INDEX stored_parts ON parts (name) WHERE is_stored;

-- `content` is a hash of the source's title and text, and `digest` one of all that a reader of changes/ cares about.
CREATE TABLE results (
    part INTEGER, line INTEGER, id BLOB, level TEXT, lang TEXT,
    content INTEGER, digest INTEGER, signature TEXT, is_final INTEGER,
    PRIMARY KEY (part, line)
) WITHOUT ROWID;
CREATE INDEX results_by_content ON results (content);
CREATE INDEX results_by_id ON results (id, content);

-- What changes/ has told of each article and level: the sum of its results' digests.
CREATE TABLE announced (id BLOB, level TEXT, digest INTEGER, PRIMARY KEY (id, level)) WITHOUT ROWID;
-- What a job may have published without telling of it yet. `digest` is null for what is gone.
CREATE TABLE unannounced (id BLOB, level TEXT, digest INTEGER, PRIMARY KEY (id, level)) WITHOUT ROWID;

-- The entries of the sources that need not be read again, and where their results are.
CREATE TABLE entries (
    source INTEGER, position INTEGER, member BLOB, is_readable INTEGER, digest BLOB, size INTEGER,
    part INTEGER, line INTEGER, lines INTEGER,
    PRIMARY KEY (source, position)
) WITHOUT ROWID;

CREATE TABLE notes (name TEXT PRIMARY KEY, value)
